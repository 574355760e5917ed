"""Score a run as if it had lost the answers whose keys were broken in 2017's first test input.

In that release, 61 of 159 rows lacked the opening quotation mark of `Citation Marker Offset`, which
is part of the key by which the scorer finds an answer. A reader that drops the field's first and
last character then writes a key that matches nothing, and the answer counts as wrong.
"""

import csv
from collections.abc import Collection
from pathlib import Path

import numpy as np

from scisumm.corpus.rows import Row
from scisumm.corpus.splits import Split
from scisumm.scoring.official import OfficialGold, score_task1
from scisumm.scoring.scores import Scores

BROKEN_KEYS = Path(__file__).with_name("broken_keys.csv")

Place = tuple[str, int]  # a topic's id, and the index of one of its citances


def all_places(test: Split) -> list[Place]:
    return [(topic.id, index) for topic in test.topics for index in range(len(topic.citances))]


def with_broken_keys(test: Split) -> list[Place]:
    """The citances that the first release of the test input gave a broken key."""
    with BROKEN_KEYS.open(encoding="utf-8") as file:
        broken = {(row["paper"], row["citance_number"]) for row in csv.DictReader(file)}
    return [
        (topic.id, index)
        for topic in test.topics
        for index, citance in enumerate(topic.citances)
        if (topic.id, citance.columns["Citance Number"]) in broken
    ]


def at_random(test: Split, count: int, draws: int, seed: int) -> list[list[Place]]:
    """The control: in each draw, as many citances chosen by chance."""
    places, generator = all_places(test), np.random.default_rng(seed)
    return [[places[i] for i in generator.permutation(len(places))[:count]] for _ in range(draws)]


def misread(offset: str) -> str:
    """What such a reader makes of `'104'` once its opening mark is gone: `04`."""
    return offset.removeprefix("'")[1:-1]


def scored_without(
    lost: Collection[Place], answers: dict[str, list[Row]], gold: OfficialGold
) -> dict[str, Scores]:
    """The official Task 1 scores of a submission's rows, with the keys of `lost` misread."""
    rows, key = {topic: list(own) for topic, own in answers.items()}, "Citation Marker Offset"
    for topic, index in lost:
        rows[topic][index] = rows[topic][index] | {key: misread(rows[topic][index][key])}
    return score_task1(rows, gold)
