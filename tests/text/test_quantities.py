import random
from decimal import Decimal

import pytest

from scisumm.text.quantities import QuantityIndex, quantities


@pytest.mark.parametrize(
    ("spellings", "value", "unit"),
    [
        (["386 Mb", "386Mbp", "386-Mb", "0.386 gigabases", "386 million base pairs"], 386e6, "bp"),
        (["142,245 bp", "142245 nt", "142.245 kb", "142\u2009245 bp"], 142245, "bp"),
        (["89.7%", "89.7 per cent", "89·7 %", "89,7%"], "89.7", "%"),
        (["250 mg", "0.25 g", ".25 grams", "250 milligrams"], "0.25", "g"),
        (["5 µM", "5 uM", "5000 nM", "five micromolar"], "5e-6", "M"),
        (["48 h", "two days", "2880 min"], 172800, "s"),
        (["40,000", "40k", "forty thousand", "4e4", "4 × 10^4", "4x10⁴"], 40000, ""),
        (["Twenty-six", "26"], 26, ""),
        (["ten-fold", "10 times"], 10, "fold"),
    ],
)
def test_spellings_of_one_quantity(spellings, value, unit):
    for spelling in spellings:
        text = f"It is about {spelling}, we think."
        (found,) = quantities(text)
        assert (found.value, found.unit) == (Decimal(value), unit)
        assert text[found.start : found.end] == spelling


def test_names_and_pronouns_hold_no_quantity():
    assert not quantities("One of IL-6, H1N1, COVID-19 and word2vec of the 1990s is often tender.")


def test_a_range_shares_its_unit():
    found = quantities("Doses of 5–10 mg went to 12 mice.")
    assert [(float(one.value), one.unit) for one in found] == [(0.005, "g"), (0.01, "g"), (12, "")]


@pytest.mark.parametrize(
    ("stated", "places"),
    [
        ("386 Mbp", [0]),
        ("0.39 Gb", [0]),
        ("0.4 Gb", []),
        ("912 Mb", []),
        ("386 mg", []),
        ("92%", [1]),
        ("91.7", [1]),
        ("91.73%", []),
        ("91%", []),
    ],
)
def test_a_quantity_may_be_rounded_but_not_changed_or_refined(stated, places):
    index = QuantityIndex(["The genome has 386 Mb.", "Recall was 91.7%."])
    assert index.texts_with(*quantities(stated)) == places


def test_any_text_gives_ordered_quantities_that_agree_with_themselves():
    draw = random.Random(0)
    pieces = [*"0019.,·-–e× %k⁴⁻^٣", "10", " Mb", " million", "ſix", "twenty", " to "]
    for _ in range(1000):
        text = "".join(draw.choices(pieces, k=12))
        found = quantities(text)
        edges = [edge for one in found for edge in (one.start, one.end)]
        assert edges == sorted(edges)
        assert all(one.agrees_with(one) and one.step > 0 and one.digits >= 0 for one in found), text
