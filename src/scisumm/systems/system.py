"""A system is three stages; a run is its predictions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scisumm.corpus.layout import topic_folders
from scisumm.corpus.model import Prediction, Run, Topic
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.facets.classifier import FacetClassifier
from scisumm.spans.ranker import Ranker
from scisumm.summaries.summariser import Summariser
from scisumm.systems.experiment import predict_facets, predict_spans, predict_summaries


@dataclass(frozen=True)
class System:
    ranker: Ranker
    classifier: FacetClassifier
    summariser: Summariser
    training: tuple[str, str, str] = ("train-2018",) * 3  # the split that each stage learns from

    def trained_on(self, split: str) -> "System":
        return replace(self, training=(split,) * 3)

    def check_unseen(self, corpus: Corpus, split: str, also: Sequence[str] = ()) -> None:
        for name in dict.fromkeys([*self.training, *also]):
            if set(topic_folders(corpus.root, name)) & set(corpus.folders(split)):
                raise InputError(
                    f"This system is trained on {name}, so it cannot be tested on {split}: "
                    "it has seen those papers. Try --split test-2018."
                )

    def run(self, corpus: Corpus, split: str) -> Run:
        """Train each stage, and predict the split."""
        self.check_unseen(corpus, split)
        topics = corpus.split(split).topics
        first, second, third = map(corpus.split, self.training)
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
