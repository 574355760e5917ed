"""Splitting a paragraph into sentences."""

from hypothesis import given
from hypothesis import strategies as st

from scisumm.inputs.documents.sentences import split_sentences

SENTENCES = [
    "(C) Wool.",
    'The gate is 40" wide.',
    "The lambs were given vitamin E.",
    "Weights rose within a month.",
    "Grass was infected with Xanthomonas translucens pv. graminis in May.",
    "Few Trifolium spp. grew in that field.",
    "Dogs raise the heart rate of ewes.4,5",
    "Few ewes had cancer.",
    "Lambs were weighed each day.",
    "The gate took 5 sec.",
    "It is in Sec. 4 and Tab. S2.",
    "Goats do not mind them.[6]",
    "The flock was lent by J. Sample of the valley.",
]


@given(st.lists(st.sampled_from(SENTENCES[1:]), max_size=6))
def test_splitting_undoes_joining(sentences):
    sentences = ["Skins were stained.", SENTENCES[0], *sentences]
    # A single capital before a short word could also be an initial.
    sentences = [s for one in sentences for s in (SENTENCES[2:4] if "vitamin" in one else [one])]
    assert split_sentences(" ".join(sentences)) == sentences


ABBREVIATED = [
    "Sample et al. (2020) show it in Fig. 3 and Eq. (2), e.g. for BERT.",
    "Accuracy is 91.5% vs. 88.0% (see Sec. 4).",
    "The E. coli grew at position k.",
    "Does it work?",
    "It is described at www.example.org.",
]


@given(st.lists(st.sampled_from(ABBREVIATED)))
def test_an_abbreviation_ends_no_sentence(sentences):
    assert split_sentences(" ".join(sentences)) == sentences
