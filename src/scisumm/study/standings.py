"""A leaderboard's scores as tables: the ranking, its paired tests, and the records of 2020."""

from collections.abc import Mapping

import pandas as pd

from scisumm.corpus.splits import Corpus
from scisumm.reporting.tables import estimates, paired_table
from scisumm.scoring.report import HEADLINE
from scisumm.scoring.scores import Scores
from scisumm.scoring.significance import LEVEL
from scisumm.study.cells import f_cell
from scisumm.study.published import published

Board = Mapping[str, Mapping[str, Scores]]  # by row, then measure

COLUMNS = (
    "F1 with its 95% interval on the test papers of 2018. The two 1a columns compare the cited"
    " sentences by their numbers and by their words, and 1b their facets. The last three compare"
    " the summary's word pairs (ROUGE-2) with the authors' abstract, a summary made of cited"
    " sentences, and one that a person wrote. A star (*) marks a significant difference from"
    " Consensus, after Holm's correction for the number of rows. Rows marked 2020 are that year's"
    " teams; BM25, TF-IDF, Lead and Random are baselines that learn nothing, and Dense and"
    " Cross-encoder are pretrained models that never saw the task."
)
# These stand wherever the count of figures above 2020's does.
CAVEATS = (
    "Two of those figures say little. The abstract is part of the input, so that column mostly"
    " measures copying. The published figures for community summaries, like those for human ones,"
    " were computed against gold that differs from team to team."
)


def _column(board: Board, key: str) -> dict[str, Scores]:
    return {name: scores[key] for name, scores in board.items() if key in scores}


def ranking(board: Board, baseline: str | None = None) -> pd.DataFrame:
    """The six headline figures, best 1a first. A star marks a gap to the baseline's row."""
    table = pd.DataFrame(
        {name: estimates(_column(board, k), baseline) for k, name in HEADLINE.items()}
    )
    spans = _column(board, "task1a.micro")
    order = sorted(board, key=lambda name: -spans[name].f if name in spans else 1)
    return table.reindex(order).rename_axis("system")


def figure_tests(
    board: Board, pairs: Mapping[str, tuple[str, str]], heading: str = "comparison"
) -> pd.DataFrame:
    """Paired tests of the named pairs of rows, on each headline figure that both have."""
    tests = {}
    for key, figure in HEADLINE.items():
        runs = _column(board, key)
        if both := {n: (runs[a], runs[b]) for n, (a, b) in pairs.items() if {a, b} <= runs.keys()}:
            tests[figure] = paired_table(both)
    return pd.concat(tests, names=["figure", heading])


def significant_gaps(tests: pd.DataFrame) -> pd.DataFrame:
    """From `figure_tests` of one system: for each rival, the figures on which either one leads."""
    gaps = tests.loc[tests["p (Holm)"] < LEVEL, "difference"]
    sides = {"significantly behind it in": gaps > 0, "significantly ahead of it in": gaps < 0}
    figures = gaps.index.to_frame().iloc[:, 0]
    return pd.DataFrame(
        {name: figures[side].groupby(level=1).agg("; ".join) for name, side in sides.items()}
    )


def without_a_lead(tests: pd.DataFrame) -> str:
    """The rows of `figure_tests` without a significant lead, as in "in 1b, BM25 and Poli2Sum"."""
    tests = tests[tests["papers won"] + tests["papers lost"] > 0]  # or both rows share the stage
    rows = tests[(tests["p (Holm)"] >= LEVEL) | (tests["difference"] <= 0)].index.to_frame(False)
    by_figure = rows.groupby("figure", sort=False)[rows.columns[1]]
    return "\n".join(f"- **{name}:** {'; '.join(rivals)}" for name, rivals in by_figure)


def against_2020(scores: Mapping[str, Scores], corpus: Corpus) -> pd.DataFrame:
    """One run's official figures beside the best published figure of 2020 on each."""
    ours = {name: f_cell(scores[key]) for key, name in HEADLINE.items() if key in scores}
    table = pd.DataFrame.from_dict(ours, "index", columns=["obtained", "low", "high"])
    best = published("best_of_2020", corpus).set_index("metric")[["row", "published"]]
    return best.set_axis(["team", "best of 2020"], axis=1).join(table).rename_axis("figure")
