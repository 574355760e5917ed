"""`citances`, `summarize` and `batch` on users' files."""

import csv
import json
import os

import pytest

import scisumm
from citing import FILLER, FINDING, NUMBERED, PAPER, TITLE, citing_jats, jats
from scisumm.inputs import citing_files, folders
from scisumm.inputs.citations.finding import Finding
from scisumm.inputs.documents.works import Work


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "citing/more").mkdir(parents=True)
    files = {
        "paper.xml": PAPER,
        "citing/a.xml": citing_jats("=SUM(1) <b>of sheep</b> in the hills"),
        "citing/more/b.XML": citing_jats("Sheep at night", "Sheep are counted in the dark"),
        "citing/more/copy.xml": citing_jats("=SUM(1) <b>of sheep</b> in the hills"),
        "citing/other.xml": jats("Goats", FILLER, NUMBERED[:2]),
        "citing/own.xml": PAPER,
        "citing/bad.pdf": "%PDF-1.4 cut short",
        "citing/.DS_Store": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return folder.parent


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_each_file_is_reported(command, monkeypatch, jobs):
    monkeypatch.setenv("SCISUMM_JOBS", jobs)
    status, out, err = command("citances", "paper.xml", "--json", "citing")
    assert (status, [c["text"] for c in json.loads(out)]) == (
        0,
        [f"{FINDING} [3].", "Sheep are counted in the dark [3]."],
    )
    assert err.splitlines() == [
        "citing/a.xml: 1 citance",
        "citing/bad.pdf: unreadable: the PDF is damaged, cut short or has no pages.",
        "citing/more/b.XML: 1 citance",
        "citing/more/copy.xml: the same paper as citing/a.xml",
        "citing/other.xml: does not cite it",
        "citing/own.xml: the paper itself",
        "2 citances from 2 of 4 citing papers. 1 file could not be read.",
    ]


def test_a_file_that_crashes_its_worker_stops_nothing(folder, monkeypatch):
    def crashing(path, cited):
        return os._exit(1) if path.name == "b.XML" else Finding(str(path), "absent")

    monkeypatch.setattr(citing_files, "_find", crashing)
    outcomes = [one.outcome for one in citing_files.search([folder], Work(TITLE)).findings]
    assert outcomes == ["absent", "absent", "unreadable", "absent", "absent", "absent"]


def test_what_citances_writes_is_what_summarize_reads(command, tmp_path):
    out = command("citances", "--title", TITLE, "citing", "--csv", "found.csv", "--json")[1]
    (tmp_path / "found.json").write_text(out)
    with (tmp_path / "found.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["citing_paper"].startswith("'=SUM")
    direct = scisumm.summarize("paper.xml", "citing")
    assert "2 citances from 2 of 4 citing papers" in direct.to_html()
    for source in ("found.csv", "found.json", ["citing/a.xml", tmp_path / "citing/more/b.XML"]):
        assert scisumm.summarize("paper.xml", source).topic.citances == direct.topic.citances
    out = command("summarize", "paper.xml", "found.csv", "citing", "--json")[1]
    assert json.loads(out)["citances"] == direct.to_dict()["citances"]


def test_a_list_beside_a_folder_is_counted_apart(tmp_path):
    (tmp_path / "a.txt").write_text("Sheep sleep at night [1].")
    coverage = scisumm.summarize("paper.xml", [tmp_path / "citing", "a.txt"]).coverage
    assert coverage.startswith("2 citances from 2 of 4 citing papers, and 1 more as listed.")


def test_no_citance_is_an_empty_list_but_nothing_to_summarise(command):
    status, out, err = command("citances", "--title", "Bees and flowers", "citing", "--json")
    assert (status, json.loads(out), "No citances found" in err) == (0, [], True)
    status, out, err = command("summarize", "paper.xml", "citing/other.xml")
    assert (status, out, "does not cite it" in err, TITLE in err) == (1, "", True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["citances", "paper.xml", "gone.pdf"], "gone.pdf: no such file"),
        (["citances", "--title", " ", "citing"], "either the paper or its title"),
        (["citances", "paper.xml", "citing", "--csv", "citing/a.xml"], "would overwrite"),
        (["summarize", "paper.xml", "citing", "--html=~/paper.xml"], "would overwrite"),
        (["summarize", "paper.xml", "~nobody-at-all/a"], "no such file"),
        (["summarize", "citing/other.xml"], "no DOI is printed"),
        (["summarize", "https://example.org/sheep"], "holds no identifier"),
    ],
)
def test_bad_input(command, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.setenv("HOME", str(tmp_path))
    status, out, err = command(*arguments)
    assert (status, out, err.count("\n"), cause in err) == (1, "", 1, True)


def test_a_page_is_not_saved_over_an_input_under_another_name(tmp_path):
    (tmp_path / "page.html").hardlink_to(tmp_path / "paper.xml")
    with pytest.raises(scisumm.InputError, match="would overwrite"):
        scisumm.summarize("paper.xml", [FINDING]).save_html("page.html")
    assert (tmp_path / "paper.xml").read_text() == PAPER


def test_a_batch_goes_on_past_a_failure_and_skips_what_is_done(command, tmp_path, folder):
    rows = "Our papers\nPaper;Citances\n\n../paper.xml;.\nlate.xml;a.xml\na.xml;../a.txt\n"
    (folder / "papers.csv").write_text(rows)
    (tmp_path / "a.txt").write_text(FINDING)

    def run(*options):
        status, _, err = command("batch", "citing/papers.csv", "--out", "site", *options)
        return status, [line.split(": ")[1][:6] for line in err.splitlines()[:3]]

    assert run() == (1, ["2 cita", "failed", "1 cita"])
    index = (tmp_path / "site/index.html").read_text()
    pages = [page.name for page in (tmp_path / "site").glob("*-*.html")]
    assert [f'href="{name}"' in index for name in pages] == [True, True]
    assert ("late.xml: no such file" in index, "<b>" in index) == (True, False)
    (folder / "late.xml").write_text(PAPER)  # which also changes the first paper's folder
    assert run() == (0, ["2 cita", "1 cita", "done b"])
    assert run() == (0, ["done b"] * 3)
    assert run("--words", "50") == (0, ["2 cita", "1 cita", "1 cita"])


def test_a_site_links_to_its_index_and_names_no_folder(command, tmp_path):
    (private := tmp_path / "private").mkdir()
    for name in "paper.xml", "citing":
        (tmp_path / name).rename(private / name)
    (private / "empty").mkdir()
    rows = [
        f"{private}/paper.xml,{private}/citing",
        "../private/paper.xml,../private/citing/a.xml",
        "../private/paper.xml,../private/citing/other.xml",
        f"{private}/paper.xml,{private}/empty",
        f"{private}/lost.pdf,{private}/citing",
        r"C:\private\moved.pdf,C:\private\citing",
    ]
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/papers.csv").write_text("\n".join(["paper,citances", *rows]))
    _, out, err = command("batch", "lists/papers.csv", "--out", "site")
    assert ("2 of the 6 papers" in out, f"{private}/lost.pdf: no such" in err) == (True, True)
    written = {path.name: path.read_text() for path in (tmp_path / "site").rglob("*.*l*")}
    assert [name for name, text in written.items() if "private" in name + text] == []
    assert "No page. lost.pdf: no such file" in written["index.html"]
    assert sum('<a href="index.html">' in text for text in written.values()) == 2
    assert "All papers" not in scisumm.summarize(private / "paper.xml", [FINDING]).to_html()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("name,notes\nx,y\n", "no column named 'paper'"), ("paper\n\n", "lists 0 papers")],
)
def test_a_bad_list(command, tmp_path, text, cause):
    (tmp_path / "papers.csv").write_text(text)
    assert cause in command("batch", "papers.csv", "--out", "site")[2]


