"""The real notebooks, on the sample."""

import json
import os
import re
import subprocess
import sys
from urllib.parse import urldefrag

import pandas as pd
import pytest
from bs4 import BeautifulSoup

from browsers import Page, launch
from scisumm.cli import main
from scisumm.corpus.splits import SAMPLE_NOTICE
from scisumm.errors import InputError
from scisumm.reporting.folders import CHECKOUT, Output
from scisumm.reporting.manifest import read_run
from scisumm.workspace.runner.execution import execute

TABLES = [f"mannheim_table{n}" for n in "123"] + [f"poli2sum_table{n}" for n in "12346"]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The whole study with a user's system and no corpus: its folder, and what it printed."""
    folder = tmp_path_factory.mktemp("study")
    page = (CHECKOUT / "docs/your-own.md").read_text(encoding="utf-8")
    (folder / "mine.py").write_text(re.search(r"(?s)# mine\.py\n.*?(?=```)", page)[0])
    command = [sys.executable, "-m", "scisumm.cli", "study", "--system", "mine.py:MyRanker"]
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(folder / "no-models"), "SCISUMM_JOBS": "2"}
    options = {"cwd": folder, "env": os.environ | offline, "capture_output": True, "text": True}
    printed = subprocess.run([*command, "--out", "out"], **options)
    assert printed.returncode == 0, printed.stderr
    return folder, printed


def test_without_a_corpus_the_whole_study_runs_on_the_marked_sample(finished, monkeypatch, capsys):
    tmp_path, printed = finished
    monkeypatch.chdir(tmp_path)
    assert "bundled synthetic sample" in printed.stderr
    assert "10_transfer: skipped. It needs citation-integrity" in printed.stdout
    for name in ("results/README.md", "report/index.html", "results/manifest.json"):
        assert SAMPLE_NOTICE in (tmp_path / "out" / name).read_text()
    for name in TABLES:
        table = pd.read_csv(tmp_path / f"out/results/tables/{name}.csv")
        assert list(table)[:6] == ["row", "metric", "published", "obtained", "low", "high"]
        assert table[["published", "as_read", "seed_low", "seed_high"]].isna().all(axis=None)
        assert table["obtained"].isna().equals(table["row"].str.endswith("Score"))
    verdicts = pd.read_csv(tmp_path / "out/results/tables/verdict.csv")["verdict"]
    assert verdicts.tolist() == ["not compared"] * 9

    mine = ["--system", "mine.py:MyRanker", "--corpus", "sample", "--json"]
    for protocol in ("official", "corrected"):
        board = pd.read_csv(
            tmp_path / f"out/results/tables/leaderboard_{protocol}.csv", index_col=0
        )
        assert main(["evaluate", *mine, "--protocol", protocol, "--leaderboard", "out"]) == 0
        rows = json.loads(capsys.readouterr().out)
        assert board.loc["MyRanker"].iloc[0].split()[0] == f"{rows['MyRanker']['task1a']['f']:.3f}"
        assert "poli2sum" in rows


def test_the_report_s_links_lead_somewhere_and_it_loads_nothing_from_the_network(finished):
    report = finished[0] / "out/report"
    pages = {p: BeautifulSoup(p.read_text(), "html.parser") for p in report.rglob("*.html")}
    for path, page in pages.items():
        assert not page.select("script, link, [src]:not([src^='data:'])"), path
        for link in page.select("a[href]:not([href^=http])"):
            file, anchor = urldefrag(link["href"])
            target = (path.parent / file).resolve() if file else path
            if "transfer" not in link["href"]:  # that notebook is skipped on the sample
                assert target.is_file(), (path, link)
                assert not anchor or pages[target].find(id=anchor), (path, link)

    order = [report / "01_data_prep.html"]
    while (
        following := report / pages[order[-1]].select_one("[rel=next]")["href"]
    ).parent == report:
        assert pages[following].select_one("[rel=prev]")["href"] == order[-1].name
        order.append(following)
    assert order == sorted(report.glob("0*.html"))
    headings = [heading.text for heading in pages[report / "index.html"].select("h2")]
    assert (
        headings[:3]
        == re.findall("(?m)^## (?:<a.*a>)?(.*)", Output(report.parent).readme.read_text())[:3]
    )
    assert (
        "def single_pass("
        in pages[report / "05_task2_summaries.html"].select_one(".output pre code").text
    )


# Elements that are wider than they can show, or that reach past the screen's edge.
CUT_OFF = """
return [...document.querySelectorAll("html, table, td, .formula, pre, blockquote, section > div")]
  .filter((e) => e.checkVisibility() && (e.scrollWidth > e.clientWidth + 1
    || e.getBoundingClientRect().right > innerWidth + 1
    || (e.matches("section > div") && e.scrollHeight > e.clientHeight + 2)))
  .map((e) => e.tagName + ": " + e.textContent.trim().slice(0, 60));
"""


