"""Every system on `test-2018`, under both protocols."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from scisumm.corpus.model import Run
from scisumm.corpus.splits import Corpus
from scisumm.reporting.tables import Cells
from scisumm.scoring.report import HEADLINE
from scisumm.scoring.scores import Scores
from scisumm.study.evaluation import evaluate, evaluate_teams, f_cell
from scisumm.systems.system import System

PROTOCOLS = ("official", "corrected")


@dataclass(frozen=True)
class Leaderboard:
    corpus: Corpus
    systems: Mapping[str, System]

    @cached_property
    def runs(self) -> dict[str, Run]:
        return {name: one.run(self.corpus, "test-2018") for name, one in self.systems.items()}

    def board(self, protocol: str) -> dict[str, dict[str, Scores]]:
        """The scores of our runs and of the 2020 teams', by name and then measure."""
        ours = {
            n: evaluate(run, self.corpus, "test-2018", protocol) for n, run in self.runs.items()
        }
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
