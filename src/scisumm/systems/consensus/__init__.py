"""Consensus, our own system: a paper's citances inform each other.

Task 1a  features (with background, field and meaning), ranker (by softmax), and matching
Task 1b  `facets.cues`, and reader_facets (with findings)
Task 2   summariser, cited_for and reasons

`ideas` and `neural_ideas` hold the features that were tried and left out. The two JSON files are
the shipped models, which `systems.models` reads and writes.
"""

from dataclasses import replace

from scisumm.cache.steps import cached
from scisumm.corpus.splits import Corpus
from scisumm.facets.cues import CueClassifier
from scisumm.spans.selection import ExpectedF1
from scisumm.systems.consensus.background import learn_background
from scisumm.systems.consensus.cited_for import CitedFor
from scisumm.systems.consensus.meaning import Meaning
from scisumm.systems.consensus.ranker import ListwiseRanker
from scisumm.systems.consensus.summariser import CoverageSummariser
from scisumm.systems.system import System


@cached
def consensus(corpus: Corpus) -> System:
    """The system before training. Cached, so that ScisummNet need not be read for it again."""
    ranker = ListwiseRanker(learn_background(corpus.split("scisummnet").topics))
    return System(ranker, CueClassifier(), CoverageSummariser(ranker))


def with_cited_summary(corpus: Corpus) -> System:
    """The same system with the summariser of `--summary cited`."""
    return replace(consensus(corpus), summariser=CitedFor())


def with_encoder(ranker: ListwiseRanker) -> ListwiseRanker:
    """The same ranker with the neural model's features, and the higher F1 that they bring."""
    selection = ranker.selection
    if isinstance(selection, ExpectedF1):
        selection = replace(selection, f1=round(selection.f1 + 0.02, 4))
    return replace(ranker, ideas=(*ranker.ideas, Meaning()), selection=selection)
