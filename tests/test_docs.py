"""The docs' examples as they stand there, and the imports that they and the exercises show."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from itertools import takewhile

import pytest

import manuscripts
from builders import write_citation_integrity
from scisumm import load_system
from scisumm.cli.parser import command_parser
from scisumm.corpus.splits import SAMPLE
from scisumm.reporting.folders import CHECKOUT
from scisumm.workspace.parameters import Notebook

PAGE = (CHECKOUT / "docs/your-own.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGE)


COMMANDS = [
    shlex.split(line) for block in blocks("sh") for line in block.replace("\\\n", "").splitlines()
]


@pytest.fixture(autouse=True)
def _files(tmp_path):
    for block in blocks("python"):
        named = re.match(r"# (\w+\.py)\n", block)
        (tmp_path / (named[1] if named else "script.py")).write_text(block)
    (tmp_path / "papers.jsonl").write_text(*blocks("jsonl"))
    shutil.copytree(SAMPLE / "example", tmp_path, dirs_exist_ok=True)


def test_the_examples_on_made_up_data(command, tmp_path, monkeypatch):
    monkeypatch.setenv("SCISUMM_CITATION_INTEGRITY", str(write_citation_integrity(tmp_path / "ci")))
    # tests/study/test_study.py runs the study with a user's system.
    quick = [
        words[1:] for words in COMMANDS if words[0] == "scisumm" and "--leaderboard" not in words
    ]
    assert len(quick) == len(COMMANDS) - 2
    for arguments in quick:
        status, out, err = command(*arguments)
        assert (status, bool(out), "warning" in err) == (0, True, False), err
    assert "MyRanker & " in (tmp_path / "tables/evaluation.tex").read_text()
    assert "MyRanker & " in subprocess.check_output([sys.executable, "script.py"], text=True)


def test_the_first_example_prints_what_the_page_shows(command, shared, monkeypatch):
    monkeypatch.setenv("SCISUMM_CITATION_INTEGRITY", str(shared / "citation-integrity"))
    out = command(*COMMANDS[0][1:])[1]
    rows = [line.split() for line in blocks("text")[0].splitlines()[-3:]]
    for shown, printed in zip(rows, out.splitlines()[4:7], strict=True):
        score = next(word for word in shown if word.startswith("0."))
        assert printed.startswith(shown[0])
        assert float(re.search(r"0\.\d+", printed)[0]) == pytest.approx(float(score), abs=0.003)


def run_on_the_sample(*arguments):
    environment = os.environ | {"SCISUMM_CORPUS": "sample"}
    return subprocess.check_output([sys.executable, *arguments], env=environment, text=True)


@pytest.mark.skipif(not os.environ.get("SCISUMM_NETWORK_TESTS"), reason="downloads a model")
def test_the_prompted_model_reorders_bm25_s_best(tmp_path):
    out = run_on_the_sample(tmp_path / "prompted.py")
    rows = re.findall(r"(?m)^(Prompted|BM25) +(0\.\d+)", out)
    assert len(rows) == len({*rows}) == 4


def test_the_experiments_from_python(sample):
    page = (CHECKOUT / "docs/experiments.md").read_text(encoding="utf-8")
    code = "".join(re.findall(r"(?ms)^```python\n(.*?)^```", page))
    out = run_on_the_sample("-c", code)
    for row in ("no wording", "On BM25's best three", "With brackets", "With length"):
        assert re.search(rf"(?m)^{row}[ †]+0\.\d+", out), row
    assert "part of train-2018 (3 papers" in out
    for name, *cells in re.findall(
        r"(?m)^\| `([\w-]+)`[^|]*\| (`[A-Z].*) \| (.*) \| (.*) \|$", page
    ):
        for stage, cell in zip(load_system(name, sample).stages, cells, strict=True):
            kind, *parameters = re.findall(r"`(\w+)`", cell.partition(";")[0])
            assert type(stage).__name__ == kind and {*parameters} <= vars(stage).keys()


def test_the_leaderboard_example(command, corpus):
    (words,) = [words for words in COMMANDS if "--leaderboard" in words]
    out = command(*words[1:], "--corpus", corpus.root)[1]
    assert re.search(r"(?m)^PINGAN \(2020\) .* baseline$", out)
    assert re.search(r"(?m)^MyRanker +0\.\d+", out)


PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/*.md"))]


def test_every_name_that_a_page_an_exercise_or_your_paper_imports_exists():
    notebooks = [
        *CHECKOUT.glob("notebooks/exercises/*.ipynb"),
        CHECKOUT / "notebooks/your_paper.ipynb",
    ]
    sources = [page.read_text(encoding="utf-8") for page in PAGES]
    sources += [Notebook(path).code for path in notebooks]
    lines = re.findall(r"(?m)^from scisumm\S* import (?:\([^)]*\)|.*)", "\n".join(sources))
    assert len(lines) > 40
    exec("\n".join(lines), {})


def test_every_command_in_the_docs_is_accepted():
    blocks = re.findall(r"(?ms)^```sh\n(.*?)^```", "".join(p.read_text("utf-8") for p in PAGES))
    lines = [
        shlex.split(line, comments=True)
        for line in "".join(blocks).replace("\\\n", "").splitlines()
    ]
    ours = [w[1:] for w in lines if w[:1] == ["scisumm"]]
    ours += [["study", *w[1:]] for w in lines if w[:1] == ["./run_all.sh"] and "--test" not in w]
    assert len(ours) > 25
    for words in ours:
        command_parser().parse_args(takewhile(lambda word: word not in (">", "|"), words))


@pytest.mark.parametrize("page", ["README.md", "docs/input-formats.md"])
def test_the_python_examples_on_a_paper(page, tmp_path):
    (code, *_) = re.findall(r"(?ms)^```python\n(.*?)^```", (CHECKOUT / page).read_text("utf-8"))
    code = code.replace("paper.pdf", "paper.md").replace("citing/", "citances.csv")
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)


def test_the_python_example_on_a_manuscript(tmp_path):
    page = (CHECKOUT / "docs/checking.md").read_text("utf-8")
    (code,) = re.findall(r"(?ms)^```python\n(.*?)^```", page)
    manuscripts.write(tmp_path)[0].rename(tmp_path / "manuscript.md")
    out = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert out.splitlines()[1:] == [manuscripts.INVENTED]
