"""The systems that `scisumm predict` knows. Each is imported only if it is asked for."""

from typing import TYPE_CHECKING

from scisumm.corpus.model import Run

if TYPE_CHECKING:
    from scisumm.corpus.splits import Corpus

BASELINES = {"random": "Random", "lead": "Lead", "tfidf": "TF-IDF", "bm25": "BM25"}
SYSTEMS = (
    "consensus",
    "consensus-neural",
    "mannheim",
    "poli2sum",
    "poli2sum-scisummnet",
    *BASELINES,
)


def run_system(name: str, corpus: "Corpus", split: str) -> Run:
    """The predictions behind a leaderboard's row. Trained systems refuse papers they have seen."""
    if name == "mannheim":
        from scisumm.systems.mannheim import mannheim

        # `test-2017` is part of `train-2018`, so there the system trains as in its paper.
        training = "train-2017" if split == "test-2017" else "train-2018"
        return mannheim(corpus).trained_on(training).run(corpus, split)
    if name.startswith("poli2sum"):
        from scisumm.systems.poli2sum import poli2sum, with_annotated_spans

        system = poli2sum(corpus)
        return (with_annotated_spans(system) if name == "poli2sum" else system).run(corpus, split)
    if name in BASELINES:
        from scisumm.systems.baselines import baselines

        system = baselines()[BASELINES[name]]
    else:
        from scisumm.systems.consensus import consensus, load_model, with_reranker

        system = load_model()
        # Its table of term frequencies comes from ScisummNet's papers.
        system.check_unseen(corpus, split, also=["scisummnet"])
        if name == "consensus-neural":
            return with_reranker(consensus(corpus)).run(corpus, split)
    return {topic.id: system.predict(topic) for topic in corpus.split(split).topics}
