"""Render a reading as plain text for the terminal."""

import textwrap
from collections.abc import Sequence
from itertools import groupby, zip_longest

from scisumm.corpus.model import Citance, Prediction, Sentence, Span, Topic
from scisumm.reading.overview import is_weak, lacks_its_year, most_cited, passages
from scisumm.reading.remarks import NO_REMARKS, Remarks
from scisumm.systems.support.model import Support
from scisumm.text.escaping import printable

SUPPORT = (
    "Support is about the claim: the estimated chance that the paper says what it is cited for, "
    "going by the wording alone. It sorts citations for reading, and judges none."
)
_CONFIDENCE = (
    "Confidence is about the place: the probability that a span holds a sentence that a person "
    "would choose."
)


def render_text(
    topic: Topic, prediction: Prediction, note: str, width: int, remarks: Remarks = NO_REMARKS
) -> str:
    def wrapped(text: str, lead: str = "") -> str:
        return wrap(text, lead, width)

    paper, summary = topic.paper, prediction.summary
    opening = paper.title or paper.id, remarks.coverage, note, remarks.warning
    lines = [wrapped(text) for text in opening if text]
    if leading := most_cited(passages(topic, prediction, remarks.unmatched), paper):
        lines += ["", "Most cited passages"]
    for passage in leading:
        lines += [
            "",
            wrapped(f"{passage.count} {place(passage.sentence)}", "  "),
            wrapped(passage.sentence.text, " " * 4),
        ]
        if names := [one.citing_paper for one in passage.papers]:
            more = [f"and {len(names) - 3} more"] * (len(names) > 3)
            lines.append(wrapped(f"(by {'; '.join(names[:3] + more)})", " " * 4))
    lines += ["", f"Summary ({summary.words} words)", ""]
    for text, reason in zip_longest(summary.sentences, remarks.reasons):
        lines += [wrapped(text, "  - "), *([wrapped(f"({reason})", " " * 4)] if reason else [])]
    lines += [] if summary.sentences else ["  (empty)"]
    lines += ["", f"Citances ({len(topic.citances)})"]
    if any(span.confidence is not None for span in prediction.spans):
        lines.append(wrapped(_CONFIDENCE))
    lines += [wrapped(SUPPORT)] * bool(remarks.support)
    answers = zip(topic.citances, prediction.spans, prediction.facets, strict=True)
    for number, (citance, span, facets) in enumerate(answers, 1):
        source = f"{citance.citing_paper}: " if citance.citing_paper else ""
        lines += ["", wrapped(source + citance.text, f"{number:>3}. ")]
        if number - 1 in remarks.unmatched:
            facts = ["no match: about another paper, or too general to place"]
        else:
            cited = map(paper.sentence, span.sids)
            lines += [wrapped(f"{place(one)} {one.text}", "     -> ") for one in cited]
            facts = _place_facts(span, facets)
        if facts:
            lines.append(wrapped("; ".join(facts), " " * 8))
        if remarks.support:
            lines.append(wrapped(_claim_facts(remarks.support[number - 1]), " " * 8))
    return "\n".join(lines)


def render_citances(citances: Sequence[Citance], width: int = 88) -> str:
    """List the citances, grouped under the names of their citing papers."""
    blocks = []
    for paper, own in groupby(citances, _source):
        lines = [wrap(paper, "", width)]
        for citance in own:
            place = f" (in {citance.section})" if citance.section else ""
            lines.append(wrap(citance.text + place, "  - ", width))
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def _place_facts(span: Span, facets: Sequence[str]) -> list[str]:
    facts = [] if span.sids else ["no span"]
    facts += [] if span.confidence is None else [f"confidence {span.confidence:.0%} in the place"]
    return facts + ["weak"] * is_weak(span) + [f"facet: {', '.join(facets)}"] * bool(facets)


def _claim_facts(support: Support) -> str:
    facts = [f"support {support.probability:.0%} for the claim"]
    facts += ["not found"] * (not support.is_found)
    facts += [f"not in the paper: {', '.join(support.telling)}"] if support.telling else []
    return "; ".join(facts)


def _source(citance: Citance) -> str:
    return citance.citing_paper + (f" ({citance.year})" if lacks_its_year(citance) else "")


def place(sentence: Sentence) -> str:
    return f"[{sentence.sid}, {sentence.section}]" if sentence.section else f"[{sentence.sid}]"


def wrap(text: str, lead: str, width: int) -> str:
    return textwrap.fill(
        printable(text),
        width,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_on_hyphens=False,
    )