def test_a_bad_row_stops_no_other(command, tmp_path):
    (tmp_path / "papers.csv").write_text("paper,citances\na,b,c\n,citing\npaper.xml,citing\n")
    status, out, err = command("batch", "papers.csv", "--out", "site")
    assert (status, "1 of the 3 papers" in out, "line 2: failed: It has more cells" in err) == (
        1,
        True,
        True,
    )


def test_a_broken_link_in_a_folder_is_reported(command, folder):
    (folder / "loop.pdf").symlink_to("loop.pdf")
    (folder / "up").symlink_to("..")
    status, _, err = command("citances", "paper.xml", "citing")
    assert (status, "loop.pdf: unreadable" in err, "2 files could not be read" in err) == (
        0,
        True,
        True,
    )


def test_a_citing_file_that_is_read_in_part_is_named(command, folder):
    (folder / "c.md").write_text(f"# Goats\n\n<!-- draft\n\n{FILLER}\n")
    err = command("citances", "paper.xml", "citing")[2]
    assert "The <!-- on line 3 is never closed" in err
    assert "1 file may have been read only in part." in err


def test_linked_folders_are_searched_once(tmp_path):
    for name in ("given", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "elsewhere/a.txt").write_text(FILLER)
    links = {"given/one": "elsewhere", "given/two": "elsewhere", "elsewhere/back": "given"}
    for link, target in {**links, "given/up": "."}.items():
        (tmp_path / link).symlink_to(tmp_path / target)
    assert folders.listed(tmp_path / "given") == [tmp_path / "given/one/a.txt"]
