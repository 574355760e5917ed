"""Every system that the notebooks, commands and leaderboards know.

To add one, write its file and give it a line here. It is imported only when it is asked for.
"""

import difflib
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from scisumm.corpus.model import Run
from scisumm.errors import InputError
from scisumm.systems.entry import Entry
from scisumm.systems.settings import Settings

if TYPE_CHECKING:
    from scisumm.corpus.splits import Corpus
    from scisumm.systems.system import System

STAND_IN = "its word vectors are stand-ins, trained on the corpus's text"
_TWO_FIELDS = Entry(
    "Consensus, two fields",
    "scisumm.systems.consensus:two_fields",
    "Consensus",
    learns_from="own",
    model=Path(__file__).with_name("consensus.json"),
    also_seen=("scisummnet",),
    caveat="it has learnt from biomedical papers too, which the task's teams did not have",
)
_NEURAL = replace(
    _TWO_FIELDS,
    label="Consensus-neural, two fields",
    source="scisumm.systems.consensus:two_fields_neural",
    model=Path(__file__).with_name("consensus_neural.json"),
    ranked="neural",
)

CATALOGUE = {
    "random": Entry("Random", "scisumm.spans.baselines:RandomRanker", "Baselines"),
    "lead": Entry("Lead", "scisumm.spans.baselines:LeadRanker", "Baselines"),
    "tfidf": Entry("TF-IDF", "scisumm.spans.baselines:TfidfRanker", "Baselines"),
    "bm25": Entry("BM25", "scisumm.spans.baselines:Bm25Ranker", "Baselines"),
    "mannheim": Entry(
        "Mannheim", "scisumm.systems.mannheim:on_equal_terms", learns_from="task", caveat=STAND_IN
    ),
    "poli2sum": Entry(
        "Poli2Sum", "scisumm.systems.poli2sum:on_equal_terms", learns_from="own", caveat=STAND_IN
    ),
    "consensus-2018": Entry(
        "Consensus",
        "scisumm.systems.consensus:consensus",
        learns_from="own",
        also_seen=("scisummnet",),
    ),
    "consensus": _TWO_FIELDS,
    "poli2sum-scisummnet": Entry(
        "Poli2Sum, trained on ScisummNet",
        "scisumm.systems.poli2sum:poli2sum",
        "Poli2Sum",
        learns_from="own",
        caveat=STAND_IN,
    ),
    "neural": replace(_NEURAL, ranked=False),  # for short
    "consensus-neural": _NEURAL,
    "consensus-reader": replace(
        _TWO_FIELDS, label="Consensus, two fields, reader's facets", ranked=False, for_reader=True
    ),
    "consensus-refit": Entry(
        "Consensus, refitted", "scisumm.systems.consensus:refit", ranked=False
    ),
}

SYSTEMS = tuple(CATALOGUE)
BASELINES = {name: entry.label for name, entry in CATALOGUE.items() if entry.family == "Baselines"}


def find(name: str) -> Entry:
    if name.lower() in CATALOGUE:
        return CATALOGUE[name.lower()]
    nearest = difflib.get_close_matches(name.lower(), CATALOGUE, n=1)
    raise InputError(
        f"There is no system '{name}'."
        + (f" Did you mean '{nearest[0]}'?" if nearest else "")
        + f" The catalogue has: {', '.join(CATALOGUE)}."
    )


def ranked_entries(settings: Settings | None = None) -> list[Entry]:
    """The rows of the study's leaderboards."""
    return [
        entry
        for entry in CATALOGUE.values()
        if entry.ranked is True or (settings or {}).get(str(entry.ranked))
    ]


def ranked_systems(
    corpus: "Corpus", seed: int = 0, settings: Settings | None = None
) -> dict[str, "System"]:
    """The same rows by label, as untrained systems."""
    return {e.label: e.build(lambda: corpus, seed, settings) for e in ranked_entries(settings)}


def run_system(name: str, corpus: "Corpus", split: str) -> Run:
    """The predictions behind a leaderboard's row. Trained systems refuse papers they have seen."""
    from scisumm.datasets.sources import Sources
    from scisumm.systems.held_out import predict_unseen

    entry, sources = find(name), Sources(corpus)
    return predict_unseen(entry, sources.open(split), sources)
