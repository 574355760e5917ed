"""Did each published table reproduce? This counts figures, and names no cause."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

import pandas as pd

from scisumm.reporting.formats import Link
from scisumm.study.reproduction.claims import CONTRADICTED, SUPPORTED, UNCOMPARED, UNDECIDED, Claim
from scisumm.study.reproduction.mannheim import LOST
from scisumm.study.reproduction.mirrors import TABLES, compared
from scisumm.text.counting import counted, in_words

REPRODUCED, PARTLY, NOT = "reproduced", "partly", "not reproduced"
RULE = (
    "A published figure fits if it lies inside our 95% interval, with misprints as we read them. A"
    " table is reproduced if at least four fifths of its figures fit, and partly if a third or more"
    " do. Table 5's figures are the sentences of its summary."
)
CHANGED = (
    "This run differs from the default, so the verdicts say how near the changed system comes to"
    " each paper. They do not say whether the paper reproduces, and no cause is given."
)


def judged(inside: int, cells: int) -> str:
    """The verdict on a table, by `RULE`.

    Neighbouring cells miss together, so even a faithful run can have under 95% inside.
    """
    if not cells:
        return UNCOMPARED
    share = Fraction(inside, cells)
    return REPRODUCED if share >= Fraction(4, 5) else PARTLY if share >= Fraction(1, 3) else NOT


def _counts(frame: pd.DataFrame | None) -> tuple[int, int, int, float]:
    """Cells, those inside as printed and as read, and the mean of our F1 less theirs."""
    if frame is None:
        return 0, 0, 0, float("nan")
    if "sid" in frame:
        shared = int((frame["published"] & frame["obtained"]).sum())
        return int(frame["published"].sum()), shared, shared, float("nan")
    cells = compared(frame)
    inside = int(cells["inside_as_printed"].sum()), int(cells["inside"].sum())
    return len(cells), *inside, cells.loc[cells["metric"].str.endswith("F1"), "gap"].mean()


def verdict_table(tables: Mapping[str, pd.DataFrame], comparable: bool = True) -> pd.DataFrame:
    """A row for each published table. A run on other papers is not `comparable`."""
    rows = []
    for name in TABLES:
        cells, as_printed, as_read, gap = _counts(tables.get(name))
        verdict = judged(as_read, cells) if comparable else UNCOMPARED
        without = _counts(tables[name + LOST])[2] if name + LOST in tables and comparable else None
        rows.append((name, cells, as_printed, as_read, gap, verdict, without))
    columns = ["table", "cells", "inside_as_printed", "inside_as_read", "f1_gap", "verdict"]
    table = pd.DataFrame(rows, columns=[*columns, "inside_with_lost_answers"])
    return table.astype({"inside_with_lost_answers": "Int64"})


def post_hoc(verdicts: pd.DataFrame) -> str:
    """The caveat that stands wherever a figure with the lost answers does."""
    theirs = verdicts.set_index("table").loc[["mannheim_table1", "mannheim_table2"], "verdict"]
    without = in_words([f'"{verdict}"' for verdict in theirs.unique()])
    return (
        "The lost answers were found post hoc, and the authors have not confirmed them. Without"
        f" them the verdict on Mannheim's Tables 1 and 2 is {without}."
    )


def for_readers(verdicts: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for row in verdicts.itertuples():
        paper, number, subject, _ = TABLES[row.table]
        title = f"{paper}, Table {number}: {subject}"
        as_printed = f" ({row.inside_as_printed} as printed)"
        fit = f"{row.inside_as_read} of {row.cells}"
        fit += as_printed * (row.inside_as_printed != row.inside_as_read)
        without = Link(f"{row.inside_with_lost_answers} of {row.cells}", row.table + LOST)
        rows.append(
            {
                "table": Link(title, row.table) if row.cells else title,
                "verdict": row.verdict,
                "figures that fit": fit if row.cells else "",
                "our F1 less theirs": "" if pd.isna(row.f1_gap) else f"{row.f1_gap:+.3f}",
                "fit if answers were lost (post hoc)": (
                    "" if pd.isna(row.inside_with_lost_answers) else without
                ),
            }
        )
    return pd.DataFrame(rows)


def _on_paper(paper: str, verdicts: Mapping[str, str], claims: Sequence[Claim]) -> str:
    clauses = []
    for verdict, words in {REPRODUCED: "", PARTLY: "partly ", NOT: "not "}.items():
        tables = [t for name, t in TABLES.items() if t.paper == paper and verdicts[name] == verdict]
        if tables:
            clauses.append(f"**{words}reproduced** for {in_words([t.subject for t in tables])}")
    graded = Counter(claim.verdict for claim in claims)
    return (
        f"- **{paper}'s** figures are {'; '.join(clauses)}. Of its {counted(len(claims), 'claim')},"
        f" our runs support {graded[SUPPORTED]} and contradict {graded[CONTRADICTED]}; for"
        f" {graded[UNDECIDED]} there is too little data to tell."
    )


def headline(
    verdicts: pd.DataFrame, claims: Mapping[str, Sequence[Claim]], is_changed: bool
) -> str:
    """A verdict for each paper, as Markdown."""
    by_table = dict(zip(verdicts["table"], verdicts["verdict"], strict=True))
    if set(by_table.values()) == {UNCOMPARED}:
        return "Only a full run on the real corpus gets a verdict, as the committed one has."
    lines = "\n".join(_on_paper(paper, by_table, own) for paper, own in claims.items())
    return f"{CHANGED}\n\n{lines}" if is_changed else lines
