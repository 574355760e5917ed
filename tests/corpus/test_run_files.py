"""The files of a run, as they are handed in."""

import zipfile

import pytest

from scisumm.corpus import run_files
from scisumm.errors import InputError


def test_the_limit_is_on_the_whole_archive(tmp_path, monkeypatch):
    monkeypatch.setattr(run_files, "MAX_UNPACKED_BYTES", 2_000_000)
    with zipfile.ZipFile(path := tmp_path / "run.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for topic in "ABC":
            archive.writestr(f"Task2/{topic}.txt", "sheep " * 150_000)
    with pytest.raises(InputError, match=r"run\.zip: over the limit of 2 MB, unpacked"):
        run_files.answer_files(path)


def test_a_summary_is_read_whatever_its_code_page(tmp_path):
    (path := tmp_path / "A.txt").write_bytes("Café one".encode("cp1252"))
    assert run_files.text_of(path) == "Café one"


@pytest.mark.parametrize("link", ["Task1", "Task2/B.txt"])
def test_a_link_that_loops_is_not_passed_over(tmp_path, link):
    (tmp_path / "Task2").mkdir()
    (tmp_path / "Task2/A.txt").write_text("Sheep sleep.")
    (tmp_path / link).symlink_to(tmp_path / link)
    with pytest.raises(InputError, match=f"{link}: cannot be read"):
        run_files.text_of(run_files.answer_files(tmp_path)["Task2"]["B"][0])
