"""The citances with their answers, as a table. `templates/script/export.js` writes the same."""

from scisumm.corpus.model import Prediction, Topic
from scisumm.reading.remarks import Remarks
from scisumm.text.tables import csv_text

COLUMNS = (
    *("number", "citing_paper", "year", "section", "link", "marker", "text"),
    *("matched", "confidence", "facets", "span", "cited_section", "cited_text", "support"),
)


def render_csv(topic: Topic, prediction: Prediction, remarks: Remarks) -> str:
    """Write a row for each citance. An unmatched one gets no span, since it is only a guess."""
    rows = []
    for index, (one, span) in enumerate(zip(topic.citances, prediction.spans, strict=True)):
        cells = [index + 1, one.citing_paper, one.year or "", one.section, web_link(one.link)]
        cells += [one.marker, one.text]
        if index in remarks.unmatched:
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
        rows.append(
            [*cells, f"{remarks.support[index].probability:.2f}" if remarks.support else ""]
        )
    return csv_text([COLUMNS, *rows])


def web_link(link: str) -> str:
    """Keep a link only if it is a web address, since one from a user's file could be a script."""
    return link if link.lower().startswith(("https://", "http://")) else ""
