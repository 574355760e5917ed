"""What a paper is cited for: its most cited passages, and where and when the citations fall."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scisumm.corpus.model import Citance, Prediction, Sentence, Span, Topic
from scisumm.text.counting import counted

WEAK = 0.3  # the confidence below which a span is shown as weak
_MOST_SECTIONS = 6
_MOST_COLUMNS = 16


@dataclass(frozen=True)
class Passage:
    """A sentence, with the matched citances whose spans hold it, most confident first."""

    sentence: Sentence
    indices: tuple[int, ...]
    citances: tuple[Citance, ...]

    @property
    def papers(self) -> list[Citance]:
        """The first citance of each citing paper that has a name."""
        named = {c.citing_paper: c for c in reversed(self.citances) if c.citing_paper}
        return [citance for citance in self.citances if named.get(citance.citing_paper) is citance]

    @property
    def count(self) -> str:
        are_named = all(citance.citing_paper for citance in self.citances)
        sources = f" from {counted(len(self.papers), 'paper')}" if are_named else ""
        return counted(len(self.citances), "citance") + sources


def is_weak(span: Span) -> bool:
    return span.confidence is not None and round(float(span.confidence), 2) < WEAK


def passages(topic: Topic, prediction: Prediction, unmatched: Collection[int]) -> list[Passage]:
    """List the cited sentences, most cited first. Ties go by confidence, then by position."""
    spans, citing = prediction.spans, defaultdict(list)
    for index in sorted(range(len(spans)), key=lambda i: -(spans[i].confidence or 0)):
        for sid in {*spans[index].sids} if index not in unmatched else ():
            citing[sid].append(index)

    def rank(sid: int) -> tuple[float, ...]:
        confidence = sum(spans[index].confidence or 0 for index in citing[sid])
        return -len(citing[sid]), -confidence, topic.paper.index[sid]

    return [
        Passage(
            topic.paper.sentence(sid), (*citing[sid],), (*(topic.citances[i] for i in citing[sid]),)
        )
        for sid in sorted(citing, key=rank)
    ]


def by_section(
    topic: Topic, prediction: Prediction, unmatched: Collection[int]
) -> list[tuple[Sentence | None, int]]:
    """Count the citances whose best sentence is in each section, named by its first sentence.

    If there are too many sections to show, the least cited are counted together under None.
    """
    starts: dict[tuple[int, str], Sentence] = {}
    for sentence in topic.paper.sentences:
        starts.setdefault((sentence.section_index, sentence.section), sentence)
    spans = (span for index, span in enumerate(prediction.spans) if index not in unmatched)
    best = (topic.paper.sentence(span.sids[0]) for span in spans if span.sids)
    counts = Counter((sentence.section_index, sentence.section) for sentence in best)
    shown = dict(counts.most_common(_MOST_SECTIONS - (len(counts) > _MOST_SECTIONS)))
    rest = counts.total() - sum(shown.values())
    rows: list[tuple[Sentence | None, int]] = [(starts[k], shown[k]) for k in starts if k in shown]
    return rows + [(None, rest)] * bool(rest)


def by_year(citances: Sequence[Citance]) -> list[tuple[str, int]]:
    """Count the citances of each year, or of each range of years if there are too many to show."""
    years = Counter(citance.year for citance in citances if citance.year)
    if years.total() <= len(citances) / 3:  # too few have a year to be representative
        return []
    first, last = min(years), max(years)
    step = -(-(last - first + 1) // _MOST_COLUMNS)
    runs = (range(start, min(start + step, last + 1)) for start in range(first, last + 1, step))
    return [
        (f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]), sum(years[year] for year in run))
        for run in runs
    ]
