"""No command loses a file that a user wrote or edited."""

import shutil
from pathlib import Path

import pytest

from builders import labelled_paper, write_jsonl
from scisumm.corpus.splits import SAMPLE

SUMMARIZE = ["summarize", "paper.md", "citances.csv"]
EVALUATE = ["evaluate", "--system", "bm25", "--data"]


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
        ([*EVALUATE, "mine.jsonl", "--out", "."], "evaluation.tex"),
    ],
)
def test_a_command_repeats_in_silence_but_keeps_an_edit(arguments, file, command):
    assert [command(*arguments)[0] for _ in range(2)] == [0, 0]
    assert not list(Path().glob("*replaced*"))
    Path(file).write_bytes(edited := Path(file).read_bytes() + b"\n")
    status, _, err = command(*arguments)
    (kept,) = Path().glob("*replaced*")
    assert (status, kept.read_bytes(), kept.name in err) == (0, edited, True)


@pytest.mark.parametrize(
    ("arguments", "file"),
    [
        ([*EVALUATE, "evaluation.json", "--out", "."], "evaluation.json"),
        (["train", "--data", "mine.jsonl", "--out", "./mine.jsonl"], "mine.jsonl"),
        ([*SUMMARIZE, "--csv", "citances.csv"], "citances.csv"),
        (["summarize", "paper.md", ".", "--html", "citing.md"], "citing.md"),
        (["citances", "paper.md", "citing.md", "--csv", "paper.md"], "paper.md"),
    ],
)
def test_an_input_is_never_written_over(arguments, file, command):
    shutil.copy("mine.jsonl", "evaluation.json")
    before = Path(file).read_bytes()
    status, _, err = command(*arguments)
    assert (status, "would overwrite this input" in err) == (1, True)
    assert Path(file).read_bytes() == before


@pytest.mark.parametrize("is_edited", [False, True])
def test_evaluate_leaves_no_list_of_another_data_set_s_repairs(is_edited, command):
    assert command(*EVALUATE, "test-2018", "--out", "tables")[0] == 0
    repairs = Path("tables/repairs.csv")
    repairs.write_bytes(repairs.read_bytes() + b"my remark" * is_edited)
    assert command(*EVALUATE, "mine.jsonl", "--out", "tables")[0] == 0
    assert repairs.exists() == is_edited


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
    assert command("batch", "list.csv", "--out", "site")[1].startswith("2 of the 2 papers have")
    pages = [path.read_text() for path in Path("site").glob("paper-*.html")]
    assert sorted("winter of 2023" in page for page in pages) == [False, True]
    assert "2 of the 2 papers have a page." in Path("site/index.html").read_text()


def test_the_cache_s_notes_hand_overs_and_partial_files_are_cleared(command):
    command(*SUMMARIZE, "--csv", "a.csv")
    ours = ["hand-overs/a/x.json", "hand-overs/a/y.pickle", f"steps/a/.{'0' * 32}.partial"]
    theirs = ["written/thesis.json", f"sources/{'a' * 32}.pdf"]
    for name in [*ours, f"arxiv/{'a' * 64}.pdf", *theirs]:
        Path("cache", name).parent.mkdir(parents=True, exist_ok=True)
        Path("cache", name).write_text("x")
    assert "hand-overs 2 0 notes on written files 1 0" in " ".join(command("cache")[1].split())
    assert command("cache", "--clear")[0] == 0
    left = {path for path in Path("cache").rglob("*") if path.is_file()}
    assert left == {Path("cache", name) for name in theirs}
