"""A reading as a page, and the same page framed for a notebook."""

import html
import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from scisumm.corpus.model import TITLE, Citance, Gold, Prediction, Sentence, Span, Topic
from scisumm.views.remarks import NO_REMARKS, Remarks

if TYPE_CHECKING:
    from jinja2 import Template

SHADES = 4
FRAME_HEIGHT = 640


@dataclass(frozen=True)
class _Card:
    """A citance with its answers. `gold` counts the annotations that name each sentence."""

    number: int
    citance: Citance
    span: Span
    facets: tuple[str, ...]
    gold: dict[int, int]
    gold_facets: tuple[str, ...]
    annotations: int

    @property
    def is_hit(self) -> bool:
        return any(sid in self.gold for sid in self.span.sids)


def render_page(
    topic: Topic,
    prediction: Prediction,
    gold: Gold | None,
    note: str,
    framed: bool = False,
    remarks: Remarks = NO_REMARKS,
) -> str:
    cards = _cards(topic, prediction, gold)
    cited_by, annotated_by = defaultdict(list), defaultdict(list)
    for card in cards:
        is_matched = card.number - 1 not in remarks.unmatched
        for sid in dict.fromkeys(card.span.sids if is_matched else ()):
            cited_by[sid].append(card.number)
        for sid in card.gold:
            annotated_by[sid].append(card.number)
    summary = prediction.summary
    sources = [*summary.sids, *[None] * len(summary.sentences)]
    return template("page.html").render(
        paper=topic.paper,
        note=note,
        remarks=remarks,
        framed=framed,
        cards=cards,
        has_gold=gold is not None,
        sections=_sections(topic.paper.sentences),
        title_section=TITLE,
        cited_by=dict(cited_by),
        annotated_by=dict(annotated_by),
        shades=_shades(max(map(len, cited_by.values()), default=0)),
        summary=list(zip(summary.sentences, sources, strict=False)),
        words=summary.words,
    )


def render_frame(
    topic: Topic,
    prediction: Prediction,
    gold: Gold | None,
    note: str,
    remarks: Remarks = NO_REMARKS,
) -> str:
    """A frame keeps the page's ids and styles apart from the notebook's and from other readings."""
    page = html.escape(render_page(topic, prediction, gold, note, framed=True, remarks=remarks))
    return (
        f'<iframe title="The paper and its citances" sandbox="allow-scripts" srcdoc="{page}" '
        f'style="box-sizing:border-box;width:100%;height:{FRAME_HEIGHT}px;'
        'border:1px solid #d5dae0;border-radius:6px">'
        # Jupyter removes the frame from a notebook that it does not trust, and leaves this text.
        "Run this cell, or trust the notebook, to see the paper with its citances.</iframe>"
    )


def _cards(topic: Topic, prediction: Prediction, gold: Gold | None) -> list[_Card]:
    labels = defaultdict(list)
    for annotation in gold.annotations if gold else ():
        labels[annotation.citance].append(annotation)
    cards = []
    for place, citance in enumerate(topic.citances):
        own = labels[place]
        sids = sorted({sid for label in own for sid in label.sids if sid in topic.paper.index})
        votes = {sid: sum(sid in label.sids for label in own) for sid in sids}
        facets = tuple(dict.fromkeys(facet for label in own for facet in label.facets))
        answers = prediction.spans[place], prediction.facets[place]
        cards.append(_Card(place + 1, citance, *answers, votes, facets, len(own)))
    return cards


def _sections(sentences: tuple[Sentence, ...]) -> list[list[Sentence]]:
    return [list(group) for _, group in groupby(sentences, lambda s: (s.section_index, s.section))]


def _shades(most: int) -> list[tuple[int, int]]:
    """The fewest and the most citances of each shade. Steps grow, since counts have a long tail."""
    ranges, low = [], 1
    for shade in range(1, min(most, SHADES) + 1):
        high = most if shade == SHADES else max(low, math.floor(most ** (shade / SHADES)))
        ranges.append((low, high))
        low = high + 1
    return ranges


@cache
def template(name: str) -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("scisumm.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(name)
