"""Mannheim's nine runs, and the cells of its Tables 1 to 3 that they fill."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from scisumm.corpus.model import SUMMARY_KINDS, Run
from scisumm.corpus.splits import Corpus
from scisumm.facets.classifier import FacetClassifier, PerFacet
from scisumm.reporting.tables import Cells, all_cells, cells
from scisumm.scoring.scores import Scores
from scisumm.study.evaluation import evaluate, true_su4
from scisumm.systems.experiment import facet_f1, selecting
from scisumm.systems.mannheim import STRATEGIES, best_per_facet
from scisumm.systems.mannheim.ranker import CoordinateAscentRanker
from scisumm.systems.mannheim.summariser import ClusterSummariser
from scisumm.systems.system import System

TRAIN, TEST = "train-2017", "test-2017"
SUBMITTED = ("CNN", "Hybrid", "SVM")
BEST_STRATEGY = "Top-5 neighbors"  # in the paper
TABLE_3_S_STAR = "mannheim_table3_rouge_s"


@dataclass(frozen=True)
class MannheimReproduction:
    """`classifiers` holds "SVM", "CNN" and any other that the Hybrid may choose."""

    corpus: Corpus
    ranker: CoordinateAscentRanker
    classifiers: Mapping[str, FacetClassifier]
    summariser: ClusterSummariser
    facet_folds: int = 5
    seed: int = 0

    @cached_property
    def runs(self) -> dict[tuple[str, str], Run]:
        """The nine runs, keyed by span strategy and facet classifier."""
        f1 = facet_f1(self.classifiers, self.corpus.split(TRAIN), self.facet_folds, self.seed)
        hybrid = PerFacet({facet: self.classifiers[n] for facet, n in best_per_facet(f1).items()})
        classifiers = {**self.classifiers, "Hybrid": hybrid}
        return {
            (strategy, name): system.trained_on(TRAIN).run(self.corpus, TEST)
            for strategy, selection in STRATEGIES.items()
            for name in SUBMITTED
            for ranker in [selecting(self.ranker, selection)]
            for system in [System(ranker, classifiers[name], self.summariser)]
        }

    @cached_property
    def official(self) -> dict[tuple[str, str], dict[str, Scores]]:
        return {key: evaluate(run, self.corpus, TEST) for key, run in self.runs.items()}

    def span_rouge(self, strategy: str) -> Scores:
        """Table 1's measure. Spans and summaries do not depend on the classifier."""
        return self.official[strategy, "SVM"]["task1a_rouge"]

    def facet_macro(self, strategy: str, classifier: str) -> Scores:
        """Table 2's measure."""
        return self.official[strategy, classifier]["task1b.macro"]

    def su4(self, strategy: str, kind: str) -> Scores:
        """Table 3's measure, as the paper names it."""
        return true_su4(self.runs[strategy, "SVM"], self.corpus, TEST)[kind]

    def s_star(self, strategy: str, kind: str) -> Scores:
        """ROUGE-S*, which the 2017 script computes where the paper names SU4."""
        return self.official[strategy, "SVM"][f"task2.{kind}.rouge_s_star"]

    def tables(self) -> dict[str, Cells]:
        summaries = [(strategy, kind) for strategy in STRATEGIES for kind in SUMMARY_KINDS]
        return {
            "mannheim_table1": all_cells(cells(s, self.span_rouge(s)) for s in STRATEGIES),
            "mannheim_table2": all_cells(
                cells(f"{s} + {name}", self.facet_macro(s, name)) for s, name in self.runs
            ),
            "mannheim_table3": all_cells(cells(s, self.su4(s, k), k) for s, k in summaries),
            TABLE_3_S_STAR: all_cells(cells(s, self.s_star(s, k), k) for s, k in summaries),
        }
