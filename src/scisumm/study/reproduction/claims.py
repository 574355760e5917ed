"""A paper's claim as one or more differences between scores, and the one rule that grades it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from scisumm.reporting.tables import paired_table
from scisumm.scoring.scores import Scores

SUPPORTED, CONTRADICTED, UNDECIDED = "supported", "contradicted", "too little data to tell"
UNCOMPARED = "not compared"
RULE = (
    "A claim is supported if the 95% interval of every difference behind it lies above 0, and"
    " contradicted if one lies below 0. Otherwise there is too little data to tell. A claim that"
    " there is no difference can be contradicted, but never supported. Each row shows the"
    " difference that is least favourable to its claim; intervals are not corrected for the"
    " number of comparisons."
)
_COLUMNS = ["difference", "low", "high"]


@dataclass(frozen=True)
class Claim:
    text: str
    section: str  # of the paper
    differences: pd.DataFrame  # a row for each comparison; the claim says that all are above 0
    says_equal: bool = False  # the claim is that they are 0

    @property
    def _support(self) -> pd.Series:
        """How far each interval lies on the claim's side of 0. Negative means the other side."""
        low, high = self.differences["low"], self.differences["high"]
        if self.says_equal:
            return pd.concat([-low, high], axis=1).min(axis=1).clip(upper=0)
        return low.clip(lower=0) + high.clip(upper=0)

    @property
    def verdict(self) -> str:
        if self.differences.empty:
            return UNCOMPARED
        weakest = self._support.min()
        return SUPPORTED if weakest > 0 else CONTRADICTED if weakest < 0 else UNDECIDED

    @property
    def least_favourable(self) -> pd.DataFrame:
        gaps = self.differences["difference"]
        order = pd.DataFrame(
            {"first": self._support, "then": -gaps.abs() if self.says_equal else gaps}
        )
        return self.differences.loc[order.sort_values(["first", "then"]).index[:1]]


def paired(pairs: Mapping[str, tuple[Scores, Scores]]) -> pd.DataFrame:
    """The differences between two of our own runs, by the paired test."""
    return paired_table(pairs).drop(columns="p (Holm)")


def against_published(cells: pd.DataFrame, theirs: pd.Series) -> pd.DataFrame:
    """The differences between our figures and published ones, whose own uncertainty is unknown."""
    ours = cells[["obtained", "low", "high"]].set_axis(_COLUMNS, axis=1)
    return ours.sub(theirs, axis=0).dropna().rename_axis("comparison")


def verdicts(claims: Sequence[Claim], comparable: bool = True) -> pd.DataFrame:
    """A row for each claim. A run on other papers than the published one is not `comparable`."""
    rows = []
    for claim in claims:
        verdict = claim.verdict if comparable else UNCOMPARED
        row = {"claim": claim.text, "section": claim.section, "verdict": verdict}
        shown = claim.least_favourable[_COLUMNS].reset_index().to_dict("records")
        rows.append(row | {"comparisons": len(claim.differences)} | (shown[0] if shown else {}))
    columns = ["claim", "section", "verdict", *_COLUMNS, "comparison", "comparisons"]
    return pd.DataFrame(rows, columns=columns)


def all_differences(claims: Sequence[Claim]) -> pd.DataFrame:
    """Every comparison behind the claims. One with a published figure has no p-value."""
    table = pd.concat([paired({}), *(c.differences for c in claims if len(c.differences))])
    counts = {"papers won": "Int64", "papers lost": "Int64"}
    return table.astype(dict.fromkeys([*_COLUMNS, "p"], float) | counts)
