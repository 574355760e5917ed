"""Render a reading as a web page."""

import hashlib
import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from scisumm.corpus.model import TITLE, Citance, Gold, Paper, Prediction, Sentence, Span, Topic
from scisumm.inputs.documents.outline import Document
from scisumm.reading import overview, table
from scisumm.reading.remarks import NO_REMARKS, Remarks
from scisumm.reading.templating import script, template
from scisumm.systems.support.model import Support, shipped_support
from scisumm.text.escaping import printable
from scisumm.text.terms import stop_words

SHADES = 4

_MODULES = (
    *("dom", "saving", "search", "data", "cards", "export", "list", "overview", "panel"),
    *("view", "places", "correcting", "main"),
)


@dataclass(frozen=True)
class _Card:
    """A citance with its answers. `gold` counts the annotations that name each sentence."""

    number: int
    citance: Citance
    span: Span
    facets: tuple[str, ...]
    status: str  # confident, weak or unmatched
    gold: dict[int, int]
    gold_facets: tuple[str, ...]
    annotations: int
    support: Support | None

    @property
    def votes(self) -> list[float]:
        return [overview.vote(self.span, sid) for sid in self.span.sids]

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
    index: str = "",
) -> str:
    """Write all text as plain HTML. The script reads it from there, so it needs no second copy.

    `index` is the address of a page that lists this one.
    """
    cards = _cards(topic, prediction, gold, remarks)
    passages = overview.passages(topic, prediction, remarks.unmatched)
    # A citance stands under the best sentence of its span, and is linked from the others.
    homes = defaultdict(list)
    for card in cards:
        is_placed = card.span.sids and card.status != "unmatched"
        homes[card.span.sids[0] if is_placed else None].append(card)
    summary = prediction.summary
    sources = [*summary.sids, *[None] * len(summary.sentences)]
    shades = _shades(max((len(passage.indices) for passage in passages), default=0))
    return template("page.html").render(
        paper=topic.paper,
        note=note,
        remarks=remarks,
        framed=framed,
        index=index,
        cards=cards,
        homes=homes,
        passages=passages,
        most_cited=overview.most_cited(passages, topic.paper),
        counts={passage.sentence.sid: len(passage.indices) for passage in passages},
        by_section=overview.by_section(topic, prediction, remarks.unmatched),
        by_year=overview.by_year([c.citance for c in cards if c.status != "unmatched"]),
        has_gold=gold is not None,
        annotated={sid for card in cards for sid in card.gold},
        sections=_sections(topic.paper),
        unfit=overview.unfit_to_head(topic.paper),
        title_section=TITLE,
        shades=shades,
        weak=overview.WEAK,
        summary=list(zip(summary.sentences, sources, strict=False)),
        words=summary.words,
        settings={
            "id": printable(topic.id)[:40],
            "title": printable(topic.paper.title),
            "digest": hashlib.sha256(repr(topic.paper.sentences).encode()).hexdigest()[:8],
            "shades": [high for _, high in shades],
            "columns": table.COLUMNS,
            "most": overview.MOST,
            "stopWords": sorted(word for word in stop_words() if len(word) > 2),
        },
        measured=shipped_support().measured if remarks.support else None,
        **script(*_MODULES),
    )


def _cards(
    topic: Topic, prediction: Prediction, gold: Gold | None, remarks: Remarks
) -> list[_Card]:
    labels = defaultdict(list)
    for annotation in gold.annotations if gold else ():
        labels[annotation.citance].append(annotation)
    cards = []
    for place, (citance, span) in enumerate(zip(topic.citances, prediction.spans, strict=True)):
        own = labels[place]
        sids = sorted({sid for label in own for sid in label.sids if sid in topic.paper.index})
        votes = {sid: sum(sid in label.sids for label in own) for sid in sids}
        facets = tuple(dict.fromkeys(facet for label in own for facet in label.facets))
        status = "weak" if overview.is_weak(span) or not span.sids else "confident"
        answers = (
            span,
            prediction.facets[place],
            "unmatched" if place in remarks.unmatched else status,
        )
        support = remarks.support[place] if remarks.support else None
        cards.append(_Card(place + 1, citance, *answers, votes, facets, len(own), support))
    return cards


def _sections(paper: Paper) -> list[list[list[Sentence]]]:
    """Group the sentences by section, then by paragraph if the paper's format marks those."""
    starts = paper.paragraph_starts if isinstance(paper, Document) else frozenset()
    sections = []
    for _, sentences in groupby(paper.sentences, lambda s: (s.section_index, s.section)):
        paragraphs: list[list[Sentence]] = []
        for sentence in sentences:
            if sentence.sid in starts or not paragraphs:
                paragraphs.append([])
            paragraphs[-1].append(sentence)
        sections.append(paragraphs)
    return sections


def _shades(most: int) -> list[tuple[int, int]]:
    """Return the range of citance counts for each shade. Ranges widen, as high counts are rare."""
    ranges, low = [], 1
    for shade in range(1, min(most, SHADES) + 1):
        high = most if shade == SHADES else max(low, math.floor(most ** (shade / SHADES)))
        ranges.append((low, high))
        low = high + 1
    return ranges
