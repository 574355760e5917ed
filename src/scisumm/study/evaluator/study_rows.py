"""The rows of a finished study's leaderboard, read from its scores and not computed again."""

import json
from pathlib import Path

from scisumm.cache.source_code import PACKAGE
from scisumm.corpus.datasets.record import DataSet
from scisumm.corpus.integrity import differing_files
from scisumm.errors import InputError
from scisumm.scoring.report import HEADLINE
from scisumm.scoring.stored import read_scores, score_name
from scisumm.study.evaluator.results import Row
from scisumm.systems.catalogue import CATALOGUE, STAND_IN

_SPLIT = "test-2018"


def study_rows(folder: Path | None, data: DataSet, protocol: str) -> list[Row]:
    """`folder` is a run's output folder: by default this checkout, or else the current folder."""
    if not data.corpus or data.name != _SPLIT:
        raise InputError(f"The study's leaderboard is of {_SPLIT}, not of {data.name}.")
    if differing_files(data.corpus):
        raise InputError(f"The study's leaderboard cannot be set beside this run. {data.notice}")
    paths = [
        f / "results" / "scores.csv" for f in ([folder] if folder else [PACKAGE.parents[1], Path()])
    ]
    if not (path := next(filter(Path.is_file, paths), None)):
        raise InputError(
            f"{paths[-1]}: no such file. Give --leaderboard a clone of the project, or the output "
            "folder of a run of the study."
        )
    stored = {name: one for (basis, name), one in read_scores(path).items() if basis == "test"}
    ending = score_name("", HEADLINE["task1a.micro"], protocol)
    labels = [name.removesuffix(ending) for name in stored if name.endswith(ending)]
    papers = {paper for one in stored.values() for paper in one.papers}
    if not labels or papers != data.split.gold.keys():
        raise InputError(
            f"{path}: that run did not score these {len(data.split.topics)} papers of {_SPLIT}. "
            "A quick run or the sample has other papers than the full corpus."
        )
    entries = {entry.label: (name, entry.caveat) for name, entry in CATALOGUE.items()}
    rows = []
    for label in labels:
        names = {key: score_name(label, figure, protocol) for key, figure in HEADLINE.items()}
        scores = {key: stored[name] for key, name in names.items() if name in stored}
        name, caveat = entries.get(label, (label, ""))
        if caveat == STAND_IN and _had_vector_files(path.with_name("manifest.json")):
            caveat = "that run's report says which of its word vectors are stand-ins"
        is_team = label.endswith("(2020)")
        origin = "the team's own run, rescored" if is_team else "as the study scored it"
        rows.append(Row(name, label, scores, origin=origin, caveat=caveat))
    return rows


def _had_vector_files(manifest: Path) -> bool:
    try:
        notebooks = json.loads(manifest.read_bytes())["parameters"].values()
    except (KeyError, ValueError) as error:
        raise InputError(f"{manifest}: not the manifest of a run ({error!r}).") from error
    return any(value for own in notebooks for name, value in own.items() if name.endswith("_file"))
