"""Poli2Sum's Table 4 under each setting of ROUGE, since the paper gives none."""

import re
from dataclasses import dataclass, replace
from itertools import product

import pandas as pd

from scisumm.cache.steps import cached
from scisumm.corpus.model import Summary
from scisumm.corpus.splits import Split
from scisumm.parallel import each_cached
from scisumm.scoring.scores import mean_of
from scisumm.study.reproduction.poli2sum import VALIDATION, Poli2SumReproduction
from scisumm.study.stored import stored
from scisumm.systems.poli2sum import SUMMARY_TRAINING
from scisumm.systems.poli2sum.summariser import RegressionSummariser
from scisumm.text.rouge import METRICS, Rouge
from scisumm.text.terms import stop_words

# The columns of `table4_readings` and the cells of Table 4 that they stand beside.
TABLE_4_CELLS = {
    f"{kind} {metric} F1": (f"{kind.title()} summary", f"{metric} F1")
    for kind in ("human", "community")
    for metric in ("ROUGE-2", "ROUGE-L")
}


@dataclass(frozen=True)
class UnstemmedRouge(Rouge):
    """The toolkit's default, without its option -m."""

    def tokenize(self, text: str) -> tuple[str, ...]:
        return tuple(w for w in re.findall("[a-z0-9]+", text.lower()) if w not in self.stop_words)


@cached
def _f1(summaries: dict[str, Summary], split: Split, stem: bool, stop: bool) -> list[float]:
    rouge = (Rouge if stem else UnstemmedRouge)(frozenset(stop_words() if stop else ()))
    return [
        mean_of(
            mean_of(rouge.overlap(metric, summaries[topic].text, text) for text in texts)
            for topic, gold in split.gold.items()
            if (texts := gold.summaries.get(kind))
        ).f
        for kind, name, _ in map(str.split, TABLE_4_CELLS)
        for metric in METRICS
        if METRICS[metric] == name
    ]


@stored
def table4_readings(ours: Poli2SumReproduction) -> pd.DataFrame:
    """F1 by the summariser's target and ROUGE's settings. The first row is the one in use."""
    calls, validation = {}, ours.corpus.split(VALIDATION)
    assert isinstance(ours.summariser, RegressionSummariser)
    for target in dict.fromkeys([ours.summariser.target, *SUMMARY_TRAINING]):
        summaries = replace(ours, summariser=replace(ours.summariser, target=target)).summaries
        for stem, stop in product((True, False), (False, True)):
            row = target, "yes" if stem else "no", "removed" if stop else "kept"
            calls[row] = summaries, validation, stem, stop
    index = pd.MultiIndex.from_tuples(calls, names=["learns from", "stemmed", "stop words"])
    return pd.DataFrame(each_cached(_f1, calls.values()), index, list(TABLE_4_CELLS))
