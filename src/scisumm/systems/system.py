"""A system is three stages, and a run is its predictions."""

from dataclasses import dataclass, replace
from typing import Any

from scisumm.cache.steps import cached
from scisumm.corpus.model import Prediction, Run, Spans, Topic
from scisumm.corpus.splits import Corpus
from scisumm.facets.classifier import AlwaysMethod, FacetClassifier
from scisumm.spans.baselines import Bm25Ranker
from scisumm.spans.ranker import Ranker
from scisumm.summaries.summariser import MostCited, Summariser
from scisumm.systems.experiment import NO_TRAINING, predict_facets, predict_spans, predict_summaries

STAGE_CLASSES = (Ranker, FacetClassifier, Summariser)


@dataclass(frozen=True)
class System:
    ranker: Ranker
    classifier: FacetClassifier
    summariser: Summariser
    training: tuple[str, str, str] = ("train-2018",) * 3  # the split that each stage learns from

    def __post_init__(self) -> None:
        for stage, kind in zip(self.stages, STAGE_CLASSES, strict=True):
            if not isinstance(stage, kind):
                raise TypeError(f"a System needs an instance of {kind.__name__}, not {stage!r}")

    @property
    def stages(self) -> tuple[Ranker | FacetClassifier | Summariser, ...]:
        return self.ranker, self.classifier, self.summariser

    def trained_on(self, split: str) -> "System":
        return replace(self, training=(split,) * 3)

    @cached
    def run(self, corpus: Corpus, split: str, spans: Spans | None = None) -> Run:
        """Train each stage on its own split, and answer for the papers of `split`.

        If `spans` are given, they take the place of the ranker's.
        """
        topics = corpus.split(split).topics
        first, second, third = (
            corpus.split(name) if stage.learns else NO_TRAINING
            for name, stage in zip(self.training, self.stages, strict=True)
        )
        if spans is None:
            spans = predict_spans(self.ranker, first, topics)
        facets = predict_facets(self.classifier, second, topics, spans)
        summaries = predict_summaries(self.summariser, third, topics, spans)
        return {
            t.id: Prediction((*spans[t.id],), (*facets[t.id],), summaries[t.id]) for t in topics
        }

    def predict(self, topic: Topic) -> Prediction:
        """For a system whose stages are trained already."""
        spans = self.ranker.predict(topic)
        facets = self.classifier.predict(topic, spans)
        return Prediction(spans, facets, self.summariser.predict(topic, spans))


def is_system_or_stage(value: Any) -> bool:
    return isinstance(value, (System, *STAGE_CLASSES))


def completed(part: Any) -> System:
    """A whole system from one stage. The others are BM25, always "method", and the most cited."""
    if not is_system_or_stage(part):
        raise TypeError(
            f"{type(part).__name__} is neither a System nor a subclass of Ranker, FacetClassifier "
            "or Summariser. All four can be imported from scisumm"
        )
    if isinstance(part, System):
        return part
    return System(
        part if isinstance(part, Ranker) else Bm25Ranker(),
        part if isinstance(part, FacetClassifier) else AlwaysMethod(),
        part if isinstance(part, Summariser) else MostCited(),
    )
