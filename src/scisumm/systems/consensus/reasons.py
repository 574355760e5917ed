"""Why each sentence of Consensus's summary was chosen, in words."""

from collections.abc import Sequence

from scisumm.corpus.model import Span, Summary, Topic
from scisumm.systems.consensus.summariser import chance_cited
from scisumm.text.counting import counted

_WORTH_A_MENTION = 0.05  # as a probability of being cited


def reasons(summary: Summary, topic: Topic, spans: Sequence[Span]) -> tuple[str, ...]:
    """For each sentence of a summary, why it is there: the abstract, citations or its position."""
    paper, probabilities = topic.paper, chance_cited(spans)

    def reason(sid: int | None) -> str:
        if sid is None:
            return "in the abstract"
        found = ["in the abstract"] * (paper.sentence(sid).text in paper.abstract)
        citing = [c for c, span in zip(topic.citances, spans, strict=True) if sid in span.sids]
        if citing:
            papers = {citance.citing_paper for citance in citing}
            sources = f" of {counted(len(papers), 'paper')}" if all(papers) else ""
            found.append(f"cited by {counted(len(citing), 'citance')}{sources}")
        elif probabilities.get(sid, 0) >= _WORTH_A_MENTION:
            found.append(f"in no span, but cited with a probability of {probabilities[sid]:.0%}")
        return "; ".join(found) or "hardly cited, but fills the space as early prose"

    return tuple(map(reason, summary.sids))
