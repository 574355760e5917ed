"""Score whole runs, with the results cached."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from scisumm.cache.steps import cached
from scisumm.corpus.model import SUMMARY_KINDS, Facets, Run, Summary, Topic, summaries_of
from scisumm.corpus.runs import (
    Submission,
    as_submission,
    read_submission,
    submission_files,
    summary_texts,
)
from scisumm.corpus.splits import Corpus, Split
from scisumm.reporting.tables import MEASURES
from scisumm.scoring import corrected, official
from scisumm.scoring.facets import averaged, facet_counts
from scisumm.scoring.report import score_submission
from scisumm.scoring.scores import Scores
from scisumm.scoring.significance import bootstrap
from scisumm.study.cells import Cells

_ROUGE_2 = ("rouge_2",)

summary_rouge = cached(corrected.summary_rouge)


def without_summaries(run: Run) -> Run:
    return {topic: replace(one, summary=Summary()) for topic, one in run.items()}


@cached
def _task_1(run: Run, corpus: Corpus, split: str, protocol: str) -> dict[str, Scores]:
    topics = [topic for topic in corpus.split(split).topics if topic.id in run]
    return score_submission(as_submission(topics, run), corpus, split, protocol, [])


@cached
def _task_2(
    texts: dict[str, str], corpus: Corpus, split: str, protocol: str, metrics: Sequence[str]
) -> dict[str, Scores]:
    return score_submission(Submission({}, texts), corpus, split, protocol, [], metrics)


def evaluate(
    run: Run, corpus: Corpus, split: str, protocol: str = "official", metrics: Sequence[str] = ()
) -> dict[str, Scores]:
    """Every measure or, of the summaries' ROUGE, only `metrics`.

    The tasks are cached apart, since most changes affect only one of them.
    """
    first = _task_1(without_summaries(run), corpus, split, protocol)
    return first | _task_2(summary_texts(summaries_of(run)), corpus, split, protocol, metrics)


def headline_scores(run: Run, corpus: Corpus, protocol: str) -> dict[str, Scores]:
    """What a leaderboard needs of a run on `test-2018`. The other kinds of ROUGE take longer."""
    return evaluate(run, corpus, "test-2018", protocol, _ROUGE_2)


@cached
def _task_1_files(topics: Sequence[Topic], run: Run) -> dict[str, bytes]:
    return submission_files(as_submission(topics, run))


def submitted_files(topics: Sequence[Topic], run: Run) -> dict[str, bytes]:
    """A run in the shared task's format, by each file's path in its folder."""
    summaries = submission_files(Submission({}, summary_texts(summaries_of(run))))
    return _task_1_files(topics, without_summaries(run)) | summaries


@cached
def evaluate_teams(corpus: Corpus, protocol: str) -> dict[str, dict[str, Scores]]:
    """The 2020 teams' own runs, rescored."""
    return {
        f"{team} (2020)": score_submission(
            read_submission(folder, []), corpus, "test-2018", protocol, [], _ROUGE_2
        )
        for team, folder in corpus.team_runs().items()
    }


@cached
def true_su4(summaries: Mapping[str, Summary], corpus: Corpus, split: str) -> dict[str, Scores]:
    """ROUGE-SU4 for each kind of gold: the official settings with a skip limit of 4."""
    texts = {topic: summary.text for topic, summary in summaries.items()}
    scores = official.score_task2(texts, official.official_gold(corpus, split), ["rouge_su4"])
    return {name.split(".")[1]: found.as_mean() for name, found in scores.items()}


def summary_f1(
    summaries: Mapping[str, Summary], corpus: Corpus, split: str, protocol: str = "official"
) -> dict[str, float]:
    """ROUGE-2 by kind of gold, as `evaluate` gives it, without the cost of its other measures."""
    scores = _task_2(summary_texts(summaries), corpus, split, protocol, _ROUGE_2)
    found = {kind: scores.get(f"task2.{kind}.rouge_2") for kind in SUMMARY_KINDS}
    return {kind: one.f if one else 0.0 for kind, one in found.items()}


@cached
def facet_cells(predicted: Facets, split: Split) -> Cells:
    """Poli2Sum's Table 3: one facet a citance, in scikit-learn's three averages."""
    counts = facet_counts(predicted, split, first_only=True)
    found: Cells = {}
    for average in ("micro", "macro", "weighted"):
        low, high = bootstrap(counts, partial(averaged, average=average))
        bounded = zip(MEASURES, averaged(counts.sum(axis=0), average), low, high, strict=True)
        found |= {(f"{average.title()} average", name): (x, a, b) for name, x, a, b in bounded}
    return found
