"""A paper's claim as a set of checks, and the rule that turns them into a verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from scisumm.scoring.scores import Scores
from scisumm.scoring.significance import compare
from scisumm.study.tables import paired_table

Pairs = Mapping[str, tuple[Scores, Scores]]

SIGNIFICANT = 0.05
RULE = (
    "A claim holds if all its checks go the paper's way, partly if some do, and not if none does."
    " A lead too small to show in the paper's decimals is no lead. 'Holds numerically' means that"
    " some lead is not significant (p ≥ 0.05 in a paired test, uncorrected)."
)


@dataclass(frozen=True)
class Claim:
    text: str  # as the paper makes it
    section: str
    checks: Sequence[bool]  # none, where there is nothing to compare with
    evidence: str
    pairs: Pairs = field(default_factory=dict)  # the paired tests behind the checks
    significant: bool = True  # false if a lead that the claim needs may be chance

    @property
    def verdict(self) -> str:
        if not self.checks:
            return "not compared"
        if all(self.checks):
            return "holds" if self.significant else "holds numerically"
        return "holds partly" if any(self.checks) else "does not hold"


def leads(text: str, section: str, pairs: Pairs, decimals: int = 3) -> Claim:
    """A claim that the first of every pair is the better."""
    tests = [compare(*pair) for pair in pairs.values()]
    checks = [round(test.difference, decimals) > 0 for test in tests]
    gaps, p_values = sorted(t.difference for t in tests), [t.p_value for t in tests]
    size = f"{gaps[0]:+.3f}" + (f" to {gaps[-1]:+.3f}" if len(gaps) > 1 else "")
    won, lost = (
        sum(t.p_value < SIGNIFICANT and sign * t.difference > 0 for t in tests) for sign in (1, -1)
    )
    evidence = f"F1 differs by {size}; " + (
        f"significant for the claim in {won} of {len(tests)} tests, and against it in {lost}."
        if won or lost
        else f"not significant (p ≥ {min(p_values):.2f})."
    )
    return Claim(text, section, checks, evidence, pairs, won == len(tests))


def verdicts(claims: Sequence[Claim]) -> pd.DataFrame:
    rows = [
        (c.text, c.section, c.verdict, f"{sum(c.checks)} of {len(c.checks)}", c.evidence)
        for c in claims
    ]
    return pd.DataFrame(rows, columns=["claim", "section", "verdict", "checks met", "evidence"])


def paired_tests(claims: Sequence[Claim]) -> pd.DataFrame:
    return paired_table({name: pair for claim in claims for name, pair in claim.pairs.items()})
