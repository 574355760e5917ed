"""The answers that the first release of the 2017 test input may have cost Mannheim."""

import re

import pandas as pd
import pytest

from scisumm.corpus.model import Prediction
from scisumm.corpus.runs import as_submission
from scisumm.scoring.official import official_gold
from scisumm.study.reproduction import lost_answers
from scisumm.systems.experiment import gold_spans

KEYS = pd.read_csv(lost_answers.BROKEN_KEYS, dtype=str, keep_default_na=False)


def test_the_stored_keys_are_those_of_the_organisers_files(shared):
    rows = [
        (path.name.partition(".")[0], *map(str.strip, found))
        for path in sorted((shared / "test-2017-first-release").glob("*.ann.txt"))
        for found in re.findall(
            r"Citance Number:(.*?)\|.*?Citing Article:(.*?)\|\s*Citation Marker Offset:(.*?)\|",
            path.read_text(encoding="utf-8", errors="replace"),
        )
    ]
    broken = [row for row in rows if not row[3].startswith(("'", '"'))]
    assert (len(rows), len(broken)) == (159, 61)
    assert broken == [tuple(row) for row in KEYS.to_numpy()[:, :4]]
    assert {*KEYS["scisumm_corpus_commit"]} == {"bb220f07bb798147d28a6f0754e842ce5b54bf82"}


def test_each_key_names_one_citance_of_today_s_corpus(corpus):
    test = corpus.split("test-2017")
    found = [
        (topic, test[topic].citances[index].columns["Citance Number"])
        for topic, index in lost_answers.with_broken_keys(test)
    ]
    assert sorted(found) == sorted(zip(KEYS["paper"], KEYS["citance_number"], strict=True))


def test_a_perfect_run_loses_exactly_the_lost_answers(sample):
    test = sample.split("test-2017")
    spans = gold_spans(test)
    run = {t: Prediction(own, (("method",),) * len(own)) for t, own in spans.items()}
    answers, gold = as_submission(test.topics, run).task1, official_gold(sample, "test-2017")

    def recall(lost):
        return lost_answers.scored_without(lost, answers, gold)["task1a.micro"].overall.r

    every = lost_answers.all_places(test)
    sizes = [len(spans[topic][index].sids) for topic, index in every]
    assert recall([]) == 1
    assert recall(every[:2]) == pytest.approx(1 - sum(sizes[:2]) / sum(sizes))
    assert recall(every) == 0


def test_the_control_loses_as_many_in_each_draw_and_repeats(sample):
    test = sample.split("test-2017")
    draws = lost_answers.at_random(test, 3, 50, seed=1)
    assert {len({*draw}) for draw in draws} == {3}
    assert {place for draw in draws for place in draw} == {*lost_answers.all_places(test)}
    assert draws == lost_answers.at_random(test, 3, 50, seed=1)
