"""Repeat the reproductions and the leaderboard under several seeds, and read the result back.

`seeds.csv` holds the figures. `seeds.json` says which code and settings gave them, so that a
later run shows them only while they are its own.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from scisumm.cache.keys import defining_modules, is_identifiable
from scisumm.cache.source_code import source_digest
from scisumm.cache.storage import write_atomically
from scisumm.errors import InputError
from scisumm.features import vectors
from scisumm.reporting import formats
from scisumm.reporting.folders import CHECKOUT, Output, read_json, write_json
from scisumm.reporting.manifest import environment
from scisumm.study.cells import Experiment
from scisumm.study.settings import parts, reseeded, settings_digest

FORMAT_VERSION = 1  # of seeds.json and seeds.csv
_KEY = ["table", "row", "metric"]


def identity(experiment: Experiment) -> dict[str, str]:
    code = source_digest(defining_modules(experiment))
    return {"code": code, "settings": settings_digest(experiment)}


def _figures(experiment: Experiment, seed: int) -> dict[tuple[str, str, str], float]:
    experiment = reseeded(experiment, seed)
    if trained := [part for part in parts(experiment) if isinstance(part, vectors.TrainedVectors)]:
        vectors.prepare(*trained)
    tables = experiment.tables()
    return {(name, *cell): x for name in tables for cell, (x, _, _) in tables[name].items()}


def repeat(
    experiments: Mapping[str, Experiment],
    seeds: Sequence[int],
    parameters: Mapping[str, Any],
    out: Output,
) -> None:
    if own := [name for name, one in experiments.items() if not is_identifiable(one)]:
        raise InputError(f"--seeds cannot repeat {own[0]}: it holds a class of your own.")
    if not experiments:
        raise InputError("No notebook hands over an experiment as `repeatable`: none to repeat.")
    columns: dict[str, dict] = {f"seed {seed}": {} for seed in seeds}
    for number, seed in enumerate(seeds, 1):
        seed_started = time.monotonic()
        for name, experiment in experiments.items():
            started = time.monotonic()
            print(f"[{number}/{len(seeds)}] seed {seed}, {name}: ", end="", flush=True)
            columns[f"seed {seed}"] |= _figures(experiment, seed)
            print(f"{time.monotonic() - started:.0f} s")
        if 1 < number < len(seeds):  # the first seed is the run's own, and comes from the cache
            minutes = (len(seeds) - number) * (time.monotonic() - seed_started) / 60
            print(f"About {minutes:.0f} min left.")
    figures = pd.DataFrame(columns).rename_axis(_KEY).reset_index()
    record = {
        "format_version": FORMAT_VERSION,
        "seeds": list(seeds),
        "experiments": {name: identity(one) for name, one in experiments.items()},
        "parameters": parameters,
    }
    out.seeds.unlink(missing_ok=True)  # an older record must never vouch for the new figures
    write_atomically(out.seed_figures, formats.as_csv(figures).encode())
    write_json(out.seeds, record | environment())


@dataclass(frozen=True)
class Repetition:
    """An experiment's figures by seed, if there are current ones, and a sentence that says so."""

    figures: pd.DataFrame | None
    note: str

    def spread(self, table: str) -> pd.DataFrame | None:
        """The lowest and the highest figure of each cell."""
        if self.figures is None:
            return None
        cells = self.figures.xs(table)
        return pd.DataFrame({"seed_low": cells.min(axis=1), "seed_high": cells.max(axis=1)})

    def in_layout(self, table: str, rows: Iterable[str], metrics: Iterable[str]) -> pd.DataFrame:
        """The spread for readers: "0.1 to 0.2" for each row and metric."""
        spread = self.spread(table)
        assert spread is not None
        ends = spread.map("{:.4f}".format).apply(lambda both: " to ".join(both.unique()), axis=1)
        return ends.unstack().loc[[*rows], [*metrics]].rename_axis(index="system", columns=None)


def repetition(name: str, experiment: Experiment, out: Output) -> Repetition:
    """The repetition stored in `out`, or else the committed one, if it is of this experiment."""
    if not is_identifiable(experiment):
        return Repetition(None, "No spread over seeds is shown: it holds a class of your own.")
    ours, reason = identity(experiment), "no repetition is stored"
    for folder in (out, Output(CHECKOUT)):
        record = read_json(folder.seeds)
        if record.get("format_version", FORMAT_VERSION) > FORMAT_VERSION:
            raise InputError(f"{folder.seeds}: written by a newer release of scisumm.")
        if not (theirs := record.get("experiments", {}).get(name)):
            continue
        if theirs == ours:
            note = f"The seeds' spread is over seeds {', '.join(map(str, record['seeds']))}."
            return Repetition(pd.read_csv(folder.seed_figures, index_col=_KEY), note)
        other = "code" if theirs["settings"] == ours["settings"] else "settings or data"
        reason = f"the stored repetition belongs to other {other}"
    return Repetition(
        None, f"No spread over seeds is shown: {reason}. ./run_all.sh --seeds 5 makes one."
    )
