"""What differs from the defaults. It is named beside every result that it touches."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CAVEAT = "These are not the study's own results."
RESET = "To reset: undo any edit to the notebooks, and run ./run_all.sh without -p."


@dataclass(frozen=True)
class Change:
    name: str
    value: Any
    default: Any
    notebook: str  # where it was made
    is_edit: bool = False  # made in a cell's code, and not by a parameter; the values are then text

    def __str__(self) -> str:
        value, default = (x if self.is_edit else _shown(x) for x in (self.value, self.default))
        return f"{self.name} = {value} (default {default})"


def _shown(value: Any) -> str:
    is_path = isinstance(value, str) and Path(value).is_absolute()
    return json.dumps(Path(value).name if is_path else value, ensure_ascii=False)


def recorded(records: Iterable[Mapping[str, Any]]) -> list[Change]:
    """The changes in force in these notebooks' records, each once."""
    return distinct(Change(**change) for record in records for change in record.get("changes", []))


def distinct(changes: Iterable[Change]) -> list[Change]:
    """Each once. Every notebook sets the seed, so equal changes may come from several."""
    return list({str(change): change for change in changes}.values())


def in_force(changes: Iterable[Change]) -> str:
    """One sentence, or "" if nothing is changed."""
    listed = "; ".join(map(str, changes))
    return f"Changed from the defaults: {listed}." if listed else ""


def reset_by_hand(changes: Iterable[Change]) -> str:
    notebooks = ", ".join(sorted({change.notebook for change in changes}))
    return (
        f"To reset: put the defaults back in {notebooks}, and run all cells there and then here. "
        "After a run with -p, run ./run_all.sh without it."
    )
