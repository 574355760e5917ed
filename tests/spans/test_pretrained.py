"""The pretrained baselines, on tiny models with random weights and, in CI, on the real ones."""

import json
import os

import numpy as np
import pytest

from builders import topic_of
from scisumm import InputError
from scisumm.spans.baselines import Bm25Ranker
from scisumm.spans.pretrained import CrossEncoderRanker, DenseRanker
from scisumm.spans.selection import ranking
from scisumm.systems.experiment import NO_TRAINING, rank
from scisumm.systems.naming import absolute, resolve
from scisumm.text import encoders

pytest.importorskip("sentence_transformers", reason="needs the neural extra")
torch, transformers = map(pytest.importorskip, ("torch", "transformers"))

SENTENCES = ["bees find flowers", "ants lay trails", "bees dance", "rain falls", "bees find ants"]
TOPIC = topic_of(SENTENCES, ["bees find flowers by smell"])
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "query", "passage", ":"]
PIECES += sorted({*" ".join(SENTENCES).split()})


def saved(folder, cross=False, seed=0, labels=1):
    """A tiny BERT in `folder`. Returns a function from texts to the model's own output."""
    folder.mkdir(exist_ok=True)
    (folder / "vocab.txt").write_text("\n".join(PIECES))
    tokeniser = transformers.BertTokenizer.from_pretrained(folder)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = transformers.BertConfig(
        vocab_size=len(PIECES), num_labels=labels, initializer_range=0.5, **sizes
    )
    torch.manual_seed(seed)
    model = (transformers.BertForSequenceClassification if cross else transformers.BertModel)(
        config
    )
    model.save_pretrained(folder)
    tokeniser.save_pretrained(folder)
    return lambda *texts: model.eval()(**tokeniser(*texts, return_tensors="pt"))[0][0].detach()


def cosines(output, pool, prefixes=("", "")):
    citance = pool(output(prefixes[0] + TOPIC.citances[0].text))
    vectors = [pool(output(prefixes[1] + text)) for text in TOPIC.paper.texts]
    return pytest.approx([float(torch.cosine_similarity(citance, v, 0)) for v in vectors], abs=1e-5)


def mean(states):
    return states.mean(0)


def test_a_model_s_own_pooling_and_prompts_are_used(tmp_path):
    output = saved(tmp_path)
    assert DenseRanker(tmp_path).scores(TOPIC)[0] == cosines(output, mean)
    modules = [("", "Transformer"), ("pool", "Pooling")]
    files = {
        "modules.json": [
            {"idx": i, "name": str(i), "path": path, "type": f"sentence_transformers.models.{kind}"}
            for i, (path, kind) in enumerate(modules)
        ],
        "pool/config.json": {"word_embedding_dimension": 8, "pooling_mode": "cls"},
        "config_sentence_transformers.json": {"prompts": {"query": "rain ", "document": "ants "}},
    }
    (tmp_path / "pool").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(json.dumps(content))
    expected = cosines(output, lambda states: states[0], ("rain ", "ants "))
    assert DenseRanker(tmp_path).scores(TOPIC)[0] == expected


def test_e5_gets_the_prefixes_of_its_model_card_unless_others_are_given(tmp_path):
    output = saved(folder := tmp_path / "my-e5-small")
    assert DenseRanker(folder).scores(TOPIC)[0] == cosines(output, mean, ("query: ", "passage: "))
    assert DenseRanker(folder, ("", "")).scores(TOPIC)[0] == cosines(output, mean)


def test_new_weights_in_a_folder_are_not_answered_from_the_cache(tmp_path):
    for seed in (0, 1):
        output = saved(tmp_path, seed=seed)
        found = rank(DenseRanker(tmp_path), NO_TRAINING, [TOPIC])[TOPIC.id][0]
        assert found == cosines(output, mean)


def test_the_cross_encoder_reorders_bm25_s_best_and_no_others(tmp_path):
    output = saved(tmp_path, cross=True, seed=1)
    order, citance = ranking(Bm25Ranker().scores(TOPIC)[0]), TOPIC.citances[0].text
    best = sorted(order[:3], key=lambda i: -float(output(citance, TOPIC.paper.texts[i])))
    assert best != order[:3]
    assert ranking(CrossEncoderRanker(tmp_path, depth=3).scores(TOPIC)[0]) == best + order[3:]


@pytest.mark.parametrize(
    ("system", "options", "cause"),
    [
        ("dense:model", {"cross": True}, "needs a bi-encoder"),
        ("cross-encoder:model", {}, "not a cross-encoder"),
        ("cross-encoder:model", {"cross": True, "labels": 3}, "one score"),
        ("dense:e5-large-instruct", {}, "expects an instruction"),
    ],
)
def test_a_model_of_the_wrong_kind_is_refused(system, options, cause, command, tmp_path, capsys):
    saved(tmp_path / system.partition(":")[2], **options)
    capsys.readouterr()
    status, out, err = command("evaluate", "--system", system)
    assert (status, out, err.count("\n"), cause in err) == (1, "", 1, True)


def test_the_command_line_names_the_model(command, tmp_path):
    saved(tmp_path / "tuned")
    status, out, _ = command("evaluate", "--system", "Dense:tuned", "dense:./tuned/", "bm25")
    assert (status, "Dense (tuned)" in out, "(2)" in out) == (0, True, False)
    assert absolute("dense:tuned") == f"dense:{tmp_path.resolve() / 'tuned'}"
    for system, cause in {"dense:": "give a model", "dense:./tund": "no such folder"}.items():
        with pytest.raises(InputError, match=cause):
            resolve(system)


@pytest.mark.skipif(not os.environ.get("SCISUMM_NETWORK_TESTS"), reason="downloads three models")
def test_the_real_models_see_a_paraphrase():
    sentences = ["The weather was cold.", "Doctors treated the illness.", "Stocks fell on Monday."]
    topic = topic_of(sentences, ["Physicians cured a disease (Lee, 2010)."])
    for ranker in (DenseRanker(), DenseRanker(encoders.E5), CrossEncoderRanker()):
        assert topic.paper.texts[np.argmax(ranker.scores(topic))] == sentences[1]
