"""A citation's clause, what its source lacks, and the support model."""

import json
import re

import pytest

from builders import commit, write_citation_integrity
from scisumm.corpus.datasets import citation_accuracy
from scisumm.corpus.datasets.sources import DataSets
from scisumm.corpus.model import Paper, Sentence
from scisumm.errors import InputError
from scisumm.reporting.folders import CHECKOUT
from scisumm.systems.support import training
from scisumm.systems.support.claims import claim
from scisumm.systems.support.model import SHIPPED_WEIGHTS, shipped_background, shipped_support

TEXTS = [
    "The genome of the basil has 386 Mb, and 80 genes make its aroma.",
    "Co-infection with a fungus changed the colour of 12.46% of the leaves [45].",
]
PAPER = Paper("P", "Basil", (), tuple(Sentence(n, t, "Results") for n, t in enumerate(TEXTS)))


def held(sentence, number=1):
    markers = [match.span() for match in re.finditer(r"\[[\d, ]+\]", sentence)]
    own = [at for at in markers if str(number) in sentence[slice(*at)]]
    return claim(sentence, own, [at for at in markers if sentence[slice(*at)] != f"[{number}]"])


@pytest.mark.parametrize(
    ("sentence", "first", "second"),
    [
        ("Sheep graze [1], and goats climb [2].", "Sheep graze [1]", "and goats climb [2]."),
        ("Sheep graze on hills [1, 2].", None, None),
        ("Sheep graze on hills [1], [2].", None, None),
        ("Sheep graze on hills [1] (see also [2]).", None, None),
        (
            "Lee et al. [1] counted sheep at night, while Ito et al. [2] weighed goats by day.",
            "Lee et al. [1] counted sheep at night, while",
            "Ito et al. [2] weighed goats by day.",
        ),
    ],
)
def test_each_work_is_held_to_its_clause_or_else_to_the_sentence(sentence, first, second):
    assert [held(sentence, n).wording for n in (1, 2)] == [first or sentence, second or sentence]
    assert held(sentence).is_joint == (first is None)


@pytest.mark.parametrize(
    ("sentence", "absent"),
    [
        ("The genome has 386 Mbp [1].", []),
        ("The genome has 0.386 Gb [1].", []),
        ("The genome has 912 Mb [1].", ["912 Mb"]),
        ("Its aroma needs 80% of the genes [1].", ["80%"]),
        ("The color changed in 12.5% of leaves, after coinfection [1].", []),
        ("The fungus changed 45 leaves [1].", ["45"]),  # only a citation has that number
        ("The fungus changed 77 leaves (Fig. 3) [1].", []),  # which a table has
        ("Aphids changed the leaves [1], and 55 moths left [2].", ["Aphids"]),
    ],
)
def test_what_the_source_lacks(sentence, absent):
    whole = "\n".join([*TEXTS, "Leaves 77"])
    assert shipped_support().predict(PAPER, [held(sentence)], whole)[0].absent == absent


def test_a_claim_s_support_does_not_depend_on_the_others():
    claims = [held("The basil's genome makes its aroma [1]."), held("Comets hold ice [1].")]
    together = shipped_support().predict(PAPER, claims)
    assert together == [shipped_support().predict(PAPER, [one])[0] for one in claims]
    assert [one.is_found for one in together] == [True, False]


def write_labels(root):
    rows = [
        {"claim": "Sheep  graze <|cit|>, goats do not <|other_cit|>.", "cited_doc_ids": [22001]},
        {"claim": "Sheep fly <|multi_cit|>.", "cited_doc_ids": [22002]},
        {"claim": "Of a test paper <|cit|>.", "cited_doc_ids": [1001]},
    ]
    evidence = [{"22001": [{"label": "ACCURATE"}]}, {}, {}]
    (folder := root / citation_accuracy.FOLDER).mkdir(parents=True)
    lines = (json.dumps(row | {"evidence": one}) for row, one in zip(rows, evidence, strict=True))
    (folder / "claims-dev.jsonl").write_text("\n".join(lines))
    return root


def test_the_labels_are_fetched_and_the_test_papers_left_out(tmp_path, monkeypatch):
    root = write_citation_integrity(tmp_path / "papers")
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path / "cache"))
    with pytest.raises(InputError, match="labels of accuracy could not be downloaded"):
        citation_accuracy.read(root)
    monkeypatch.setattr(citation_accuracy, "COMMIT", commit(write_labels(tmp_path / "upstream")))
    monkeypatch.setenv("SCISUMM_CITATION_INTEGRITY_URL", (tmp_path / "upstream").as_uri())
    ((paper, (accurate, faulty)),) = citation_accuracy.read(root).items()
    assert (paper, accurate.is_accurate, faulty.is_accurate) == ("PMC22", True, False)
    assert (accurate.own, accurate.others) == (((12, 19),), ((34, 47),))
    assert faulty.own == faulty.others


@pytest.fixture
def labelled(shared, monkeypatch):
    monkeypatch.setenv("SCISUMM_CITATION_INTEGRITY", str(shared / "citation-integrity"))
    return DataSets()


def test_the_shipped_weights_and_figures_are_what_training_gives(labelled):
    trained, shipped = map(
        json.loads, (training.trained_weights(labelled), SHIPPED_WEIGHTS.read_text())
    )
    for part in "weights", "measured":
        assert trained[part] == pytest.approx(shipped[part], abs=0.002)
    labels = [one.label for paper in labelled.accuracy().values() for one in paper]
    assert (len(labels), labels.count("ACCURATE"), labels.count("")) == (709, 404, 158)


def test_held_out_support_sorts_and_is_calibrated(labelled):
    split = labelled.open("citation-integrity").split
    answers = training.held_out_support(split, labelled.accuracy(), shipped_background(), seed=1)
    fifths = training.by_fifth(answers)
    assert training.measure(answers)["AUC"] > 0.7
    assert (fifths["mean support"] - fifths["accurate"]).abs().max() < 0.06


def test_the_manual_gives_the_measured_figures():
    page, measured = (CHECKOUT / "docs/checking.md").read_text("utf-8"), shipped_support().measured
    for name, value in measured.items():
        shown = f"{value:.0f}" if value > 1 else f"{value:.2f}" if "AUC" in name else f"{value:.0%}"
        assert shown in page, name
