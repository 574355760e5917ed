"""What a run computes, and where it goes."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from scisumm.cache.keys import value_digest
from scisumm.corpus import layout
from scisumm.corpus.integrity import differing_files
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.files.paths import real_path
from scisumm.reporting import folders
from scisumm.reporting.folders import CHECKOUT, Output
from scisumm.text.encoders import has_pytorch
from scisumm.workspace.parameters import SEED, Notebook, Parameter


@dataclass(frozen=True)
class Plan:
    """All that decides a run's results."""

    corpus: Corpus
    changes: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.corpus.require(*layout.REQUIRED)

    @property
    def seed(self) -> int:
        return self.changes.get("seed", SEED.default)

    @property
    def uses_tagme(self) -> bool:
        """The one setting that comes from the environment, since no output may hold the token."""
        return bool(os.environ.get("TAGME_TOKEN"))

    def value(self, parameter: Parameter) -> Any:
        in_cell = parameter.quick if self.corpus.is_small else parameter.default
        return parameter.allowed.checked(parameter.name, self.changes.get(parameter.name, in_cell))

    def values(self, notebook: Notebook) -> dict[str, Any]:
        try:
            return {parameter.name: self.value(parameter) for parameter in notebook.parameters}
        except InputError as error:
            raise InputError(f"{notebook.path.name}: {error}") from error

    def with_defaults(self, study: Sequence[Notebook]) -> "Plan":
        """The same corpus with nothing changed, whatever is saved in the notebooks' cells."""
        parameters = (parameter for notebook in study for parameter in notebook.parameters)
        small = self.corpus.is_small
        return Plan(self.corpus, {p.name: p.allowed.usual(small) for p in parameters})

    def output(self, study: Sequence[Notebook], chosen: Path | None = None) -> Output:
        """Only the default full run on the real corpus goes into the checkout itself."""
        flags = {
            "sample": self.corpus.is_sample,
            "altered-corpus": bool(differing_files(self.corpus)),
            "quick": self.corpus.quick,
            "tagme": self.uses_tagme,
            "light": not has_pytorch(),
        }
        parts = [flag for flag, raised in flags.items() if raised]
        changes = dict(self.changes)
        for system in changes.pop("own_systems", ()):
            parts.append(f"system={Path(system).name.rpartition(':')[2]}")
        parts += [f"{name}={value}" for name, value in sorted(changes.items())]
        if chosen is None:
            edited = (p for notebook in study for p in notebook.parameters if p.is_edited)
            parts += [f"{p.name}={p.default}" for p in edited if p.name not in self.changes]
            name = re.sub(r"[^\w.=+-]+", "_", "+".join(parts)).strip("_")
            if len(name) > 80:
                name = f"{name[:70]}-{value_digest(name)[:8]}"
            return Output(folders.RUNS / name if parts else folders.HOME)
        if parts and real_path(chosen) == CHECKOUT:
            raise InputError(
                f"--out {chosen} would overwrite the committed results of the full run."
            )
        return Output(real_path(chosen))
