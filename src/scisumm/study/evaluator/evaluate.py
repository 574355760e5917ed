"""Score any mix of systems and run folders on one data set."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from scisumm.corpus.datasets.record import DataSet, joined, pooled
from scisumm.corpus.datasets.sources import DataSets
from scisumm.corpus.model import TASKS
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.files.paths import user_path
from scisumm.study.evaluator import scorer
from scisumm.study.evaluator.report import Evaluation
from scisumm.study.evaluator.results import Row
from scisumm.study.evaluator.study_rows import study_rows
from scisumm.systems.catalogue import Entry
from scisumm.systems.naming import absolute, is_run_folder, labelled_apart, resolve
from scisumm.systems.trial import Trial

Data = str | Path | Sequence[str | Path]


def evaluate(
    systems: Any,
    data: Data = "test-2018",
    baseline: Any = None,
    *,
    train: Data = (),
    protocol: str | None = None,
    leaderboard: bool | str | Path = False,
    folds: int = 5,
    seed: int = 0,
    corpus: Corpus | str | Path | None = None,
) -> Evaluation:
    """Compare systems on labelled data, with intervals and paired tests.

    A system is a name in the catalogue, "FILE.py:NAME", a model file, a run folder, or a stage or
    `System` itself. The arguments are those of `scisumm evaluate`.
    """
    if folds < 2 or seed < 0:
        raise InputError(
            f"folds must be at least 2 and the seed at least 0, not {folds} and {seed}."
        )
    given = list(systems) if isinstance(systems, list | tuple) else [systems]
    if not given and not leaderboard:
        raise InputError("Name at least one system with --system, or give --leaderboard.")
    # Whatever can be refused is read before the slow work.
    entries = _entries(given)
    sources = DataSets(corpus)
    dataset = pooled(sources.open_all(data))
    protocol = _protocol(dataset, protocol)
    training = joined([one.split for one in sources.open_all(train)]) if train else None
    trial = Trial(dataset, sources, training, folds, seed)
    stored = []
    if leaderboard:
        stored = study_rows(None if leaderboard is True else Path(leaderboard), dataset, protocol)
        computed = {entry.label for entry in entries.values() if entry.is_catalogued}
        stored = [row for row in stored if row.label not in computed]
    base = _baseline(baseline, entries, stored)
    for entry in entries.values():
        if entry.file:
            trial.build(entry)

    warnings: list[str] = []
    rows: dict[str, Row] = {}
    for name in sorted(entries, key=lambda name: not is_run_folder(name)):
        others = [
            entries[n].label
            for n in entries
            if n != name and (n in rows or entries[n].is_catalogued)
        ]
        entry = labelled_apart(
            entries[name], [*others, *(r.label for r in [*stored, *rows.values()])]
        )
        own: list[str] = []
        rows[name] = _row(name, entry, trial, protocol, own)
        warnings += [f"{entry.label}: {warning}" for warning in own]
    everything = (*(rows[name] for name in entries), *(r for r in stored if r.name not in rows))
    chosen = next((row for row in everything if row.name == base), None)
    inputs = named_files([*given, baseline], data, train)
    return Evaluation(dataset, protocol, everything, chosen, tuple(warnings), inputs)


def named_files(*arguments: Any) -> tuple[Path, ...]:
    """The paths among these arguments, each of which is one name or a list of names."""
    names = (n for one in arguments for n in (one if isinstance(one, list | tuple) else [one]))
    return tuple(user_path(name) for name in names if isinstance(name, str | Path))


def _entries(systems: Sequence[Any]) -> dict[str, Entry]:
    """By the name that the user gave. A system that is named twice has one row."""
    entries: dict[str, Entry] = {}
    for system in systems:
        if _known(system, entries) is None:
            entry = _entry(system)
            is_text = isinstance(system, str | Path)
            entries[str(system) if is_text else labelled_apart(entry, entries).label] = entry
    return entries


def _entry(system: Any) -> Entry:
    if is_run_folder(system):
        return Entry(user_path(system).resolve().name, user_path(system))
    return resolve(system)


def _known(system: Any, entries: dict[str, Entry]) -> str | None:
    """The name under which `entries` has this system, however it is spelt."""
    if isinstance(system, str | Path):
        return next((name for name in entries if absolute(name) == absolute(str(system))), None)
    return next((name for name, entry in entries.items() if entry.definition is system), None)


def _baseline(baseline: Any, entries: dict[str, Entry], stored: Sequence[Row]) -> str | None:
    """The name of the baseline's row. One that has no row yet is added to `entries`."""
    if baseline is None:
        names = [*entries, *(row.name for row in stored)]
        return next((name for name in names if name.lower() == "bm25"), names[0])
    if name := _known(baseline, entries):
        return name
    wanted = str(baseline).lower()
    labels = [(name, entry.label) for name, entry in entries.items()]
    for name, label in [*labels, *((row.name, row.label) for row in stored)]:
        if wanted in (name.lower(), label.lower(), label.lower().removesuffix(" (2020)")):
            return name
    entry = _entry(baseline)
    name = (
        str(baseline) if isinstance(baseline, str | Path) else labelled_apart(entry, entries).label
    )
    entries[name] = entry
    return name


def _protocol(data: DataSet, wanted: str | None) -> str:
    if wanted and wanted not in data.protocols:
        raise InputError(
            f"{data.name} cannot be scored by the {wanted} protocol: the official one needs a "
            "single split of CL-SciSumm, and the only other is the corrected one."
        )
    return wanted or data.protocols[0]


def _row(name: str, entry: Entry, trial: Trial, protocol: str, warnings: list[str]) -> Row:
    if isinstance(entry.definition, Path):
        scores = scorer.score_folder(entry.definition, trial.data, protocol, warnings)
        return Row(name, entry.label, scores, origin="a run folder, whose training is not known")
    if sys.stderr.isatty():
        print(f"Running {entry.label}", file=sys.stderr)
    outcome = trial.run(entry, {"task1a", *trial.data.tasks})
    warnings += outcome.notes
    scores = scorer.score_run(outcome.run, trial.data, protocol, warnings)
    answered = tuple(task for task in TASKS if task in outcome.training)
    scores = {key: one for key, one in scores.items() if key.startswith(answered)}
    return Row(name, entry.label, scores, outcome.training, caveat=entry.caveat)
