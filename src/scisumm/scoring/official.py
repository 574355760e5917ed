"""The official 2017 and 2018 protocols, faults included (see docs/scoring.md)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scisumm.cache.steps import cached
from scisumm.corpus import layout
from scisumm.corpus.rows import Row
from scisumm.corpus.runs import Submission, read_rows
from scisumm.corpus.splits import Corpus
from scisumm.scoring.official_rows import Answer, read_answers
from scisumm.scoring.scores import PRF, Scores, mean_of
from scisumm.text.decoding import read_text
from scisumm.text.rouge import Overlap, Rouge

Answers = dict[tuple[str, ...], Answer]


@dataclass(frozen=True)
class OfficialGold:
    """Gold files as the scripts see them: raw, with tags, typos and all."""

    year: int
    rouge: Rouge
    task1: Mapping[str, Mapping[str, list[Row]]]  # topic, then file name
    task2: Mapping[str, Mapping[str, list[str]]]  # topic, then kind; texts in order of file name


def protocol_year(split: str) -> int:
    return layout.of(split).year


@cached
def official_gold(corpus: Corpus, split: str) -> OfficialGold:
    year, task1, task2 = protocol_year(split), {}, {}
    for folder in corpus.folders(split):
        paths = layout.gold_files(corpus.root, split, folder)
        task1[folder.name] = {path.name: read_rows(path, []) for path in paths}
        task2[folder.name] = {
            kind: [read_text(path) for path in paths]
            for kind, paths in layout.summary_files(corpus.root, split, folder).items()
            if kind != "combined" or year == 2017
        }
    stop_words = frozenset(read_text(corpus.root / layout.STOP_LIST).split())
    return OfficialGold(year, Rouge(stop_words), task1, task2)


def score(
    submission: Submission, gold: OfficialGold, metrics: Sequence[str] = ()
) -> dict[str, Scores]:
    """Compute every official measure. Each is named by its path in the JSON report."""
    metrics = metrics or (("rouge_s_star",) if gold.year == 2017 else ("rouge_2", "rouge_su_star"))
    return score_task1(submission.task1, gold) | score_task2(submission.task2, gold, metrics)


def score_task1(run: Mapping[str, list[Row]], gold: OfficialGold) -> dict[str, Scores]:
    spans, facets, rouge = [], [], []
    for topic in sorted(run.keys() & gold.task1.keys()):
        ours = read_answers(run[topic], gold.year)
        for name, rows in gold.task1[topic].items():
            theirs = read_answers(rows, gold.year)
            span_counts, facet_counts = _count(ours, theirs)
            spans.append((name, topic, span_counts))
            facets.append((name, topic, facet_counts))
            rouge.append((name, topic, _span_rouge(ours, theirs, gold)))
    if not spans:
        return {}
    return {
        "task1a.micro": Scores.of("micro", spans),
        "task1a.macro": Scores.of("macro", spans),
        "task1a_rouge": Scores.of("mean", rouge),
        # The 2017 script prints Task 1a's micro figures a second time.
        "task1b.micro": Scores.of("micro", spans if gold.year == 2017 else facets),
        "task1b.macro": Scores.of("macro", facets),
    }


def unmatched(submission: Submission, gold: OfficialGold) -> list[str]:
    """Warnings about topics that score 0 only because no answer can be matched to the gold."""
    warnings = []
    for topic in sorted(submission.task1.keys() & gold.task1.keys()):
        ours = [
            key for key, a in read_answers(submission.task1[topic], gold.year).items() if a.text
        ]
        theirs = [
            key for rows in gold.task1[topic].values() for key in read_answers(rows, gold.year)
        ]
        if not ours:
            warnings.append(f"{topic}: no row has <S> sentences in Reference Text, so it scores 0.")
        elif theirs and not {*ours} & {*theirs}:
            warnings.append(
                f"{topic}: no row matches the gold, so it scores 0. The official scorer compares "
                f"article names exactly: the run has {ours[0]}, the gold {theirs[0]}."
            )
    return warnings


def _tally(ours: Sequence[str], theirs: Sequence[str]) -> Overlap:
    hits = sum(item in ours for item in theirs)
    return Overlap(hits, hits + sum(item not in theirs for item in ours), len(theirs))


def _count(ours: Answers, theirs: Answers) -> tuple[Overlap, Overlap]:
    spans, facets = [Overlap(0, 0, 0)], [Overlap(0, 0, 0)]
    for key in ours.keys() | theirs.keys():
        answer, gold = ours.get(key, Answer()), theirs.get(key, Answer())
        spans.append(_tally(answer.ids, gold.ids))
        if not spans[-1].hits:
            facets.append(_tally(() if key in theirs else answer.facets or (), gold.facets or ()))
        elif answer.facets is not None:
            facets.append(_tally(answer.facets, gold.facets or ()))
    return _total(spans), _total(facets)


def _total(counts: list[Overlap]) -> Overlap:
    return Overlap(*map(sum, zip(*counts, strict=True)))


def _span_rouge(ours: Answers, theirs: Answers, gold: OfficialGold) -> PRF:
    results = []
    for key, answer in theirs.items():
        text = ours.get(key, Answer()).text
        if answer.text and (text or gold.year == 2017):
            # The scripts pass the gold as the system, which swaps P and R.
            overlap = gold.rouge.overlap("rouge_s_star", answer.text, text)
            results.append(PRF(*(round(x, 5) for x in (overlap.p, overlap.r, overlap.f))))
    shrink = 1 if gold.year == 2017 else len(results) / (len(results) + 1e-7)
    return PRF(*(value * shrink for value in mean_of(results)))


def score_task2(
    run: Mapping[str, str], gold: OfficialGold, metrics: Sequence[str]
) -> dict[str, Scores]:
    parts: dict[str, list] = {}
    for topic in sorted(run.keys() & gold.task2.keys()):
        for kind, texts in sorted(gold.task2[topic].items()):
            for metric in metrics:
                # Only the last annotator counts, but with the weight of all.
                overlap = gold.rouge.overlap(metric, run[topic], texts[-1])
                weighted = Overlap(*(count * len(texts) for count in overlap))
                parts.setdefault(f"task2.{kind}.{metric}", []).append((topic, topic, weighted))
    return {name: Scores.of("toolkit", found) for name, found in parts.items()}
