"""The loader against independently made counts and known irregularities."""

import json
from collections import Counter

import pytest

FOLDERS = {
    "train-2017": "data/Training-Set-2017",
    "test-2017": "data/Test-Set-2017",
    "train-2018": "data/Training-Set-2018",
    "test-2018": "data/Test-Set-2018-Gold",
    "scisummnet": "data/Training-Set-2019/Task1/From-ScisummNet-2019",
}


@pytest.mark.parametrize("split", FOLDERS)
def test_counts_of_every_topic(split, corpus, shared):
    expected = json.loads((shared / "corpus_counts.json").read_text())["splits"][FOLDERS[split]]
    counts = corpus.split(split).counts
    assert counts.keys() == expected["topics"].keys()
    for topic, figures in expected["topics"].items():
        figures.pop("rows_with_usable_gold_offset_only", None)
        figures.pop("annotators", None)
        assert {name: counts[topic][name] for name in figures} == figures, topic


@pytest.mark.parametrize(
    ("split", "topics", "citances"),
    [("train-2017", 30, 594), ("test-2017", 10, 159), ("test-2018", 20, 339)],
)
def test_sizes_and_summaries(split, topics, citances, corpus):
    loaded = corpus.split(split)
    assert len(loaded.topics) == topics
    assert sum(len(topic.citances) for topic in loaded.topics) == citances
    for gold in loaded.gold.values():
        assert gold.summaries.keys() == {"abstract", "community", "human"}
        assert not any("sid" in t.split() or "</S" in t for t in gold.summaries["community"])


def test_facets_and_positions(corpus):
    train = corpus.split("train-2018")
    facets = Counter(f for gold in train.gold.values() for a in gold.annotations for f in a.facets)
    assert facets == {"method": 564, "result": 105, "aim": 62, "implication": 60, "hypothesis": 18}
    assert all(c.position is not None for topic in train.topics for c in topic.citances)


@pytest.mark.parametrize(
    ("split", "what", "count"),
    [
        ("train-2018", "'Citation Number' read", 1),
        ("train-2018", "pipe inside", 7),
        ("train-2018", "offset and text disagree", 13),
        ("test-2018", "row names no sentence", 58),
        ("test-2018", "offset unreadable", 2),
        ("test-2018", "wrong Reference Article", 52),
        ("test-2018", "gold row has no citance", 40),
        ("scisummnet", "empty citance", 1602),
        ("scisummnet", "empty sentences", 10),
    ],
)
def test_repairs_are_reported(split, what, count, corpus):
    assert sum(repair.what.startswith(what) for repair in corpus.split(split).repairs) == count


def test_word_vectors_never_see_a_test_paper(corpus):
    text = set(corpus.acl_text())
    for topic in corpus.split("test-2018").topics:
        long = [sentence for sentence in topic.paper.texts if len(sentence.split()) > 15]
        assert len(text.intersection(long)) < 0.1 * len(long), topic.id
