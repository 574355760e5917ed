"""What Poli2Sum's paper claims, measured on our reproduction."""

from collections.abc import Iterator, Mapping

import pandas as pd

from scisumm.spans.ranker import Ranker
from scisumm.spans.selection import Vote
from scisumm.study.reproduction.claims import Claim, against_published, paired
from scisumm.study.reproduction.poli2sum import BEST_RUNS, LENGTHS, Poli2SumReproduction
from scisumm.systems.poli2sum.ranker import REGRESSORS, RegressionEnsemble
from scisumm.systems.poli2sum.summariser import RUNS, RegressionSummariser


def _about_the_voters(ours: Poli2SumReproduction, classification: Ranker) -> Iterator[Claim]:
    pairs = {
        f"5 against {n} sentences, {name}": (ours.single(voter, 5), ours.single(voter, n))
        for voter, name in enumerate(REGRESSORS)
        for n in LENGTHS[1:]
    }
    yield Claim("Five sentences give the single regressors their best F1.", "4.1", paired(pairs))
    pairs = {
        f"bagging against none, {n} nominations": (ours.vote(n), ours.vote(n, bagged=False))
        for n in LENGTHS
    }
    yield Claim("Bagging yields slight improvements.", "4.1", paired(pairs))
    first = max((ours.vote(n) for n in LENGTHS), key=lambda scores: scores.f)
    second = max((ours.validated(classification, Vote(n)) for n in LENGTHS), key=lambda s: s.f)
    pairs = {
        "regression against classification, each at its best of three lengths": (first, second)
    }
    yield Claim("Regression is slightly more effective than classification.", "4.1", paired(pairs))


def _best_runs(ours: Poli2SumReproduction) -> Claim:
    official = {number: ours.official(number) for number in RUNS}
    pairs = {
        f"run {best} against {other}, {kind} ROUGE-2": (official[best][key], official[other][key])
        for kind, best in BEST_RUNS.items()
        for key in [f"task2.{kind}.rouge_2"]
        for other in RUNS
        if other != best
    }
    text = "Run 1 is best against abstracts and human summaries, and run 2 against community ones."
    return Claim(text, "4.4", paired(pairs))


def _first_place(table6: pd.DataFrame) -> Claim:
    """The other runs are not public, so ours has to reach the figure that won."""
    cells = table6[table6["metric"].str.startswith("community")]
    cells = cells.set_index("our run against the one that won, " + cells["metric"])
    text = "Against community summaries it was the best of all 104 submitted runs."
    return Claim(text, "4.4", against_published(cells, cells["published"]))


def poli2sum_claims(
    ours: Poli2SumReproduction, tables: Mapping[str, pd.DataFrame], classification: Ranker
) -> Iterator[Claim]:
    """`tables` are the mirrored ones. A claim about a stage that was replaced is left out."""
    if type(ours.ranker) is RegressionEnsemble:
        yield from _about_the_voters(ours, classification)
    if type(ours.summariser) is RegressionSummariser:
        yield _best_runs(ours)
    yield _first_place(tables["poli2sum_table6"])
