"""Users' own files, through the command."""

import json

import pytest

import scisumm
from builders import labelled_paper, write_jsonl
from scisumm.systems.own import load

HEAD = "import numpy as np\nfrom scisumm import *\n"
RANKER = "class Mine(Ranker):\n    def scores(self, topic):\n        "
SHAPE = "(len(topic.citances), len(topic.paper.texts))"


@pytest.fixture
def evaluate(command, tmp_path):
    def run(code, *arguments, name="Mine"):
        (tmp_path / "mine.py").write_text(HEAD + code)
        return command("evaluate", "--system", f"mine.py:{name}", "--json", *arguments)

    return run


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            RANKER + "return topic.sentences",
            "mine.py, line 5, in scores (`return topic.sentences`)",
        ),
        (RANKER + "return np.ones((2, 3)) @ np.ones(7)", "mine.py, line 5, in scores"),
        (RANKER + "return [1, 2]", "line 4, in Mine.scores: ValueError: Mine.scores gave shape"),
        (RANKER + "pass", "line 4, in Mine.scores: TypeError: scores returned nothing"),
        (RANKER + f"return np.full({SHAPE}, np.nan)", "NaN"),
        (
            f"{RANKER}return np.full({SHAPE}, np.nan)\n"
            "    def predict(self, t): return self.select(self.scores(t), t)",
            "NaN",
        ),
        (RANKER + "return (", "mine.py, line 5"),
        ("import no_such_module", "mine.py, line 3 (`import no_such_module`): ModuleNotFound"),
        ("class Mine(Ranker):\n    def score(self, t): ...", "needs a method scores"),
        ("class Mine(Ranker):\n    def __init__(self, k): ...", "missing 1 required"),
        ("class Mine: ...", "neither a System nor a subclass"),
        ("class Yours(Ranker): ...", "defines no 'Mine'. Its stages and systems: Yours"),
        (
            "class Mine(Ranker):\n"
            "    def predict(self, t): return [Span((999,))] * len(t.citances)",
            "line 4, in Mine.predict: ValueError: a span has the sid 999",
        ),
        ("class Mine(Summariser):\n    def predict(self, t, s): return 'Text.'", "a Summary"),
    ],
)
def test_a_mistake_is_one_message_that_points_at_its_line(code, message, evaluate):
    status, out, err = evaluate(code)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err
    assert err.startswith("scisumm: mine.py")


def test_an_edit_counts_at_once_and_prints_stay_out_of_the_json(evaluate, tmp_path):
    data = write_jsonl(tmp_path / "data.jsonl", [labelled_paper(0)])
    scores = []
    for shift in (0, 5):
        _, out, err = evaluate(
            f"{RANKER}print('hi'); return np.eye(3, 10, {shift})", "--data", data
        )
        scores.append(json.loads(out)["mine.py:Mine"]["task1a"]["recall"])
        assert "hi\n" in err
    assert scores == pytest.approx([1, 1 / 3])  # a tie gives the first sentence second place


def test_missing_stages_are_the_baseline_s(evaluate):
    code = "class Mine(Summariser):\n    def predict(self, t, s): return Summary(t.paper.abstract)"
    mine, bm25 = json.loads(evaluate(code, "--baseline", "bm25")[1]).values()
    assert [mine[task]["f"] == bm25[task]["f"] for task in mine] == [True, True, False]
    assert mine["task2"]["abstract"]["f"] > 0.9


def test_two_files_with_one_class_name_are_two_rows(evaluate, tmp_path):
    data = write_jsonl(tmp_path / "data.jsonl", [labelled_paper(0)])
    (tmp_path / "other.py").write_text(f"{HEAD}{RANKER}return np.eye(3, 10, 5)")
    _, out, err = evaluate(
        f"{RANKER}return np.eye(3, 10)", "--system", "other.py:Mine", "--data", data
    )
    assert [row["task1a"]["recall"] for row in json.loads(out).values()] == pytest.approx(
        [1, 1 / 3]
    )
    assert "Mine (other.py)" in err


def test_two_folders_each_use_their_own_helpers(tmp_path):
    for student in ("first", "second"):
        (tmp_path / student).mkdir()
        (tmp_path / student / "student_helpers.py").write_text(f"AUTHOR = '{student}'")
        (tmp_path / student / "answer.py").write_text("from student_helpers import AUTHOR")
    order = ["first", "second", "first"]
    assert [load(tmp_path / one / "answer.py", "AUTHOR").definition for one in order] == order


REMEMBERS = """
import numpy as np
from scipy.sparse import csr_array
from scisumm import Ranker

known = {}
nested = {"labels": {}}

class Mine(Ranker):
    known = {}
    nested = {"labels": {}}

    def fit(self, topics, gold):
        STORE.update(gold)

    def scores(self, topic):
        scores = np.zeros((3, 10))
        scores[:, 8:] = 1
        for label in STORE[topic.id].annotations if topic.id in STORE else ():
            scores[label.citance, label.sids[0] - 1] = 2
        return csr_array(scores)
"""


@pytest.mark.parametrize(
    "store", ["self.known", "known", "nested['labels']", "self.nested['labels']"]
)
def test_labels_kept_on_the_class_or_in_the_file_do_not_reach_the_next_fold(store, tmp_path):
    (tmp_path / "leaky.py").write_text(REMEMBERS.replace("STORE", store))
    data = write_jsonl(tmp_path / "data.jsonl", map(labelled_paper, range(4)))
    (row,) = scisumm.evaluate([f"{tmp_path}/leaky.py:Mine"], data).rows
    assert row.scores["task1a.micro"].f == 0


FEATURE = """
from dataclasses import dataclass, replace
from scisumm.systems.models import refit

@dataclass(frozen=True)
class IsLast:
    def columns(self, evidence):
        return {"is last": 1.0 * (np.arange(len(evidence.sentences)) == 9)}

Mine = replace(refit().ranker, ideas=[IsLast()])
"""


def test_a_feature_of_one_s_own_works_in_worker_processes(evaluate, tmp_path, monkeypatch):
    monkeypatch.setenv("SCISUMM_JOBS", "2")
    papers = [labelled_paper(seed) for seed in range(6)]
    for paper in papers:
        paper["citances"] = [{"text": "Unrelated words.", "span": [10]}] * 3
    data = write_jsonl(tmp_path / "data.jsonl", papers)
    status, out, err = evaluate(FEATURE, "--data", data, "--folds", "2")
    assert status == 0, err
    assert json.loads(out)["mine.py:Mine"]["task1a"]["recall"] == 1


def test_empty_spans_score_nothing_and_crash_nothing(evaluate):
    code = """
from scisumm.facets.cues import CueClassifier
from scisumm.summaries.summariser import MostCited

class Silent(Ranker):
    def predict(self, topic): return [Span(())] * len(topic.citances)

Mine = System(Silent(), CueClassifier(), MostCited())
"""
    status, out, err = evaluate(code)
    assert status == 0, err
    assert [json.loads(out)["mine.py:Mine"][task]["f"] for task in ("task1a", "task1b")] == [0, 0]
