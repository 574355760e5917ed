"""`Reading`, the result of `summarize`: a paper, its citances and a model's answers."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scisumm.corpus.model import Citance, Gold, Prediction, Topic
from scisumm.errors import InputError
from scisumm.files.outputs import check_output, write_output, write_table
from scisumm.reading.page import render_page
from scisumm.reading.remarks import Remarks
from scisumm.reading.table import render_csv
from scisumm.reading.templating import in_frame
from scisumm.reading.terminal import render_text
from scisumm.systems.support.model import Support
from scisumm.text.escaping import printable


def _origin(citance: Citance) -> dict[str, Any]:
    """The fields that say where the citance comes from, as far as they are known."""
    known = {"year": citance.year, "section": citance.section, "link": citance.link}
    known = {name: value for name, value in known.items() if value}
    return known | ({"marker": citance.marker} if known and citance.marker else {})


def _supported(support: Support) -> dict[str, Any]:
    return {
        "support": support.probability,
        "found": support.is_found,
        "not_in_source": support.absent,
    }


@dataclass(frozen=True, repr=False)
class Reading:
    """A topic with a system's answers. The page also shows `note` and any `gold` spans."""

    topic: Topic
    prediction: Prediction
    gold: Gold | None = None
    note: str = ""
    unmatched: frozenset[int] = frozenset()  # indices of citances that match nothing in the paper
    reasons: tuple[str, ...] = ()  # why each sentence of the summary was chosen
    caution: str = ""  # a reason to doubt the whole reading
    coverage: str = ""  # how many papers the citances come from, and which service found them
    report: tuple[str, ...] = ()  # a line for each citing file
    inputs: tuple[Path, ...] = ()  # the files that it was made from
    support: tuple[Support, ...] = ()  # how far the paper bears out each citance

    def __post_init__(self) -> None:
        citances, spans, facets = self.topic.citances, self.prediction.spans, self.prediction.facets
        if not len(citances) == len(spans) == len(facets):
            raise InputError(
                f"{self.topic.id}: {len(citances)} citances, but the prediction has "
                f"{len(spans)} spans and {len(facets)} sets of facets."
            )
        if unknown := {sid for span in spans for sid in span.sids} - self.topic.paper.index.keys():
            raise InputError(f"{self.topic.id}: the paper has no sentence {min(unknown)}.")

    @property
    def summary(self) -> str:
        return self.prediction.summary.text

    @property
    def warning(self) -> str:
        if 2 * len(self.unmatched) <= len(self.topic.citances):
            return self.caution
        return (
            f"{len(self.unmatched)} of {len(self.topic.citances)} citances match nothing in this "
            "paper. The paper and the citances may not belong together. " + self.caution
        ).strip()

    def to_dict(self) -> dict[str, Any]:
        """Return what `scisumm summarize --json` prints. A span lists its best sentence first.

        "predicted" repeats the answers, so that a person's corrections can be told from them.
        """
        paper, prediction = self.topic.paper, self.prediction
        chosen = zip(prediction.summary.sids, self.reasons, strict=False)
        why = {sid: {"in_summary_because": reason} for sid, reason in chosen}
        return {
            "title": paper.title,
            "sentences": [
                {"id": s.sid, "section": s.section, "text": s.text} | why.get(s.sid, {})
                for s in paper.sentences
            ],
            "citances": [self._citance(index) for index in range(len(self.topic.citances))],
            "summary": self.summary,
            "predicted": {"summary": self.summary},
        } | ({"coverage": self.coverage} if self.coverage else {})

    def _citance(self, index: int) -> dict[str, Any]:
        citance, span = self.topic.citances[index], self.prediction.spans[index]
        sids = [int(sid) for sid in span.sids]  # NumPy's scalars are not JSON
        facets, matched = self.prediction.facets[index], index not in self.unmatched
        return {
            "text": citance.text,
            "citing_paper": citance.citing_paper,
            "span": sids,
            "confidence": None if span.confidence is None else float(span.confidence),
            "facets": list(facets),
            "matched": matched,
            **(_supported(self.support[index]) if self.support else {}),
            **_origin(citance),
            # The lists are copies, so that editing an answer in place leaves its record alone.
            "predicted": {"span": list(sids), "facets": list(facets), "matched": matched},
        }

    @property
    def _remarks(self) -> Remarks:
        return Remarks(self.unmatched, self.reasons, self.warning, self.coverage, self.support)

    def to_text(self, width: int = 88) -> str:
        return render_text(self.topic, self.prediction, self.note, width, self._remarks)

    def to_html(self, index: str = "") -> str:
        """Return a page that needs no other file or network, and can be read without JavaScript.

        With `index`, the address of a list of pages, it links to that list.
        """
        shown = self.topic, self.prediction, self.gold, self.note
        return render_page(*shown, remarks=self._remarks, index=index)

    def save_html(self, path: str | Path) -> None:
        check_output(path, self.inputs, "the page")
        write_output(path, self.to_html().encode())

    def to_csv(self) -> str:
        """Return a table with a row for each citance, its span and the cited text."""
        return render_csv(self.topic, self.prediction, self._remarks)

    def save_csv(self, path: str | Path) -> None:
        check_output(path, self.inputs, "the table")
        write_table(path, self.to_csv())

    def _repr_html_(self) -> str:
        shown = self.topic, self.prediction, self.gold, self.note
        page = render_page(*shown, framed=True, remarks=self._remarks)
        return in_frame(page, "the paper with its citances")

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        name = printable(self.topic.paper.title or self.topic.id)
        return f"<Reading of {name}: {len(self.topic.citances)} citances>"
