"""The values that a running notebook's parameters have, checked against their declarations."""

from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass
from typing import Any

from scisumm.errors import InputError
from scisumm.reporting.changes import Change
from scisumm.workspace.declarations import Allowed

# Further rows on the leaderboard change no other figure.
_NOT_A_CHANGE = "own_systems"


@dataclass(frozen=True)
class Values:
    notebook: str
    allowed: Mapping[str, Allowed]
    variables: MutableMapping[str, Any]  # the notebook's own
    small: bool  # a quick run, or one on the sample

    def now(self) -> dict[str, Any]:
        names = [name for name in self.allowed if name in self.variables]
        return {name: self.allowed[name].checked(name, self.variables[name]) for name in names}

    def shrink(self) -> dict[str, Any]:
        """On a small corpus, give the parameters that are at their defaults their quick values."""
        quick = {
            name: allowed.usual(self.small)
            for name, value in self.now().items()
            if value == (allowed := self.allowed[name]).default != allowed.usual(self.small)
        }
        self.variables.update(quick)
        return quick

    def changes(self) -> list[Change]:
        return [
            Change(name, value, usual, self.notebook)
            for name, value in self.now().items()
            if value != (usual := self.allowed[name].usual(self.small)) and name != _NOT_A_CHANGE
        ]

    def require(self, at_start: Mapping[str, Any]) -> None:
        """Results of two values of one parameter must not pass for one run."""
        for name, value in self.now().items():
            if value != at_start.get(name, value):
                raise InputError(
                    f"{name} was {at_start[name]!r} when this notebook started, and is now "
                    f"{value!r}. Run all cells again."
                )