def test_nothing_is_cut_off_on_a_phone_or_on_a_slide(finished, tmp_path):
    if not (driver := launch("chromium", tmp_path)):
        pytest.skip("needs Chromium and chromedriver")
    with driver:
        page, report = Page(driver, tmp_path), finished[0] / "out/report"
        for path in sorted(report.rglob("*.html")):
            page.open(path, *((1280, 720) if path.parent.name == "slides" else (390, 800)))
            page.run("for (const e of document.querySelectorAll('details')) e.open = true")
            assert page.run(CUT_OFF) == [], path


def test_your_paper_names_an_empty_field_without_a_traceback(tmp_path):
    with pytest.raises(InputError, match="`paper` is empty"):
        execute(
            CHECKOUT / "notebooks/your_paper.ipynb", tmp_path / "a.ipynb", {"citances": "a.csv"}
        )
    cells = json.loads((tmp_path / "a.ipynb").read_text())["cells"]
    (error,) = [o for cell in cells for o in cell.get("outputs", ()) if "traceback" in o]
    assert len(error["traceback"]) == 1


def test_your_paper_runs(tmp_path):
    execute(
        CHECKOUT / "notebooks/your_paper.ipynb",
        tmp_path / "done.ipynb",
        {"page": str(tmp_path / "a.html")},
    )
    assert "<html" in (tmp_path / "a.html").read_text()


def test_the_committed_run_opens_and_is_the_default_one():
    manifest, scores = read_run(Output(CHECKOUT))
    assert (manifest["quick"], manifest["seed"]) == (False, 0)
    obtained = pd.read_csv(CHECKOUT / "results/tables/consensus_against_2020.csv")["obtained"][0]
    assert scores["test", "Consensus 1a overlap, official"].f == pytest.approx(obtained, abs=1e-4)


def test_the_committed_verdict_and_spreads_are_those_of_the_committed_tables():
    out = Output(CHECKOUT)
    verdicts = pd.read_csv(out.tables / "verdict.csv", index_col="table")
    seeds = pd.read_csv(out.seed_figures, index_col=["table", "row", "metric"])
    for name in TABLES:
        table = pd.read_csv(out.tables / f"{name}.csv", index_col=["row", "metric"])
        table = table.dropna(subset="obtained")
        meant = table["as_read"].fillna(table["published"])
        inside = meant.between(table["low"], table["high"]).sum()
        assert verdicts.loc[name, ["cells", "inside_as_read"]].tolist() == [len(table), inside]
        if table["seed_low"].notna().any():  # they are empty once the code has moved on
            by_seed = seeds.xs(name).loc[table.index]
            assert by_seed.min(axis=1).tolist() == table["seed_low"].tolist()
            assert by_seed.max(axis=1).tolist() == table["seed_high"].tolist()


@pytest.mark.parametrize(
    ("paper", "tweak", "moved"),
    [("mannheim", ["threshold", "0.1"], 3), ("poli2sum", ["summary_trees", "1"], 4)],
)
def test_one_paper_alone_with_a_tweak_and_a_user_s_ranker(
    paper, tweak, moved, finished, monkeypatch, capsys
):
    monkeypatch.chdir(finished[0])
    options = ["--paper", paper, "--system", "mine.py:MyRanker", "-p", *tweak, "--out", paper]
    assert main(["study", "--corpus", "sample", *options]) == 0
    printed = capsys.readouterr().out
    assert f"{(finished[0] / paper).as_uri()}/report/appendix.html#{paper}_table{moved}" in printed
    assert re.search(r"(?m)^MyRanker +0\.\d{3} +0\.\d{3} +0\.\d{3}$", printed)
    assert f"{tweak[0]} = {tweak[1]} (default" in printed

    names = {path.stem for path in finished[0].glob(f"{paper}/results/tables/*.csv")}
    assert {name for name in names if not name.startswith(paper)} == {"verdict"}
    for name in (name for name in TABLES if name.startswith(paper)):
        alone, whole = (pd.read_csv(f"{run}/results/tables/{name}.csv") for run in (paper, "out"))
        is_own = alone["row"].str.startswith("MyRanker")
        assert alone.loc[is_own, "obtained"].between(0, 1).all() and is_own.any()
        assert alone[~is_own].equals(whole) == (int(name[-1]) < moved)


def test_one_paper_trains_nothing_of_the_other(tmp_path, monkeypatch):
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path / "cache"))
    options = ["--corpus", "sample", "-p", "cnn_epochs", "1", "--out", str(tmp_path / "out")]
    assert main(["study", "--paper", "mannheim", *options]) == 0
    steps = tmp_path / "cache/steps"
    assert len([*steps.glob("word_vectors/*.pickle")]) == 1
    assert not {"fit_member", "mine_terms"} & {path.name for path in steps.iterdir()}
    assert main(["study", "--paper", "mannheim", "-p", "l2", "2", *options]) == 1
