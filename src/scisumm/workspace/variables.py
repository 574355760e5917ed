"""A running notebook's variables: its parameters' values, and the objects that it has built."""

import re
from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from scisumm.cache.keys import is_identifiable, is_record
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.features.vectors import Vectors
from scisumm.reporting.changes import Change
from scisumm.study.defaults import DEFAULTS, Difference, differences, is_same, require_kind
from scisumm.workspace.declarations import Allowed

# Further rows, or fewer tables, change no other figure.
_NOT_CHANGES = ("own_systems", "paper")


@dataclass(frozen=True)
class Variables:
    notebook: str
    allowed: Mapping[str, Allowed]  # by parameter
    namespace: MutableMapping[str, Any]  # the notebook's own
    corpus: Corpus

    def values(self) -> dict[str, Any]:
        """The parameters as they are now, checked against their declarations."""
        names = [name for name in self.allowed if name in self.namespace]
        return {name: self.allowed[name].checked(name, self.namespace[name]) for name in names}

    def _usual(self, name: str) -> Any:
        return self.allowed[name].usual(self.corpus.is_small)

    def shrink(self) -> dict[str, Any]:
        """On a small corpus, give the parameters that are at their defaults their quick values."""
        quick = {
            name: self._usual(name)
            for name, value in self.values().items()
            if value == self.allowed[name].default != self._usual(name)
        }
        self.namespace.update(quick)
        return quick

    def require(self, at_start: Mapping[str, Any]) -> None:
        """Results of two values of one parameter must not pass for one run."""
        for name, value in self.values().items():
            if value != at_start.get(name, value):
                raise InputError(
                    f"{name} was {at_start[name]!r} when this notebook started, and is now "
                    f"{value!r}. Run all cells again."
                )

    def changed_parameters(self) -> list[Change]:
        return [
            Change(name, value, self._usual(name), self.notebook)
            for name, value in self.values().items()
            if value != self._usual(name) and name not in _NOT_CHANGES
        ]

    def forget_objects(self) -> None:
        """An earlier run in this kernel left its objects, which must not pass for this run's."""
        for name in DEFAULTS.get(self.notebook, ()):
            self.namespace.pop(name, None)

    def edits(self, handed: Mapping[str, Any], handing_over: Mapping[str, Any]) -> Iterator[Change]:
        """How the objects differ from their defaults, apart from what a parameter accounts for."""
        defaults = DEFAULTS.get(self.notebook, {})
        built = {name: self.namespace[name] for name in defaults if name in self.namespace}
        built |= {name: handing_over[name] for name in defaults if name in handing_over}
        so_far = SimpleNamespace(**{**handed, **built})
        for name, value in built.items():
            default = defaults[name](self.corpus, self.namespace.get("seed", 0), so_far)
            require_kind(name, value, default)
            for one in differences(name, value, default):
                if not self._is_by_parameter(one):
                    texts = _described(one.value), _described(one.default)
                    yield Change(one.name, *texts, self.notebook, is_edit=True)

    def _is_by_parameter(self, difference: Difference) -> bool:
        field = difference.name.rpartition(".")[2]
        for name, value in self.values().items():
            allowed = self.allowed[name]
            if allowed.vectors and value != self._usual(name):  # which changes the kind of source
                is_match = isinstance(difference.default, Vectors) or field == "model"
            else:
                is_match = re.split("[.:_]", allowed.of.lower())[-1] == field.split("_")[
                    -1
                ] and is_same([difference.value, difference.default], [value, allowed.default])
            if is_match:
                return True
        return False


def _described(value: Any) -> str:
    """A value in a few words."""
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_described, value))}]"
    if not is_identifiable(value):
        return f"your own {type(value).__name__}"
    if is_record(value):
        return type(value).__name__
    return repr(value.name if isinstance(value, Path) else value)[:60]
