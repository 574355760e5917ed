"""A system is three stages; a run is its predictions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from scisumm.corpus.identity import share_papers
from scisumm.corpus.layout import topic_folders
from scisumm.corpus.model import Prediction, Run, Topic
from scisumm.corpus.splits import Corpus, Split
from scisumm.errors import InputError
from scisumm.facets.classifier import FacetClassifier
from scisumm.spans.ranker import Ranker
from scisumm.summaries.summariser import Summariser
from scisumm.systems.experiment import predict_facets, predict_spans, predict_summaries

NO_TRAINING = Split("", (), {})  # for a stage that learns nothing


def seen_error(training: str, scored: str) -> InputError:
    return InputError(
        f"This system is trained on {training}, so it cannot be tested on {scored}: it has seen "
        "papers of it. Try test-2018, or `scisumm evaluate`, which holds such papers out."
    )


@lru_cache(maxsize=64)
def _share_ids(corpus: Corpus, split: str, training: str) -> bool:
    ids = {folder.name for folder in corpus.folders(split)}
    return any(folder.name in ids for folder in topic_folders(corpus.root, training))


@dataclass(frozen=True)
class System:
    ranker: Ranker
    classifier: FacetClassifier
    summariser: Summariser
    training: tuple[str, str, str] = ("train-2018",) * 3  # the split that each stage learns from

    @property
    def stages(self) -> tuple[Ranker | FacetClassifier | Summariser, ...]:
        return self.ranker, self.classifier, self.summariser

    def trained_on(self, split: str) -> "System":
        return replace(self, training=(split,) * 3)

    def check_unseen(self, corpus: Corpus, split: str, also: Sequence[str] = ()) -> None:
        """Refuse a split that shares an id of the corpus with the training splits."""
        learnt = [name for name, s in zip(self.training, self.stages, strict=True) if s.learns]
        for name in dict.fromkeys([*learnt, *also]):
            if _share_ids(corpus, split, name):
                raise seen_error(name, split)

    def run(self, corpus: Corpus, split: str) -> Run:
        """Train each stage, and predict the split."""
        self.check_unseen(corpus, split)
        topics = corpus.split(split).topics
        first, second, third = training = [
            corpus.split(name) if stage.learns else NO_TRAINING
            for name, stage in zip(self.training, self.stages, strict=True)
        ]
        for train in {one.name: one for one in training}.values():
            if share_papers(corpus.split(split), train):
                raise seen_error(train.name, split)
        spans = predict_spans(self.ranker, first, topics)
        facets = predict_facets(self.classifier, second, topics, spans)
        summaries = predict_summaries(self.summariser, third, topics, spans)
        return {
            t.id: Prediction((*spans[t.id],), (*facets[t.id],), summaries[t.id]) for t in topics
        }

    def predict(self, topic: Topic) -> Prediction:
        """For a system whose stages are fitted already."""
        spans = self.ranker.predict(topic)
        facets = self.classifier.predict(topic, spans)
        return Prediction(spans, facets, self.summariser.predict(topic, spans))
