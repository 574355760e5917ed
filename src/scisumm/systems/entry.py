"""A system's definition: where its stages come from, what they learn from, and its label."""

import importlib
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from scisumm.systems.settings import Settings

if TYPE_CHECKING:
    from scisumm.corpus.splits import Corpus
    from scisumm.systems.system import System


@dataclass(frozen=True)
class Entry:
    """`source` is a stage or a system, a class or function that makes one, or "module:name".

    A class or function is handed `corpus`, `seed` and `settings` if it has such parameters.
    """

    label: str
    source: Any
    family: str = ""  # rows of one family are timed together; by default each is its own
    # "data": a test split's training split, or else the data at hand, by cross-validation.
    # "task": a test split's training split, or else as "own".  "own": `System.training`.
    learns_from: Literal["data", "task", "own"] = "data"
    model: Path | None = None  # trained weights, which the commands use in place of training
    also_seen: tuple[str, ...] = ()  # splits whose text it has learnt from, though not their labels
    # Is it a row of the study's leaderboards? A name stands for the setting that decides.
    ranked: bool | str = True
    caveat: str = ""  # stands wherever its figures do
    file: Path | None = None  # the user's file that defines it
    for_reader: bool = False  # give the model's facets for a reader, and not the official ones

    @property
    def module(self) -> str:
        return self.source.partition(":")[0] if isinstance(self.source, str) else ""

    def build(
        self, corpus: Callable[[], "Corpus"], seed: int = 0, settings: Settings | None = None
    ) -> "System":
        """The untrained system. `corpus` is only called for one that needs it."""
        from scisumm.systems.baselines import completed, is_part

        made = self.source
        if self.module:
            made = getattr(importlib.import_module(self.module), made.partition(":")[2])
        if callable(made) and not is_part(made):
            offered = {"corpus": corpus, "seed": lambda: seed, "settings": lambda: settings or {}}
            wanted = inspect.signature(made).parameters
            made = made(**{name: get() for name, get in offered.items() if name in wanted})
        return completed(made)
