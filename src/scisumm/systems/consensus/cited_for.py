"""The summary of what others cite a paper for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scisumm.corpus.model import Span, Summary, Topic
from scisumm.summaries.summariser import Summariser, cut_at_word
from scisumm.systems.consensus.summariser import cover, fit_for_summary


@dataclass
class CitedFor(Summariser):
    """A summary of cited sentences alone: those with the most expected citances, without repeats.

    The abstract has no advantage, but is not barred: in biomedicine half of all citations go there.
    """

    def predict(self, topic: Topic, spans: Sequence[Span]) -> Summary:
        expected: Counter[int] = Counter()
        for span in spans:
            expected.update(dict(span.probabilities) or dict.fromkeys(span.sids, 1))
        cited, is_fit = {sid for span in spans for sid in span.sids}, fit_for_summary(topic.paper)
        if not (sids := sorted(s for s in cited if is_fit(topic.paper.sentence(s).text))):
            return Summary()
        texts = [topic.paper.sentence(sid).text for sid in sids]
        worth = np.array([expected[sid] for sid in sids])
        chosen = cover(texts, worth, self.words) or [int(worth.argmax())]
        return cut_at_word([(sids[i], texts[i]) for i in chosen], self.words)
