import csv
import json
import shutil
import subprocess
import sys
import zipfile

import pytest

import scisumm
from builders import labelled_paper, write_jsonl
from scisumm.cli import main
from scisumm.corpus.model import Prediction
from scisumm.corpus.rows import letters
from scisumm.corpus.runs import as_submission, write_submission
from scisumm.corpus.splits import SAMPLE, SAMPLE_NOTICE
from scisumm.reporting.folders import CHECKOUT
from scisumm.systems.experiment import gold_spans

PAPER, CITANCES = str(SAMPLE / "example/paper.md"), str(SAMPLE / "example/citances.csv")


@pytest.fixture
def run(command, tmp_path):
    assert command("predict", "--system", "consensus", "--out", "run")[0] == 0
    return tmp_path / "run"


@pytest.mark.parametrize("split", ["train-2017", "test-2017", "train-2018"])
@pytest.mark.parametrize("protocol", ["official", "corrected"])
def test_the_gold_written_as_a_run_scores_1(split, protocol, corpus, command, tmp_path):
    labelled = corpus.split(split)
    run = {
        topic: Prediction(spans, tuple(a.facets for a in labelled.gold[topic].annotations))
        for topic, spans in gold_spans(labelled).items()
    }
    write_submission(as_submission(labelled.topics, run), tmp_path)
    options = ["--corpus", corpus.root, "--split", split, "--protocol", protocol, "--json"]
    report = json.loads(command("score", tmp_path, *options)[1])
    # The official reading of the gold keeps its typos.
    assert report["task1a"]["micro"]["f"] >= (1 if protocol == "corrected" else 0.99)


def test_score_warns_of_missing_topics_and_long_summaries(command, run):
    assert command("score", run)[2] == ""
    (run / "Task1/S18-0002.csv").unlink()
    (run / "Task2/S18-0001.txt").write_text("word " * 251)
    status, out, err = command("score", run)
    assert (status, out.startswith(f"{SAMPLE_NOTICE}\ntest-2018, official 2018")) == (0, True)
    assert "Task1 is missing for 1 topic(s): S18-0002" in err
    assert "S18-0001: the summary has 251 words" in err


def test_a_score_on_the_sample_is_marked(run, capsys):
    main(["score", str(run)])
    assert SAMPLE_NOTICE in capsys.readouterr().err


def test_score_says_why_a_topic_scores_nothing(command, run):
    path = run / "Task1/S18-0001.csv"
    path.write_text(path.read_text().replace("S18-0001", "S18-0001.txt"))
    assert "S18-0001: no row matches the gold" in command("score", run)[2]


@pytest.mark.parametrize("protocol", ["official", "corrected"])
def test_a_run_saved_again_by_a_spreadsheet(protocol, command, run):
    clean = command("score", run, "--json", "--protocol", protocol)
    for path in run.glob("Task1/*"):
        header, *rows = csv.reader(path.read_text().splitlines())
        with path.open("w", encoding="utf-16", newline="") as file:
            table = [["My run"], [], [name.upper() for name in header], *rows, [""] * len(header)]
            csv.writer(file, delimiter=";").writerows(table)
    assert command("score", run, "--json", "--protocol", protocol) == clean


def test_a_citance_is_no_formula_in_a_run_file(sample, tmp_path):
    submission = as_submission([], {})
    submission.task1["T"] = [{"Citation Text": "=1+1"}]
    write_submission(submission, tmp_path)
    assert ",'=1+1," in (tmp_path / "Task1/T.csv").read_text()


def test_predict_says_that_it_replaces_a_run_and_keeps_the_old_one(command, run):
    before = (run / "Task1/S18-0001.csv").read_text()
    assert command("predict", "--system", "consensus", "--out", "run")[2] == ""
    assert "is now replaced" in command("predict", "--system", "lead", "--out", "run")[2]
    assert (run / "replaced/1/Task1/S18-0001.csv").read_text() == before
    assert (run / "Task1/S18-0001.csv").read_text() != before
    assert command("score", run)[2] == ""


