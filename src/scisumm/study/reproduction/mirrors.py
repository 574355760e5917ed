"""A paper's table with our figures beside its own: as a long table, and in the paper's layout."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from scisumm.corpus.splits import Corpus
from scisumm.study.cells import Cells
from scisumm.study.published import PUBLISHED, published
from scisumm.study.reproduction.mannheim import LOST, TABLE_3_S_STAR

CELL = ["row", "metric"]


class PaperTable(NamedTuple):
    paper: str
    number: int
    subject: str
    decimals: int = 3  # as the paper prints it


TABLES = {
    "mannheim_table1": PaperTable("Mannheim", 1, "finding the cited sentences"),
    "mannheim_table2": PaperTable("Mannheim", 2, "labelling their facets"),
    "mannheim_table3": PaperTable("Mannheim", 3, "the summaries"),
    "poli2sum_table1": PaperTable("Poli2Sum", 1, "finding the cited sentences with one model", 2),
    "poli2sum_table2": PaperTable("Poli2Sum", 2, "finding them by a vote", 2),
    "poli2sum_table3": PaperTable("Poli2Sum", 3, "labelling their facets", 2),
    "poli2sum_table4": PaperTable("Poli2Sum", 4, "the summaries"),
    "poli2sum_table5": PaperTable("Poli2Sum", 5, "its one printed summary"),
    "poli2sum_table6": PaperTable("Poli2Sum", 6, "the final test"),
}

# What each table measures, and on which papers.
SETTINGS = {
    "mannheim_table1": "Task 1a on test-2017, ROUGE-S* with precision and recall swapped.",
    "mannheim_table2": "Task 1b on test-2017, macro average over papers.",
    "mannheim_table3": "Task 2 on test-2017, ROUGE-SU4, stemmed, without stop words.",
    TABLE_3_S_STAR: "our summaries scored by ROUGE-S*.",
    f"mannheim_table1{LOST}": "Task 1a, if the answers with broken keys are lost.",
    f"mannheim_table2{LOST}": "Task 1b, if the answers with broken keys are lost.",
    "poli2sum_table1": "single regressors on train-2018, micro average.",
    "poli2sum_table2": "the vote, with and without bagging, on train-2018.",
    "poli2sum_table3": "the top-ranked sentence's facet, on a held-out quarter of train-2018.",
    "poli2sum_table4": "run 1 on train-2018; stemmed, stop words kept.",
    "poli2sum_table6": "test-2018, official protocol. The gold was edited after the paper.",
}


def title(table: str) -> str:
    paper, number, *_ = TABLES[_source(table)]
    variant = ", with lost answers" if table.endswith(LOST) else " again" * (table not in TABLES)
    return f"{paper}'s Table {number}{variant}"


def _source(table: str) -> str:
    """The published table that one of ours stands beside."""
    return "mannheim_table3" if table == TABLE_3_S_STAR else table.removesuffix(LOST)


def mirrored(
    table: str, obtained: Cells, corpus: Corpus, spread: pd.DataFrame | None = None
) -> pd.DataFrame:
    """A paper's table with our figure beside each of its own, a row for each cell.

    `spread` has each cell's lowest and highest figure over the seeds.
    """
    frame = published(_source(table), corpus)
    ours = pd.DataFrame(
        [(*cell, *figures) for cell, figures in obtained.items()],
        columns=[*CELL, "obtained", "low", "high"],
    )
    theirs = {*zip(frame["row"], frame["metric"], strict=True)}
    added = ours[[cell not in theirs for cell in obtained]]  # the rows of a user's own system
    frame = pd.concat([frame.merge(ours, "left", CELL), added], ignore_index=True)
    frame = frame[[*CELL, "published", "obtained", "low", "high", "as_read"]]
    if spread is None:
        return frame.assign(seed_low=np.nan, seed_high=np.nan)
    return frame.join(spread, on=CELL)


def meant(frame: pd.DataFrame) -> pd.Series:
    """The published figures, with misprints as we read them."""
    return frame["as_read"].fillna(frame["published"])


def printed(frame: pd.DataFrame, row: str, metric: str) -> float:
    """One published figure, as we read it."""
    return meant(frame.set_index(CELL))[row, metric]


def compared(frame: pd.DataFrame) -> pd.DataFrame:
    """The cells that have both a published figure and one of ours, and how the two lie."""
    both = frame.dropna(subset=["published", "obtained"])
    return both.assign(
        meant=meant(both),
        gap=both["obtained"] - meant(both),
        inside_as_printed=both["published"].between(both["low"], both["high"]),
        inside=meant(both).between(both["low"], both["high"]),
    )


def tally(frame: pd.DataFrame) -> str:
    """A sentence on how many published figures lie inside our intervals."""
    if (cells := compared(frame)).empty:
        return "This corpus is not compared with the paper."
    inside, outside = cells["inside"].sum(), cells.loc[~cells["inside"], "gap"]
    counted = f"{cells['inside_as_printed'].sum()} of {len(cells)} cells"
    if cells["as_read"].notna().any():
        counted += f" as printed, and in {inside} as read"
    fits = f"The published figure lies inside our 95% interval in {counted}."
    higher, lower = sum(outside > 0), sum(outside < 0)
    if higher and lower:
        return f"{fits} In the others, ours is higher in {higher} and lower in {lower}."
    if higher or lower:
        return f"{fits} In the others, ours is {'higher' if higher else 'lower'}."
    return fits


def seed_effect(frame: pd.DataFrame) -> str:
    """A sentence on the spread over seeds, if there is one."""
    if (widths := (frame["seed_high"] - frame["seed_low"]).dropna()).empty:
        return ""
    return (
        f"The seed moves a cell by {widths.mean():.3f} on average, and {widths.max():.3f} at most."
    )


def in_layout(table: str, frame: pd.DataFrame, narrow: bool = False) -> pd.DataFrame:
    """The paper's own rows and columns, with our figures beside its own.

    A `narrow` table has at most three columns, which fits a terminal.
    """
    if table == "poli2sum_table5":
        return frame.set_index("sid").map(lambda held: "yes" if held else "")
    decimals = TABLES[_source(table)].decimals
    outside = ~compared(frame)["inside"].reindex(frame.index, fill_value=True)

    def written(figures: pd.Series, pattern: str) -> pd.Series:
        return figures.map(lambda figure: "" if pd.isna(figure) else pattern.format(figure))

    theirs = written(frame["published"], f"{{:.{decimals}f}}")
    theirs += written(frame["as_read"], f" ({{:.{decimals}f}})")
    ours = written(frame["obtained"], "{:.3f}") + np.where(outside, "†", "")
    rows, columns = frame["row"], frame["metric"]
    if table == "poli2sum_table4" or (narrow and _source(table) == "mannheim_table3"):
        rows, columns = rows + ", " + columns.str.split().str[0], columns.str.split().str[1]
    elif table == "poli2sum_table6":
        rows, columns = rows + ", " + columns, pd.Series("result", frame.index)
    cells = pd.DataFrame({"row": rows, "column": columns})
    if columns.nunique() > 3:  # too wide for a page, so ours go under the paper's
        cells = pd.concat(
            cells.assign(row=rows + f", {whose}", text=texts)
            for whose, texts in {"published": theirs, "obtained": ours}.items()
        )
        cells = cells.query("text != ''").sort_index(kind="stable")
    else:
        cells["text"] = (theirs + " / " + ours).str.strip(" /")
    wide = cells.pivot(index="row", columns="column", values="text")
    return wide.loc[cells["row"].unique(), columns.unique()].rename_axis(columns=None)


def legend(frame: pd.DataFrame) -> str:
    """How to read `in_layout`."""
    misprinted = frame["as_read"].notna().any()
    misprints = " In brackets, a misprinted figure as we read it." if misprinted else ""
    return (
        f"Published first, then obtained.{misprints} A dagger (†) marks a figure whose 95% interval"
        " misses the paper's."
    )


def example_paper(corpus: Corpus) -> str:
    """The paper of Poli2Sum's Table 5 or, where the corpus lacks it, any other."""
    validation = corpus.split("train-2018")
    return "N01-1011" if "N01-1011" in validation.gold else validation.topics[0].id


def table5(topic: str, sids: tuple[int | None, ...]) -> pd.DataFrame:
    """Which sentences the summary in Poli2Sum's Table 5 holds, and which ours does."""
    printed = pd.read_csv(PUBLISHED).query("table == 'poli2sum_table5' and row == @topic")
    theirs = set(printed["published"].astype(int))
    table = pd.DataFrame({"sid": sorted(theirs | {sid for sid in sids if sid is not None})})
    return table.assign(published=table["sid"].isin(theirs), obtained=table["sid"].isin(sids))
