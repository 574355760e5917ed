"""Use a trained model on any paper, or train one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from scisumm.cache import write_atomically
from scisumm.corpus.model import TASKS, WORD_LIMIT
from scisumm.datasets.record import DataSet
from scisumm.datasets.sources import Sources
from scisumm.documents.limits import MAX_CITING
from scisumm.errors import InputError
from scisumm.inputs.topics import Given, Opened, open_topic
from scisumm.outputs import user_path
from scisumm.systems.catalogue import CATALOGUE
from scisumm.systems.models import (
    NEURAL_MODEL,
    SHIPPED_MODEL,
    Model,
    read_model,
    train_model,
    untrained,
)
from scisumm.systems.provenance import describe
from scisumm.systems.reading import check_settings, read
from scisumm.views.reading import Reading

_FEW_LABELS = 100  # the ranker alone has about forty weights to fit
_FEW_PAPERS = 5
_OLDER_MODEL = "This older model counts every citance as matched, and gives the official facets."
_CONFIDENCE = (
    "Confidence is the probability, on such papers, that a span holds a sentence that an annotator "
    "would choose."
)
# Only a released name: a reading's note comes from its model's file.
NOTE = f"Predicted by a model trained on computational linguistics. {_CONFIDENCE}"


def summarize(
    paper: str | Path,
    citances: Given = None,
    words: int = WORD_LIMIT,
    model: str | Path = SHIPPED_MODEL,
    summary: str = "paper",
    facets: str = "reader",
    max_citing: int = MAX_CITING,
) -> Reading:
    """Find the sentences that each citance points at, label them, and summarise the paper.

    `paper` is a file (PDF, text, Markdown, TEI, JATS or the corpus's XML) or an identifier, such as
    a DOI. `citances` is a file of them, a citing paper, a folder of those, the paper's identifier,
    a list of paths, or a list of sentences. Without any, they are fetched from at most `max_citing`
    papers. `model` is a file that `train` wrote, "consensus" or "neural". With `summary="cited"`
    the summary holds only what others cite the paper for. `facets="official"` gives the facets that
    score best in the shared task, which are mostly "method". Bad input raises `scisumm.InputError`.
    """
    return reader(words, model, summary, facets)(open_topic(paper, citances, max_citing))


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
            caution=" ".join(filter(None, [found.caution, *gathered.failures])),
            coverage=gathered.coverage,
            report=tuple(map(str, gathered.findings)),
            inputs=(*opened.files, file),
        )

    return reading


def _note(model: Model) -> str:
    papers = sum(source.papers for source in model.sources if "task1a" in source.tasks)
    sentences = [
        f"Predicted by a model trained {describe(model.sources)}.",
        "From so few papers, its confidence is too high."
        if 0 < papers < _FEW_PAPERS
        else _CONFIDENCE,
        *([] if model.matcher else [_OLDER_MODEL]),
    ]
    return " ".join(sentences)


def model_file(model: str | Path) -> Path:
    shipped = {name: entry.model for name, entry in CATALOGUE.items() if entry.model}
    if (path := user_path(model)).is_file():
        return path
    if str(model).lower() in shipped:
        return shipped[str(model).lower()]
    raise InputError(
        f"{model}: no such model. Give a file that scisumm train wrote, or: {', '.join(shipped)}."
    )


def train(
    data: str | Path | Sequence[str | Path],
    out: str | Path,
    corpus: str | Path | None = None,
    neural: bool = False,
) -> list[str]:
    """Fit Consensus on one or more data sets, and save it as `out` for `summarize`.

    A stage that the data has no labels for keeps the shipped weights. With `neural` the ranker also
    uses the encoder. Returns sentences that say what the model was trained on.
    """
    target = user_path(out)
    _check_target(target)
    datasets = Sources(corpus).open_all(data)
    if not datasets:
        raise InputError("Name at least one data set to train on.")
    system = untrained(read_model(NEURAL_MODEL if neural else SHIPPED_MODEL).system)
    write_atomically(target, train_model(system, datasets).encode())
    return [
        *(note for one in datasets for note in one.notes),
        *_advice(datasets, read_model(target)),
        f"Wrote {out}, trained {describe(read_model(target).sources)}.",
    ]


def _advice(datasets: Sequence[DataSet], model: Model) -> Iterator[str]:
    if kept := [TASKS[t] for t in TASKS if not any(t in one.tasks for one in datasets)]:
        yield f"No {' or '.join(kept)} are labelled, so the shipped weights are kept for them."
    golds = [gold for one in datasets for gold in one.split.gold.values()]
    counts = {
        "spans": (sum(len(gold.annotations) for gold in golds), _FEW_LABELS),
        "facets": (sum(bool(a.facets) for gold in golds for a in gold.annotations), _FEW_LABELS),
        "summaries": (sum(bool(gold.summaries) for gold in golds), _FEW_PAPERS),
    }
    for labels, (count, enough) in counts.items():
        if 0 < count < enough:
            yield f"Labelled {labels} are few ({count}): the shipped model may do better on them."
    shipped = read_model().matcher
    if model.matcher and shipped and model.matcher.weights_ == shipped.weights_:
        yield "Citances are matched as by the shipped model; to learn that takes two fields."


def _check_target(target: Path) -> None:
    """An earlier model may be replaced, but nothing else: a slip could cost someone's labels."""
    if target.resolve() in (SHIPPED_MODEL.resolve(), NEURAL_MODEL.resolve()):
        raise InputError(f"{target}: this is the shipped model. Choose another file.")
    if target.is_dir():
        raise InputError(f"{target}: a folder, where the model needs a file, such as model.json.")
    if target.is_file() and target.stat().st_size:
        try:
            read_model(target)
        except InputError as error:
            raise InputError(f"{target}: exists, and is no model. Choose another file.") from error
