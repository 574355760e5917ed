"""Score any mix of systems and run folders on one data set."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from scisumm.corpus.datasets.record import DataSet, joined, pooled
from scisumm.corpus.datasets.sources import Data, DataSets
from scisumm.corpus.model import TASKS
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.files.paths import user_path
from scisumm.scoring.ranks import rank_scores
from scisumm.study.evaluator import scorer
from scisumm.study.evaluator.measures import chosen
from scisumm.study.evaluator.report import Evaluation
from scisumm.study.evaluator.results import Row
from scisumm.study.evaluator.study_rows import study_rows
from scisumm.systems.catalogue import Entry
from scisumm.systems.naming import absolute, is_run_folder, labelled_apart, resolve
from scisumm.systems.trial import Trial


def evaluate(
    systems: Any,
    data: Data = "test-2018",
    baseline: Any = None,
    *,
    train: Data = (),
    measures: str | Sequence[str] = (),
    protocol: str | None = None,
    leaderboard: bool | str | Path = False,
    folds: int = 5,
    seed: int = 0,
    corpus: Corpus | str | Path | None = None,
) -> Evaluation:
    """Compare systems on labelled data, with intervals and paired tests.

    A system is a name in the catalogue, "FILE.py:NAME", a model file, a run folder, or a stage or
    `System` itself. Give one, a list, or a dictionary whose keys name the rows. Data is a name, a
    file, or what `load_data` returns. The other arguments are those of `scisumm evaluate`.
    """
    if folds < 2 or seed < 0:
        raise InputError(
            f"folds must be at least 2 and the seed at least 0, not {folds} and {seed}."
        )
    given = _by_name(systems)
    if not given and not leaderboard:
        raise InputError("Name at least one system with --system, or give --leaderboard.")
    # Whatever can be refused is read before the slow work.
    entries = {name: _entry(system) for name, system in given.items()}
    if isinstance(systems, Mapping):
        entries = {name: replace(entry, label=name) for name, entry in entries.items()}
    sources = DataSets(corpus)
    dataset = pooled(sources.open_all(data))
    protocol, measures = _protocol(dataset, protocol), chosen(measures, dataset)
    training = joined([one.split for one in sources.open_all(train)]) if train else None
    trial = Trial(dataset, sources, training, folds, seed)
    stored = []
    if leaderboard:
        stored = study_rows(None if leaderboard is True else Path(leaderboard), dataset, protocol)
        computed = {entry.label for entry in entries.values() if entry.is_catalogued}
        stored = [row for row in stored if row.label not in computed]
    if (base := _baseline(baseline, given, entries, stored)) is None:
        base = _name(baseline, given)
        entries[base] = _entry(baseline)
    for entry in entries.values():
        if entry.file:
            trial.build(entry)

    warnings: list[str] = []
    rows: dict[str, Row] = {}
    for name in sorted(entries, key=lambda name: not isinstance(entries[name].definition, Path)):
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
    against = next((row for row in everything if row.name == base), None)
    inputs = named_files([*given.values(), baseline], data, train)
    found = Evaluation(dataset, protocol, everything, against, (), measures, inputs)
    scored = [*dict.fromkeys(measure.name for measure in found.scores)]
    if missing := [name for name in measures if name not in scored]:
        warnings.append(f"No row has {' or '.join(missing)}. They have: {', '.join(scored)}.")
    return replace(found, warnings=tuple(warnings))


def named_files(*arguments: Any) -> tuple[Path, ...]:
    """The paths among these arguments, each of which is one name or a list of names."""
    names = (n for one in arguments for n in (one if isinstance(one, list | tuple) else [one]))
    return tuple(user_path(name) for name in names if isinstance(name, str | Path))


def _by_name(systems: Any) -> dict[str, Any]:
    """The systems under their rows' names. One that a list names twice has one row."""
    if isinstance(systems, Mapping):
        return {str(name): system for name, system in systems.items()}
    given: dict[str, Any] = {}
    for system in systems if isinstance(systems, list | tuple) else [systems]:
        if _known(system, given) is None:
            given[_name(system, given)] = system
    return given


def _name(system: Any, taken: Mapping[str, Any]) -> str:
    is_text = isinstance(system, str | Path)
    return labelled_apart(Entry(str(system), None) if is_text else resolve(system), taken).label


def _entry(system: Any) -> Entry:
    if is_run_folder(system):
        return Entry(user_path(system).resolve().name, user_path(system))
    return resolve(system)


def _known(system: Any, given: Mapping[str, Any]) -> str | None:
    """The name under which this system was given, however it is spelt."""

    def is_same(other: Any) -> bool:
        are_texts = isinstance(system, str | Path) and isinstance(other, str | Path)
        return absolute(str(system)) == absolute(str(other)) if are_texts else system is other

    return next((name for name, other in given.items() if is_same(other)), None)


def _baseline(
    baseline: Any, given: Mapping[str, Any], entries: Mapping[str, Entry], stored: Sequence[Row]
) -> str | None:
    """The name of the baseline's row, or None if it has no row yet."""
    labels = {row.name: row.label for row in stored} | {n: e.label for n, e in entries.items()}
    if baseline is None:
        names = [*entries, *(row.name for row in stored)]
        return _known("bm25", given) or next((n for n in names if n.lower() == "bm25"), names[0])
    if str(baseline) in given:
        return str(baseline)
    wanted = str(baseline).lower()
    alike = (
        name
        for name, label in labels.items()
        if wanted in (name.lower(), label.lower(), label.lower().removesuffix(" (2020)"))
    )
    return _known(baseline, given) or next(alike, None)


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
        run = scorer.folder_run(entry.definition, trial.data)
        origin = "a run folder, whose training is not known"
        return Row(name, entry.label, scores, origin=origin, run=run)
    if sys.stderr.isatty():
        print(f"Running {entry.label}", file=sys.stderr)
    outcome = trial.run(entry, {"task1a", *trial.data.tasks})
    warnings += outcome.notes
    scores = scorer.score_run(outcome.run, trial.data, protocol, warnings)
    answered = tuple(task for task in TASKS if task in outcome.training)
    scores = {key: one for key, one in scores.items() if key.startswith(answered)}
    if outcome.ranks:
        scores |= rank_scores(outcome.ranks, trial.data.split)
    row = Row(name, entry.label, scores, outcome.training, caveat=entry.caveat)
    return replace(row, run=outcome.run, ranks=outcome.ranks, fillers=outcome.fillers)
