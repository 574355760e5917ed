"""Use the shipped model on any paper."""

from collections.abc import Sequence
from pathlib import Path

from scisumm.corpus.model import WORD_LIMIT
from scisumm.errors import InputError
from scisumm.readers.topics import read_topic
from scisumm.systems.consensus import SHIPPED_MODEL, load_model
from scisumm.views.reading import Reading

NOTE = (
    "Predicted by a model trained on computational linguistics. Confidence is the chance, on such "
    "papers, that a span holds a sentence that an annotator would choose."
)


def summarize(
    paper: str | Path,
    citances: str | Path | Sequence[str],
    words: int = WORD_LIMIT,
    model: str | Path = SHIPPED_MODEL,
) -> Reading:
    """Find the sentences that each citance points at, label them, and summarise the paper.

    `paper` is a file: PDF, text, Markdown, TEI, JATS or the corpus's XML. `citances` is a file,
    "s2:ID" for Semantic Scholar's citation contexts, or a list of sentences. `model` is a file
    that the notebook 06_beyond_the_papers wrote. Bad input raises `scisumm.InputError`.
    """
    if words < 1:
        raise InputError(f"The word limit is {words}; it must be at least 1.")
    topic = read_topic(paper, citances)
    return Reading(topic, load_model(Path(model), words).predict(topic), note=NOTE)
