"""Runs as people hand them in, on the sample: 2 topics, 14 citances."""

import csv
import json
import shutil
import zipfile

import pytest

from scisumm.corpus import run_files


@pytest.fixture
def run(command, tmp_path):
    assert command("predict", "--system", "bm25", "--out", "run")[0] == 0
    return tmp_path / "run"


def rewrite(run, change, numbers=("2", "3")):
    """Replace these citances' rows of the first topic by `change(row)`, or drop them for None."""
    path = run / "Task1/S18-0001.csv"
    rows = list(csv.DictReader(path.read_text().splitlines()))
    rows = [change(row) if row["Citance Number"] in numbers else row for row in rows]
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(filter(None, rows))


def cell(column, text):
    return lambda row: row | {column: text}


def as_numpy(row):
    sids = json.loads(row["Reference Offset"].replace("'", ""))
    return row | {"Reference Offset": f"[{', '.join(f'np.int64({sid})' for sid in sids)}]"}


def lower_case(row):
    return row | {"Citing Article": row["Citing Article"].lower()}


@pytest.mark.parametrize(
    ("change", "fault", "remedy"),
    [
        (cell("Reference Text", "plain"), "2 rows with no <S>", '<S sid="7">'),
        (cell("Reference Offset", "['999']"), "2 rows with a sentence id", "sid attributes"),
        (cell("Reference Offset", "[7.0]"), "2 rows with ids", "['7','11']"),
        (cell("Reference Offset", "7 11"), "2 rows with ids", "['7','11']"),
        (as_numpy, "2 rows with ids", "np.int64"),
        (cell("Discourse Facet", "method"), "2 rows with a facet in a spelling", "Method_Citation"),
        (cell("Discourse Facet", "3"), "2 rows with no facet", "Method_Citation"),
        (lower_case, "2 rows with an article name", "letter case"),
        (cell("Reference Article", "s18-0001"), "2 rows with an article name", "'S18-0001'"),
        (cell("Reference Offset", ""), "2 citances with no answer", "Give each citance"),
        (lambda row: None, "2 citances with no answer", "no row"),
    ],
)
def test_a_warning_counts_the_rows_shows_the_first_and_says_how_to_write_it(
    change, fault, remedy, command, run
):
    rewrite(run, change)
    status, _, err = command("score", run)
    (warning,) = err.splitlines()
    assert status == 0
    assert all(part in warning for part in (fault, "The first: S18-0001, citance 2", remedy))


@pytest.mark.parametrize("change", [as_numpy, lower_case, cell("Reference Text", "plain")])
def test_the_corrected_protocol_reads_what_is_meant(change, command, run):
    clean = command("score", run, "--protocol", "corrected")
    rewrite(run, change)
    assert command("score", run, "--protocol", "corrected") == clean


def test_a_misnamed_facet_column_is_named(command, run):
    path = run / "Task1/S18-0001.csv"
    path.write_text(path.read_text().replace("Discourse Facet", "Label"))
    assert "(the file has 'label'). Name it 'Discourse Facet'" in command("score", run)[2]


@pytest.mark.parametrize(
    "name",
    [
        "Task1/Thumbs.db",
        "Task1/README.md",
        "Task2/README.txt",
        "Task1/S18-0001.csv~",
        "Task1/S18-0001.csv.bak",
        "Task1/~$S18-0001.csv",
        "Task1/S18-0001.xlsx",
        "Task1/S18-0001 (copy).csv",
        "Task2/#S18-0001.txt#",
        "Task2/S18-0001.old.txt",
    ],
)
def test_a_stray_file_changes_no_score(name, command, run):
    clean = command("score", run)[:2]
    (run / name).write_bytes(b"\xd0\xcf\x11\xe0\x00 stray")
    assert command("score", run)[:2] == clean


def test_two_answers_for_a_topic_are_ambiguous_without_the_prescribed_name(command, run):
    shutil.copy(run / "Task2/S18-0001.txt", run / "Task2/S18-0001.a.txt")
    (run / "Task2/S18-0001.txt").rename(run / "Task2/S18-0001.b.txt")
    assert "Keep one" in command("score", run)[2]


def test_a_run_that_is_zipped_or_deeper_or_saved_as_unicode_text(command, run, tmp_path):
    clean = command("score", run)
    shutil.copytree(run, tmp_path / "outer/mine")
    shutil.copytree(run, tmp_path / "outer/__MACOSX")
    shutil.make_archive(tmp_path / "flat", "zip", run)
    shutil.make_archive(tmp_path / "deep", "zip", tmp_path, "outer")
    with zipfile.ZipFile(tmp_path / "windows.zip", "w") as archive:
        for path in run.glob("*/*"):
            archive.write(path, f"run\\{path.parent.name}\\{path.name}")
    for path in run.glob("Task1/*"):
        with path.with_suffix(".txt").open("w", encoding="utf-16", newline="") as file:
            csv.writer(file, delimiter="\t").writerows(csv.reader(path.read_text().splitlines()))
        path.unlink()
    for name in ("outer", "flat.zip", "deep.zip", "windows.zip", "run"):
        assert command("score", name) == clean
    assert "flat.zip" in command("evaluate", "--system", "flat.zip")[1]
    shutil.copytree(run, tmp_path / "outer/other")
    assert "holds several runs" in command("score", "outer")[2]


def test_an_archive_that_is_damaged_or_too_large(command, tmp_path, monkeypatch):
    (tmp_path / "cut.zip").write_bytes(b"PK\x03\x04")
    assert "cut.zip: a damaged .zip file" in command("score", "cut.zip")[2]
    with zipfile.ZipFile(tmp_path / "large.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Task2/S18-0001.txt", " " * 2_000_001)
    monkeypatch.setattr(run_files, "MAX_FILE_BYTES", 2_000_000)
    assert "over the limit of 2 MB" in command("score", "large.zip")[2]


def test_no_escape_code_of_a_file_s_name_reaches_the_terminal(command, run):
    (run / "Task1/\x1b[2Jnotes").touch()
    named = run.rename(run.with_name("\x1b[31mred"))
    for arguments in (["rank", named, "\x1b[0m", "--split", "test-2018"], ["score", "\x1b[0m"]):
        _, out, err = command(*arguments)
        assert "[0m" in err
        assert "\x1b" not in out + err
