"""Run the study afresh, and grade its figures against the committed ones."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from scisumm.errors import InputError
from scisumm.files.outputs import write_output
from scisumm.files.paths import real_path
from scisumm.reporting import changes, folders, formats
from scisumm.reporting.folders import CHECKOUT, Output
from scisumm.reporting.manifest import processor_note, read_run
from scisumm.scoring.report import HEADLINE
from scisumm.study.leaderboard import PROTOCOLS
from scisumm.workspace.parameters import Notebook
from scisumm.workspace.runner import runs
from scisumm.workspace.runner.plan import Plan

GRADES = IDENTICAL, WITHIN, DIFFERENT = "identical", "within the seeds' spread", "different"
_KEY = ["table", "row", "metric"]


def stored_figures(out: Output) -> pd.DataFrame:
    """Every mirrored cell and leaderboard figure of a run, with its spread and its last digit."""
    tables = {path.stem: pd.read_csv(path) for path in sorted(out.tables.glob("*.csv"))}
    parts = [
        table.assign(table=name, last_digit=1e-4)
        for name, table in tables.items()
        if {"published", "obtained", "seed_low", "seed_high"} <= {*table.columns}
    ]
    if not parts:
        raise InputError(f"{out.tables}: no mirrored tables to verify. Restore them with git.")
    spread = tables.get("leaderboard_seeds", pd.DataFrame(columns=[*_KEY, "seed_low", "seed_high"]))
    for name in sorted(tables.keys() & {f"leaderboard_{protocol}" for protocol in PROTOCOLS}):
        cells = tables[name].melt("system", [*HEADLINE.values()], var_name="metric").dropna()
        cells = cells.assign(table=name, row=cells["system"], last_digit=1e-3)
        cells["obtained"] = cells["value"].str.split().str[0].astype(float)  # less its interval
        parts.append(cells.merge(spread[[*_KEY, "seed_low", "seed_high"]], "left", _KEY))
    figures = pd.concat(parts).dropna(subset="obtained").set_index(_KEY)
    return figures[["obtained", "seed_low", "seed_high", "last_digit"]].astype(float)


def grade(committed: pd.DataFrame, fresh: pd.DataFrame) -> pd.DataFrame:
    """A figure is within the spread if it moved no further than two seeds lie apart.

    The width counts, not the two ends: the committed figure is often one of the ends itself.
    A figure that only one of the runs has is different.
    """
    table = committed.rename(columns={"obtained": "committed"}).join(fresh["obtained"], how="outer")
    moved = (table["obtained"] - table["committed"]).abs()
    # A figure on a rounding edge changes its last stored digit at the slightest cause.
    allowed = (table["seed_high"] - table["seed_low"]).fillna(0) + table["last_digit"] + 1e-9
    table["grade"] = np.select([moved == 0, moved <= allowed], [IDENTICAL, WITHIN], DIFFERENT)
    return table[["committed", "obtained", "seed_low", "seed_high", "grade"]].reset_index()


def verify(plan: Plan, study: Sequence[Notebook], chosen: Path | None) -> None:
    committed, out = Output(CHECKOUT), Output(real_path(chosen or folders.RUNS / "verify"))
    if out.root == CHECKOUT:
        raise InputError(f"--out {chosen} would overwrite the results that are to be verified.")
    if plan.output(study).root != folders.HOME:
        raise InputError(
            "--verify repeats the committed run: the whole real corpus with the committed"
            f" parameters. This run would differ in: {plan.output(study).root.name}."
        )
    manifest, before = read_run(committed)[0], stored_figures(committed)
    runs.run(plan, study, out)
    if in_force := changes.in_force(changes.recorded([read_run(out)[0]])):
        raise InputError(f"--verify repeats the committed run, but this one is another. {in_force}")
    grades = grade(before, stored_figures(out))
    write_output(out.root / "results" / "verify.csv", formats.as_csv(grades).encode())

    counts = pd.crosstab(grades["table"], grades["grade"]).reindex(columns=GRADES, fill_value=0)
    counts.loc["all"] = counts.sum()
    print(f"\n{formats.as_text(counts)}")
    fresh = read_run(out)[0]
    if note := processor_note(manifest, fresh):
        print(note)
    if fresh["reused_notebooks"]:
        print("Notebooks were reused. To compute everything, set SCISUMM_CACHE to a new folder.")
    if before["seed_low"].isna().any():
        print("Some committed figures have no spread over seeds, so any change is a difference.")
    print(f"Every figure's grade: {out.root / 'results' / 'verify.csv'}")
    if len(different := grades[grades["grade"] == DIFFERENT]):
        print(f"\n{formats.as_text(different.drop(columns='grade'), 4)}")
        raise InputError(
            f"{len(different)} of {len(grades)} figures differ from the committed ones."
        )
