"""In the made-up papers, citance i repeats sentence i + 1, which is its gold."""

import csv
import json
import re

import pytest

import scisumm
from builders import labelled_paper, write_jsonl
from scisumm.reporting.folders import CHECKOUT

IDS = ["10.1/a.v1", "10.1/a.v2", "Mixed.Case", "mixed", "=1+1", "é _%", ".hidden", "a%2Fb"]


@pytest.fixture
def data(tmp_path):
    papers = [labelled_paper(seed, name) for seed, name in enumerate(IDS)]
    return write_jsonl(tmp_path / "data.jsonl", papers)


def report(command, *arguments):
    status, out, err = command("evaluate", "--json", *arguments)
    assert status == 0, err
    return json.loads(out)


def test_scores_and_tests_worked_out_on_paper(command, data):
    found = report(command, "--system", "lead", "--system", "tfidf", "bm25", "--data", data)
    assert [list(tasks) for tasks in found.values()] == [["task1a"]] * 3
    # Of a paper's 6 chosen sentences, BM25 hits all 3 cited ones, and Lead 2.
    bm25, lead = found["bm25"]["task1a"], found["lead"]["task1a"]
    assert [bm25[key] for key in ("f", "low", "high")] == pytest.approx([6 / 9] * 3)
    assert lead["f"] == pytest.approx(4 / 9)
    # Only 2 of the 256 ways to swap 8 papers are as lopsided, and it is the lower of two p-values.
    assert lead["test"] == {
        "baseline": "bm25",
        **{key: pytest.approx(-2 / 9) for key in ("difference", "low", "high")},
        "p_value": 2 / 256,
        "p_holm": 4 / 256,
        "wins": 0,
        "losses": 8,
        "family": "the 2 comparisons with BM25 on 1a overlap",
    }


def test_free_text_ids_survive_a_run_folder(command, data, tmp_path):
    assert command("predict", "--system", "lead", "--data", data, "--out", "run")[0] == 0
    assert len(list(tmp_path.glob("run/Task1/*.csv"))) == len(IDS)
    status, out, err = command("evaluate", "--system", "run", "lead", "--data", data, "--json")
    run, lead = (tasks["task1a"] for tasks in json.loads(out).values())
    assert (status, run["f"], "warning" in err) == (0, lead["f"], False)


def test_citances_without_facets_and_papers_without_summaries_do_not_count(tmp_path):
    papers = [labelled_paper(0), labelled_paper(1)]
    papers[0]["citances"][0]["facets"] = ["Method_Citation"]
    papers[0]["summary"] = "\n".join(s["text"] for s in papers[0]["sentences"][:2])
    found = scisumm.evaluate("lead", write_jsonl(tmp_path / "a.jsonl", papers)).to_dict()["lead"]
    assert (found["task1b"]["f"], found["task2"]["f"]) == (1, 1)


@pytest.mark.parametrize("protocol", ["official", "corrected"])
def test_a_system_its_run_folder_and_score_agree(protocol, command):
    command("predict", "--system", "consensus", "--out", "run")
    scored = json.loads(command("score", "run", "--json", "--protocol", protocol)[1])
    found = report(command, "--system", "consensus", "run", "--protocol", protocol)
    for tasks in found.values():
        assert tasks["task1a"]["f"] == pytest.approx(scored["task1a"]["micro"]["f"])
        assert tasks["task1b"]["f"] == pytest.approx(scored["task1b"]["micro"]["f"])
    assert found["run"]["task2"]["f"] == found["consensus"]["task2"]["f"]
    assert all(found["run"][task]["test"]["p_value"] == 1 for task in found["run"])


