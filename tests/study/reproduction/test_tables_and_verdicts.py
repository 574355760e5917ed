"""From scores to the papers' cells, and from cells to verdicts."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from builders import run_system
from scisumm.corpus.model import Annotation, Gold, Prediction, Span, Summary
from scisumm.corpus.runs import as_submission
from scisumm.facets.classifier import AlwaysMethod
from scisumm.scoring.report import score_submission
from scisumm.scoring.scores import Scores
from scisumm.spans.selection import TopK
from scisumm.study.leaderboard import Leaderboard
from scisumm.study.published import PUBLISHED
from scisumm.study.reproduction import claims, mirrors, ranges, verdict
from scisumm.study.reproduction.mannheim import MannheimReproduction
from scisumm.study.reproduction.mannheim_readings import hits
from scisumm.study.reproduction.misprints import follows_length, length_ratios
from scisumm.study.reproduction.poli2sum import Poli2SumReproduction
from scisumm.study.reproduction.poli2sum_readings import implied_lengths, shared_nominations
from scisumm.study.reproduction.rouge_settings import UnstemmedRouge, table4_readings
from scisumm.systems.catalogue import ranked_systems
from scisumm.systems.mannheim import mannheim
from scisumm.systems.poli2sum import poli2sum
from scisumm.text.rouge import Overlap

FIGURES = pd.read_csv(PUBLISHED)


@pytest.fixture(autouse=True)
def _as_on_the_real_corpus(monkeypatch):
    monkeypatch.setattr("scisumm.study.published.is_pinned", lambda _: True)


def mirrored(table, figure=lambda published: (published, published - 0.001, published + 0.001)):
    """A table in which our figures follow from the printed ones."""
    cells = FIGURES[(FIGURES["table"] == table) & ~FIGURES["row"].str.endswith("Score")]
    obtained = {(c.row, c.metric): figure(c.published) for c in cells.itertuples()}
    return mirrors.mirrored(table, obtained, None)


def split_of(annotations=(), **summaries):
    return SimpleNamespace(gold={"T": Gold(tuple(annotations), summaries)})


@pytest.fixture(scope="module")
def small_poli2sum(sample):
    system = poli2sum(sample)
    ranker = replace(system.ranker, bags=2, trees=5, layers=(4,), training_rows=300)
    classifier, summariser = (
        replace(system.classifier, trees=5),
        replace(system.summariser, trees=5),
    )
    return Poli2SumReproduction(sample, ranker, classifier, summariser)


def official(system, corpus, split):
    run = system.run(corpus, split)
    return score_submission(
        as_submission(corpus.split(split).topics, run), corpus, split, "official", []
    )


def test_mannheim_s_cells_hold_the_scores_of_the_runs_that_they_name(sample):
    system = mannheim(sample).trained_on("train-2017")
    classifiers = {"SVM": system.classifier, "CNN": AlwaysMethod()}
    tables = MannheimReproduction(sample, system.ranker, classifiers, system.summariser, 2).tables()
    top_ranked = replace(system, ranker=replace(system.ranker, selection=TopK(1)))
    scores = official(replace(top_ranked, classifier=AlwaysMethod()), sample, "test-2017")
    for table, row, metric, expected in [
        ("table1", "Top-ranked", "recall", scores["task1a_rouge"].overall.r),
        ("table2", "Top-ranked + CNN", "precision", scores["task1b.macro"].overall.p),
        ("table3_rouge_s", "Top-ranked", "human F1", scores["task2.human.rouge_s_star"].f),
    ]:
        assert tables[f"mannheim_{table}"][row, metric][0] == expected > 0
    assert [len(cells) for cells in tables.values()] == [9, 27, 9, 27, 27, 27]


def test_poli2sum_s_cells_hold_the_scores_of_the_runs_that_they_name(small_poli2sum, sample):
    ours, validation = small_poli2sum, sample.split("train-2018")
    tables, net = ours.tables(), sample.split("scisummnet")
    plain, hits, answers = replace(ours.ranker, bags=0).fit(net.topics, net.gold), 0, 0
    for topic in validation.topics:
        adaboost = plain.scores(topic)[:, 1]
        for label in validation.gold[topic.id].annotations:
            top = np.argsort(-adaboost[label.citance], kind="stable")[:7]
            hits += sum(topic.paper.sentences[i].sid in label.sids for i in top)
            answers += 7
    assert tables["poli2sum_table1"]["7 sentences, AdaBoost", "precision"][0] == hits / answers

    system = replace(
        poli2sum(sample),
        ranker=ours.ranker,
        classifier=ours.classifier,
        summariser=replace(ours.summariser, cut_at_word=True),
    )
    expected = official(system, sample, "test-2018")["task2.community.rouge_2"].f
    assert tables["poli2sum_table6"]["Task 2, run 2", "community ROUGE-2 F1"][0] == expected
    for name, cells in tables.items():
        printed = FIGURES[FIGURES["table"] == name]
        assert set(cells) == set(zip(printed["row"], printed["metric"], strict=True))


def test_the_first_reading_of_table_4_is_table_4(small_poli2sum):
    first = table4_readings(small_poli2sum).iloc[0]
    cell = small_poli2sum.table4()["Community summary", "ROUGE-L F1"]
    assert first["community ROUGE-L F1"] == pytest.approx(cell[0])


@pytest.mark.parametrize("name", ["Mannheim", "Poli2Sum"])
def test_predict_gives_the_leaderboard_s_row(name, sample):
    systems = ranked_systems(sample)
    assert systems[name].training[:2] == ("train-2018", "train-2018")
    row = Leaderboard(sample, {name: systems[name]}).runs[name]
    assert run_system(name.lower(), sample, "test-2018") == row


def test_misprints_keep_the_printed_value_beside_the_one_as_read():
    assert set(FIGURES.dropna(subset="as_read")["table"]) == {"mannheim_table3", "poli2sum_table4"}
    third = mirrored("mannheim_table3").set_index(["row", "metric"])[["published", "as_read"]]
    assert third.loc["Top-ranked", "human precision"].tolist() == [0.388, 0.189]
    assert third.loc["Top-ranked", "community precision"].tolist() == [0.189, 0.388]
    assert np.isnan(third.loc[("Top-ranked", "abstract F1"), "as_read"])
    fourth = mirrored("poli2sum_table4")
    assert fourth["as_read"].fillna(0).tolist()[:3] == [0.135, 0.198, 0]
    assert "12 of 12 cells as printed, and in 4 as read" in mirrors.tally(fourth)


def test_the_argument_from_the_gold_s_lengths():
    split = split_of(abstract=["a " * 90], human=["a " * 180], community=["a " * 350])
    ratios = length_ratios(mirrored("mannheim_table3"), split)
    assert ratios["words"].to_dict() == {"abstract": 90, "human": 180, "community": 350}
    printed = (0.388 + 0.393 + 0.352) / (0.117 + 0.119 + 0.112)
    assert ratios.loc["human", "P/R as printed"] == pytest.approx(printed)
    assert ratios.loc["community", "P/R as read"] == pytest.approx(printed)
    assert (
        "As printed, P/R does **not** grow with the length. As read, P/R grows"
        in follows_length(ratios)
    )


def test_a_table_in_its_paper_s_layout():
    table = mirrored("poli2sum_table4", lambda _: (0.2, 0.19, 0.21))
    shown = mirrors.in_layout("poli2sum_table4", table)
    assert shown.shape == (4, 3)
    assert shown.loc["Human summary, ROUGE-2"].to_dict() == {
        "precision": "0.198 (0.135) / 0.200†",
        "recall": "0.135 (0.198) / 0.200",
        "F1": "0.153 / 0.200†",
    }
    wide = mirrors.in_layout("mannheim_table3", mirrored("mannheim_table3"))
    assert wide.shape == (8, 9)
    assert wide["human recall"].head(2).to_dict() == {
        "Top-ranked, published": "0.117 (0.203)",
        "Top-ranked, obtained": "0.117†",
    }


@pytest.mark.parametrize(
    ("inside", "cells", "expected"),
    [
        (4, 5, "reproduced"),
        (7, 9, "partly"),
        (3, 9, "partly"),
        (8, 27, "not reproduced"),
        (0, 0, "not compared"),
    ],
)
def test_the_rule(inside, cells, expected):
    assert verdict.judged(inside, cells) == expected


def test_the_verdict_counts_cells_as_printed_and_as_read():
    tables = {name: mirrored(name) for name in mirrors.TABLES}
    tables["mannheim_table1"] = mirrored("mannheim_table1", lambda x: (x + 0.1, x + 0.05, 1))
    tables["mannheim_table1_lost_answers"] = mirrored("mannheim_table1")
    tables["poli2sum_table5"] = mirrors.table5("N01-1011", (1, 2, 3, 190, None))
    table = verdict.verdict_table(tables)
    rows = table.set_index("table")[["cells", "inside_as_printed", "inside_as_read", "verdict"]]
    assert rows.loc["mannheim_table1"].tolist() == [9, 0, 0, "not reproduced"]
    assert rows.loc["mannheim_table2"].tolist() == [27, 27, 27, "reproduced"]
    assert rows.loc["poli2sum_table4"].tolist() == [12, 12, 4, "partly"]
    assert rows.loc["poli2sum_table5"].tolist() == [8, 3, 3, "partly"]
    assert table.loc[0, "f1_gap"] == pytest.approx(0.1)
    assert set(verdict.verdict_table(tables, comparable=False)["verdict"]) == {"not compared"}
    assert table.loc[0, "inside_with_lost_answers"] == 9  # which changes no verdict
    assert "post hoc" in verdict.post_hoc(table)
    assert '"not reproduced"' in verdict.post_hoc(table)

    made = {"Mannheim": [claim((CLEAR, BASE)), claim((LUCKY, BASE)), claim((LUCKY, BASE))]}
    assert verdict.headline(table, made, is_changed=False) == (
        "- **Mannheim's** figures are **reproduced** for labelling their facets; **partly "
        "reproduced** for the summaries; **not reproduced** for finding the cited sentences. Of "
        "its 3 claims, our runs support 1 and contradict 0; for 2 there is too little data to tell."
    )
    assert "no cause is given" in verdict.headline(table, made, is_changed=True)


def scores(*hits):
    return Scores.of("micro", [(str(i), str(i), Overlap(n, 100, 100)) for i, n in enumerate(hits)])


BASE, CLEAR, LUCKY = scores(*[10] * 8), scores(*[20] * 8), scores(30, *[10] * 7)


def claim(*pairs, says_equal=False):
    return claims.Claim("A beats B.", "1", claims.paired(dict(enumerate(pairs))), says_equal)


@pytest.mark.parametrize(
    ("pairs", "lead", "equality"),
    [
        ([(CLEAR, BASE)], "supported", "contradicted"),
        ([(LUCKY, BASE)], "too little data to tell", "too little data to tell"),
        ([(BASE, BASE)], "too little data to tell", "too little data to tell"),
        ([(CLEAR, BASE), (LUCKY, BASE)], "too little data to tell", "contradicted"),
        ([(CLEAR, BASE), (BASE, CLEAR)], "contradicted", "contradicted"),
    ],
)
def test_one_rule_grades_every_claim(pairs, lead, equality):
    assert claim(*pairs).verdict == lead
    assert claim(*pairs, says_equal=True).verdict == equality


def test_a_claim_s_row_shows_the_difference_that_decides_it():
    (row,) = claims.verdicts([claim((CLEAR, BASE), (BASE, CLEAR))]).to_dict("records")
    assert [row[name] for name in ("difference", "low", "high")] == pytest.approx([-0.1] * 3)


def test_hits_are_counted_by_citance():
    run = {"T": Prediction((Span((1, 2)), Span((5,))), ((), ()), Summary())}
    assert hits(run, split_of([Annotation(0, (1, 2, 3)), Annotation(1, (6,))])) == 1


@given(length=st.integers(3, 10), gold=st.integers(1, 3), share=st.floats(0.2, 1))
def test_a_span_s_length_follows_from_rounded_precision_and_recall(length, gold, share):
    exact = np.array([share * gold / length, share])
    table = pd.DataFrame({"row": "r", "metric": ["precision", "recall"], "obtained": exact})
    split = split_of([Annotation(0, tuple(range(gold)))])
    found = implied_lengths(table.assign(published=exact.round(2)), split).loc["r"]
    assert found["obtained"] == pytest.approx(length)
    assert found["at least"] - 1e-9 <= length <= found["at most"] + 1e-9


def test_shared_nominations():
    voters = np.array([[[4, 3, 2, 1], [4, 2, 3, 1], [1, 2, 3, 4]]])
    assert shared_nominations({"T": voters}, 2) == pytest.approx((0.5 + 0 + 0.5) / 3)


def test_unstemmed_rouge_equals_rouge_score_s():
    ours, gold = "Parsers parse trees, and the trees grow.", "A parser parses trees and the leaves."
    expected = RougeScorer(["rouge2"], use_stemmer=False).score(gold, ours)["rouge2"].fmeasure
    assert UnstemmedRouge().overlap("rouge_2", ours, gold).f == pytest.approx(expected)


def test_where_the_published_marks_fall():
    readings = pd.Series([0.2, 0.4])
    rows = {str(x): ranges.Range(readings, x) for x in (0.1, 0.15, 0.3, 0.5)}
    assert "in 1 of 4 rows" in ranges.inside(rows)
