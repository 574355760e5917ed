import pytest

from scisumm.text.legibility import is_fragment, is_garbled


@pytest.mark.parametrize(
    "text",
    [
        "We minimise [formula] over all trees.",
        "We suggest minimising - , where is the list of labels in the text.",
        "The window reaches from to , and its width is fixed.",
        "Each word gets the label in . Our tagger then runs twice.",
        "Let be the set of all trees over the sentence.",
        "The score is s(x) = ∑ w f(x) for each tree.",
        "Model Dev Test Baseline 71.2 70.4 69.9 68.0 Ours 74.1 73.8 72.2 71.5 70.0 69.1 68.3 67.7",
        "Group| Age| Weight| Dose| mice were weighed on the first day of every week",
        "Th es e ar e th e ta sk s th at we ra n on th e co rp us.",
        "Tl~e gra,mma,r is a,ble t;o pa.rse (;ach of th(' senl;ences.",
        "The rate (cid:11) falls with every round of training.",
    ],
)
def test_debris_is_garbled(text):
    assert is_garbled(text)


@pytest.mark.parametrize(
    "text",
    [
        "Sleep fell by 1.25 (SD 0.40) h/d (P < 0.001).",
        "Risk rose with age (OR 1.03; 95% CI 1.01–1.04; p = 0.002) and weight (OR 2.1 [1.2–3.7]).",
        "The assembly has 412 Mb, of which 61% are repeats, and 31,200 genes.",
        "A tuple (w, r) has the word w and its relation r, where r is a label.",
        "CD8+ T cells and B cells bind IL-6 at pH 7.4 and 37 °C.",
        "Earlier taggers (Brill, 1995; Ng et al., 2001) [3, 5–7] are the ones that we build on.",
        "Where is the bottleneck of such a parser?",
        "We use a tagger , a parser , and a lexicon .",
        "Doses of 5, 10, 20 and 40 mg were given for 3, 7 or 14 days.",
        "The β-catenin pathway is Müller’s main subject.",
        "Le chat du voisin se cache en ville et ne mange la nuit.",
        "蜜蜂靠气味寻找花朵，下雨时留在巢中。",
    ],
)
def test_prose_with_figures_and_symbols_is_not(text):
    assert not is_garbled(text)


def test_a_name_is_a_fragment_and_a_short_statement_is_not():
    assert all(map(is_fragment, ["Ocimum sanctum L.", "Ocimum tenuiflorum Linn. (Lamiaceae)."]))
    assert not any(map(is_fragment, ["Rain kept them home.", "Both mice survived infection."]))
