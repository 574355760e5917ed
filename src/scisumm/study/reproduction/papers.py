"""Both reproductions, from the stages that lessons 3 to 5 hand over."""

from types import SimpleNamespace

from scisumm.corpus.splits import Corpus
from scisumm.study.reproduction.mannheim import MannheimReproduction
from scisumm.study.reproduction.poli2sum import Poli2SumReproduction


def reproductions(
    corpus: Corpus, handed: SimpleNamespace, seed: int
) -> tuple[MannheimReproduction, Poli2SumReproduction]:
    mannheim = handed.mannheim_ranker, handed.mannheim_classifiers, handed.mannheim_summariser
    poli2sum = handed.poli2sum_ranker, handed.poli2sum_classifier, handed.poli2sum_summariser
    return (
        MannheimReproduction(corpus, *mannheim, handed.facet_folds, seed),
        Poli2SumReproduction(corpus, *poli2sum, seed),
    )
