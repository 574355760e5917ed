import copy
import pickle
from dataclasses import replace

import pytest

from scisumm.cache.keys import is_identifiable, value_digest
from scisumm.corpus.model import Citance, Paper, Sentence, Span, Summary, Topic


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


def test_every_span_of_a_list_counts_in_the_cache_s_key():
    first, second, third = Span((1,)), Span((2,)), Span((2,), confidence=0.5)
    lists = [[], [first], [first, second], [second, first], [first, third], [first, Summary()]]
    digests = [value_digest(spans) for spans in lists]
    assert len(set(digests)) == len(lists)
    assert [value_digest(through_pickle(tuple(spans))) for spans in lists] == digests


def test_a_list_with_a_user_s_kind_of_span_is_not_cached():
    class Mine(Span):
        pass

    assert is_identifiable([Span((1,)), Span((2,))])
    assert not is_identifiable([Span((1,)), Mine((2,))])
    assert not is_identifiable([Mine((1,)), Mine((2,))])


def test_a_record_made_from_a_pickled_one_has_a_digest_of_its_own():
    loaded = through_pickle(Summary(("One.",), (1,)))
    assert replace(loaded, sids=(2,)).digest == Summary(("One.",), (2,)).digest != loaded.digest
