"""Every answer beside its gold, for error analysis."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from scisumm.corpus.model import Paper
from scisumm.corpus.splits import Split
from scisumm.scoring.ranks import ranks_of
from scisumm.study.evaluator.results import Row
from scisumm.text.tables import csv_text

COLUMNS = (
    *("system", "paper", "citance", "citing_paper", "span", "gold", "hit", "gold_rank"),
    *("confidence", "facets", "gold_facets", "gold_by_annotator"),
    *("citance_text", "span_text", "gold_text"),
)


def predictions(rows: Sequence[Row], split: Split) -> pd.DataFrame:
    """A row for each system and citance. `gold` has the sentences that any annotator chose."""
    table = pd.DataFrame([r for row in rows for r in _records(row, split)], columns=COLUMNS)
    return table.astype({"hit": "boolean", "gold_rank": "Int64", "confidence": float})


def predictions_csv(table: pd.DataFrame) -> str:
    """All cells are quoted, or Gnumeric takes the lists' brackets for the separator."""
    cells = table.round(4).astype(object).where(table.notna(), "")
    return csv_text([COLUMNS, *cells.itertuples(index=False)], quote_all=True)


def _records(row: Row, split: Split) -> Iterator[dict[str, Any]]:
    for topic in split.topics if row.run else ():
        answers = row.run[topic.id]
        for index, (citance, span) in enumerate(zip(topic.citances, answers.spans, strict=True)):
            labels = [one for one in split.gold[topic.id].annotations if one.citance == index]
            gold = sorted({sid for label in labels for sid in label.sids})
            is_ranked = bool(gold and row.ranks)
            yield {
                "system": row.name,
                "paper": topic.id,
                "citance": index + 1,
                "citing_paper": citance.citing_paper,
                "span": [*map(int, span.sids)],
                "gold": gold,
                "hit": not {*gold}.isdisjoint(span.sids) if gold else None,
                "gold_rank": ranks_of(row.ranks, topic, index, gold).min() if is_ranked else None,
                "confidence": span.confidence,
                "facets": " ".join(answers.facets[index]),
                "gold_facets": " ".join(sorted({f for label in labels for f in label.facets})),
                "gold_by_annotator": [[*label.sids] for label in labels],
                "citance_text": citance.text,
                "span_text": _text(topic.paper, span.sids),
                "gold_text": _text(topic.paper, gold),
            }


def _text(paper: Paper, sids: Sequence[int]) -> str:
    """Each sentence after its id. A run folder may name ids that the paper lacks."""
    return " ".join(f"[{sid}] {paper.sentence(sid).text}" for sid in sids if sid in paper.index)
