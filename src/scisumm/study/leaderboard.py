"""Every system on `test-2018`, under both protocols."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace

from scisumm.corpus.model import Run
from scisumm.corpus.splits import Corpus
from scisumm.scoring.report import HEADLINE
from scisumm.scoring.scores import Scores
from scisumm.study.cells import Cells, f_cell
from scisumm.study.evaluation import evaluate_teams, headline_scores
from scisumm.study.stored_runs import stored_run, stored_spans
from scisumm.systems.catalogue import CATALOGUE, ranked_systems
from scisumm.systems.consensus.cited_for import CitedFor
from scisumm.systems.models import Shipped
from scisumm.systems.poli2sum import as_published, with_annotated_spans
from scisumm.systems.poli2sum.ranker import RegressionEnsemble
from scisumm.systems.system import System
from scisumm.text.encoders import has_pytorch

PROTOCOLS = ("official", "corrected")


def contestants(corpus: Corpus, handed: SimpleNamespace, seed: int) -> dict[str, System]:
    """The catalogue's rows, in which the lessons' own systems take the place of the defaults."""
    svm = handed.mannheim_classifiers["SVM"]
    poli2sum = as_published(
        handed.poli2sum_ranker, handed.poli2sum_classifier, handed.poli2sum_summariser
    )
    consensus = handed.consensus_ranker, handed.consensus_classifier, handed.consensus_summariser
    ours = {
        "mannheim": System(handed.mannheim_ranker, svm, handed.mannheim_summariser),
        "poli2sum": with_annotated_spans(poli2sum),
        "poli2sum-scisummnet": poli2sum,
        "consensus-2018": System(*consensus),
        "consensus-cited": System(*consensus[:2], CitedFor()),
    }
    return ranked_systems(corpus, seed) | {CATALOGUE[name].label: one for name, one in ours.items()}


def slow_runs(corpus: Corpus) -> tuple[dict[str, Run], str]:
    """The runs of the rows that need a transformer, and a sentence on any that are left out.

    No parameter and no seed changes them, so they stand outside the `Leaderboard`.
    """
    if corpus.is_sample:
        return {}, "The rows that need a transformer are left out: the sample needs no network."
    runs, missing = {}, []
    for label, system in ranked_systems(corpus, stored=True).items():
        weights = system.model.read_text(encoding="utf-8") if isinstance(system, Shipped) else ""
        try:
            runs[label] = stored_run(system, corpus, "test-2018", weights)
        except ModuleNotFoundError:
            if has_pytorch():
                raise
            missing.append(label)
    note = f"Left out, since no stored run fits and a new one needs PyTorch: {'; '.join(missing)}."
    return runs, note if missing else ""


@dataclass(frozen=True)
class Leaderboard:
    corpus: Corpus
    systems: Mapping[str, System]

    @cached_property
    def runs(self) -> dict[str, Run]:
        return {name: self._run(system) for name, system in self.systems.items()}

    def _run(self, system: System) -> Run:
        """No other table needs Poli2Sum's 30 models on `train-2018`, so their spans are stored."""
        ranker, train, spans = system.ranker, system.training[0], None
        if type(ranker) is RegressionEnsemble and train == "train-2018":
            spans = stored_spans(ranker, self.corpus, train, "test-2018")
        return system.run(self.corpus, "test-2018", spans)

    def board(self, protocol: str) -> dict[str, dict[str, Scores]]:
        """The scores of our runs and of the 2020 teams', by name and then measure."""
        ours = {n: headline_scores(run, self.corpus, protocol) for n, run in self.runs.items()}
        return ours | evaluate_teams(self.corpus, protocol)

    def tables(self) -> dict[str, Cells]:
        return {
            f"leaderboard_{protocol}": {
                (name, figure): f_cell(scores[key])
                for name, scores in self.board(protocol).items()
                for key, figure in HEADLINE.items()
                if key in scores
            }
            for protocol in PROTOCOLS
        }
