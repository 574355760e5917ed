"""The citances with their answers, as a table. `templates/script/export.js` writes the same."""

import csv
import io
from collections.abc import Collection

from scisumm.corpus.model import Prediction, Topic
from scisumm.text.escaping import printable, spreadsheet

COLUMNS = (
    *("number", "citing_paper", "year", "section", "link", "marker", "text"),
    *("matched", "confidence", "facets", "span", "cited_section", "cited_text"),
)


def render_csv(topic: Topic, prediction: Prediction, unmatched: Collection[int]) -> str:
    """An unmatched citance has no answers: in a table, its best guess would pass for one."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for index, (one, span) in enumerate(zip(topic.citances, prediction.spans, strict=True)):
        cells = [index + 1, one.citing_paper, one.year or "", one.section, web_link(one.link)]
        cells += [one.marker, one.text]
        if index in unmatched:
            cells += ["no", *[""] * 5]
        else:
            cited = [topic.paper.sentence(sid) for sid in span.sids]
            cells += [
                "yes",
                "" if span.confidence is None else f"{span.confidence:.2f}",
                " ".join(prediction.facets[index]),
                " ".join(map(str, span.sids)),
                cited[0].section if cited else "",
                " ".join(sentence.text for sentence in cited),
            ]
        writer.writerow(spreadsheet(printable(str(cell))) for cell in cells)
    return text.getvalue()


def web_link(link: str) -> str:
    """A link from a user's file could also be a script."""
    return link if link.lower().startswith(("https://", "http://")) else ""
