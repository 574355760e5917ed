"""No command loses a file that a user wrote or edited."""

import shutil
from pathlib import Path

import pytest

from builders import labelled_paper, write_jsonl
from scisumm.corpus.splits import SAMPLE

SUMMARIZE = ["summarize", "paper.md", "citances.csv"]


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path / "cache"))
    shutil.copytree(SAMPLE / "example", tmp_path, dirs_exist_ok=True)
    write_jsonl(tmp_path / "mine.jsonl", map(labelled_paper, range(2)))
    (tmp_path / "list.csv").write_text("paper,citances\npaper.md,citances.csv\n")
    (tmp_path / "citing.md").write_text(
        "# Flocks\n\n## Introduction\n\nSheep can be counted [1].\n\n## References\n\n"
        "[1] A. Shepherd. Counting sheep at night. 2019.\n"
    )


@pytest.mark.parametrize(
    ("arguments", "file"),
    [
        ([*SUMMARIZE, "--html", "other.pdf"], "other.pdf"),
        ([*SUMMARIZE, "--csv", "a.csv"], "a.csv"),
        (["citances", "--title", "Counting sheep at night", "citing.md", "--csv", "a"], "a"),
        (["batch", "list.csv", "--out", "."], "index.html"),
        (["train", "--data", "mine.jsonl", "--out", "model.json"], "model.json"),
    ],
)
def test_a_command_repeats_in_silence_but_keeps_an_edit(arguments, file, command):
    assert [command(*arguments)[0] for _ in range(2)] == [0, 0]
    assert not list(Path().glob("*replaced*"))
    Path(file).write_bytes(edited := Path(file).read_bytes() + b"\n")
    status, _, err = command(*arguments)
    (kept,) = Path().glob("*replaced*")
    assert (status, kept.read_bytes(), kept.name in err) == (0, edited, True)


def test_two_options_cannot_name_one_file(command, tmp_path):
    Path("here").symlink_to(tmp_path)
    for other in (tmp_path / "x", "here/x"):
        status, _, err = command(*SUMMARIZE, "--html", "x", "--csv", other)
        assert (status, "the same file" in err, Path("x").exists()) == (1, True, False)


def test_rows_that_differ_only_in_a_folder_have_a_page_each(command):
    for year in ("2023", "2024"):
        Path(year).mkdir()
        Path(year, "c.csv").write_text(f"text\nThe parser was fast in the winter of {year}.\n")
    Path("list.csv").write_text("paper,citances\npaper.md,2023/c.csv\npaper.md,2024/c.csv\n")
    assert command("batch", "list.csv", "--out", "site")[0] == 0
    pages = [path.read_text() for path in Path("site").glob("paper-*.html")]
    assert sorted("winter of 2023" in page for page in pages) == [False, True]
    assert "2 of the 2 papers have a page." in Path("site/index.html").read_text()


def test_the_cache_s_notes_hand_overs_and_partial_files_are_cleared(command):
    command(*SUMMARIZE, "--csv", "a.csv")
    ours = ["hand-overs/a/x.json", "hand-overs/a/y.pickle", f"steps/a/.{'0' * 32}.partial"]
    for name in [*ours, "written/thesis.json"]:
        Path("cache", name).parent.mkdir(parents=True, exist_ok=True)
        Path("cache", name).write_text("x")
    assert "hand-overs 2 0 notes on written files 1 0" in " ".join(command("cache")[1].split())
    assert command("cache", "--clear")[0] == 0
    assert [path.name for path in Path("cache").rglob("*") if path.is_file()] == ["thesis.json"]
