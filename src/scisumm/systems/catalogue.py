"""Every system that the notebooks, commands and leaderboards know.

To add one, write its file and give it a line here. It is imported only when it is asked for.
"""

import difflib
import inspect
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal

from scisumm.errors import InputError

if TYPE_CHECKING:
    from scisumm.corpus.splits import Corpus
    from scisumm.systems.system import System


@dataclass(frozen=True)
class Entry:
    """A system by name: where it is defined, what it learns from, and its label in a table.

    `definition` is a stage or a system, a class or function that makes one, or "module:name". A
    class or function is handed `corpus` and `seed` if it has such parameters.
    """

    label: str
    definition: Any
    # "data": a test split's training split, or else the data at hand, by cross-validation.
    # "task": a test split's training split, or else as "own".  "own": `System.training`.
    learns_from: Literal["data", "task", "own"] = "data"
    model: Path | None = None  # trained weights, which the commands use in place of training
    also_seen: tuple[str, ...] = ()  # splits whose text it has learnt from, though not their labels
    ranked: bool = True  # is it a row of the study's leaderboards?
    is_stored: bool = False  # is it so slow that the study reads its answers from a stored result?
    takes_model: bool = False  # may its name be followed by a pretrained model's, as NAME:MODEL?
    arguments: dict[str, Any] = field(default_factory=dict)  # for the definition
    caveat: str = ""  # stands wherever its figures do
    for_reader: bool = False  # give the model's facets for a reader, and not the official ones
    file: Path | None = None  # the user's file that defines it
    modules: dict[str, ModuleType] = field(default_factory=dict)  # that file and its neighbours

    @property
    def is_catalogued(self) -> bool:
        return isinstance(self.definition, str)

    def build(self, corpus: Callable[[], "Corpus"], seed: int = 0) -> "System":
        """The untrained system. `corpus` is called only for a system that needs it."""
        from scisumm.systems.system import completed

        return completed(self.make(corpus, seed))

    def make(self, corpus: Callable[[], "Corpus"], seed: int = 0) -> Any:
        """What the definition gives: a whole system, or a single stage."""
        from scisumm.systems.system import is_system_or_stage

        made = pkgutil.resolve_name(self.definition) if self.is_catalogued else self.definition
        if callable(made) and not is_system_or_stage(made):
            offered = {"corpus": corpus, "seed": lambda: seed}
            wanted = inspect.signature(made).parameters
            given = {name: get() for name, get in offered.items() if name in wanted}
            made = made(**given, **self.arguments)
        return made


STAND_IN = "its word vectors are stand-ins, trained on the corpus's text"

_TWO_FIELDS = Entry(
    "Consensus, two fields",
    "scisumm.systems.models:two_fields",
    learns_from="own",
    model=Path(__file__).parent / "consensus" / "consensus.json",
    also_seen=("scisummnet",),
    caveat="it has learnt from biomedical papers too, which the task's teams did not have",
)
_NEURAL = replace(
    _TWO_FIELDS,
    label="Consensus-neural, two fields",
    definition="scisumm.systems.models:two_fields_neural",
    model=Path(__file__).parent / "consensus" / "consensus_neural.json",
    is_stored=True,
)
_CONSENSUS = Entry(
    "Consensus", "scisumm.systems.consensus:consensus", learns_from="own", also_seen=("scisummnet",)
)


def _pretrained(label: str, ranker: str, model: str) -> Entry:
    definition, caveat = f"scisumm.spans.pretrained:{ranker}", f"its model is {model}"
    return Entry(label, definition, is_stored=True, takes_model=True, caveat=caveat)


CATALOGUE = {
    "random": Entry("Random", "scisumm.spans.baselines:RandomRanker"),
    "lead": Entry("Lead", "scisumm.spans.baselines:LeadRanker"),
    "tfidf": Entry("TF-IDF", "scisumm.spans.baselines:TfidfRanker"),
    "bm25": Entry("BM25", "scisumm.spans.baselines:Bm25Ranker"),
    "dense": _pretrained("Dense", "DenseRanker", "all-MiniLM-L6-v2"),
    "cross-encoder": _pretrained("Cross-encoder", "CrossEncoderRanker", "ms-marco-MiniLM-L6-v2"),
    "mannheim": Entry(
        "Mannheim", "scisumm.systems.mannheim:mannheim", learns_from="task", caveat=STAND_IN
    ),
    "poli2sum": Entry(
        "Poli2Sum", "scisumm.systems.poli2sum:on_equal_terms", learns_from="own", caveat=STAND_IN
    ),
    "consensus-2018": _CONSENSUS,
    "consensus-cited": replace(
        _CONSENSUS,
        label="Consensus, cited summary",
        definition="scisumm.systems.consensus:with_cited_summary",
        caveat="a like summariser had been scored on test-2018 before this row was added",
    ),
    "consensus": _TWO_FIELDS,
    "poli2sum-scisummnet": Entry(
        "Poli2Sum, trained on ScisummNet",
        "scisumm.systems.poli2sum:poli2sum",
        learns_from="own",
        caveat=STAND_IN,
    ),
    "neural": _NEURAL,  # for short
    "consensus-neural": _NEURAL,
    "consensus-reader": replace(
        _TWO_FIELDS, label="Consensus, two fields, reader's facets", ranked=False, for_reader=True
    ),
    "consensus-refit": Entry("Consensus, refitted", "scisumm.systems.models:refit", ranked=False),
}

SYSTEMS = tuple(CATALOGUE)
BASELINES = ("Random", "Lead", "TF-IDF", "BM25")  # by their labels


def find(name: str) -> Entry:
    if name.lower() in CATALOGUE:
        return CATALOGUE[name.lower()]
    nearest = difflib.get_close_matches(name.lower(), CATALOGUE, n=1)
    raise InputError(
        f"There is no system '{name}'."
        + (f" Did you mean '{nearest[0]}'?" if nearest else "")
        + f" The catalogue has: {', '.join(CATALOGUE)}."
    )


def with_model(entry: Entry, model: str) -> Entry:
    """The same system on another pretrained model."""
    label, caveat = f"{entry.label} ({Path(model).name})", f"its model is {model}"
    return replace(entry, label=label, arguments={"model": model}, caveat=caveat)


def ranked_systems(corpus: "Corpus", seed: int = 0, stored: bool = False) -> dict[str, "System"]:
    """The leaderboards' default rows by label, untrained: the computed ones, or the `stored`."""
    entries = {e.label: e for e in CATALOGUE.values() if e.ranked and e.is_stored == stored}
    return {label: entry.build(lambda: corpus, seed) for label, entry in entries.items()}
