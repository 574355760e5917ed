import copy
import pickle
from dataclasses import replace

import pytest

from scisumm.cache.keys import value_digest
from scisumm.corpus.model import Citance, Paper, Sentence, Topic


def topic():
    paper = Paper("P1", "A title", ("An abstract.",), (Sentence(1, "A sentence."),))
    return Topic(paper, (Citance("They parse.", columns={"Citance Number": "1"}, year=2001),))


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("copied", [through_pickle, copy.copy, copy.deepcopy])
def test_a_copied_topic_is_the_same_in_every_respect(copied):
    twice = copied(copied(topic()))
    assert value_digest(twice) == value_digest(topic())
    assert (twice, hash(twice), repr(twice)) == (topic(), hash(topic()), repr(topic()))
    assert vars(twice.citances[0]) == vars(topic().citances[0])
    assert not hasattr(twice, "papers")


def test_the_cache_identifies_a_pickled_topic_without_unpacking_it():
    digest = value_digest(original := topic())
    loaded = through_pickle(original)
    assert (loaded.id, value_digest(loaded)) == ("P1", digest)
    assert "paper" not in vars(loaded)


def test_a_topic_made_from_a_pickled_one_keeps_none_of_its_old_contents():
    changed = through_pickle(replace(through_pickle(topic()).renamed("P2"), citances=()))
    assert (changed.id, changed.paper.id, changed.citances) == ("P2", "P2", ())