def test_the_four_files_agree_and_keep_a_name_as_text(command, data, tmp_path):
    name = "=a_b&c|<i>%"
    command("predict", "--system", "lead", "--data", data, "--out", name)
    found = report(command, "--system", name, "bm25", "--data", data, "--out", "out")
    files = {path.suffix: path.read_text() for path in tmp_path.glob("out/evaluation.*")}
    assert json.loads(files[".json"]) == found
    rows = list(csv.DictReader(files[".csv"].splitlines()))
    assert (rows[1]["system"], rows[1]["f"]) == (f"'{name}", "0.4444")
    assert r"=a\_b\&c\textbar{}\textless{}i\textgreater{}\% & " in files[".tex"]
    assert "0.444$^*$" in files[".tex"]
    assert r"\textbf{0.667}" in files[".tex"]
    table = [line for line in files[".md"].split("##")[1].splitlines() if line.startswith("|")]
    assert {len(re.findall(r"(?<!\\)\|", line)) for line in table} == {8}
    assert "<i>" not in files[".md"]
    assert all("1 comparison with BM25" in text for text in files.values())


def test_the_study_s_rows_stand_beside_a_new_one_without_being_run(command, corpus):
    options = ["--leaderboard", "--corpus", corpus.root, "--baseline", "pingan"]
    found = report(command, "--system", "tfidf", *options)
    with (CHECKOUT / "results/tables/leaderboard_official.csv").open() as file:
        board = {row["system"]: row for row in csv.DictReader(file)}
    for name, label in {"tfidf": "TF-IDF", "mannheim": "Mannheim", "CIST (2020)": ""}.items():
        committed = float(board[label or name]["1a overlap"].split()[0])
        assert found[name]["task1a"]["f"] == pytest.approx(committed, abs=6e-4)
    assert found["tfidf"]["task1a"]["test"]["baseline"] == "PINGAN (2020)"
    assert "stand-ins" in found["mannheim"]["task1a"]["training"]
    assert "task2" not in found["PINGAN (2020)"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "at least one system"),
        (["--system", "bm52"], "Did you mean 'bm25'"),
        (["--system", "bm25", "--baseline", "nobody"], "no system 'nobody'"),
        (["--system", "runs/mine"], "no such file or folder"),
        (["--system", "bm25", "--data", "missing.jsonl"], "missing.jsonl"),
        (["--system", "bm25", "--data", "data.jsonl", "--protocol", "official"], "single split"),
        (["--system", "bm25", "--data", "data.jsonl", "--leaderboard"], "is of test-2018"),
        (["--system", "bm25", "--leaderboard"], "did not score these"),
        (["--system", "bm25", "--out", "data.jsonl"], "need a folder"),
        (["--system", "bm25", "--measures", "map"], "Choose from: overlap, rouge, mrr"),
        (["--system", "bm25", "--data", "data.jsonl", "--measures", "human"], "has none"),
        (["--system", "bm25", "--folds", "1"], "at least 2"),
        (["--system", "consensus", "--data", "scisummnet"], "trained on the text of"),
    ],
)
def test_bad_input_gets_one_message(arguments, cause, command, data):
    status, out, err = command("evaluate", *arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_out_never_overwrites_the_data_and_keeps_a_user_s_own_table(command, data, tmp_path):
    named = data.rename(tmp_path / "evaluation.json")
    labels = named.read_bytes()
    status, _, err = command("evaluate", "--system", "bm25", "--data", named, "--out", ".")
    assert (status, "would overwrite this input" in err, named.read_bytes()) == (1, True, labels)

    named.rename(data)
    (tmp_path / "evaluation.tex").write_text("My own table.")
    first, second = (
        command("evaluate", "--system", "bm25", "--data", data, "--out", ".") for _ in "12"
    )
    assert ("evaluation.replaced-1.tex" in first[2], second[0]) == (True, 0)
    assert [path.read_text() for path in tmp_path.glob("*replaced*")] == ["My own table."]


def test_facets_of_2017_are_its_macro_figure_and_never_the_spans_again(command):
    command("predict", "--system", "bm25", "--split", "test-2017", "--out", "run")
    scored = json.loads(command("score", "run", "--split", "test-2017", "--json")[1])
    found = report(command, "--system", "bm25", "--data", "test-2017")["bm25"]
    assert found["task1b"]["f"] == pytest.approx(scored["task1b"]["macro"]["f"])
    assert found["task1b"]["f"] != found["task1a"]["f"]
    assert (
        "Task 1b, facets, macro average"
        in command("evaluate", "--system", "run", "--data", "test-2017")[1]
    )
