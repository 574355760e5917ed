import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.tokenize import NLTKWordTokenizer

from scisumm.text.decoding import decode, tidy
from scisumm.text.terms import terms
from scisumm.text.tokens import content_words, tokenise

CHUNKS = (
    "we cannot don't (parser), part-of-speech 90.1% 1,000 [3]; a/b model's x=2 “quoted” f(x) end:"
)


@given(st.lists(st.sampled_from(CHUNKS.split()), max_size=12).map(" ".join))
def test_tokens_are_nltk_s_on_the_whole_sentence(text):
    assert tokenise(text) == [t for t in NLTKWordTokenizer().tokenize(text) if re.search(r"\w", t)]


@given(st.text("ab1é.,:;-()>%/'\u2013", max_size=10))
def test_any_chunk_splits_as_in_nltk(chunk):
    theirs = [token.rstrip(".") for token in NLTKWordTokenizer().tokenize(chunk)]
    assert tokenise(chunk) == [token for token in theirs if re.search(r"\w", token)]


def test_stop_words_and_ligatures():
    assert content_words("We classiﬁed the Trees. Then more.") == ("classified", "trees")
    assert terms("The naïve classiﬁers") == terms("naive classifier")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Aβ at 5 μM", "utf-8"),
        ("naïve “quotes”", "cp1252"),
        ("naïve", "utf-16"),
        ("é", "utf-8-sig"),
    ],
)
def test_decoding(text, encoding):
    assert decode(text.encode(encoding), "file") == text


def test_tidy():
    assert tidy(" &amp;amp;quot;a&quot;\n seg\u00ad ment R&D&notes ") == '"a" segment R&D&notes'
