import errno
import os
from pathlib import Path

import pytest

from scisumm.corpus.runs import Submission, read_submission, submission_files, write_submission
from scisumm.errors import InputError
from scisumm.files.outputs import (
    check_output,
    data_digest,
    remove_output,
    write_folder,
    write_output,
)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path / "cache"))
    (tmp_path / "mine").mkdir()
    monkeypatch.chdir(tmp_path / "mine")
    return Path()


@pytest.fixture
def full_disk(monkeypatch):
    """The disk fills up halfway through any file that holds b"large"."""
    write = Path.write_bytes

    def cut_short(path, data):
        if b"large" in data:
            write(path, data[:2])
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", cut_short)


def contents(folder):
    return {str(path): path.read_text() for path in folder.rglob("*") if path.is_file()}


def test_our_own_file_and_an_empty_one_are_replaced_in_silence(folder, capsys):
    Path("a.csv").touch()
    write_output("a.csv", b"one")
    write_output(folder.absolute() / "a.csv", b"two")
    assert (contents(folder), capsys.readouterr().err) == ({"a.csv": "two"}, "")


def test_a_foreign_file_and_an_edited_one_are_kept(folder, capsys):
    for theirs in ("foreign", "edited"):
        Path("a.csv").write_text(theirs)
        write_output("a.csv", b"ours")
    kept = {"a.replaced-1.csv": "foreign", "a.replaced-2.csv": "edited"}
    assert contents(folder) == {"a.csv": "ours"} | kept
    assert "a.replaced-2.csv" in capsys.readouterr().err


def test_a_link_stays_and_the_file_behind_it_is_kept(folder):
    Path("real").write_text("theirs")
    Path("link").symlink_to("real")
    write_output("link", b"ours")
    remove_output(Path("link"))
    assert Path("link").is_symlink()
    assert contents(folder) == {"link": "ours", "real": "ours", "real.replaced-1": "theirs"}


def test_a_pipe_and_standard_output_are_written_to(folder, capfd):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_output("pipe", b"piped")
    write_output("/dev/stdout", b"printed")
    assert (os.read(reader, 9), capfd.readouterr().out) == (b"piped", "printed")
    os.close(reader)
    assert Path("pipe").is_fifo()


def test_a_cache_that_cannot_be_written_stops_nothing(folder, tmp_path):
    (tmp_path / "cache").touch()
    for data in (b"one", b"one", b"two"):
        write_output("a", data)
    assert contents(folder) == {"a": "two", "a.replaced-1": "one"}


@pytest.mark.parametrize("name", ["folder", "file/a", "loop", "x" * 300])
def test_an_impossible_file_is_refused_by_name(name, folder):
    Path("folder").mkdir()
    Path("file").touch()
    Path("loop").symlink_to("loop")
    for attempt in (lambda: check_output(name, [], "--out"), lambda: write_output(name, b"a")):
        with pytest.raises(InputError, match=f"^{name}: cannot be written"):
            attempt()


@pytest.mark.parametrize("name", ["./paper", "sub/../paper", "soft", "hard"])
def test_an_input_is_refused_by_any_of_its_names(name, folder):
    (paper := Path("paper").absolute()).write_text("text")
    Path("soft").symlink_to(paper)
    Path("hard").hardlink_to(paper)
    with pytest.raises(InputError, match="would overwrite this input"):
        check_output(name, [paper], "--out")


def test_a_full_disk_names_the_file_and_leaves_the_old_one(folder, full_disk):
    write_output("ours", b"old")
    Path("theirs").write_text("old")
    for name in ("ours", "theirs"):
        with pytest.raises(InputError, match=f"^{name}: .*No space left"):
            write_output(name, b"large")
    assert contents(folder) == {"ours": "old", "theirs": "old"}


def test_only_our_own_files_are_removed(folder):
    for name in ("ours", "edited"):
        write_output(name, b"ours")
    Path("edited").write_text("edited")
    Path("foreign").write_text("ours")
    for name in ("ours", "edited", "foreign", "missing"):
        remove_output(Path(name))
    assert contents(folder) == {"edited": "edited", "foreign": "ours"}


def test_a_folder_is_brought_up_to_date_and_loses_only_our_own_files(folder, capsys):
    first = dict.fromkeys(["renewed", "dropped", "edited", "edited and dropped"], b"old")
    write_folder(folder, first, {})
    for name in ("edited", "edited and dropped", "foreign", "beside"):
        Path(name).write_text("theirs")
    second = dict.fromkeys(["renewed", "edited", "foreign"], b"new")
    write_folder(folder, second, dict.fromkeys(first, data_digest(b"old")))
    kept = ["edited and dropped", "beside", "replaced/1/edited", "replaced/1/foreign"]
    assert contents(folder) == dict.fromkeys(second, "new") | dict.fromkeys(kept, "theirs")
    assert "held 2 files" in capsys.readouterr().err


def test_a_folder_whose_update_fails_stays_as_it_was(folder, full_disk):
    write_folder(folder, {"a": b"old", "b": b"old"}, {})
    with pytest.raises(InputError, match=r"^b: .*No space left"):
        write_folder(folder, {"a": b"new", "b": b"large"}, {"a": data_digest(b"old")})
    assert (contents(folder), Path("replaced").exists()) == ({"a": "old", "b": "old"}, False)


def test_runs_are_never_mixed_and_need_no_cache(folder, tmp_path, capsys):
    first = Submission(task2={"a": "A", "b/c": "B"})
    assert submission_files(first) == {"Task2/a.txt": b"A", "Task2/b%2Fc.txt": b"B"}
    write_submission(first, "run")
    write_submission(first, "run")
    assert capsys.readouterr().err == ""
    write_submission(Submission(task2={"a": "A"}), "run")
    assert contents(folder) == {
        "run/Task2/a.txt": "A",
        "run/replaced/1/Task2/a.txt": "A",
        "run/replaced/1/Task2/b%2Fc.txt": "B",
    }
    assert "run/replaced/1" in capsys.readouterr().err
    assert not (tmp_path / "cache").exists()


def test_a_run_that_fails_halfway_leaves_the_old_one(folder, full_disk):
    write_submission(Submission(task2={"a": "old"}), "run")
    with pytest.raises(InputError, match=r"c\.txt: .*No space left"):
        write_submission(Submission(task2={"a": "new", "b": "new", "c": "large"}), "run")
    assert contents(folder) == {"run/Task2/a.txt": "old"}


def test_ids_too_long_for_a_file_s_name_are_written_and_read_back(folder):
    run = Submission(task2={"?" * 199 + end: end for end in "ab"})
    write_submission(run, "run")
    assert read_submission(Path("run"), [], run.task2, run.task2) == run
