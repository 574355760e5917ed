import os
import subprocess
import sys

import numpy as np
import pytest
from gensim.models import KeyedVectors

from scisumm.errors import InputError
from scisumm.text import encoders
from scisumm.text.embeddings import read_vectors, train_vectors

TRAIN = """
from scisumm.text.embeddings import train_vectors
text = [f"w{i % 7} w{i % 5} w{i % 11} end".split() for i in range(300)]
print(train_vectors(text, "sent2vec", 8, 2, 1, 3).matrix.tobytes().hex())
"""


def test_two_processes_train_the_same_vectors():
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", TRAIN], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(outputs) == 1


def test_only_sent2vec_sees_the_far_end_of_a_sentence():
    generator = np.random.default_rng(0)

    def sentence():
        kind, filler = generator.integers(20), [f"f{n}" for n in generator.integers(300, size=12)]
        return [f"start{kind}_{generator.integers(2)}", *filler, f"end{kind}"]

    text = [sentence() for _ in range(20_000)]

    def twins_found(objective):
        vectors = train_vectors(text, objective, 32, 9, 1, 0)
        return sum(vectors.nearest(f"start{k}_0", 1) == [f"start{k}_1"] for k in range(20))

    assert twins_found("sent2vec") >= 15
    assert twins_found("cbow") <= 5


@pytest.mark.parametrize("name", ["GoogleNews-vectors.bin.gz", "own.bin", "own.vec"])
def test_a_file_in_google_news_s_format(name, tmp_path):
    saved = KeyedVectors(2)
    saved.add_vectors(["Parser", "parser", "London", "other"], np.arange(8.0).reshape(4, 2))
    saved.save_word2vec_format(str(tmp_path / name), binary=".bin" in name)
    read = read_vectors(tmp_path / name, {"parser", "london", "missing"})
    assert dict(zip(read.words, read.matrix.tolist(), strict=True)) == {
        "london": [4, 5],
        "parser": [2, 3],
    }


def test_a_file_that_holds_no_vectors(tmp_path):
    (tmp_path / "notes.vec").write_text("just some notes\n")
    with pytest.raises(InputError, match=r"notes\.vec: not word vectors"):
        read_vectors(tmp_path / "notes.vec", {"notes"})


@pytest.mark.skipif(not os.environ.get("SCISUMM_NETWORK_TESTS"), reason="downloads two models")
def test_the_pretrained_models_see_a_paraphrase():
    from builders import topic_of
    from scisumm.features.background import Background
    from scisumm.features.consensus import Evidence
    from scisumm.features.neural import CrossEncoder, Encoder

    sentences = ["The weather was cold.", "Doctors treated the illness.", "Stocks fell on Monday."]
    evidence = Evidence(topic_of(sentences, ["Physicians cured a disease."]), Background({}))
    assert Encoder(encoders.MINILM).columns(evidence)["encoder"].argmax() == 1
    assert CrossEncoder().columns(evidence)["cross-encoder"].argmax() == 1
