"""Mannheim's Task 1a features (section 3.1)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.model import Topic
from scisumm.errors import InputError
from scisumm.features import position
from scisumm.features.vectors import Vectors
from scisumm.parallel import each_cached
from scisumm.systems.mannheim import similarity
from scisumm.systems.mannheim.entities import Linker, entity_features


@dataclass(frozen=True)
class MannheimFeatures:
    domain: Vectors
    general: Vectors
    entities: Linker
    keep_stop_words: bool = False  # the paper does not say

    def table(self, topic: Topic, names: Sequence[str]) -> np.ndarray:
        """The named features, with shape (citances, sentences, features)."""
        check_names(names)
        shape = len(topic.citances), len(topic.paper.sentences)
        columns = [np.broadcast_to(_FEATURES[name](self, topic), shape) for name in names]
        return np.stack(columns, axis=-1)

    def tables(self, topics: Sequence[Topic], names: Sequence[str]) -> list[np.ndarray]:
        return each_cached(_mannheim_features, [(self, topic, names) for topic in topics])

    def label(self, name: str) -> str:
        """A feature's name, which says so if a stand-in computes it."""
        source = self.general if "general" in name else self.entities if "entity" in name else ""
        return f"{name} (stand-in)" if "stand-in" in str(source) else name


@cached
def _mannheim_features(
    features: MannheimFeatures, topic: Topic, names: Sequence[str]
) -> np.ndarray:
    return features.table(topic, names)


# A new feature is one more line here: a function that gives an array for the topic, which
# broadcasts to (citances, sentences). The parameter `ranker_features` then offers it.
_FEATURES: dict[str, Callable[[MannheimFeatures, Topic], np.ndarray]] = {
    "vss": lambda f, t: similarity.vector_space_similarity(t, f.keep_stop_words),
    "uo": lambda f, t: similarity.unigram_overlap(t, f.keep_stop_words),
    "agg_domain": lambda f, t: similarity.aggregate_similarity(t, f.domain, f.keep_stop_words),
    "wms_domain": lambda f, t: similarity.word_movers_similarity(t, f.domain, f.keep_stop_words),
    "agg_general": lambda f, t: similarity.aggregate_similarity(t, f.general, f.keep_stop_words),
    "wms_general": lambda f, t: similarity.word_movers_similarity(t, f.general, f.keep_stop_words),
    "entity_overlap": lambda f, t: entity_features(t, f.entities)[0],
    "has_entity": lambda f, t: entity_features(t, f.entities)[1],
    "sentence_position": lambda f, t: position.sentence_positions(t.paper),
    "sentence_section": lambda f, t: position.section_positions(t.paper),
    "citance_position": lambda f, t: position.citance_positions(t)[0],
    "citance_section": lambda f, t: position.citance_positions(t)[1],
    "position_ratio": lambda f, t: (
        position.sentence_positions(t.paper) / position.citance_positions(t)[0]
    ),
}
ALL_FEATURES = tuple(_FEATURES)
PAPER_FEATURES = ("uo", "vss", "agg_domain", "wms_domain")


def check_names(names: Sequence[str]) -> None:
    if not names or not set(names) <= set(ALL_FEATURES):
        raise InputError(
            f"Features {list(names)}: choose one or more of {', '.join(ALL_FEATURES)}."
        )
