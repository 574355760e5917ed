"""Use a trained model on any paper, or train one."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from scisumm.cache.storage import write_atomically
from scisumm.corpus.datasets.record import DataSet
from scisumm.corpus.datasets.sources import DataSets
from scisumm.corpus.model import TASKS, WORD_LIMIT
from scisumm.errors import InputError
from scisumm.files.limits import MAX_CITING
from scisumm.files.outputs import check_output, write_output
from scisumm.files.paths import user_path
from scisumm.inputs.topics import Given, open_topic
from scisumm.reading.check.checking import check_manuscript
from scisumm.reading.check.result import Check
from scisumm.reading.reader import reader
from scisumm.reading.result import Reading
from scisumm.systems.consensus.provenance import describe
from scisumm.systems.models import (
    FEW_PAPERS,
    NEURAL_MODEL,
    SHIPPED_MODEL,
    Model,
    read_model,
    train_model,
    untrained,
)

_FEW_LABELS = 100  # the ranker alone has about forty weights to fit


def summarize(
    paper: str | Path,
    citances: Given = None,
    words: int = WORD_LIMIT,
    model: str | Path = SHIPPED_MODEL,
    summary: str = "paper",
    facets: str = "reader",
    max_citing: int = MAX_CITING,
    reference: str = "",
) -> Reading:
    """Find the sentences that each citance points at, label them, and summarise the paper.

    `paper` is a file (PDF, text, Markdown, TEI, JATS or the corpus's XML) or an identifier, such as
    a DOI. `citances` is a file of them, a citing paper, a folder of those, the paper's identifier,
    a list of paths, or a list of sentences. Without any, they are fetched from at most `max_citing`
    papers. `model` is a file that `train` wrote, "consensus" or "neural". With `summary="cited"`
    the summary holds only what others cite the paper for. `facets="official"` gives the facets that
    score best in the shared task, which are mostly "method". A `reference` is the paper's entry
    in any reference list, for citing papers that print no titles. Bad input raises
    `scisumm.InputError`.
    """
    return reader(words, model, summary, facets)(open_topic(paper, citances, max_citing, reference))


def check(
    manuscript: str | Path,
    sources: str | Path | Iterable[str | Path] | None = None,
    fetch: bool = False,
    model: str | Path = SHIPPED_MODEL,
) -> Check:
    """Set each of a manuscript's citations beside the passages of the source that it cites.

    `manuscript` is a file in any format that `summarize` reads. `sources` are files or folders of
    the cited papers. With `fetch`, the open ones that are missing are sought online by their
    identifiers and titles; without it, nothing leaves the machine. `model` finds the passages, as
    in `summarize`. Bad input raises `scisumm.InputError`.
    """
    names = [sources] if isinstance(sources, str | Path) else list(sources or ())
    return check_manuscript(manuscript, names, fetch, model)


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
    names = [data] if isinstance(data, str | Path) else list(data)
    check_output(out, [*map(user_path, names), SHIPPED_MODEL, NEURAL_MODEL], "the new model")
    datasets = DataSets(corpus).open_all(names)
    if not datasets:
        raise InputError("Name at least one data set to train on.")
    system = untrained(read_model(NEURAL_MODEL if neural else SHIPPED_MODEL).system)
    trained = train_model(system, datasets).encode()
    with tempfile.TemporaryDirectory() as scratch:  # `out` may be a pipe, which cannot be read back
        write_atomically(copy := Path(scratch) / "model.json", trained)
        model = read_model(copy)
    write_output(out, trained)
    return [
        *(note for one in datasets for note in one.notes),
        *_advice(datasets, model),
        f"Wrote {out}, trained {describe(model.sources)}.",
    ]


def _advice(datasets: Sequence[DataSet], model: Model) -> Iterator[str]:
    if kept := [TASKS[t] for t in TASKS if not any(t in one.tasks for one in datasets)]:
        yield f"No {' or '.join(kept)} are labelled, so the shipped weights are kept for them."
    golds = [gold for one in datasets for gold in one.split.gold.values()]
    counts = {
        "spans": (sum(len(gold.annotations) for gold in golds), _FEW_LABELS),
        "facets": (sum(bool(a.facets) for gold in golds for a in gold.annotations), _FEW_LABELS),
        "summaries": (sum(bool(gold.summaries) for gold in golds), FEW_PAPERS),
    }
    for labels, (count, enough) in counts.items():
        if 0 < count < enough:
            yield f"There are few labelled {labels} ({count}), so the shipped model may do better."
    shipped = read_model().matcher
    if model.matcher and shipped and model.matcher.general_ == shipped.general_:
        yield (
            'The shipped weights still decide when to say "no match", because training that '
            "decision needs papers from two fields."
        )
