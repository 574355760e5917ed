"""Why each table differs from its paper, in one sentence made from the experiments' figures."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from scisumm.study.reproduction.mannheim import TABLE_3_S_STAR
from scisumm.study.reproduction.mannheim_readings import CELLS, implied_hits
from scisumm.study.reproduction.mirrors import CELL, compared, meant
from scisumm.study.reproduction.poli2sum_readings import BAGGED, RULES, TEST_CELLS
from scisumm.study.reproduction.rouge_settings import TABLE_4_CELLS


@dataclass(frozen=True)
class Evidence:
    """The mirrored tables, and the experiments. Each experiment's first row is the one in use."""

    tables: Mapping[str, pd.DataFrame]
    citances: int  # of test-2017
    mannheim: pd.DataFrame  # mannheim_readings.readings
    faults: pd.DataFrame
    votes: pd.DataFrame  # poli2sum_readings.readings
    lengths: pd.DataFrame  # implied_lengths of Table 2
    quarters: pd.DataFrame
    rouge: pd.DataFrame  # table4_readings
    candidates: frozenset[int]  # the sentences that Table 5's summary could be made of
    tested: pd.DataFrame

    def published(self, table: str, row: str, metric: str) -> float:
        frame = self.tables[table].set_index(CELL)
        return meant(frame)[row, metric]


def _span(figures: pd.Series, decimals: int = 2) -> str:
    return f"{figures.min():.{decimals}f} to {figures.max():.{decimals}f}"


def _covers(figures: pd.Series, figure: float) -> bool:
    return figures.min() <= figure <= figures.max()


def _mannheim_spans(e: Evidence) -> str:
    hits, theirs = e.mannheim["hits"], implied_hits(e.mannheim, e.tables)
    end = "may explain it" if _covers(hits, theirs) else "do not explain it"
    return (
        f"We find {'more' if hits.iloc[0] > theirs else 'fewer'} cited sentences, with"
        f" {hits.iloc[0]} hits in {e.citances} citances to their {theirs:.0f} or so; the paper's"
        f" open choices {end} ({len(hits)} readings give {_span(hits, 0)})."
    )


def _mannheim_facets(e: Evidence) -> str:
    theirs, ours = e.published(*CELLS["1b precision"]), e.mannheim["1b precision"]
    start = f"A facet counts only on a hit, so Table 1's gap recurs; their precision ({theirs:.2f})"
    if _covers(ours, theirs):
        return f"{start} is within our readings' ({_span(ours)})."
    forced = e.faults.xs("all features").set_index("facets a span")["1b precision"]
    count = (forced - theirs).abs().idxmin()
    return (
        f"{start} fits no reading, and is most like that of giving each span {count:.0f} of the"
        f" five facets ({forced[count]:.2f})."
    )


def _mannheim_summaries(e: Evidence) -> str:
    su4, s_star = (compared(e.tables[name]) for name in ("mannheim_table3", TABLE_3_S_STAR))
    kinds = su4["metric"].str.split().str[0]
    misses = (~su4["inside"]).groupby(kinds).sum()
    worst = kinds == misses.idxmax()
    return (
        f"Two columns are exchanged in print; {misses.max()} of the {misses.sum()} misses left are"
        f" against {misses.idxmax()} gold, where the 2017 script's ROUGE-S* fits"
        f" {s_star['inside'][worst].sum()} of {worst.sum()} cells."
    )


def _poli2sum_regressors(e: Evidence) -> str:
    cells = compared(e.tables["poli2sum_table1"])
    distance = cells["gap"].abs().groupby(cells["row"].str.split(", ").str[1]).mean()
    return f"{distance.idxmax()} is furthest from the paper's, by {distance.max():.3f} a cell."


def _poli2sum_vote(e: Evidence) -> str:
    """Spans are compared without bagging, since all our readings but one have none."""
    theirs = e.lengths.loc["Bagging disabled, 5 sentences", "published"]
    lengths = e.votes.drop(BAGGED, level="reading").xs(5, level="nominations")["sentences a span"]
    majority, unanimity = (lengths.xs(rule, level="vote") for rule in RULES)
    f1 = e.tables["poli2sum_table2"].query("metric == 'F1'")
    means = f1.groupby(f1["row"].str.contains("enabled"))[["published", "obtained"]].mean()
    gain = means.loc[True] - means.loc[False]
    return (
        f"Their vote keeps about {theirs:.1f} of five nominations, our majority"
        f" {_span(majority, 1)} and unanimity {_span(unanimity, 1)}; bagging adds"
        f" {gain['published']:.3f} to their F1, but {gain['obtained']:.3f} to ours."
    )


def _poli2sum_facets(e: Evidence) -> str:
    macro, theirs = (
        e.quarters["Macro average"],
        e.published("poli2sum_table3", "Macro average", "F1"),
    )
    return (
        "The paper does not say which quarter it held out; our four give a macro F1 of"
        f" {_span(macro)}, {'around' if _covers(macro, theirs) else 'against'} its {theirs:.2f}."
    )


def _nearest(readings: pd.DataFrame, theirs: Mapping[str, float]) -> pd.Series:
    """Each reading's mean distance from the published figures."""
    return (readings[list(theirs)] - pd.Series(theirs)).abs().mean(axis=1)


def _poli2sum_summaries(e: Evidence) -> str:
    theirs = {name: e.published("poli2sum_table4", *cell) for name, cell in TABLE_4_CELLS.items()}
    gaps = _nearest(e.rouge, theirs)
    (_, same), (other, changed) = gaps.groupby("learns from", sort=False).min().items()
    return (
        f"The paper gives no ROUGE settings and names two training targets; our gap of"
        f" {gaps.iloc[0]:.3f} is {same:.3f} with the nearest settings, and {changed:.3f} with the"
        f" {other} target too. Two columns are also exchanged in print."
    )


def _poli2sum_example(e: Evidence) -> str:
    missed = e.tables["poli2sum_table5"].query("published and not obtained")["sid"]
    uncited = sum(sid not in e.candidates for sid in missed)
    stage = "Task 1a" if 2 * uncited > len(missed) else "the summariser"
    return (
        f"The gap is mostly from {stage}: {uncited} of the {len(missed)} sentences that we lack lay"
        " in none of our cited spans."
    )


def _poli2sum_test(e: Evidence) -> str:
    cells = compared(e.tables["poli2sum_table6"])
    task_2 = cells.loc[cells["row"].str.startswith("Task 2"), "inside"]
    theirs = {n: e.published("poli2sum_table6", *c) for n, c in TEST_CELLS.items() if n[0] == "1"}
    gaps = _nearest(e.tested, theirs)
    rule, nominations, *_ = gaps.idxmin()
    return (
        f"The summaries fit in {task_2.sum()} of {len(task_2)} cells; spans and facets are off by"
        f" {gaps.iloc[0]:.3f}, and fit best ({gaps.min():.3f}) with {nominations} nominations and"
        f" {rule}, where the paper states 7 and a majority."
    )


CAUSES: dict[str, Callable[[Evidence], str]] = {
    "mannheim_table1": _mannheim_spans,
    "mannheim_table2": _mannheim_facets,
    "mannheim_table3": _mannheim_summaries,
    "poli2sum_table1": _poli2sum_regressors,
    "poli2sum_table2": _poli2sum_vote,
    "poli2sum_table3": _poli2sum_facets,
    "poli2sum_table4": _poli2sum_summaries,
    "poli2sum_table5": _poli2sum_example,
    "poli2sum_table6": _poli2sum_test,
}
