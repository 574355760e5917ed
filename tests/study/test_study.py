"""The real notebooks, on the sample."""

import json
import os
import re
import shutil
import subprocess
import sys
from urllib.parse import urldefrag

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from browsers import DRIVERS, Page, eventually, launch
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
        run = ["out/work/submissions/test-2018/MyRanker", "--corpus", "sample"]
        assert main(["score", *run, "--protocol", protocol]) == 0
        assert f"{rows['MyRanker']['task1a']['f']:.3f}"[:-1] in capsys.readouterr().out


@pytest.fixture(scope="module")
def report(finished, tmp_path_factory):
    """A copy of the report, away from the rest of the run."""
    return shutil.copytree(finished[0] / "out/report", tmp_path_factory.mktemp("copy") / "book")


@pytest.fixture(scope="module")
def pages(report):
    return {path: BeautifulSoup(path.read_text(), "lxml") for path in report.rglob("*.html")}


def test_every_link_of_a_copied_report_stays_inside_it_and_leads_somewhere(report, pages):
    unlinked = set()
    for path, page in pages.items():
        for element in page.select("a[href]:not([href^=http]), link, [src], form[action]"):
            file, anchor = urldefrag(element.get("href") or element.get("src") or element["action"])
            target = (path.parent / file).resolve() if file else path
            assert target.is_relative_to(report) and target.is_file(), (path, element)
            # The sample has neither the control nor lesson 10.
            if anchor and not anchor.startswith(("mannheim_control", "transfer")):
                assert pages[target].find(id=anchor), (path, element)
        unlinked |= {link.text for link in page.select("a:not([href])")}
        assert not page.select("img:not([src]), script:not([src]), link:not([href])"), path
    assert {text.lower() for text in unlinked} == {"lesson 10", "10"}


def test_the_lessons_follow_one_another_and_the_first_page_is_the_readme_s(finished, report, pages):
    order = [report / "01_data_prep.html"]
    while (
        following := report / pages[order[-1]].select_one("[rel=next]")["href"]
    ).parent == report:
        assert pages[following].select_one("[rel=prev]")["href"] == order[-1].name
        order.append(following)
    assert [path.name[:2] for path in order] == [f"0{n}" for n in range(1, 10)]
    headings = [heading.text for heading in pages[report / "index.html"].select("h2")]
    readme = Output(finished[0] / "out").readme.read_text()
    assert headings[:3] == re.findall("(?m)^## (?:<a.*a>)?(.*)", readme)[:3]
    summaries = pages[report / "05_task2_summaries.html"]
    assert "def single_pass(" in summaries.select_one(".output pre code").text


def test_each_table_links_to_a_csv_whose_figures_are_numbers(report, pages):
    for page in (page for path, page in pages.items() if path.parent == report):
        for table in page.select("table[id]"):
            assert table.find_next(["a", "table"], string="CSV").find_previous("table") is table
    board = pd.read_csv(report / "tables/leaderboard_official.csv")
    for figure in ("1a overlap", "human"):
        parts = board[[f"{figure} F1", f"{figure} low", f"{figure} high"]].to_numpy(float)
        printed = board[figure].str.findall(r"\d\.\d+").map(lambda x: [*map(float, x)])
        assert parts == pytest.approx(np.array([*printed]), abs=6e-4)


def test_a_deck_has_the_results_that_it_announces(report, pages):
    def deck(name):
        return pages[next(report.glob(f"slides/{name}*"))]

    assert "given three times: cited with probability 0.94" in deck("03").text
    assert "Conv1d" in deck("04").text and "embedding_bag" not in deck("04").text
    for name, cell in {"07": "Top-ranked + CNN", "08": "not compared", "09": "BM25"}.items():
        assert deck(name).find("td", string=cell)
    assert len(pages[report / "08_verdict.html"].select("table")) == 4


@pytest.fixture(scope="module", params=DRIVERS)
def browser(request, tmp_path_factory):
    if not (driver := launch(request.param, downloads := tmp_path_factory.mktemp("downloads"))):
        pytest.skip(f"needs {request.param} and {DRIVERS[request.param]}")
    with driver:
        yield Page(driver, downloads)


