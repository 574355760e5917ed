"""Readings with made-up answers."""

from dataclasses import replace

import numpy as np

from scisumm.corpus.model import (
    Annotation,
    Citance,
    Gold,
    Paper,
    Prediction,
    Sentence,
    Span,
    Summary,
    Topic,
)
from scisumm.inputs.documents.outline import Document
from scisumm.reading.result import Reading


def small(text="We count sheep."):
    sentences = (Sentence(0, text, "Title"), Sentence(5, text, text, 1, 1))
    topic = Topic(Paper("P", text, (), sentences), (Citance(text, text), Citance("Other.")))
    spans = (Span((np.int64(5),), np.float32(0.25)), Span(()))
    return Reading(topic, Prediction(spans, (("aim",), ()), Summary((text,), (5,))), note=text)


def long(note=""):
    """Longer than any window. Sentence 290 is cited 29 times, and sentence 2 once."""
    sentences = tuple(
        Sentence(n, f"This is sentence {n} of many.", "Body", 1) for n in range(1, 300)
    )
    topic = Topic(Paper("P", "Long", (), sentences), tuple(Citance(f"No. {n}") for n in range(30)))
    spans = (*[Span((290,), 0.5)] * 29, Span((2,)))
    summary = Summary(("Far down.", "From nowhere."), (290, None))
    gold = Gold((Annotation(0, (290,)), Annotation(0, (7, 290)), Annotation(29, (7,), ("aim",))))
    return Reading(topic, Prediction(spans, (("method",),) * 30, summary), gold, note)


def flock():
    """Sentence 150 has three citances of two papers, 2 has two, and one citance has no match."""
    texts = {2: "Dogs herd the white geese.", 150: "A small network is counting sheep at night."}
    sentences = tuple(
        Sentence(
            n,
            texts.get(n, f"This is sentence {n} of many."),
            *(("Methods", 1) if n < 100 else ("Results", 2)),
        )
        for n in range(1, 300)
    )
    paper = Document("P", "Sheep", (), sentences, frozenset(range(1, 300, 7)))
    link = "https://example.org/a"
    citances = (
        Citance(
            "Small networks count sheep [1].",
            "Müller",
            "[1]",
            year=2019,
            section="Introduction",
            link=link,
        ),
        Citance('=A1, or "sheep" for short.', "Müller", year=2019, section="Discussion", link=link),
        Citance("Geese and sheep are herded.", "Other", year=2021, link="javascript:void(0)"),
        Citance("Dogs are clever.", "Third", year=2022),
        Citance("Glaciers melt.", "Fourth", year=2010),
    )
    spans = (
        Span((150,), 0.9),
        Span((150,), 0.6),
        Span((2, 150), 0.5),
        Span((2,), 0.1),
        Span((9,), 0.01),
    )
    facets = ("method",), ("result",), ("method", "result"), ("aim",), ("method",)
    return Reading(
        Topic(paper, citances),
        Prediction(spans, facets, Summary((texts[2], texts[150]), (2, 150))),
        unmatched=frozenset({4}),
        reasons=("cited twice", "cited thrice"),
        coverage="5 citances from 4 of 9 citing papers.",
    )


def crowd():
    """Forty citances, most confident first, cite sentences 150 and 40. The first is very long."""
    texts = ["Sheep are counted at night. " * 60, *(f"Sheep, no. {n}." for n in range(2, 41))]
    citances = tuple(
        Citance(text, f"Lee et al. {1986 + n}", year=1986 + n) for n, text in enumerate(texts)
    )
    spans = tuple(Span((150, 40), 0.9 - n / 100, ((150, 0.5), (40, 0.2))) for n in range(40))
    return Reading(replace(flock().topic, citances=citances), Prediction(spans, ((),) * 40))
