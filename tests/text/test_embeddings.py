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
        read_vectors(tmp_path / "notes.vec", {"just"})


@pytest.mark.parametrize(
    "content",
    [
        b"parser 1 2\n. . . 5 6\ntree 3 4\n",  # GloVe has no header, and words with spaces
        b"\xef\xbb\xbfparser 1 2 \r\n\r\ntree\t3\t4\r\n",
        b"3 2\nparser 1 2\nparser 9 9\ntree 3 4\n",
        b"3 2\nparser 1 2\ncaf\xc3 9 9\ntree 3 4\n",  # cut inside a character
    ],
)
def test_text_files_as_they_are_published(content, tmp_path):
    (tmp_path / "vectors.txt").write_bytes(content)
    read = read_vectors(tmp_path / "vectors.txt", {"parser", "tree"})
    assert (list(read.words), read.matrix.tolist()) == (["parser", "tree"], [[1, 2], [3, 4]])


def test_a_binary_file_with_a_repeated_and_a_cut_word(tmp_path):
    entries = [(b"parser", 1), (b"parser", 9), (b"caf\xc3", 9), (b"tree", 3)]
    body = b"".join(word + b" " + np.float32([x, x + 1]).tobytes() + b"\n" for word, x in entries)
    (tmp_path / "vectors.bin").write_bytes(b"4 2\n" + body)
    read = read_vectors(tmp_path / "vectors.bin", {"parser", "tree"})
    assert read.matrix.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 2\nparser 1 2\n", "ends after 1 of its 3 words"),
        ("parser 1 2\ntree 3\n", "line 2 has 1 numbers"),
        ("parser nan 2\n", "not finite"),
        ("", "neither a header nor"),
        ("other 1 2\n", "none of the corpus's words"),
    ],
)
def test_a_damaged_vector_file_is_refused_with_its_cause(text, cause, tmp_path):
    (tmp_path / "vectors.txt").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_vectors(tmp_path / "vectors.txt", {"parser"})


@pytest.mark.skipif(not os.environ.get("SCISUMM_NETWORK_TESTS"), reason="downloads two models")
def test_the_pretrained_models_see_a_paraphrase():
    from builders import topic_of
    from scisumm.systems.consensus.background import Background
    from scisumm.systems.consensus.features import Evidence
    from scisumm.systems.consensus.neural_ideas import CrossEncoder, Encoder

    sentences = ["The weather was cold.", "Doctors treated the illness.", "Stocks fell on Monday."]
    evidence = Evidence(topic_of(sentences, ["Physicians cured a disease."]), Background({}))
    assert Encoder(encoders.MINILM).columns(evidence)["encoder"].argmax() == 1
    assert CrossEncoder().columns(evidence)["cross-encoder"].argmax() == 1
