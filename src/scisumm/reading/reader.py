"""Load a model, and make the function that turns an opened paper into a `Reading`."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from scisumm.corpus.model import WORD_LIMIT
from scisumm.errors import InputError
from scisumm.files.paths import user_path
from scisumm.inputs.topics import Opened
from scisumm.reading.answers import check_settings, read
from scisumm.reading.result import Reading
from scisumm.systems.catalogue import CATALOGUE
from scisumm.systems.models import FEW_PAPERS, SHIPPED_MODEL, Model, read_model
from scisumm.text.counting import counted, in_words

_OLDER_MODEL = "This older model counts every citance as matched, and gives the official facets."
_FEW = "With so few papers, its confidence is too high."


def reader(
    words: int = WORD_LIMIT,
    model: str | Path = SHIPPED_MODEL,
    summary: str = "paper",
    facets: str = "reader",
) -> Callable[[Opened], Reading]:
    """Check the settings and load the model, before anything is searched or fetched."""
    if words < 1:
        raise InputError(f"The word limit is {words}; it must be at least 1.")
    check_settings(summary, facets)
    file = model_file(model)
    trained = read_model(file, words)

    def reading(opened: Opened) -> Reading:
        found, gathered = (
            read(trained, opened.topic, summary, facets, _note(trained)),
            opened.gathered,
        )
        return replace(
            found,
            caution=" ".join(filter(None, [*opened.warnings, found.caution, *gathered.failures])),
            coverage=gathered.coverage,
            report=tuple(map(str, gathered.findings)),
            inputs=(*opened.files, file),
        )

    return reading


def _note(model: Model) -> str:
    sources = [source for source in model.sources if "task1a" in source.tasks]
    papers = sum(source.papers for source in sources)
    names = in_words([source.name for source in sources] or ["unnamed data"])
    size = f" ({counted(papers, 'paper')})" if papers else ""
    cautions = [_FEW] * (0 < papers < FEW_PAPERS) + [_OLDER_MODEL] * (not model.matcher)
    return " ".join([f"Predicted by a model trained on {names}{size}.", *cautions])


def model_file(model: str | Path) -> Path:
    shipped = {name: entry.model for name, entry in CATALOGUE.items() if entry.model}
    if (path := user_path(model)).is_file():
        return path
    if str(model).lower() in shipped:
        return shipped[str(model).lower()]
    raise InputError(
        f"{model}: no such model. Give a file that scisumm train wrote, or: {', '.join(shipped)}."
    )
