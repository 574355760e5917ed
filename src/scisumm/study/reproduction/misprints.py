"""The evidence that two tables have exchanged columns. It needs no system of ours.

Precision is the shared units over the summary's, and recall is the shared units over the gold's.
So P/R is the gold's length over the summary's, and must grow with the gold's length.
"""

import numpy as np
import pandas as pd

from scisumm.corpus.model import SUMMARY_KINDS
from scisumm.corpus.splits import Split
from scisumm.study.reproduction.mirrors import meant

_OPENINGS = {"P/R as printed": "As printed", "P/R as read": "As read", "P/R obtained": "In our run"}


def gold_words(split: Split, kind: str) -> float:
    """The mean length of one kind of gold summary."""
    texts = [text for gold in split.gold.values() for text in gold.summaries.get(kind, ())]
    return float(np.mean([len(text.split()) for text in texts]))


def length_ratios(mirrored: pd.DataFrame, split: Split) -> pd.DataFrame:
    """For each kind of gold in a table of summaries, shortest first: P/R, over all rows."""
    cells = mirrored[~mirrored["row"].str.endswith(" Score")]
    names = (cells["row"] + " " + cells["metric"]).str.lower()
    kinds = names.str.extract(f"({'|'.join(SUMMARY_KINDS)})")[0].rename("gold")
    figures = {
        "P/R as printed": cells["published"],
        "P/R as read": meant(cells),
        "P/R obtained": cells["obtained"],
    }
    p, r = (
        pd.DataFrame(figures)[names.str.endswith(measure)].groupby(kinds).mean()
        for measure in ("precision", "recall")
    )
    ratios = p / r
    ratios.insert(0, "words", [round(gold_words(split, kind)) for kind in ratios.index])
    return ratios.sort_values("words")


def follows_length(ratios: pd.DataFrame) -> str:
    """A sentence on which columns of `length_ratios` grow with the gold's length."""
    columns = ratios.filter(like="P/R").dropna(axis=1)
    sentences = []
    for name, column in columns.items():
        verb = "grows" if column.is_monotonic_increasing else "does **not** grow"
        sentences.append(f"{_OPENINGS[name]}, P/R {verb} with the length.")
    return " ".join(sentences)
