"""Did each published table reproduce? One computed row a table."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

import pandas as pd

from scisumm.study.reproduction.mirrors import TABLES, compared

REPRODUCED, PARTLY, NOT, UNCOMPARED = "reproduced", "partly", "not reproduced", "not compared"
RULE = (
    "A table is reproduced if at least four fifths of its published cells, with misprints as we"
    " read them, lie inside our 95% intervals, and partly if at least a third do. Table 5's cells"
    " are its sentences. A reading is one way to decide what a paper leaves open, and a hit is a"
    " citance whose predicted span holds an annotated sentence."
)


def judged(inside: int, cells: int) -> str:
    """The verdict on a table, by `RULE`.

    Neighbouring cells miss together, so even a faithful run can have under 95% inside.
    """
    if not cells:
        return UNCOMPARED
    share = Fraction(inside, cells)
    return REPRODUCED if share >= Fraction(4, 5) else PARTLY if share >= Fraction(1, 3) else NOT


def _counts(frame: pd.DataFrame) -> tuple[int, int, int, float]:
    """Cells, those inside as printed and as read, and the mean of our F1 less theirs."""
    if "sid" in frame:
        shared = int((frame["published"] & frame["obtained"]).sum())
        return int(frame["published"].sum()), shared, shared, float("nan")
    cells = compared(frame)
    inside = int(cells["inside_as_printed"].sum()), int(cells["inside"].sum())
    return len(cells), *inside, cells.loc[cells["metric"].str.endswith("F1"), "gap"].mean()


def verdict_table(
    tables: Mapping[str, pd.DataFrame], cause: Callable[[str], str], comparable: bool = True
) -> pd.DataFrame:
    """`cause` explains a table by its name. A run on other papers is not `comparable`."""
    rows = []
    for name in TABLES:
        cells, as_printed, as_read, gap = _counts(tables[name])
        verdict = judged(as_read, cells) if comparable else UNCOMPARED
        if verdict == UNCOMPARED:
            why = "This run does not score the papers that the published one did."
        elif verdict != REPRODUCED:
            why = cause(name)
        elif pd.isna(gap):
            why = "The two summaries are made of much the same sentences."
        else:
            distance = compared(tables[name])["gap"].abs().mean()
            why = f"The paper's description suffices: a cell is off by {distance:.3f} on average."
        rows.append((name, cells, as_printed, as_read, gap, verdict, why))
    columns = ["table", "cells", "inside_as_printed", "inside_as_read", "f1_gap", "verdict"]
    return pd.DataFrame(rows, columns=[*columns, "cause"])


def for_readers(verdicts: pd.DataFrame) -> pd.DataFrame:
    def inside(row: pd.Series) -> str:
        printed = f" ({row.inside_as_printed} as printed)"
        differs = row.inside_as_printed != row.inside_as_read
        return f"{row.inside_as_read} of {row.cells}{printed * differs}" if row.cells else ""

    shown = {
        "table": [f"{TABLES[name].title}: {TABLES[name].subject}" for name in verdicts["table"]],
        "verdict": verdicts["verdict"],
        "cells inside": verdicts.apply(inside, axis=1),
        "our F1 less theirs": verdicts["f1_gap"].map("{:+.3f}".format, na_action="ignore"),
        "cause": verdicts["cause"],
    }
    return pd.DataFrame(shown)


def headline(verdicts: pd.DataFrame, claims: Sequence[str]) -> str:
    """The verdicts on the tables and on the claims, counted."""
    tables = verdicts.loc[verdicts["verdict"] != UNCOMPARED, "verdict"].tolist()
    if not tables:
        return "Only a full run on the real corpus gets a verdict, as the committed one has."
    partly = claims.count("holds partly")
    holding = sum(claim in ("holds", "holds numerically") for claim in claims)
    return (
        f"Their {len(tables)} tables: {tables.count(REPRODUCED)} reproduced, {tables.count(PARTLY)}"
        f" partly, {tables.count(NOT)} not. Their {len(claims)} claims: {holding} borne out at"
        f" least numerically, {partly} partly, {len(claims) - holding - partly} not."
    )
