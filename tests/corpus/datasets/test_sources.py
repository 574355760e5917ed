import shutil

import pytest

import scisumm
from builders import commit, write_citation_integrity
from scisumm.corpus import layout
from scisumm.corpus.datasets import citation_integrity
from scisumm.corpus.datasets.sources import DataSets
from scisumm.errors import InputError


@pytest.fixture
def copy(tmp_path):
    return write_citation_integrity(tmp_path / "copy")


def test_evidence_is_matched_to_sentences_and_the_rest_reported(copy):
    data = DataSets().open(copy)
    assert list(data.split.gold) == ["PMC22", "PMC23", "PMC24"]  # and not the test set's PMC1
    topic = data.split.topics[0]
    assert [s.section for s in topic.paper.sentences[:4]] == ["Abstract"] * 2 + ["Results"] * 2
    assert not any("#" in text for text in topic.paper.texts)
    assert [a.sids for a in data.split.gold["PMC22"].annotations] == [(1,), (2, 3)]
    assert [c.citing_paper for c in topic.citances] == ["PMC90", "PMC91", "PMC92"]
    assert "3 of 9 pieces of evidence match no sentence" in data.notes[0]
    assert data.split.repairs[0].where == "PMC92_1, evidence 1"


def test_an_edited_copy_is_read_again(copy):
    before = DataSets().open(copy).split["PMC22"].paper.texts
    path = copy / citation_integrity.SENTENCES / "PMC22.json"
    path.write_text(path.read_text().removesuffix("]") + ', "One more."]')
    assert DataSets().open(copy).split["PMC22"].paper.texts == [*before, "One more."]


def test_the_pinned_commit_is_fetched_once(copy, tmp_path, monkeypatch):
    expected = DataSets().open(copy)
    monkeypatch.setattr(citation_integrity, "COMMIT", commit(copy))
    shutil.rmtree(copy / "ShruthanCode")  # as upstream did later
    commit(copy)
    monkeypatch.setenv("SCISUMM_CITATION_INTEGRITY_URL", copy.as_uri())
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path / "cache"))
    assert DataSets().open("citation-integrity") == expected
    shutil.rmtree(copy)
    assert DataSets().open("Citation-Integrity") == expected


def test_without_a_download_the_message_names_the_way_out(copy, monkeypatch):
    with pytest.raises(InputError, match="SCISUMM_CITATION_INTEGRITY"):
        DataSets().open("citation-integrity")
    monkeypatch.setenv("SCISUMM_CITATION_INTEGRITY", str(copy))
    assert len(DataSets().open("citation-integrity").split.topics) == 3


def test_the_real_papers_give_the_figures_of_an_independent_prototype(shared):
    evaluation = scisumm.evaluate("bm25", shared / "citation-integrity")
    assert "20 papers, 566 labelled citances" in evaluation.subject
    assert evaluation.to_dict()["bm25"]["task1a"]["f"] == pytest.approx(0.226, abs=0.002)


def test_an_unknown_split_is_no_other_split(sample):
    with pytest.raises(InputError, match="no split 'train-2019'"):
        layout.topic_folders(sample.root, "train-2019")
    with pytest.raises(InputError, match="Did you mean 'test-2018'"):
        DataSets(sample).open("test2018")


def test_a_test_split_knows_its_training_split_and_protocol(sample):
    test, train = DataSets(sample).open_all(["test-2017", "train-2018"])
    assert (test.training, test.protocols[0]) == ("train-2017", "official")
    assert (train.training, train.protocols[0]) == (None, "corrected")
