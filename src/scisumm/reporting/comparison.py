"""What moved between two runs, and the default run's scores to hold a tweak against."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from scisumm.cache import source_code
from scisumm.cache.keys import value_digest
from scisumm.cache.storage import cache_dir
from scisumm.corpus.splits import Corpus
from scisumm.reporting.folders import CHECKOUT, Output, read_record, write_json
from scisumm.reporting.manifest import read_run
from scisumm.reporting.tables import paired_table
from scisumm.scoring.scores import Scores
from scisumm.scoring.significance import LEVEL
from scisumm.scoring.stored import as_scores


def held_out_scores(record: Mapping[str, Any]) -> dict[str, Scores]:
    """A notebook's scores on held-out training papers."""
    return {name: as_scores(one) for name, one in record["scores"].items() if one["basis"] == "cv"}


def moved(before: Mapping[str, Scores], after: Mapping[str, Scores]) -> pd.DataFrame:
    """A paired test for each score that differs, on the papers that both runs have."""
    pairs = {
        name: (after[name].only(papers), old.only(papers))
        for name, old in before.items()
        if name in after and abs(old.f - after[name].f) > 1e-9
        if (papers := {*old.papers} & {*after[name].papers})
    }
    if not pairs:
        return pd.DataFrame()
    table = paired_table(pairs).rename_axis("score")
    table.insert(0, "after", [new.f for new, _ in pairs.values()])
    table.insert(0, "before", [old.f for _, old in pairs.values()])
    return table


def _defaults_file(record: Mapping[str, Any]) -> Path:
    """The same for all runs of one notebook that differ only in their parameters' values."""
    key = value_digest([record["corpus"], record["code"], source_code.text_digest()])[:32]
    return cache_dir() / "defaults" / f"{key}.json"


def remember_defaults(record: Mapping[str, Any]) -> None:
    """Keep a notebook's scores for later tweaks, if it ran with the defaults."""
    if not record.get("changes"):
        write_json(_defaults_file(record), {"scores": record["scores"]})


def default_scores(
    record: Mapping[str, Any], corpus: Corpus
) -> tuple[dict[str, Scores], str] | None:
    """Held-out scores with the defaults and their source: this code's run, or the committed one."""
    if usual := read_record(_defaults_file(record)):
        return held_out_scores(usual), "the defaults"
    if corpus.is_small or not Output(CHECKOUT).manifest.is_file():
        return None
    committed = read_run(Output(CHECKOUT))[1]
    return {n: one for (basis, n), one in committed.items() if basis == "cv"}, "the committed run"


def against_defaults(
    records: Mapping[str, Mapping[str, Any]], corpus: Corpus
) -> tuple[str, pd.DataFrame]:
    """What the changes in these notebooks moved: a few sentences, and the paired tests."""
    before: dict[str, Scores] = {}
    after: dict[str, Scores] = {}
    sources = set()
    for record in records.values():
        if record.get("changes") and (scores := held_out_scores(record)):
            if not (usual := default_scores(record, corpus)):
                return "To see what that moves, run once with the defaults.", pd.DataFrame()
            before, after = before | usual[0], after | scores
            sources.add(usual[1])
    if not after:
        return "", pd.DataFrame()
    table = moved(before, after).rename(columns={"before": "default", "after": "now"})
    text = (
        f"Against {min(sources)}, {len(table)} of {len(after.keys() & before.keys())} scores on"
        " held-out training papers moved."
    )
    if len(table):
        significant = "; ".join(table.index[table["p (Holm)"] < LEVEL])
        text += f" Significant after Holm's correction: {significant or 'none'}."
    return text, table
