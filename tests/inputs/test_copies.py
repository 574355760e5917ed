"""Several files of one citing paper."""

from itertools import product

import pytest

from scisumm.corpus.model import Citance
from scisumm.inputs import copies
from scisumm.inputs.citations.finding import Finding
from scisumm.inputs.documents.works import Work

TITLE = "Annals of Sheep Farming"
TEXTS = [f"{a * 9} {b * 9} {c * 9}" for a, b, c in product("abcdef", "ghijkl", "mnopqr")]


def finding(name, *texts, title=TITLE, doi=""):
    return Finding(name, "cites", tuple(map(Citance, texts)), work=Work(title, doi=doi))


def originals(findings):
    return {one.name: one.detail for one in copies.with_copies_marked(findings) if one.detail}


def test_the_file_with_most_citances_is_kept():
    text = "Sheep are best counted in the dark [3]."
    findings = [
        finding("by title", text.replace("counted", "countd"), title=TITLE.upper()),
        finding("by doi", text, title="", doi="10.1000/A"),
        finding("richest", "Goats are not.", text, doi="10.1000/a"),
        finding("other text", "Dogs drive the flock to the gate [3]."),
        finding("other title", text, title="Goats of the Northern Hills"),
    ]
    assert originals(findings) == {"by title": "richest", "by doi": "richest"}


@pytest.mark.parametrize("shared_title", [False, True])
def test_the_comparisons_do_not_grow_with_the_square(monkeypatch, shared_title):
    compared, repeats = [], copies._repeats
    monkeypatch.setattr(copies, "_repeats", lambda *pair: compared.append(pair) or repeats(*pair))
    findings = [finding(text, text, title=TITLE if shared_title else text) for text in TEXTS]
    findings.append(finding("copy", TEXTS[-1], title=findings[-1].work.title))
    assert originals(findings) == {"copy": TEXTS[-1]}
    assert len(compared) < 12 * len(findings)
