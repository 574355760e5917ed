"""`notebooks/study.toml`: what each notebook needs, and its parameters' defaults and bounds."""

import numbers
import pkgutil
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from scisumm.errors import InputError
from scisumm.files.paths import user_path
from scisumm.reporting.folders import CHECKOUT, NOTEBOOKS
from scisumm.text.vector_files import SUFFIXES, check_vector_file

FILE_NAME = "study.toml"
KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
_ACCEPTED = {bool: bool, int: numbers.Integral, float: numbers.Real, str: str | Path}


@dataclass(frozen=True)
class Allowed:
    """The values that one parameter may take. Its type is that of its default."""

    default: Any
    quick: Any = None  # in place of the default, with --quick and on the sample
    min: float | None = None
    max: float | None = None
    choices: Sequence[str] = ()
    of: str = ""  # where in the package the default is defined, as "module:Class.field"
    vectors: str = ""  # "file", or "file or model": where word vectors come from

    def usual(self, small: bool) -> Any:
        """The value in a run that changes nothing."""
        return self.quick if small and self.quick is not None else self.default

    @property
    def kind(self) -> type:
        """Of the value or, in a list, of its items."""
        items = (self.default or [""]) if isinstance(self.default, list) else [self.default]
        kinds = set(map(type, items))
        return float if kinds == {int, float} else kinds.pop() if len(kinds) == 1 else object

    @property
    def rule(self) -> str:
        if self.choices:
            return f"Choose from: {', '.join(self.choices)}."
        if self.max is not None:
            return f"At most {self.max}." if self.min is None else f"From {self.min} to {self.max}."
        return "" if self.min is None else f"At least {self.min}."

    def checked(self, name: str, value: Any) -> Any:
        """The value in its declared type. A path becomes absolute, since kernels run elsewhere."""
        if not isinstance(self.default, list):
            return self._item(name, value)
        if not isinstance(value, list | tuple):
            raise InputError(f"{name}: {value!r} is not a list, such as {self.default}.")
        if self.default and not value:
            raise InputError(f"{name}: the list is empty.")
        return [self._item(name, item) for item in value]

    def _item(self, name: str, value: Any) -> Any:
        if self.kind not in KINDS:
            return value
        fits = isinstance(value, _ACCEPTED[self.kind])
        if not fits or isinstance(value, bool) != (self.kind is bool):
            quoted = " Leave out the quotes." if isinstance(value, str) else ""
            raise InputError(f"{name}: {value!r} is not {KINDS[self.kind]}.{quoted}")
        plain = self.kind(value)
        if self.choices and plain not in self.choices:
            raise InputError(f"{name}: '{value}' is not offered. {self.rule}")
        low, high = (
            -1e18 if self.min is None else self.min,
            1e18 if self.max is None else self.max,
        )
        if (self.min, self.max) != (None, None) and not low <= plain <= high:
            raise InputError(f"{name}: {value} is out of range. {self.rule}")
        return self._vector_source(name, plain) if self.vectors and plain else plain

    def _vector_source(self, name: str, value: str) -> str:
        path = user_path(value)
        if path.is_file():
            check_vector_file(path)
        elif self.vectors == "file" or path.suffix in SUFFIXES:
            raise InputError(f"{name}: there is no file {value}.")
        return str(path.absolute()) if path.exists() else value


@dataclass(frozen=True)
class Declaration:
    needs: Sequence[str] = ()  # the notebooks whose hand-overs it reads
    data: Sequence[str] = ()  # the data sets that it reads beside the corpus
    cross_validates: bool = False  # does it keep scores of held-out training papers?
    tables: Mapping[str, Sequence[str]] = field(default_factory=dict)  # and their parameters
    parameters: Mapping[str, Allowed] = field(default_factory=dict)


def _looked_up(name: str) -> Any:
    value = pkgutil.resolve_name(f"scisumm.{name}")
    return list(value) if isinstance(value, tuple) else value


def _allowed(entry: dict[str, Any]) -> Allowed:
    """A stage's default and choices are read from the package, so that they are written once."""
    if "of" in entry:
        entry["default"] = _looked_up(entry["of"])
    if isinstance(entry.get("choices"), str):
        entry["choices"] = list(_looked_up(entry["choices"]))
    return Allowed(**entry)


@lru_cache(maxsize=4)
def _parsed(text: str) -> dict[str, Declaration]:
    tables = tomllib.loads(text)
    for table in tables.values():
        table["parameters"] = {k: _allowed(v) for k, v in table.get("parameters", {}).items()}
    return {name: Declaration(**table) for name, table in tables.items()}


def _read(path: Path) -> dict[str, Declaration]:
    try:
        return _parsed(path.read_text(encoding="utf-8")) if path.is_file() else {}
    except (AttributeError, ImportError, TypeError, ValueError) as error:
        raise InputError(f"{path}: not a list of declarations ({error}).") from error


def declaration(notebook: str, folder: Path = NOTEBOOKS) -> Declaration | None:
    """From the notebook's own folder or, for a copy of one of ours, from the checkout's."""
    own, ours = _read(folder / FILE_NAME), _read(CHECKOUT / "notebooks" / FILE_NAME)
    return own.get(notebook) or ours.get(notebook)
