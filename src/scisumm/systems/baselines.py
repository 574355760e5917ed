"""Baselines: the top two sentences, always "method", and the most cited sentences as summary."""

from scisumm.facets.classifier import AlwaysMethod
from scisumm.spans.baselines import Bm25Ranker, LeadRanker, RandomRanker, TfidfRanker
from scisumm.summaries.summariser import MostCited
from scisumm.systems.system import System


def baselines(seed: int = 0) -> dict[str, System]:
    rankers = {
        "Random": RandomRanker(seed),
        "Lead": LeadRanker(),
        "TF-IDF": TfidfRanker(),
        "BM25": Bm25Ranker(),
    }
    return {name: System(ranker, AlwaysMethod(), MostCited()) for name, ranker in rankers.items()}
