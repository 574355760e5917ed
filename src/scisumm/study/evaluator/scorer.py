"""Score a run, or a run folder, on any data set."""

from dataclasses import replace
from pathlib import Path

from scisumm.corpus import layout
from scisumm.corpus.datasets.record import DataSet
from scisumm.corpus.model import WORD_LIMIT, Run
from scisumm.corpus.runs import as_run, as_submission, check_submission, read_submission
from scisumm.errors import InputError
from scisumm.scoring import corrected, report
from scisumm.scoring.diagnosis import diagnose
from scisumm.scoring.scores import Scores


def score_run(run: Run, data: DataSet, protocol: str, warnings: list[str]) -> dict[str, Scores]:
    if long := sum(prediction.summary.words > WORD_LIMIT for prediction in run.values()):
        warnings.append(f"{long} of its summaries have more than {WORD_LIMIT} words.")
    if not data.corpus:
        return _corrected(run, data)
    data.corpus.require(layout.STOP_LIST)
    submission = as_submission(data.split.topics, run)
    scores = report.score_submission(submission, data.corpus, data.name, protocol, warnings)
    return report.without_2017_copy(scores, data.name, protocol)


def score_folder(
    folder: Path, data: DataSet, protocol: str, warnings: list[str]
) -> dict[str, Scores]:
    if data.corpus:
        scores = report.score_folder(folder, data.corpus, data.name, protocol, warnings)
        return report.without_2017_copy(scores, data.name, protocol)
    ids = list(data.split.gold)
    submission = read_submission(folder, warnings, ids, expected=ids)
    if not submission.task1 and not submission.task2:
        raise InputError(
            f"{folder}: the run has no paper of {data.name}. Each file is named after its paper's "
            f"id, such as {ids[0]}."
        )
    unlabelled = () if "task2" in data.tasks else ("Task2",)
    warnings += [w for w in check_submission(submission, ids) if not w.startswith(unlabelled)]
    warnings += diagnose(submission, data.split.topics, with_facets="task1b" in data.tasks)
    return _corrected(as_run(data.split.topics, submission, warnings), data)


def folder_run(folder: Path, data: DataSet) -> Run:
    """The answers in a run folder. What is wrong with them, `score_folder` has said."""
    ids = list(data.split.gold)
    submission = read_submission(folder, [], None if data.corpus else ids, expected=ids)
    return as_run(data.split.topics, submission, [])


def _corrected(run: Run, data: DataSet) -> dict[str, Scores]:
    """Users may give facets for only some citances. The others must not count as wrong answers."""
    scores = corrected.score(run, data.split, ["rouge_2"])
    if "task1b.micro" in scores:
        gold = {
            topic: replace(one, annotations=tuple(a for a in one.annotations if a.facets))
            for topic, one in data.split.gold.items()
        }
        spans, facets = (
            {t: getattr(p, part) for t, p in run.items()} for part in ("spans", "facets")
        )
        scores["task1b.micro"] = corrected.facet_overlap(
            spans, facets, replace(data.split, gold=gold)
        )
    return scores
