"""What each notebook hands to the later ones: untrained stages and settings, never results."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from scisumm.facets.classifier import FacetClassifier
from scisumm.reporting.tables import Cells
from scisumm.systems.mannheim.features import MannheimFeatures
from scisumm.systems.mannheim.ranker import CoordinateAscentRanker
from scisumm.systems.mannheim.summariser import ClusterSummariser
from scisumm.systems.poli2sum.features import Poli2SumFeatures
from scisumm.systems.poli2sum.ranker import ClassificationEnsemble, RegressionEnsemble
from scisumm.systems.poli2sum.summariser import RegressionSummariser
from scisumm.systems.settings import Settings
from scisumm.systems.system import System


class Experiment(Protocol):
    """A dataclass of settings, which `--seeds` can repeat."""

    def tables(self) -> dict[str, Cells]: ...


@dataclass(frozen=True)
class Features:
    """From notebook 2. The stand-ins are sentences for captions."""

    settings: Settings
    mannheim: MannheimFeatures
    poli2sum: Poli2SumFeatures
    mannheim_stand_in: str
    poli2sum_stand_in: str


@dataclass(frozen=True)
class Rankers:
    """From notebook 3."""

    settings: Settings
    mannheim: CoordinateAscentRanker
    regression: RegressionEnsemble
    classification: ClassificationEnsemble
    folds: int


@dataclass(frozen=True)
class Classifiers:
    """From notebook 4."""

    settings: Settings
    mannheim: Mapping[str, FacetClassifier]
    poli2sum: FacetClassifier
    folds: int


@dataclass(frozen=True)
class Summarisers:
    """From notebook 5."""

    settings: Settings
    mannheim: ClusterSummariser
    poli2sum: RegressionSummariser


@dataclass(frozen=True)
class Beyond:
    """From notebook 6: Consensus."""

    settings: Settings
    system: System
    neural: bool


@dataclass(frozen=True)
class Experiments:
    """From notebooks 7 and 9, by name."""

    repeatable: Mapping[str, Experiment]
