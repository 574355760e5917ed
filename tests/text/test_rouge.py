import json
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from scisumm.text import rouge as rouge_module
from scisumm.text.rouge import Rouge
from scisumm.text.rouge_pairs import rouge_f

WORDS = ["parser", "parsers", "Parsing", "the", "a", "trees", "90.1%", "ﬁnal", "-", "x_1", "dying"]
texts = st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join)


@pytest.mark.parametrize(
    ("metric", "system", "gold", "counts"),
    [
        ("rouge_2", "a b c d", "a b d", (1, 3, 2)),
        ("rouge_s_star", "a b c d", "a b d", (3, 6, 3)),
        ("rouge_su_star", "a b c d", "a b d", (5, 9, 5)),
        ("rouge_su4", "a 1 2 3 4 b", "a b", (2, 20, 2)),
        ("rouge_su4", "a 1 2 3 4 5 b", "a b", (1, 26, 2)),
        ("rouge_l", "a b\nc d", "c d a b", (4, 4, 4)),
        ("rouge_2", "", "a b", (0, 0, 1)),
        ("rouge_su4", "", "", (0, 0, 0)),
    ],
)
def test_counts_worked_out_on_paper(metric, system, gold, counts):
    assert Rouge().overlap(metric, system, gold) == counts


@given(texts, texts)
def test_skip_bigrams_equal_a_listing_of_all_pairs(system, gold):
    ours, theirs = (Counter(combinations(Rouge().tokenize(text), 2)) for text in (system, gold))
    expected = (ours & theirs).total(), ours.total(), theirs.total()
    assert Rouge().overlap("rouge_s_star", system, gold) == expected


@pytest.mark.parametrize(
    "flags", ["official_task2", "official_task1a", "official_with_l_and_su4", "conventional"]
)
def test_counts_equal_the_perl_toolkit_s_given_its_stems(flags, shared, monkeypatch):
    # The toolkit's stemmer differs from NLTK's on a few words; whole runs test the effect of that.
    stems = dict(
        line.split("\t") for line in (shared / "oracle/stems.tsv").read_text().splitlines()
    )
    monkeypatch.setattr(rouge_module, "_stem", stems.__getitem__)
    monkeypatch.setattr(rouge_module, "_tokens", rouge_module._tokens.__wrapped__)
    stop_words = frozenset((shared / "oracle/stopwords.txt").read_text().split())
    rouge = Rouge(frozenset() if flags == "conventional" else stop_words)
    for pair in map(json.loads, (shared / "oracle/rouge_pairs.jsonl").read_text().split("\n")[:-1]):
        for metric, figures in pair[flags].items():
            found = rouge.overlap(metric, pair["system"], pair["reference"])
            expected = figures["p"], figures["r"]
            assert (found.p, found.r) == pytest.approx(expected, abs=1e-5), (pair["id"], metric)


@given(texts, texts)
def test_pair_features_equal_rouge_score(first, second):
    expected = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True).score(first, second)
    assert rouge_f([first], [second])[0] == pytest.approx([s.fmeasure for s in expected.values()])


def test_a_subclass_s_own_settings_count():
    class FirstWords(Rouge):
        def tokenize(self, text):
            return tuple(text.split()[: self.words])

    short, long = FirstWords(), FirstWords()
    short.words, long.words = 2, 3
    assert [one.overlap("rouge_1", "a b c d", "a b c d").hits for one in (short, long)] == [2, 3]


@given(texts, texts, st.sampled_from([1, 2]))
def test_rouge_n_equals_rouge_score_on_the_same_tokens(ours, gold, n):
    (expected,) = RougeScorer([f"rouge{n}"], tokenizer=Rouge()).score(gold, ours).values()
    found = Rouge().overlap(f"rouge_{n}", ours, gold)
    assert (found.p, found.r, found.f) == pytest.approx(tuple(expected))
