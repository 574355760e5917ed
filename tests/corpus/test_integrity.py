"""A copy of the corpus that differs from the pinned commit never passes for it."""

import shutil
import subprocess
import sys

import pytest

from scisumm.corpus import layout
from scisumm.corpus.integrity import differing_files, is_pinned
from scisumm.corpus.splits import Corpus
from scisumm.study.published import published


@pytest.fixture
def copy(corpus, tmp_path):
    """Without ScisummNet, which is large and optional."""
    skipped = shutil.ignore_patterns("Training-Set-2019")
    root = shutil.copytree(
        corpus.root, tmp_path / "copy", ignore=skipped, copy_function=shutil.copyfile
    )
    for folder in [root, *root.rglob("*/")]:
        folder.chmod(0o755)
    return root


def test_the_real_corpus_is_the_pinned_one_whatever_its_line_ends(corpus, copy):
    path = copy / layout.STOP_LIST
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert is_pinned(corpus)
    assert is_pinned(Corpus(copy))


def test_damaged_files_are_named_and_no_figure_passes_as_comparable(copy, command):
    cut, missing = sorted(copy.glob(f"{layout.GOLD}/Task1/*.csv"))[:2]
    cut.write_bytes(b"".join(cut.read_bytes().splitlines(True)[:3]))
    missing.unlink()
    (copy / layout.STOP_LIST).write_text("")
    names = sorted(path.relative_to(copy).as_posix() for path in (cut, missing))
    assert differing_files(damaged := Corpus(copy)) == [layout.STOP_LIST, *names]

    _, out, err = command("evaluate", "--system", "lead", "--corpus", copy)
    assert ("altered corpus" in out, cut.name in err) == (True, True)
    assert command("evaluate", "--system", "lead", "--corpus", copy, "--leaderboard")[0] == 1
    assert published("mannheim_table1", damaged)["published"].isna().all()


def test_a_digest_from_the_runner_holds_for_its_own_corpus_alone(sample, tmp_path, monkeypatch):
    first, second = (Corpus(shutil.copytree(sample.root, tmp_path / n)) for n in ("ab", "a"))
    for name, value in first.as_environment.items():
        monkeypatch.setenv(name, value)
    assert second.digest != first.digest
    code = "import sys, scisumm.corpus.splits as s; print(s.Corpus(sys.argv[1]).digest)"
    (first.root / "LICENCE").write_text("Changed after the run began.")
    printed = subprocess.check_output([sys.executable, "-c", code, first.root], text=True)
    assert printed.strip() == first.digest
