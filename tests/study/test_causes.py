"""The sentences that explain a gap, on evidence small enough to work out on paper."""

from types import SimpleNamespace

import pandas as pd
import pytest

from scisumm.reporting.tables import PUBLISHED
from scisumm.study.reproduction import mirrors, ranges
from scisumm.study.reproduction.causes import CAUSES, Evidence
from scisumm.study.reproduction.mannheim import TABLE_3_S_STAR
from scisumm.study.reproduction.mannheim_readings import CELLS
from scisumm.study.reproduction.poli2sum_readings import TEST_CELLS
from scisumm.study.reproduction.rouge_settings import TABLE_4_CELLS


def frame(rows, names, columns):
    return pd.DataFrame(rows.values(), pd.MultiIndex.from_tuples(rows, names=names), columns)


@pytest.fixture(scope="module")
def evidence():
    """We get 0.2 everywhere, with an interval from 0.1 to 0.3."""
    cells = {(c.row, c.metric): (0.2, 0.1, 0.3) for c in pd.read_csv(PUBLISHED).itertuples()}
    names = {*mirrors.TABLES, TABLE_3_S_STAR} - {"poli2sum_table5"}
    tables = {n: mirrors.mirrored(n, cells, SimpleNamespace(is_sample=False)) for n in names}
    lengths = {"majority": 4.8, "unanimity": 3.0}
    votes = {
        (reading, rule, n): [length + extra, f1, f1, f1]
        for reading, extra, f1 in [("bagging", 1, 0.5), ("no bagging", 0, 0.1), ("other", 0.1, 0.2)]
        for rule, length in lengths.items()
        for n in (5, 7, 10)
    }
    return Evidence(
        tables | {"poli2sum_table5": mirrors.table5("N01-1011", (1, 2, 4, 80, 155))},
        citances=100,
        mannheim=pd.DataFrame({"hits": [20, 15]} | {name: [0.144, 0.2] for name in CELLS}),
        faults=frame(
            {("all features", "as decided"): [1, 0.7], ("all features", "always 2"): [2, 0.35]},
            ["ranker", "facets"],
            ["facets a span", "1b precision"],
        ),
        votes=frame(
            votes,
            ["reading", "vote", "nominations"],
            ["sentences a span", "precision", "recall", "F1"],
        ),
        lengths=pd.DataFrame({"published": {"Bagging disabled, 5 sentences": 4.1}}),
        quarters=pd.DataFrame({"Macro average": [0.1, 0.2]}),
        rouge=frame(
            {
                ("human", "yes"): [0.253, 0.384, 0.341, 0.431],  # 0.1 above the paper's
                ("community", "yes"): [0.153, 0.284, 0.241, 0.331],
            },
            ["learns from", "stemmed"],
            list(TABLE_4_CELLS),
        ),
        candidates=frozenset({160}),
        tested=frame(
            {
                ("majority", 7): [0.122, 0.064, 0.259] * 2,
                ("unanimity", 5): [0.092, 0.034, 0.229] * 2,
            },
            ["vote", "nominations"],
            list(TEST_CELLS),
        ),
    )


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ("mannheim_table1", "20 hits in 100 citances to their 10 or so"),
        ("mannheim_table1", "do not explain it (2 readings give 15 to 20)"),
        ("mannheim_table2", "(0.31) fits no reading, and is most like that of giving each span 2"),
        ("mannheim_table3", "3 of the 6 misses left are against abstract gold"),
        ("poli2sum_table1", "Gradient Boosting is furthest"),
        ("poli2sum_table2", "about 4.1 of five nominations, our majority 4.8 to 4.9"),
        ("poli2sum_table2", "bagging adds 0.013 to their F1, but 0.000 to ours"),
        ("poli2sum_table3", "0.10 to 0.20, around its 0.18"),
        ("poli2sum_table4", "0.100 with the nearest settings, and 0.000 with the community target"),
        ("poli2sum_table5", "Task 1a: 2 of the 3 sentences"),
        ("poli2sum_table6", "5 of 6 cells; spans and facets are off by 0.030"),
        ("poli2sum_table6", "(0.000) with 5 nominations and unanimity"),
    ],
)
def test_a_cause_states_the_evidence(evidence, table, said):
    assert said in CAUSES[table](evidence)


def test_unbagged_readings_stand_beside_the_paper_s_unbagged_row(evidence):
    rows = ranges.poli2sum_ranges(evidence)
    plain, bagged = rows["Table 2: top 7, F1"], rows["Table 2: top 7, bagged, F1"]
    assert ({*plain.scores}, plain.published) == ({0.1, 0.2}, 0.12)
    assert ({*bagged.scores}, bagged.published) == ({0.5}, 0.14)
