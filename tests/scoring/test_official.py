"""The official protocols against the output of the organisers' own scripts."""

import json

import pytest

from scisumm.corpus.runs import read_rows, read_submission
from scisumm.scoring import official
from scisumm.scoring.report import as_json, score_folder
from scisumm.text.decoding import read_text
from scisumm.text.rouge import Rouge

RUNS = [
    "auth-run2_2",
    "cist-run40",
    "iiitbh-iitp-variantU",
    "pingan-sembert_scibert_all_top2",
    "unihd-intersection_2_field",
]


def leaves(tree, path=()):
    for key, value in tree.items():
        yield from (
            leaves(value, (*path, key)) if isinstance(value, dict) else [((*path, key), value)]
        )


def assert_close(report, expected):
    ours, theirs = dict(leaves(report)), dict(leaves(expected))
    assert ours.keys() == theirs.keys()
    for path, value in theirs.items():
        if path[0] in ("task1a", "task1b"):
            assert ours[path] == pytest.approx(value, abs=1e-9), path
        elif "average" in path:
            limit = 0.004 if path[0] == "task1a_rouge" else 0.002
            assert ours[path] == pytest.approx(value, abs=limit), path


def gold_from(folder, year, shared):
    task1, task2 = {}, {}
    for path in folder.glob("Task1/*"):
        topic = path.name.partition(".")[0].removesuffix("_a").upper()
        task1[topic] = {path.name: read_rows(path, [])}
    for path in folder.glob("Task2/*"):
        topic, kind, _ = path.name.split(".")
        task2.setdefault(topic, {})[kind] = [read_text(path)]
    rouge = Rouge(frozenset((shared / "oracle/stopwords.txt").read_text().split()))
    return official.OfficialGold(year, rouge, task1, task2)


@pytest.mark.parametrize("run", RUNS)
def test_2018_protocol_on_real_submissions(run, corpus, shared):
    folder = shared / "oracle/runs" / run
    expected = json.loads((folder / "expected.json").read_text())
    scores = score_folder(folder, corpus, "test-2018", "official", [])
    assert_close(as_json(scores), expected["official"])
    if summaries := read_submission(folder, []).task2:
        gold = official.official_gold(corpus, "test-2018")
        su4 = official.score_task2(summaries, gold, ["rouge_su4"])
        assert_close(as_json(su4), expected["true_su4"])


def test_2017_protocol_on_a_real_submission(shared):
    folder = shared / "oracle/runs/2017format-system15-tfidf"
    gold = gold_from(shared / "oracle/gold_2016", 2017, shared)
    report = as_json(official.score(read_submission(folder, []), gold), 2017)
    assert_close(report, json.loads((folder / "expected.json").read_text())["official"])


def test_one_rule_at_a_time(shared):
    cases = shared / "oracle/edge_cases"
    gold = gold_from(cases / "gold", 2018, shared)
    report = as_json(official.score(read_submission(cases / "run", []), gold))
    expected = json.loads((cases / "expected.json").read_text())["official"]
    for name, figures in expected.pop("task1a_rouge")["per_file"].items():
        # These two depend on Python 2's dictionary order, which is not imitated.
        if not name.startswith(("sentence-order", "last-row-wins")):
            assert report["task1a_rouge"]["per_file"][name] == pytest.approx(figures, abs=1e-5), (
                name
            )
    del report["task1a_rouge"]
    assert_close(report, expected)
