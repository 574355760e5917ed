"""Find the system that a user names: in the catalogue, in a Python file or in a model file."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from scisumm.corpus.run_files import is_archive
from scisumm.errors import InputError
from scisumm.files.paths import user_path
from scisumm.systems import own
from scisumm.systems.catalogue import CATALOGUE, Entry, find, with_model

_PYTHON_FILE = re.compile(r"(?s)(.+\.py)(?::+(\w*))?")


def is_run_folder(system: Any) -> bool:
    """A name in the catalogue comes first: write ./bm25 for a folder of that name."""
    if isinstance(system, str) and system.lower() in CATALOGUE:
        return False
    path = user_path(system) if isinstance(system, str | Path) else None
    return path is not None and (path.is_dir() or is_archive(path))


def _name_and_model(text: str) -> tuple[str, str] | None:
    """The parts of a name such as "dense:intfloat/e5-small-v2". A folder's path is absolute."""
    name, colon, model = text.partition(":")
    if not (colon and (entry := CATALOGUE.get(name.lower())) and entry.takes_model):
        return None
    if not model:
        raise InputError(f"{text}: give a model after the colon, by its name or its folder.")
    folder = user_path(model)
    if not folder.is_dir() and (folder.is_absolute() or model.startswith(".")):
        raise InputError(f"{model}: no such folder.")
    return name.lower(), str(folder.resolve()) if folder.is_dir() else model


def resolve(system: Any) -> Entry:
    """A name in the catalogue, NAME:MODEL, FILE.py:NAME, a model file, or a stage or system."""
    if not isinstance(system, str | Path):
        return Entry(getattr(system, "__name__", type(system).__name__), system)
    text, path = str(system), user_path(system)
    if text.lower() in CATALOGUE:
        return find(text)
    if parts := _name_and_model(text):
        return with_model(find(parts[0]), parts[1])
    if match := _PYTHON_FILE.fullmatch(text):
        return own.load(user_path(match[1]), match[2] or "")
    if path.is_dir() or is_archive(path):
        raise InputError(f"{text}: a run folder holds answers, not a system. Use scisumm evaluate.")
    if path.is_file():
        return Entry(path.name, None, model=path)
    if path.suffix or len(path.parts) > 1:
        raise InputError(f"{text}: no such file or folder. For your own code, write FILE.py:NAME.")
    try:
        return find(text)
    except InputError as error:
        raise InputError(f"{error} Or give FILE.py:NAME, a model file or a run folder.") from error


def absolute(system: str) -> str:
    """The same system, named so that any working folder finds it."""
    if system.lower() in CATALOGUE:
        return system.lower()
    if parts := _name_and_model(system):
        return ":".join(parts)
    if match := _PYTHON_FILE.fullmatch(system):
        return f"{user_path(match[1]).absolute()}:{match[2] or ''}"
    return str(user_path(system).absolute())


def labelled_apart(entry: Entry, taken: Collection[str]) -> Entry:
    """The entry under a label that no other row has."""
    labels = [entry.label, *([f"{entry.label} ({entry.file.name})"] if entry.file else [])]
    labels += [f"{entry.label} ({number})" for number in range(2, len(taken) + 3)]
    return replace(entry, label=next(label for label in labels if label not in taken))
