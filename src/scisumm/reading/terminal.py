"""Render a reading as plain text for the terminal."""

import textwrap
from collections.abc import Sequence
from itertools import groupby, zip_longest

from scisumm.corpus.model import Citance, Prediction, Sentence, Topic
from scisumm.reading.overview import is_weak, lacks_its_year, most_cited, passages
from scisumm.reading.remarks import NO_REMARKS, Remarks
from scisumm.text.escaping import printable

_CONFIDENCE = (
    "Confidence is the probability that a span holds a sentence that a person would choose."
)


def render_text(
    topic: Topic, prediction: Prediction, note: str, width: int, remarks: Remarks = NO_REMARKS
) -> str:
    def wrapped(text: str, lead: str = "") -> str:
        return _wrapped(text, lead, width)

    paper, summary = topic.paper, prediction.summary
    opening = paper.title or paper.id, remarks.coverage, note, remarks.warning
    lines = [wrapped(text) for text in opening if text]
    if leading := most_cited(passages(topic, prediction, remarks.unmatched), paper):
        lines += ["", "Most cited passages"]
    for passage in leading:
        lines += [
            "",
            wrapped(f"{passage.count} {_place(passage.sentence)}", "  "),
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
    answers = zip(topic.citances, prediction.spans, prediction.facets, strict=True)
    for number, (citance, span, facets) in enumerate(answers, 1):
        source = f"{citance.citing_paper}: " if citance.citing_paper else ""
        lines += ["", wrapped(source + citance.text, f"{number:>3}. ")]
        if number - 1 in remarks.unmatched:
            lines.append(wrapped("no match: about another paper, or too general to place", " " * 8))
            continue
        for sentence in map(paper.sentence, span.sids):
            lines.append(wrapped(f"{_place(sentence)} {sentence.text}", "     -> "))
        facts = [] if span.sids else ["no span"]
        facts += [] if span.confidence is None else [f"confidence {span.confidence:.0%}"]
        facts += ["weak"] * is_weak(span)
        facts += [f"facet: {', '.join(facets)}"] if facets else []
        if facts:
            lines.append(wrapped("; ".join(facts), " " * 8))
    return "\n".join(lines)


def render_citances(citances: Sequence[Citance], width: int = 88) -> str:
    """List the citances, grouped under the names of their citing papers."""
    blocks = []
    for paper, own in groupby(citances, _source):
        lines = [_wrapped(paper, "", width)]
        for citance in own:
            place = f" (in {citance.section})" if citance.section else ""
            lines.append(_wrapped(citance.text + place, "  - ", width))
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def _source(citance: Citance) -> str:
    return citance.citing_paper + (f" ({citance.year})" if lacks_its_year(citance) else "")


def _place(sentence: Sentence) -> str:
    return f"[{sentence.sid}, {sentence.section}]" if sentence.section else f"[{sentence.sid}]"


def _wrapped(text: str, lead: str, width: int) -> str:
    return textwrap.fill(
        printable(text),
        width,
        initial_indent=lead,
        subsequent_indent=" " * len(lead),
        break_on_hyphens=False,
    )
