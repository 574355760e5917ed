import json
from dataclasses import dataclass

import numpy as np
import pytest

from builders import run_system
from scisumm import InputError, Ranker
from scisumm.study.leaderboard import Leaderboard
from scisumm.systems.catalogue import CATALOGUE, Entry, ranked_systems


@dataclass
class Learner(Ranker):
    """Chooses the sentence whose index is the number of its training papers."""

    def fit(self, topics, gold):
        self.papers_ = len(topics)
        return self

    def scores(self, topic):
        return np.tile(np.arange(len(topic.paper.texts)) == self.papers_, (len(topic.citances), 1))


def test_one_line_puts_a_learning_baseline_in_commands_and_leaderboards(
    monkeypatch, sample, command
):
    monkeypatch.setitem(CATALOGUE, "learner", Entry("Learner", Learner))
    run = run_system("learner", sample, "test-2018")
    topic, papers = sample.split("test-2018").topics[0], len(sample.split("train-2018").topics)
    assert run[topic.id].spans[0].sids[0] == topic.paper.sentences[papers].sid
    assert (
        Leaderboard(sample, {"Learner": ranked_systems(sample)["Learner"]}).runs["Learner"] == run
    )
    found = json.loads(command("evaluate", "--system", "Learner", "--json")[1])
    assert found["Learner"]["task1a"]["training"] == "trained on train-2018"
    with pytest.raises(InputError, match="trained on train-2018"):
        run_system("learner", sample, "train-2017")


def test_an_unknown_name_is_no_other_system(sample):
    with pytest.raises(InputError, match="no system 'nobody'"):
        run_system("nobody", sample, "test-2018")
