"""What the stages of all three tasks share: `fit`, and a cache for it."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, Self, TypeVar

from scisumm.cache.steps import cached
from scisumm.parallel import one_thread


class Stage(Protocol):
    def fit(self, topics: Any, gold: Any) -> Self: ...


S = TypeVar("S", bound=Stage)


def fitted(stage: S, topics: Sequence[Any], gold: Mapping[str, Any]) -> S:
    """A fitted copy of `stage`, which is handed the labels of these topics and no others."""
    return _fit(stage, topics, {topic.id: gold[topic.id] for topic in topics})


@cached
def _fit(stage: S, topics: Sequence[Any], gold: Mapping[str, Any]) -> S:
    with one_thread():
        trained = copy.deepcopy(stage)
        result = trained.fit(topics, gold)
    return trained if result is None else result  # users often forget `return self`
