"""What Poli2Sum's paper claims, checked on our reproduction."""

from dataclasses import replace

import pandas as pd

from scisumm.reporting.tables import published
from scisumm.spans.selection import Vote
from scisumm.study.reproduction.claims import Claim, leads
from scisumm.study.reproduction.poli2sum import BEST_RUNS, LENGTHS, Poli2SumReproduction
from scisumm.systems.poli2sum.ranker import REGRESSORS, ClassificationEnsemble
from scisumm.systems.poli2sum.summariser import RUNS

_DECIMALS = 2  # of Tables 1 and 2


def _regression_ahead(ours: Poli2SumReproduction, classifiers: ClassificationEnsemble) -> Claim:
    """The paper says "slightly", so a lead that comes from a collapse does not bear it out."""
    first = max((ours.vote(n) for n in LENGTHS), key=lambda scores: scores.f)
    second = max((ours.validated(classifiers, Vote(n)) for n in LENGTHS), key=lambda s: s.f)
    claim = leads(
        "Regression is slightly more effective than classification, whose results are similar.",
        "4.1",
        {"best regression against best classification": (first, second)},
        _DECIMALS,
    )
    evidence = f"Best F1 {first.f:.3f} against {second.f:.3f}. {claim.evidence}"
    printed = published("poli2sum_text", ours.corpus).set_index("row")["published"]
    if printed.isna().any():
        return replace(claim, checks=[], evidence=evidence)
    widest = printed["regression"] - printed["classification"] + 10**-_DECIMALS  # before rounding
    similar = bool(abs(first.f - second.f) <= widest)
    evidence += (
        f" The paper has {printed['regression']} against {printed['classification']}, which before"
        f" rounding allows a lead of up to {widest:.2f}."
    )
    return replace(claim, checks=[*claim.checks, similar], evidence=evidence)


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
    return leads(text, "4.4", pairs)


def _first_place(table6: pd.DataFrame) -> Claim:
    text = "Against community summaries it was the best of all 104 submitted runs."
    cells = table6[table6["metric"].str.startswith("community")].dropna(subset="published")
    figures = ", ".join(
        f"{c.metric.removeprefix('community ')} {c.obtained:.3f} against {c.published:.3f}"
        for c in cells.itertuples()
    )
    evidence = f"The other runs are not public. Ours against the one that won: {figures}."
    checks = (cells["obtained"].round(3) >= cells["published"]).tolist()
    if not checks:
        return Claim(text, "4.4", [], "No other team has used the sample.")
    return Claim(text, "4.4", checks, evidence, untested=True)


def poli2sum_claims(
    ours: Poli2SumReproduction, tables: dict[str, pd.DataFrame], classifiers: ClassificationEnsemble
) -> list[Claim]:
    five = {
        f"5 against {n} sentences, {name}": (ours.single(voter, 5), ours.single(voter, n))
        for voter, name in enumerate(REGRESSORS)
        for n in LENGTHS[1:]
    }
    bagging = {
        f"bagging against none, {n} nominations": (ours.vote(n), ours.vote(n, bagged=False))
        for n in LENGTHS
    }
    return [
        leads("Five sentences give the single regressors their best F1.", "4.1", five, _DECIMALS),
        leads("Bagging yields slight improvements.", "4.1", bagging, _DECIMALS),
        _regression_ahead(ours, classifiers),
        _best_runs(ours),
        _first_place(tables["poli2sum_table6"]),
    ]
