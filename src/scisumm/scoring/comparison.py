"""Several runs on one measure: each with its interval, and a paired test against a baseline."""

from collections.abc import Mapping
from dataclasses import dataclass

from scisumm.scoring.scores import PRF, Scores
from scisumm.scoring.significance import Comparison, compare, holm, interval

LEVEL = 0.05  # below this p-value, a difference is significant


@dataclass(frozen=True)
class Figure:
    """`low` and `high` bound F1. The baseline has no `test`, nor has a run that shares no paper."""

    overall: PRF
    low: float
    high: float
    papers: int
    test: Comparison | None = None
    p_holm: float | None = None


def against_baseline(runs: Mapping[str, Scores], baseline: str | None) -> dict[str, Figure]:
    """Each run's score, interval and paired test against the baseline, with Holm's correction."""
    base = runs.get(baseline) if baseline else None
    tests = {
        name: compare(scores, base)
        for name, scores in runs.items()
        if base and name != baseline and {*scores.papers} & {*base.papers}
    }
    corrected = dict(zip(tests, holm([test.p_value for test in tests.values()]), strict=True))
    return {
        name: Figure(
            scores.overall,
            low.f,
            high.f,
            len({*scores.papers}),
            tests.get(name),
            corrected.get(name),
        )
        for name, scores in runs.items()
        for low, high in [interval(scores)]
    }


def aligned(rows: list[list[str]]) -> list[str]:
    """The lines of a plain-text table."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
