"""Downloads, from a repository on this machine."""

import os
import shutil
import stat

import pytest

from builders import commit
from scisumm.corpus import layout
from scisumm.corpus.download import NoCorpus, _remove, corpus_or_sample, download, find_corpus
from scisumm.corpus.splits import SAMPLE
from scisumm.errors import InputError


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    folder = shutil.copytree(SAMPLE, tmp_path / "upstream")
    for name in ("data/LAYSUMM_SAMPLE/closed.txt", f"{layout.TEAM_RUNS['AUTH']}/Task1/A.csv"):
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text("text")
    monkeypatch.setattr(layout, "COMMIT", commit(folder))
    monkeypatch.setenv("SCISUMM_CORPUS_URL", folder.as_uri())
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path / "cache"))
    return folder


def test_the_needed_files_of_the_pinned_commit_and_then_the_cache(upstream, sample):
    shutil.rmtree(upstream / layout.TEST)
    commit(upstream)
    corpus = find_corpus()
    assert corpus.split("test-2018").topics == sample.split("test-2018").topics
    assert list(corpus.team_runs()) == ["AUTH"]
    assert not (corpus.root / "data/LAYSUMM_SAMPLE").exists()
    shutil.rmtree(upstream)
    assert find_corpus() == corpus


def test_a_broken_download_leaves_nothing(upstream, tmp_path):
    shutil.rmtree(upstream / layout.NET)
    for revision in ("0" * 40, commit(upstream)):
        with pytest.raises(NoCorpus):
            download(tmp_path / "target/corpus", upstream.as_uri(), revision)
        assert not [path for path in (tmp_path / "target").iterdir() if path.is_dir()]


def test_without_a_corpus_the_study_says_so_and_takes_the_sample(capsys):
    assert corpus_or_sample().is_sample
    assert "--corpus or SCISUMM_CORPUS" in capsys.readouterr().err


def test_a_wrong_folder_is_an_error_and_no_reason_for_the_sample(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="not the CL-SciSumm corpus"):
        corpus_or_sample(tmp_path)
    monkeypatch.setenv("SCISUMM_CORPUS", str(tmp_path / "nowhere"))
    with pytest.raises(InputError, match="no such folder"):
        corpus_or_sample()


def test_read_only_files_are_deleted_where_the_system_refuses_that(tmp_path, monkeypatch):
    def unlink_as_on_windows(path, dir_fd=None, unlink=os.unlink):
        if not os.stat(path, dir_fd=dir_fd).st_mode & stat.S_IWRITE:
            raise PermissionError(path)
        unlink(path, dir_fd=dir_fd)

    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/objects.pack").touch(mode=0o444)
    monkeypatch.setattr(os, "unlink", unlink_as_on_windows)
    _remove(tmp_path / ".git")
    assert not (tmp_path / ".git").exists()
