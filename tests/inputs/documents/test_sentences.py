"""Splitting a paragraph into sentences."""

import pytest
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


@pytest.mark.parametrize(
    "sentence",
    [
        'Sample calls it "a matter of wool" (2020, p. 80), and we agree.',
        "The proof is on p. 80 of the book.",
        "The reads have accession no. KC588388 in the archive.",
        "We used the kit with Cat. No. AB-1234 for all ewes.",
        "The antibody has catalogue no. sc-1616 and was new.",
        "Ocimum sanctum L. (Lamiaceae) grows beside the barn.",
        "Thymus vulgaris Linn. (thyme), unlike basil, is eaten.",
        "Ocimum sanctum L. Leaves are what the goats eat first.",
        "The drug was given i.v. (Sigma, St. Louis, MO) at dawn.",
        "Each lamb got 5 mg/kg b.w. (Table 2).",
        "They ate Vitis labrusca cv. Isabella and Pisum sativum var. Alaska all day.",
        "One herb (syn. O. sanctum) was left.",
        "The flock was scored in Stata ver. 12 by Art. 5 of the code.",
        "The feed (Sample Bros. Wool Works, Leeds) was dry.",
        "The protocol no. IAEC/CPC/2014 was signed on Jan. 5 under 20 U.S.C. § 1400.",
        "They had Mentha piperita L. [12] at 5 mg/kg b.w. 2 h before the test.",
        "Goats ate it, while E. Faecalis grew on it.",
    ],
)
def test_what_looks_like_an_end_within_a_sentence(sentence):
    around = ["Skins were stained.", sentence, "Weights rose within a month."]
    assert split_sentences(" ".join(around)) == around


@pytest.mark.parametrize(
    "sentences",
    [
        ["The answer was no.", "A second farmer agreed."],
        ["They fed on Ocimum sanctum L.", "The goats did not."],
        ["Lambs grew.", "(Goats did not.)", "Ewes slept."],
        ["We ask two things.", "(1) how lambs grow is the first."],
        ["Lambs grew.", "(Sample, 2020) found the same."],
        ["A bracket (was lost.", "Nothing closes it."],
    ],
)
def test_real_ends_beside_abbreviations_and_brackets(sentences):
    assert split_sentences(" ".join(sentences)) == sentences
