"""Find the corpus, or fetch the needed files of a git repository at a pinned commit."""

import os
import shutil
import stat
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from scisumm.cache.storage import cache_dir
from scisumm.corpus import layout
from scisumm.corpus.splits import SAMPLE, Corpus
from scisumm.errors import InputError
from scisumm.files.paths import user_path


class FetchError(Exception):
    """A download failed. Its caller knows how the user can supply the files instead."""


class NoCorpus(InputError):
    """No corpus was named, and none could be downloaded."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"The CL-SciSumm corpus could not be downloaded ({cause}). To supply it, copy "
            f"{layout.REPOSITORY} at commit {layout.COMMIT[:7]} to this machine, and give its "
            "folder with --corpus or SCISUMM_CORPUS."
        )


def find_corpus(folder: str | Path | None = None, quick: bool = False) -> Corpus:
    """From `folder`, SCISUMM_CORPUS, the cache or a download, in that order.

    The folder "sample" means the bundled synthetic sample.
    """
    if named := folder or os.environ.get("SCISUMM_CORPUS"):
        return Corpus(SAMPLE if str(named) == "sample" else user_path(named).absolute(), quick)
    target = cache_dir() / f"corpus-{layout.COMMIT[:12]}"
    if not target.exists():
        download(target, os.environ.get("SCISUMM_CORPUS_URL") or layout.REPOSITORY, layout.COMMIT)
    return Corpus(target, quick)


def corpus_or_sample(folder: str | Path | None = None, quick: bool = False) -> Corpus:
    """The corpus or, if none was named and none can be had, the sample."""
    try:
        return find_corpus(folder, quick)
    except NoCorpus as error:
        print(f"{error}\nGoing on with the bundled synthetic sample.", file=sys.stderr)
        return Corpus(SAMPLE, quick)


def download(target: Path, repository: str, commit: str) -> None:
    title = "the corpus (about 90 MB on disk)"
    try:
        fetch(target, repository, commit, layout.NEEDED, layout.REQUIRED, title)
    except FetchError as error:
        raise NoCorpus(str(error)) from error


def fetch(
    target: Path,
    repository: str,
    commit: str,
    patterns: Sequence[str],
    required: Sequence[str],
    title: str,
) -> None:
    """A sparse, shallow checkout, which gets its final name only once it is whole."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    with FileLock(f"{target}.lock"):
        if target.exists():
            return
        print(f"Downloading {title} to {target}", file=sys.stderr)
        _remove(partial)
        partial.mkdir()
        try:
            _git(partial, "init", "--quiet")
            _git(partial, "remote", "add", "origin", repository)
            _git(partial, "sparse-checkout", "set", "--no-cone", *(f"/{p}" for p in patterns))
            _git(
                partial, "fetch", "--progress", "--depth=1", "--filter=blob:none", "origin", commit
            )
            _git(partial, "checkout", "--progress", "--detach", commit)
            if not all((partial / part).exists() for part in required):
                raise FetchError("the download lacks files that are needed")
            _remove(partial / ".git")
            partial.rename(target)
        finally:
            _remove(partial)


def _remove(folder: Path) -> None:
    if folder.exists():
        # git makes its packs read-only, and Windows refuses to delete such files.
        for path in folder.rglob("*"):
            if path.is_file() and not path.is_symlink():
                path.chmod(stat.S_IREAD | stat.S_IWRITE)
        shutil.rmtree(folder)


def _git(folder: Path, *arguments: str) -> None:
    # Line ends stay as they are, a stalled transfer ends, and nothing asks for a password.
    settings = ("core.autocrlf=false", "http.lowSpeedLimit=1000", "http.lowSpeedTime=30")
    command = ["git", *(word for setting in settings for word in ("-c", setting)), *arguments]
    try:
        environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
        subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True)
    except FileNotFoundError as error:
        raise FetchError("git is not installed") from error
    except subprocess.CalledProcessError as error:
        raise FetchError(f"git {arguments[0]} failed") from error