only_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)
# Elements that are wider than they can show, or that reach past the screen's edge.
CUT_OFF = """
for (const e of document.querySelectorAll("details")) e.open = true;
return [...document.querySelectorAll("html, table, td, .formula, pre, blockquote")]
  .filter((e) => e.checkVisibility() && (e.scrollWidth > e.clientWidth + 1
    || e.getBoundingClientRect().right > innerWidth + 1))
  .map((e) => e.tagName + ": " + e.textContent.trim().slice(0, 60));
"""
OVERFULL_SLIDES = """
return deck.getSlides().filter((slide, number) => {
  deck.slide(number);
  const e = slide.querySelector(".parts");
  return e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1;
}).map((slide) => slide.textContent.trim().slice(0, 120));
"""


@only_chromium
def test_nothing_is_cut_off_on_a_phone_or_on_a_slide(browser, report):
    for path in sorted(report.rglob("*.html")):
        if is_deck := path.parent.name == "slides":
            browser.open(path, 1280, 720)
            eventually(lambda: browser.texts(".reveal.ready"))
        else:
            browser.open(path, 390, 800)
        assert browser.run(OVERFULL_SLIDES if is_deck else CUT_OFF) == [], path


def test_keys_and_clicks_turn_the_slides(browser, report):
    from selenium.webdriver import ActionChains, Keys

    def click(right_of_centre):
        move = ActionChains(browser.driver).move_to_element_with_offset
        move(browser.one("main"), right_of_centre, 0).click().perform()

    def number():
        return browser.one("section.present footer span:last-child").text.split()[0]

    browser.open(report / "slides/03_task1a_ranking.html", 1280, 720)
    eventually(lambda: browser.texts(".reveal.ready"))
    steps = {Keys.RIGHT: "2", Keys.SPACE: "3", Keys.LEFT: "2", Keys.DOWN: "3", Keys.UP: "2"}
    for key, expected in steps.items():
        browser.press(key)
        assert number() == expected
    click(200)
    assert number() == "3"
    click(-500)
    assert number() == "2"


def test_the_search_finds_lessons_and_manual_and_shows_a_query_as_text(browser, report):
    from selenium.webdriver import Keys

    browser.open(report / "docs/scoring.html")
    browser.one("[name=q]").send_keys("Max-pool", Keys.ENTER)
    found = eventually(lambda: browser.texts("#found li"))
    assert any("Glossary" in text for text in found)
    browser.click("#found a[href^='04_']")
    eventually(lambda: browser.driver.current_url.endswith("#mannheim-convolutional-networks"))
    browser.open(report / "search.html")
    browser.one("[name=q]").send_keys("<b>zzz(</b>")
    assert browser.texts("#count") == ["0 sections for “<b>zzz(</b>”."]


def test_a_figure_is_enlarged_on_a_phone(browser, report):
    browser.open(report / "01_data_prep.html", 390, 800)
    browser.click(".enlarge img")
    eventually(lambda: browser.one("dialog img").size["width"] > 900)
    browser.one("dialog button").click()
    assert not browser.one("dialog").is_displayed()


@only_chromium
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_both_themes_can_be_read(scheme, browser, report):
    if not (axe := CHECKOUT / "node_modules/axe-core/axe.min.js").is_file():
        pytest.skip("needs axe-core: run npm ci")
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    for name in ("index.html", "04_task1b_facets.html"):
        browser.open(report / name)
        colour = browser.run("return getComputedStyle(document.body).backgroundColor")
        assert (int(re.search(r"\d+", colour)[0]) < 60) == (scheme == "dark")
        check = "return axe.run({runOnly: ['color-contrast', 'link-name', 'label']})"
        violations = browser.run(f"{axe.read_text()};{check}")["violations"]
        assert [node["html"] for one in violations for node in one["nodes"]] == []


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
    [("mannheim", ["threshold", "0.1"], 3), ("poli2sum", ["summary_words", "20"], 4)],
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

    assert main(["study", "--paper", "mannheim", "--seeds", "2", *options]) == 0
    table = pd.read_csv(tmp_path / "out/results/tables/mannheim_table1_lost_answers.csv").iloc[:9]
    assert table["obtained"].between(table["seed_low"], table["seed_high"]).all()
