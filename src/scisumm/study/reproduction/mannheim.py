"""Mannheim's nine runs, and the cells of its Tables 1 to 3 that they fill."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd

from scisumm.cache.steps import cached
from scisumm.corpus.model import SUMMARY_KINDS, Run, summaries_of
from scisumm.corpus.runs import as_submission
from scisumm.corpus.splits import Corpus
from scisumm.facets.classifier import FacetClassifier
from scisumm.scoring.official import official_gold
from scisumm.scoring.scores import Scores
from scisumm.spans.ranker import Ranker
from scisumm.study.cells import Cells, all_cells, cells
from scisumm.study.evaluation import evaluate, true_su4, without_summaries
from scisumm.study.reproduction.lost_answers import Place, scored_without, with_broken_keys
from scisumm.study.side_experiments import held_out_facets
from scisumm.summaries.summariser import Summariser
from scisumm.systems.experiment import FOLDS, selecting
from scisumm.systems.mannheim import STRATEGIES
from scisumm.systems.mannheim.hybrid import Hybrid, best_per_facet
from scisumm.systems.system import System

TRAIN, TEST = "train-2017", "test-2017"
BEST_STRATEGY = "Top-5 neighbors"  # in the paper
TABLE_3_S_STAR = "mannheim_table3_rouge_s"
LOST = "_lost_answers"  # ends the name of a table that is scored without them

Nine = tuple[str, str]  # a run, by its span strategy and its facet classifier


def task_1_rows(official: Mapping[Nine, Mapping[str, Scores]]) -> dict[str, dict[str, Scores]]:
    """The score behind each row of Tables 1 and 2. Spans do not depend on the classifier."""
    return {
        "mannheim_table1": {s: official[s, "SVM"]["task1a_rouge"] for s in STRATEGIES},
        "mannheim_table2": {f"{s} + {c}": one["task1b.macro"] for (s, c), one in official.items()},
    }


@cached
def _rows_without(
    losses: Sequence[Sequence[Place]], runs: Mapping[Nine, Run], corpus: Corpus
) -> list[dict[str, dict[str, Scores]]]:
    gold, topics = official_gold(corpus, TEST), corpus.split(TEST).topics
    answers = {key: as_submission(topics, run).task1 for key, run in runs.items()}
    return [
        task_1_rows({run: scored_without(lost, rows, gold) for run, rows in answers.items()})
        for lost in losses
    ]


@dataclass(frozen=True)
class MannheimReproduction:
    """`classifiers` holds "SVM", "CNN" and any other that the Hybrid may choose."""

    corpus: Corpus
    ranker: Ranker
    classifiers: Mapping[str, FacetClassifier]
    summariser: Summariser
    facet_folds: int = FOLDS
    seed: int = 0

    @cached_property
    def submitted(self) -> dict[str, FacetClassifier]:
        """The three classifiers of Table 2. Without a CNN there is no Hybrid either."""
        given, train = self.classifiers, self.corpus.split(TRAIN)
        if "CNN" not in given:
            return {"SVM": given["SVM"]}
        held_out = {
            n: held_out_facets(c, train, self.facet_folds, self.seed) for n, c in given.items()
        }
        hybrid = Hybrid({facet: given[n] for facet, n in best_per_facet(held_out, train).items()})
        return {"CNN": given["CNN"], "Hybrid": hybrid, "SVM": given["SVM"]}

    @cached_property
    def runs(self) -> dict[Nine, Run]:
        return {
            (strategy, name): self._run(selecting(self.ranker, selection), classifier)
            for strategy, selection in STRATEGIES.items()
            for name, classifier in self.submitted.items()
        }

    def _run(self, ranker: Ranker, classifier: FacetClassifier) -> Run:
        return System(ranker, classifier, self.summariser).trained_on(TRAIN).run(self.corpus, TEST)

    def rows_without(self, losses: Sequence[Sequence[Place]]) -> list[dict[str, dict[str, Scores]]]:
        """`task_1_rows`, once for each set of lost answers."""
        runs = {key: without_summaries(run) for key, run in self.runs.items()}
        return _rows_without(losses, runs, self.corpus)

    @cached_property
    def official(self) -> dict[Nine, dict[str, Scores]]:
        return {key: evaluate(run, self.corpus, TEST) for key, run in self.runs.items()}

    @cached_property
    def lost(self) -> list[Place]:
        return with_broken_keys(self.corpus.split(TEST))

    def by_paper(self) -> pd.DataFrame:
        """Each test paper's broken keys, and the precision that it adds to Table 2."""
        (without,) = self.rows_without([self.lost])
        row, broken = f"{BEST_STRATEGY} + SVM", Counter(topic for topic, _ in self.lost)
        ways = {"precision": task_1_rows(self.official), "precision if they are lost": without}
        rows = {
            t.id: {"citances": len(t.citances), "broken keys": broken[t.id]}
            | {
                name: own["mannheim_table2"][row].only([t.id]).overall.p
                for name, own in ways.items()
            }
            for t in self.corpus.split(TEST).topics
        }
        return pd.DataFrame.from_dict(rows, "index").rename_axis("paper")

    def su4(self, strategy: str, kind: str) -> Scores:
        """Table 3's measure, as the paper names it."""
        return true_su4(summaries_of(self.runs[strategy, "SVM"]), self.corpus, TEST)[kind]

    def s_star(self, strategy: str, kind: str) -> Scores:
        """ROUGE-S*, which the 2017 script computes where the paper names SU4."""
        return self.official[strategy, "SVM"][f"task2.{kind}.rouge_s_star"]

    def tables(self) -> dict[str, Cells]:
        return self._tables(self.submitted)

    @cached
    def _tables(self, _submitted: Mapping[str, FacetClassifier]) -> dict[str, Cells]:
        """The classifiers are part of the key, since a stored result decides the Hybrid."""
        (without,) = self.rows_without([self.lost])
        task_1 = task_1_rows(self.official) | {name + LOST: own for name, own in without.items()}
        summaries = [(strategy, kind) for strategy in STRATEGIES for kind in SUMMARY_KINDS]
        return {
            **{name: all_cells(cells(*row) for row in own.items()) for name, own in task_1.items()},
            "mannheim_table3": all_cells(cells(s, self.su4(s, k), k) for s, k in summaries),
            TABLE_3_S_STAR: all_cells(cells(s, self.s_star(s, k), k) for s, k in summaries),
        }

    def rows_for(self, label: str, stages: Mapping[str, Any]) -> dict[str, Cells]:
        """A further row of each table: the paper's best run, with these stages swapped in."""
        best = System(self.ranker, self.classifiers["SVM"], self.summariser)
        run = replace(best, **stages).trained_on(TRAIN).run(self.corpus, TEST)
        official = evaluate(run, self.corpus, TEST)
        su4 = true_su4(summaries_of(run), self.corpus, TEST)
        return {
            "mannheim_table1": cells(label, official["task1a_rouge"]),
            "mannheim_table2": cells(label, official["task1b.macro"]),
            "mannheim_table3": all_cells(
                cells(label, su4[k], k) for k in SUMMARY_KINDS if k in su4
            ),
        }