def test_rank_orders_runs_and_reports_a_broken_one(command, tmp_path):
    for system in ("random", "bm25"):
        command("predict", "--system", system, "--split", "train-2018", "--out", system)
    status, out, err = command("rank", "random", "empty", "bm25")
    assert status == 0
    assert out.index("bm25") < out.index("random")
    assert "empty: no such folder. It is not ranked." in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["score", "nowhere"], "nowhere: no such folder"),
        (["score", "run/Task1"], "not a run"),
        (["score", "run", "--split", "test-2017"], "Its topics are in test-2018"),
        (["score", "run", "--corpus", "run"], "not the CL-SciSumm corpus"),
        (
            ["predict", "--system", "consensus-2018", "--split", "train-2018", "--out", "x"],
            "trained on",
        ),
        (["predict", "--system", "lead", "--split", "train-2018", "--out", "run"], "another run"),
        (["predict", "--system", "concensus", "--out", "x"], "Did you mean 'consensus'"),
        (["predict", "--system", "run", "--out", "x"], "holds answers"),
        (["summarize", PAPER, CITANCES, "--model", CITANCES], "not a Consensus model"),
        (["evaluate", "--system", "~nobody-here/mine.py:Mine"], "mine.py"),
        (["score", "run", "--corpus", "~nobody-here"], "no such folder"),
        (["study", "--system", "missing.py:Mine"], "missing.py"),
        (["study", "--system", "bm25", "--verify"], "does not go with"),
        (["summarize", CITANCES, PAPER], "paper"),
        (["summarize", PAPER, "missing.csv"], "missing.csv"),
        (["summarize", PAPER, CITANCES, "--words", "0"], "at least 1"),
        (["summarize", "a.txt", CITANCES, "--html", "a.txt"], "overwrite"),
        (["study", "-p", "treshold", "0.7"], "Did you mean 'threshold'"),
        (["study", "--quick", "--out", CHECKOUT], "committed results"),
        (["study", "--compare", "run", "run"], "not a finished run"),
    ],
)
def test_bad_input_gets_one_message(arguments, cause, command, run):
    status, out, err = command(*arguments)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_summarize_gives_the_same_by_command_and_by_api(command, tmp_path):
    result = json.loads(
        command("summarize", PAPER, CITANCES, "--json", "--words", 60, "--html", "a.html")[1]
    )
    assert result == scisumm.summarize(PAPER, CITANCES, words=60).to_dict()
    assert list(result) == ["title", "sentences", "citances", "summary", "predicted"]
    given = csv.DictReader((SAMPLE / "example/citances.csv").read_text().splitlines())
    assert [c["text"] for c in result["citances"]] == [row["text"] for row in given]
    assert 40 < len(result["summary"].split()) <= 60
    assert result["title"] in (tmp_path / "a.html").read_text()


def test_the_pdf_and_the_tei_of_one_paper_mostly_agree(shared):
    def cited(name):
        reading = scisumm.summarize(shared / "formats" / name, shared / "formats/citances.csv")
        spans, paper = enumerate(reading.prediction.spans), reading.topic.paper
        return {(i, letters(paper.sentence(sid).text)[:60]) for i, s in spans for sid in s.sids}

    pdf, tei = cited("N18-3011.pdf"), cited("N18-3011.tei.xml")
    assert 2 * len(pdf & tei) / (len(pdf) + len(tei)) > 0.75


WITHOUT_EXTRA = """
import sys
absent = "torch jupyterlab gensim ot matplotlib IPython"
class Absent:
    def find_spec(name, *_):
        if name in absent.split():
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Absent)
sys.path.insert(0, "wheel")
import scisumm.cli
assert "wheel" in scisumm.cli.__file__
sys.exit(scisumm.cli.main())
"""


def test_the_wheel_works_without_the_study_s_packages(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(CHECKOUT / "src", source / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, source)
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=source, check=True
    )
    zipfile.ZipFile(next(source.glob("dist/*.whl"))).extractall(tmp_path / "wheel")

    def command(*arguments):
        call = [sys.executable, "-c", WITHOUT_EXTRA, *arguments]
        return subprocess.run(call, cwd=tmp_path, text=True, capture_output=True)

    assert (
        "confidence" in command("summarize", PAPER, CITANCES, "--json", "--html", "a.html").stdout
    )
    assert (
        command("predict", "--system", "consensus", "--corpus", "sample", "--out", "run").returncode
        == 0
    )
    assert "1a overlap" in command("score", "run", "--corpus", "sample").stdout
    refused = command("predict", "--system", "mannheim", "--corpus", "sample", "--out", "run")
    assert "Install the study's extra" in refused.stderr
    write_jsonl(tmp_path / "mine.jsonl", map(labelled_paper, range(3)))
    assert command("train", "--data", "mine.jsonl", "--out", "model.json").returncode == 0
    scored = command("evaluate", "--system", "model.json", "bm25", "--data", "mine.jsonl")
    assert "model.json †" in scored.stdout
