"""No row answers for a paper that it has learnt from."""

import json

import numpy as np
import pytest

import scisumm
from builders import labelled_paper, write_jsonl
from scisumm import InputError, Ranker
from scisumm.spans.selection import TopK

PAPERS = [labelled_paper(seed) for seed in range(6)]


class Memory(Ranker):
    """Perfect on its training papers, and wrong on any other."""

    selection = TopK(1)

    def __init__(self):
        self.known = set()

    def fit(self, topics, gold):
        assert gold.keys() == {topic.id for topic in topics}
        self.known |= {topic.paper.texts[0] for topic in topics}

    def scores(self, topic):
        return np.eye(3, 10, k=0 if topic.paper.texts[0] in self.known else 5)


@pytest.fixture
def save(tmp_path):
    return lambda name, papers: write_jsonl(tmp_path / f"{name}.jsonl", papers)


def spans(system, data, **options):
    (tasks,) = scisumm.evaluate(system, data, **options).to_dict().values()
    return tasks["task1a"]


def renamed(papers):
    return [paper | {"id": f"copy {i}"} for i, paper in enumerate(papers)]


def test_a_ranker_that_learns_is_cross_validated_and_the_output_says_so(save):
    data = save("a", PAPERS)
    evaluation = scisumm.evaluate([Memory, "bm25"], data, folds=3)
    found = evaluation.to_dict()
    assert (found["Memory"]["task1a"]["f"], found["Memory"]["task1a"]["cross_validated"]) == (0, 1)
    assert not found["bm25"]["task1a"]["cross_validated"]
    for text in (evaluation.to_text(), evaluation.to_markdown(), evaluation.to_latex()):
        assert "Memory: cross-validated by paper, in 3 folds" in text


def test_a_second_copy_under_another_id_is_held_out_too(save):
    assert spans(Memory, save("a", PAPERS + renamed(PAPERS)))["f"] == 0


def test_training_data_that_overlaps_under_other_ids(save):
    found = spans(Memory, save("a", PAPERS[:4]), train=save("b", renamed(PAPERS[2:])))
    assert found["f"] == 0
    assert "on the 2 paper(s) that are also in a.jsonl" in found["training"]


def test_other_papers_under_the_same_ids_are_no_leak(save):
    others = [labelled_paper(10 + seed, f"p{seed}") for seed in range(3)]
    found = spans("consensus-refit", save("a", PAPERS), train=save("b", others))
    assert (found["training"], found["cross_validated"]) == ("trained on b.jsonl", False)


def test_one_paper_is_too_few_to_learn_from(save):
    with pytest.raises(InputError, match="too few different ones"):
        spans(Memory, save("a", PAPERS[:1] + renamed(PAPERS[:1])))


def test_a_model_file_on_its_own_papers_is_refitted(save, tmp_path):
    model, data = tmp_path / "model.json", save("a", PAPERS)
    scisumm.train(data, model)
    assert not spans(model, save("new", [labelled_paper(99)]))["cross_validated"]
    copy = save("b", renamed(PAPERS))
    assert spans(model, copy)["cross_validated"]
    assert spans(model, copy)["f"] == spans("consensus-refit", copy)["f"]
    part = save("part", PAPERS[:2])
    with pytest.raises(InputError, match=r"needs all of a\.jsonl \(6 papers\): give it with"):
        spans(model, part)
    assert spans(model, part, train=data)["cross_validated"]


def test_predict_refuses_a_model_s_own_papers(command, save):
    command("train", "--data", save("a", PAPERS), "--out", "model.json")
    data = save("b", renamed(PAPERS[:1]))
    status, _, err = command("predict", "--system", "model.json", "--data", data, "--out", "run")
    assert (status, "is trained on a.jsonl" in err) == (1, True), err


def test_the_shipped_model_knows_a_training_paper_in_a_user_s_file(corpus, save, command):
    topic = corpus.split("train-2018").topics[0]
    paper = {
        "id": "mine",
        "sentences": [{"id": i, "text": text} for i, text in enumerate(topic.paper.texts)],
        "citances": [{"text": topic.citances[0].text, "span": [3]}],
    }
    options = ["--system", "consensus", "--data", save("a", [paper]), "--json"]
    found = json.loads(command("evaluate", *options, "--corpus", corpus.root)[1])
    assert found["consensus"]["task1a"]["cross_validated"]
    assert "is trained on mine" in command("evaluate", *options)[2]  # the sample cannot refit it


def test_a_shipped_model_is_held_out_even_where_its_other_data_is_out_of_reach(shared):
    evaluation = scisumm.evaluate(["consensus"], shared / "citation-integrity", folds=2)
    assert evaluation.rows[0].cross_validated("task1a")
    assert "without train-2018, which could not be loaded" in " ".join(evaluation.warnings)
