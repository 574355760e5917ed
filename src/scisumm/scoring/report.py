"""Score a submission under either protocol, and lay the scores out as JSON."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from scisumm.corpus import layout
from scisumm.corpus.run_files import answer_files
from scisumm.corpus.runs import Submission, as_run, check_submission, read_submission
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.scoring import corrected, official
from scisumm.scoring.diagnosis import diagnose
from scisumm.scoring.scores import PRF, Scores
from scisumm.text.rouge import METRICS

# The six figures that the shared task is known by. Both protocols have them.
HEADLINE = {
    "task1a.micro": "1a overlap",
    "task1a_rouge": "1a ROUGE",
    "task1b.micro": "1b",
    "task2.abstract.rouge_2": "abstract",
    "task2.community.rouge_2": "community",
    "task2.human.rouge_2": "human",
}

_TASKS = {
    "task1a": "1a overlap",
    "task1a_rouge": "1a ROUGE",
    "task1b": "1b facets",
    "task1b_matched": "1b facets, matched spans",
    "task2": "2",
}


def score_submission(
    submission: Submission,
    corpus: Corpus,
    split: str,
    protocol: str,
    warnings: list[str],
    metrics: Sequence[str] = (),
) -> dict[str, Scores]:
    """`metrics` are the kinds of ROUGE for the summaries: by default, the protocol's own."""
    if protocol == "official":
        return official.score(submission, official.official_gold(corpus, split), metrics)
    labelled = corpus.split(split)
    run = as_run(labelled.topics, submission, warnings)
    return corrected.score(run, labelled, metrics or corrected.METRICS)


def score_folder(
    folder: Path, corpus: Corpus, split: str, protocol: str, warnings: list[str]
) -> dict[str, Scores]:
    """Score a run folder, and add to `warnings` whatever makes its figures doubtful."""
    corpus.require(layout.STOP_LIST, *filter(None, [layout.of(split).gold]))
    topics = [path.name for path in corpus.folders(split)]
    submission = read_submission(folder, warnings, expected=topics)
    if not submission.task1 and not submission.task2:
        raise InputError(
            f"{folder}: the run has no topic of {split}.{_other_split(folder, corpus)}"
        )
    warnings += check_submission(submission, topics)
    year = official.protocol_year(split) if protocol == "official" else None
    warnings += diagnose(submission, corpus.split(split).topics, year)
    if year:
        warnings += official.unmatched(submission, official.official_gold(corpus, split))
    return score_submission(submission, corpus, split, protocol, warnings)


def _other_split(folder: Path, corpus: Corpus) -> str:
    """If the run's topics belong to another split, return a sentence that names it."""
    named = {topic for topics in answer_files(folder).values() for topic in topics}
    shared = {
        split: len(named & {path.name for path in layout.topic_folders(corpus.root, split)})
        for split in layout.SPLITS
    }
    fits = [split for split, count in shared.items() if count == max(shared.values()) > 0]
    return f" Its topics are in {' and '.join(fits)}: give that with --split." if fits else ""


def signature(split: str, protocol: str) -> str:
    """Describe the scorer's settings, since ROUGE scores only compare under the same ones."""
    if protocol == "official":
        return (
            f"{split}, official {official.protocol_year(split)} protocol. ROUGE: stemmed, SMART "
            "stop words removed, no skip limit; in 1a it is S* with P and R swapped."
        )
    return (
        f"{split}, corrected protocol. ROUGE: stemmed, stop words kept, skip limit 4, mean over "
        "annotators; in 1a it is SU4."
    )


def without_2017_copy(scores: dict[str, Scores], split: str, protocol: str) -> dict[str, Scores]:
    """Drop 2017's official micro figures for Task 1b, which the script copies from Task 1a."""
    is_copy = protocol == "official" and official.protocol_year(split) == 2017
    return {key: one for key, one in scores.items() if not (is_copy and key == "task1b.micro")}


def measure_label(measure: str) -> str:
    task, *rest = measure.split(".")
    return " ".join([_TASKS[task], *(METRICS.get(word, word) for word in rest)])


def as_json(scores: Mapping[str, Scores], year: int = 2018) -> dict[str, Any]:
    """The scores, nested by task. For 2017 there are no counts, as its script prints none."""
    report: dict[str, Any] = {}
    for measure, found in scores.items():
        path = measure.split(".")
        average = path.pop() if path[-1] in ("micro", "macro") else "average"
        node = report
        for key in path:
            node = node.setdefault(key, {})
        node[average] = found.overall._asdict()
        files = node.setdefault("per_file", {})
        for name, entry in _per_file(found, with_counts=year != 2017).items():
            files[name] = files.get(name, {}) | entry
    return report


def _per_file(scores: Scores, with_counts: bool) -> dict[str, dict[str, float]]:
    files = {}
    for name in dict.fromkeys(scores.names):
        sums = scores.parts[[other == name for other in scores.names]].sum(axis=0)
        files[name] = PRF(*scores.combine(sums).tolist())._asdict()
        if scores.average == "micro" and with_counts:
            hits, system, gold = (int(count) for count in sums[:3])
            files[name] |= {"tp": hits, "fp": system - hits, "fn": gold - hits}
    return files
