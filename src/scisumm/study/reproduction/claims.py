"""A paper's claim as a set of checks, and the rule that turns them into a verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from scisumm.reporting.tables import compare, paired_table
from scisumm.scoring.scores import Scores
from scisumm.scoring.significance import LEVEL

Pairs = Mapping[str, tuple[Scores, Scores]]

RULE = (
    "Holds: every check is met. Holds numerically: the same, but a lead is not significant in an"
    " uncorrected paired test, or cannot be tested. Holds partly: some checks are met and, if they"
    " are leads, one is significant. Contradicted: a test is significant against the claim, and"
    " none for it. Not confirmed: anything else. A lead too small to show in the paper's decimals"
    " counts only if it is significant."
)


@dataclass(frozen=True)
class Claim:
    text: str  # as the paper makes it
    section: str
    checks: Sequence[bool]  # none, where there is nothing to compare with
    evidence: str
    pairs: Pairs = field(default_factory=dict)  # the paired tests behind the checks
    untested: bool = False  # it needs a lead that no test can be made of
    won: int | None = None  # of the tests of its leads, those significant for it
    lost: int = 0  # and those significant against it

    @property
    def verdict(self) -> str:
        if not self.checks:
            return "not compared"
        if all(self.checks):
            certain = not self.untested and self.won in (None, len(self.pairs))
            return "holds" if certain else "holds numerically"
        if any(self.checks) and self.won != 0:
            return "holds partly"
        return "contradicted" if self.lost else "not confirmed"


def leads(text: str, section: str, pairs: Pairs, decimals: int = 3) -> Claim:
    """A claim that the first of every pair is the better."""
    tests = [compare(*pair) for pair in pairs.values()]
    won = [t.p_value < LEVEL and t.difference > 0 for t in tests]
    lost = sum(t.p_value < LEVEL and t.difference < 0 for t in tests)
    checks = [win or round(t.difference, decimals) > 0 for t, win in zip(tests, won, strict=True)]
    gaps = sorted(round(t.difference, 3) + 0.0 for t in tests)  # adding 0.0 turns -0.0 into 0.0
    if len(tests) == 1:
        evidence = f"The lead is {gaps[0]:+.3f} in F1 (p = {tests[0].p_value:.3f})."
    else:
        evidence = (
            f"The leads are {gaps[0]:+.3f} to {gaps[-1]:+.3f} in F1; of {len(tests)} tests,"
            f" {sum(won)} are significant for the claim and {lost} against it."
        )
    return Claim(text, section, checks, evidence, pairs, won=sum(won), lost=lost)


def verdicts(claims: Sequence[Claim], comparable: bool = True) -> pd.DataFrame:
    """A row for each claim. A run on other papers than the published one is not `comparable`."""
    rows = [
        (c.text, c.section, c.verdict, f"{sum(c.checks)} of {len(c.checks)}", c.evidence)
        for c in claims
    ]
    table = pd.DataFrame(rows, columns=["claim", "section", "verdict", "checks met", "evidence"])
    return table if comparable else table.assign(verdict="not compared")


def paired_tests(claims: Sequence[Claim]) -> pd.DataFrame:
    return paired_table({name: pair for claim in claims for name, pair in claim.pairs.items()})
