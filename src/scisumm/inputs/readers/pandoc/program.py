"""Run pandoc so that a document can reach no file and no host, and cannot use up time or memory."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from scisumm.errors import InputError
from scisumm.files import limits

SECONDS = 60
MEGABYTES = 1000

_MOST_TRIES = 60  # to find the pieces that pandoc stops at
_TEMPLATE = Path(__file__).with_name("template.html")
_HEAP_EXHAUSTED = 251  # the exit status of a Haskell program
_ENDLESS = "Is a macro defined in terms of itself? If not, give the paper's PDF."


class PandocError(InputError):
    """Pandoc could not parse the text."""


def find() -> str | None:
    """The pandoc of the extra `formats`, or else the one on PATH."""
    extra = find_spec("pypandoc")
    folders = [str(Path(extra.origin).with_name("files"))] if extra and extra.origin else []
    return shutil.which("pandoc", path=os.pathsep.join([*folders, *os.get_exec_path()]))


def to_html(data: bytes, name: str, source: str, *options: str) -> str:
    return convert(data, name, source, "html", f"--template={_TEMPLATE}", "--wrap=none", *options)


def convert(data: bytes, name: str, source: str, result: str, *options: str) -> str:
    if not (program := find()):
        raise InputError(
            f"{name}: Word and LaTeX are read with pandoc, which is not installed. In the "
            "project's folder, run: pip install '.[formats]'"
        )
    command = [program, "+RTS", f"-M{MEGABYTES}m", "-RTS", "--sandbox", "--quiet"]
    command += [f"--from={source}", f"--to={result}", *options]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired as error:
        raise InputError(f"{name}: not read within {SECONDS} seconds. {_ENDLESS}") from error
    except OSError as error:
        raise InputError(f"{name}: {program} cannot be run ({error.strerror}).") from error
    if done.returncode == _HEAP_EXHAUSTED:
        raise InputError(f"{name}: not read within {MEGABYTES:,} MB of memory. {_ENDLESS}")
    if done.returncode:
        raise PandocError(f"{name}: pandoc cannot read it ({_cause(done.stderr, data)}).")
    limits.check_size(name, len(done.stdout), "of converted text")
    return done.stdout.decode()


def readable(pieces: list[str], read: Callable[[list[str]], object]) -> list[str]:
    """The pieces that pandoc can `read`. It stops at any fault, so they are tried by halves."""
    kept, waiting = list[str](), [pieces] * bool(pieces)
    deadline = time.monotonic() + SECONDS
    for _ in range(_MOST_TRIES):
        if not waiting or time.monotonic() > deadline:
            break
        some = waiting.pop()
        try:
            read(some)
            kept += some
        except PandocError:
            waiting += [some[len(some) // 2 :], some[: len(some) // 2]] * (len(some) > 1)
    return kept


def _cause(report: bytes, data: bytes) -> str:
    """Pandoc's complaint. It quotes the line, since pandoc's numbers are not those of the file."""
    text = report.decode(errors="replace")
    if place := re.search(r"line (\d+), column (\d+)\):\s*(.*)", text):
        line = b"".join(data.split(b"\n")[int(place[1]) - 1 :][:1]).decode(errors="replace")
        near = line[max(0, int(place[2]) - 60) :][:80].strip()
        return f'{place[3]}, near "{near}"' if near else place[3]
    return " ".join(text.split())[:200].rstrip(".")
