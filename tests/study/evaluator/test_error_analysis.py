"""Measures of the ranking, the choice of measures, predictions, and named systems."""

import csv
import json
import re
from dataclasses import dataclass, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import label_ranking_average_precision_score, top_k_accuracy_score

import scisumm
from builders import labelled_paper, topic_of, write_jsonl
from scisumm import InputError, Ranker, Span
from scisumm.corpus.datasets.record import DataSet
from scisumm.corpus.model import Annotation, Gold
from scisumm.corpus.splits import Split
from scisumm.scoring.ranks import rank_scores
from scisumm.spans.selection import TopK
from scisumm.summaries.summariser import AbstractOnly
from scisumm.systems import rankings


@dataclass
class Fixed(Ranker):
    table: np.ndarray

    def scores(self, topic):
        return self.table


class Scoreless(Ranker):
    def predict(self, topic):
        return [Span((topic.paper.sentences[0].sid,)) for _ in topic.citances]


def data_of(sentences, citances, labels):
    """`labels` has a citance's index and the indices of its sentences."""
    topic = topic_of(sentences, citances)
    sids = [sentence.sid for sentence in topic.paper.sentences]
    gold = Gold(tuple(Annotation(c, tuple(sids[i] for i in cited)) for c, cited in labels))
    return DataSet(Split("made up", (topic,), {topic.id: gold}))


# Two annotators judge the first citance, one the second, and none the third.
DATA = data_of(
    [f"=Sentence {i}, café." for i in range(12)],
    ["@First.", "Second.", "Third."],
    [(0, [10, 5]), (0, [1]), (1, [6, 11])],
)
# The last sentence ranks first for the first citance. For the others, all are tied.
FIXED = Fixed(np.array([range(12), [0] * 12, [0] * 12]))


def test_mrr_and_recall_worked_out_on_paper():
    """The three answers have the ranks (2, 7), (11) and (7, 12)."""
    found = scisumm.evaluate({"a": FIXED, "b": Scoreless()}, DATA).to_dict()
    assert found["a"]["task1a"]["mrr"]["value"] == pytest.approx((1 / 2 + 1 / 11 + 1 / 7) / 3)
    recall = {k: cell["value"] for k, cell in found["a"]["task1a"]["recall_at"].items()}
    assert recall == pytest.approx({"1": 0, "5": 0.5 / 3, "10": 1.5 / 3})
    assert not {"mrr", "recall_at"} & found["b"]["task1a"].keys()


@given(st.integers(0, 1000))
def test_with_one_cited_sentence_they_agree_with_scikit_learn(seed):
    generator = np.random.default_rng(seed)
    scores, cited = generator.normal(size=(6, 12)), generator.integers(12, size=6)
    split = data_of(["A."] * 12, ["B."] * 6, [(c, [i]) for c, i in enumerate(cited)]).split
    (topic,) = split.topics
    found = rank_scores({topic.id: rankings.answer(Fixed(scores), topic).ranks}, split)
    mrr = label_ranking_average_precision_score(np.eye(12)[cited], scores)
    assert found["task1a_mrr"].f == pytest.approx(mrr)
    for k in (1, 5, 10):
        recall = top_k_accuracy_score(cited, scores, k=k, labels=range(12))
        assert found[f"task1a_recall@{k}"].f == pytest.approx(recall)


def test_spans_and_ranks_come_from_one_call_of_scores():
    calls = []

    class Noisy(Ranker):
        def scores(self, topic):
            calls.append(topic.id)
            return np.random.default_rng(len(calls)).random((3, 12))

    (topic,) = DATA.split.topics
    spans, ranks = rankings.answer(Noisy(), topic)
    assert len(calls) == 1
    for span, row in zip(spans, ranks, strict=True):
        assert [row[topic.paper.index[sid]] for sid in span.sids] == [1, 2]


def test_predictions_hold_the_gold_of_every_annotator_and_stay_text(tmp_path):
    evaluation = scisumm.evaluate({"+a": FIXED, "b": Scoreless()}, DATA)
    sids = [sentence.sid for sentence in DATA.split.topics[0].paper.sentences]
    first = evaluation.predictions.iloc[0]
    assert (first["span"], first["gold"]) == ([sids[11], sids[10]], [sids[1], sids[5], sids[10]])
    assert first["gold_by_annotator"] == [[sids[10], sids[5]], [sids[1]]]
    evaluation.save(tmp_path)
    text = (tmp_path / "predictions.csv").read_text("utf-8")
    assert text.startswith('\ufeff"system","paper"')
    rows = list(csv.DictReader(text[1:].splitlines()))
    assert [row["gold_rank"] for row in rows] == ["2", "7", "", "", "", ""]
    assert [row["hit"] for row in rows] == ["True", "False", "", "False", "False", ""]
    assert (rows[0]["system"], rows[0]["citance_text"]) == ("'+a", "'@First.")
    assert rows[3]["span_text"] == f"[{sids[0]}] =Sentence 0, café."


