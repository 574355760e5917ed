"""Both reproductions, from the stages that notebooks 3 to 5 hand over."""

from scisumm.corpus.splits import Corpus
from scisumm.study.handovers import Classifiers, Rankers, Summarisers
from scisumm.study.reproduction.mannheim import MannheimReproduction
from scisumm.study.reproduction.poli2sum import Poli2SumReproduction


def reproductions(
    corpus: Corpus, rankers: Rankers, classifiers: Classifiers, summarisers: Summarisers, seed: int
) -> tuple[MannheimReproduction, Poli2SumReproduction]:
    mannheim = rankers.mannheim, classifiers.mannheim, summarisers.mannheim
    poli2sum = rankers.regression, classifiers.poli2sum, summarisers.poli2sum
    return (
        MannheimReproduction(corpus, *mannheim, classifiers.folds, seed),
        Poli2SumReproduction(corpus, *poli2sum, seed),
    )
