"""Poli2Sum's validation and test runs, and the cells of its tables that they fill."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from scisumm.cache.steps import cached
from scisumm.corpus.folds import folds
from scisumm.corpus.model import Run, Spans, Summary
from scisumm.corpus.splits import Corpus
from scisumm.facets.classifier import FacetClassifier
from scisumm.scoring.corrected import span_overlap
from scisumm.scoring.scores import Scores
from scisumm.spans.ranker import Ranker
from scisumm.spans.selection import Selection, TopK, Vote
from scisumm.study.cells import Cells, all_cells, cells, f_cell
from scisumm.study.evaluation import evaluate, facet_cells, summary_rouge
from scisumm.summaries.summariser import Summariser
from scisumm.systems.experiment import predict_facets, predict_spans, predict_summaries, selecting
from scisumm.systems.poli2sum import as_published, summary_training
from scisumm.systems.poli2sum.ranker import REGRESSORS, RegressionEnsemble
from scisumm.systems.poli2sum.summariser import RegressionSummariser

TRAIN, VALIDATION, TEST = "scisummnet", "train-2018", "test-2018"
LENGTHS = (5, 7, 10)  # "Num. of sentences" in Tables 1 and 2
BEST_RUNS = {"abstract": 1, "community": 2, "human": 1}  # as Table 6 names them
TASK_1_CELLS = {
    ("Task 1a", "sentence overlap F1"): "task1a.micro",
    ("Task 1a", "ROUGE-SU4 F1"): "task1a_rouge",
    ("Task 1b", "classification F1"): "task1b.micro",
}


@dataclass(frozen=True)
class Poli2SumReproduction:
    """The cached methods spare a tweak of another system the reading of ScisummNet."""

    corpus: Corpus
    ranker: Ranker
    classifier: FacetClassifier
    summariser: Summariser
    seed: int = 0

    @cached
    def spans(self, ranker: Ranker, selection: Selection) -> Spans:
        """The spans that a ranker, trained on ScisummNet, predicts for the validation papers."""
        train, validation = self.corpus.split(TRAIN), self.corpus.split(VALIDATION)
        return predict_spans(selecting(ranker, selection), train, validation.topics)

    @cached
    def validated(self, ranker: Ranker, selection: Selection) -> Scores:
        return span_overlap(self.spans(ranker, selection), self.corpus.split(VALIDATION))

    def bagging(self, enabled: bool) -> RegressionEnsemble:
        """The ranker with bagging on or off, whatever its own setting: Table 2 needs both."""
        assert isinstance(self.ranker, RegressionEnsemble)
        bags = self.ranker.bags or RegressionEnsemble.bags
        return replace(self.ranker, bags=bags if enabled else 0)

    def single(self, voter: int, n: int) -> Scores:
        return self.validated(self.bagging(False), TopK(n, voter))

    def vote(self, n: int, bagged: bool = True) -> Scores:
        return self.validated(self.bagging(bagged), Vote(n))

    @cached_property
    def voted(self) -> Spans:
        return self.spans(self.ranker, self.ranker.selection)

    @cached_property
    @cached
    def summaries(self) -> dict[str, Summary]:
        """The summaries of the validation papers, by topic id."""
        train, validation = map(self.corpus.split, [summary_training(self.summariser), VALIDATION])
        topics = validation.topics
        return predict_summaries(self.summariser, train, topics, self.voted, seed=self.seed)

    def run(self, number: int) -> Run:
        """One of the four submitted runs. Another kind of summariser has only one way to run."""
        summariser = self.summariser
        if type(summariser) is RegressionSummariser:
            summariser = summariser.run(number)
        return as_published(self.ranker, self.classifier, summariser).run(self.corpus, TEST)

    @cached
    def official(self, number: int) -> dict[str, Scores]:
        return evaluate(self.run(number), self.corpus, TEST)

    @cached
    def tables(self) -> dict[str, Cells]:
        """Tables 1 and 2 are about the three regressors, so another kind of ranker has neither."""
        voters = self._tables_1_and_2() if type(self.ranker) is RegressionEnsemble else {}
        return voters | {
            "poli2sum_table3": self.table3(),
            "poli2sum_table4": self.table4(),
            "poli2sum_table6": self.table6(),
        }

    def rows_for(self, label: str, stages: Mapping[str, Any]) -> dict[str, Cells]:
        """Further rows of each table: the paper's system, with these stages swapped in."""
        theirs = replace(self, **stages)
        spans = cells(label, span_overlap(theirs.voted, self.corpus.split(VALIDATION)))
        later = {3: theirs.table3(), 4: theirs.table4(), 6: theirs.table6()}
        return {"poli2sum_table1": spans, "poli2sum_table2": spans} | {
            f"poli2sum_table{n}": {(f"{label}: {row}", m): x for (row, m), x in own.items()}
            for n, own in later.items()
        }

    def _tables_1_and_2(self) -> dict[str, Cells]:
        return {
            "poli2sum_table1": all_cells(
                cells(f"{n} sentences, {name}", self.single(voter, n))
                for n in LENGTHS
                for voter, name in enumerate(REGRESSORS)
            ),
            "poli2sum_table2": all_cells(
                cells(f"Bagging {state}, {n} sentences", self.vote(n, state == "enabled"))
                for state in ("enabled", "disabled")
                for n in LENGTHS
            ),
        }

    def table3(self) -> Cells:
        rest, quarter = folds(self.corpus.split(VALIDATION), 4, self.seed)[0]
        facets = predict_facets(self.classifier, rest, quarter.topics, self.voted)
        return facet_cells(facets, quarter)

    def table4(self) -> Cells:
        validation = self.corpus.split(VALIDATION)
        return all_cells(
            cells(f"{kind.title()} summary", scores, name)
            for kind in ("human", "community")
            for metric, name in {"rouge_2": "ROUGE-2", "rouge_l": "ROUGE-L"}.items()
            for scores in [summary_rouge(self.summaries, validation, kind, metric)]
        )

    def table6(self) -> Cells:
        official = {number: self.official(number) for number in {*BEST_RUNS.values()}}
        return {cell: f_cell(official[1][key]) for cell, key in TASK_1_CELLS.items()} | {
            (f"Task 2, run {number}", f"{kind} {name} F1"): f_cell(scores)
            for kind, number in BEST_RUNS.items()
            for metric, name in {"rouge_2": "ROUGE-2", "rouge_su_star": "ROUGE-SU4"}.items()
            for scores in [official[number][f"task2.{kind}.{metric}"]]
        }
