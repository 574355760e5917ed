import json
from dataclasses import replace

import pytest

import scisumm
from builders import labelled_paper, write_jsonl
from scisumm.corpus.datasets.record import DataSet
from scisumm.corpus.splits import SAMPLE
from scisumm.errors import InputError
from scisumm.spans.selection import ExpectedF1
from scisumm.systems.consensus import consensus
from scisumm.systems.models import NEURAL_MODEL, SHIPPED_MODEL, load_model, train_model, untrained
from scisumm.systems.system import System

EXAMPLE = SAMPLE / "example/paper.md", SAMPLE / "example/citances.csv"


@pytest.fixture
def data(tmp_path):
    return write_jsonl(tmp_path / "mine.jsonl", [labelled_paper(seed) for seed in range(4)])


def test_stages_without_labels_keep_the_shipped_weights(command, data, tmp_path):
    status, out, _ = command("train", "--data", data, "--out", "model.json")
    text = (tmp_path / "model.json").read_text()
    model, shipped = json.loads(text), json.loads(SHIPPED_MODEL.read_text())
    same = [model[stage] == shipped[stage] for stage in ("spans", "facets", "summary")]
    assert (status, same) == (0, [False, True, True])
    assert labelled_paper(0)["sentences"][0]["text"].split()[1] not in text
    said = "on mine.jsonl (4 papers) for spans, and on train-2018 (40 papers in computational"
    assert said in out
    out = command("summarize", *EXAMPLE, "--model", "model.json", "--html", "a.html")[1]
    said = "Predicted by a model trained on mine.jsonl (4 papers)."
    assert said in out
    assert said in (tmp_path / "a.html").read_text()
    _, out, err = command("summarize", *EXAMPLE, "--model", "model.json", "--json")
    assert said in err
    assert json.loads(out) != scisumm.summarize(*EXAMPLE).to_dict()


def test_a_model_learns_what_its_labels_say(tmp_path):
    papers = [labelled_paper(seed) for seed in range(8)]
    for paper in papers:  # against the shipped priors: the last sentence, and always "aim"
        paper["citances"] = [{"text": "Unrelated words.", "span": [10], "facets": ["aim"]}] * 3
    scisumm.train(write_jsonl(tmp_path / "a.jsonl", papers[1:]), tmp_path / "model.json")
    held_out = write_jsonl(tmp_path / "b.jsonl", papers[:1])
    trained, shipped = scisumm.evaluate([tmp_path / "model.json", "consensus"], held_out).rows
    assert [trained.scores[task].overall.r for task in ("task1a.micro", "task1b.micro")] == [1, 1]
    assert shipped.scores["task1a.micro"].overall.r == 0


def test_several_data_sets_each_teach_what_they_label(command, data):
    out = command("train", "--data", data, "--data", "train-2017", "--out", "model.json")[1]
    assert "mine.jsonl (4 papers) and train-2017 (" in out
    assert "a synthetic sample) for facets and summaries" in out


def test_both_fields_give_the_shipped_model(corpus, shared, tmp_path):
    scisumm.train(["train-2018", "citation-integrity"], tmp_path / "model.json", corpus.root)
    model, shipped = (json.loads(p.read_text()) for p in (tmp_path / "model.json", SHIPPED_MODEL))
    expected, found = dict(leaves(shipped)), dict(leaves(model))
    assert {path: found[path] for path in expected} == pytest.approx(expected, abs=2e-3)
    assert untrained(load_model(tmp_path / "model.json")) == untrained(load_model())


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        yield path, value
        return
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(item, (*path, key))


def test_the_two_shipped_models_share_all_that_does_not_rest_on_the_ranker():
    plain, neural = (json.loads(path.read_text()) for path in (SHIPPED_MODEL, NEURAL_MODEL))
    same = [key for key in plain if plain[key] == neural[key]]
    assert plain.keys() - same == {"spans", "summary"}


def test_train_overwrites_a_model_but_never_the_labels(command, data):
    before = data.read_bytes()
    assert "overwrite this input" in command("train", "--data", data, "--out", data)[2]
    assert data.read_bytes() == before
    assert [command("train", "--data", data, "--out", "m.json")[0] for _ in range(2)] == [0, 0]


def test_few_labels_are_named_and_cost_none_of_the_wording_model(command, tmp_path):
    papers = [labelled_paper(seed) for seed in range(2)]
    papers[0]["citances"][0]["facets"] = ["aim"]
    out = command("train", "--data", write_jsonl(tmp_path / "a.jsonl", papers), "--out", "m.json")[
        1
    ]
    assert "few labelled facets (1)" in out
    model, shipped = (json.loads(p.read_text()) for p in (tmp_path / "m.json", SHIPPED_MODEL))
    assert model["facets"]["findings"] == shipped["facets"]["findings"]
    assert "confidence is too high" in scisumm.summarize(*EXAMPLE, model="m.json").note


def test_the_reader_s_facets_can_be_scored(tmp_path):
    printed = scisumm.summarize(*EXAMPLE).to_dict() | {"id": "a", "checked": ["span", "facets"]}
    data = write_jsonl(tmp_path / "a.jsonl", [printed])
    reader, official = scisumm.evaluate(["consensus-reader", "consensus"], data).rows
    assert reader.scores["task1b.micro"].f == 1 > official.scores["task1b.micro"].f


def test_a_saved_model_has_the_settings_and_the_answers_of_its_system(sample, tmp_path):
    usual = consensus(sample)
    ranker = replace(usual.ranker, l2=3.0, quotation=0.7, selection=ExpectedF1(0.3, longest=2))
    classifier = replace(usual.classifier, threshold=0.2, l2=1.0)
    summariser = replace(usual.summariser, ranker=ranker, abstract_weight=0.1, words=90)
    system = System(ranker, classifier, replace(summariser, use_abstract=False))
    path = tmp_path / "model.json"
    path.write_text(train_model(system, [DataSet.of_corpus(sample, "train-2018")]))
    loaded, topics = load_model(path), sample.split("test-2018").topics
    assert untrained(loaded) == system
    assert {topic.id: loaded.predict(topic) for topic in topics} == system.run(sample, "test-2018")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{}", "not a Consensus model"),
        ("[" * 100_000, "not a Consensus model"),
        ('{"format_version": 99}', "newer"),
    ],
    ids=["empty", "nested", "newer"],
)
def test_a_file_that_is_no_model_of_ours(text, cause, tmp_path):
    (tmp_path / "model.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_model(tmp_path / "model.json")


def test_the_shipped_model_has_the_settings_and_term_weights_of_the_study(corpus):
    assert untrained(load_model()) == consensus(corpus)
