"""The sentences that name a system's word vectors wherever its figures appear."""

from types import SimpleNamespace


def stand_ins(handed: SimpleNamespace) -> dict[str, str]:
    """By paper, from the features that lesson 2 hands over."""
    mannheim, poli2sum = handed.mannheim_features, handed.poli2sum_features
    return {
        "Mannheim": f"Mannheim's vectors: {mannheim.domain}.",
        "Poli2Sum": f"Poli2Sum's vectors: {poli2sum.sent2vec}; {poli2sum.word2vec}.",
    }