def test_on_training_papers_the_predictions_are_held_out(tmp_path):
    class Memoriser(Ranker):
        def fit(self, topics, gold):
            self.seen_ = {topic.id for topic in topics}
            return self

        def scores(self, topic):
            order = np.arange(len(topic.paper.texts)) * (-1 if topic.id in self.seen_ else 1)
            return np.tile(order, (len(topic.citances), 1))

    papers = [labelled_paper(seed) for seed in range(2)]
    table = scisumm.evaluate(Memoriser, write_jsonl(tmp_path / "a.jsonl", papers)).predictions
    last = papers[0]["sentences"][-1]["id"]
    assert table["span"].tolist() == [[last, last - 1]] * 6
    assert table["gold_rank"].tolist() == [last, last - 1, last - 2] * 2


def test_a_run_folder_has_the_predictions_of_its_system_but_no_ranks(command):
    command("predict", "--system", "consensus", "--out", "run")
    table = scisumm.evaluate(["consensus", "run"]).predictions.set_index("system")
    assert table.loc["run", "span"].tolist() == table.loc["consensus", "span"].map(sorted).tolist()
    assert table.loc["run", "gold_rank"].isna().all()
    assert table.loc["consensus", "gold_rank"].notna().all()


def titles(text):
    return re.findall(r"(?m)^Task (\w+), ", text)


def test_filler_stages_have_no_table_unless_asked_for(sample):
    alone = scisumm.evaluate(["bm25", "lead"], corpus=sample)
    assert titles(str(alone)) == ["1a"] * 6
    assert "1b" not in alone.to_latex() + alone.to_markdown()
    assert [*alone.to_dict()["bm25"]] == ["task1a", "task1b", "task2"]
    assert {*titles(str(scisumm.evaluate(AbstractOnly, corpus=sample)))} == {"2"}
    assert titles(str(scisumm.evaluate("bm25", measures="facets", corpus=sample))) == ["1b"]
    mixed = scisumm.evaluate(["bm25", "consensus"], corpus=sample)
    assert "BM25: facets and summaries by filler stages." in mixed.notes
    assert mixed.to_latex().count(r"\begin{table*}") == 2


def test_measures_pick_and_order_the_columns_but_the_json_keeps_all(command, tmp_path):
    options = ["--measures", "Recall@5,MRR", "overlap", "--out", "out"]
    out = command("evaluate", "--system", "lead", "bm25", *options)[1]
    assert re.findall(r"(?m)^Task 1a, (\w+)", out) == ["recall", "mean", "sentence"]
    headings = re.findall(
        r"shortstack\[.\]\{(.*?)\}", (tmp_path / "out/evaluation.tex").read_text()
    )
    assert headings == ["System", "Recall@5", "MRR", "1a overlap"]
    lead = json.loads((tmp_path / "out/evaluation.json").read_text())["lead"]
    assert lead["task1a"]["recall_at"]["10"]["test"]["baseline"] == "bm25"
    assert "task2" in lead


def test_a_measure_that_no_row_has_is_named():
    (warning,) = scisumm.evaluate(Scoreless, DATA, measures=["mrr", "overlap"]).warnings
    assert warning == "No row has mrr. They have: overlap, rouge."


def test_a_dictionary_names_the_rows_and_the_baseline():
    systems = {1: replace(FIXED, selection=TopK(1)), "two": FIXED, "lexical": "bm25"}
    for baseline, name in [(None, "lexical"), (1, "1"), (FIXED, "two"), ("BM25", "lexical")]:
        evaluation = scisumm.evaluate(systems, DATA, baseline)
        assert [row.label for row in evaluation.rows] == ["1", "two", "lexical"]
        assert evaluation.baseline.name == name


def test_a_subset_is_scored_on_its_papers_alone(sample):
    data = scisumm.load_data("test-2018", sample)
    paper = data.split.topics[0].id
    whole = scisumm.evaluate("bm25", data, protocol="corrected").rows[0].scores["task1a.micro"]
    part = scisumm.evaluate("bm25", data.only([paper]))
    assert part.to_dict()["bm25"]["task1a"]["f"] == whole.only([paper]).f != whole.f
    assert any("Synthetic" in note for note in part.notes)
    with pytest.raises(InputError, match="has no paper 'X'"):
        data.only(["X"])
    net = scisumm.load_data("scisummnet", sample)
    with pytest.raises(InputError, match="trained on the text of scisummnet"):
        scisumm.evaluate("consensus", net.only([net.split.topics[0].id]))
