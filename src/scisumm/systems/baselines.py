"""Baselines: the top two sentences, always "method", and the most cited sentences as summary."""

from typing import Any, NoReturn

from scisumm.facets.classifier import AlwaysMethod, FacetClassifier
from scisumm.spans.baselines import Bm25Ranker
from scisumm.spans.ranker import Ranker
from scisumm.summaries.summariser import MostCited, Summariser
from scisumm.systems.catalogue import BASELINES, CATALOGUE
from scisumm.systems.system import System

STAGE_CLASSES = (Ranker, FacetClassifier, Summariser)


def is_part(value: Any) -> bool:
    return isinstance(value, (System, *STAGE_CLASSES))


def completed(part: Any) -> System:
    """A whole system from a stage: BM25's system supplies the other two."""
    if not is_part(part):
        raise TypeError(
            f"{type(part).__name__} is neither a System nor a subclass of Ranker, FacetClassifier "
            "or Summariser. All four can be imported from scisumm"
        )
    if isinstance(part, System):
        for stage, kind in zip(part.stages, STAGE_CLASSES, strict=True):
            if not isinstance(stage, kind):
                raise TypeError(f"a System needs an instance of {kind.__name__}, not {stage!r}")
        return part
    return System(
        part if isinstance(part, Ranker) else Bm25Ranker(),
        part if isinstance(part, FacetClassifier) else AlwaysMethod(),
        part if isinstance(part, Summariser) else MostCited(),
    )


def baselines(seed: int = 0) -> dict[str, System]:
    """The baseline systems, keyed by their labels on the leaderboard."""

    def no_corpus() -> NoReturn:
        raise TypeError("A baseline must not need the corpus to be built.")

    return {label: CATALOGUE[name].build(no_corpus, seed) for name, label in BASELINES.items()}
