"""What moved between two runs, and the default run's scores to hold a tweak against."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from scisumm.cache.keys import value_digest
from scisumm.cache.source_code import text_digest
from scisumm.cache.storage import cache_dir
from scisumm.corpus.integrity import is_pinned
from scisumm.corpus.splits import Corpus
from scisumm.reporting.folders import CHECKOUT, Output, Records, read_record, write_json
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


def _defaults_file(notebook: str, corpus: Corpus) -> Path:
    key = value_digest([notebook, corpus, text_digest()])[:32]
    return cache_dir() / "defaults" / f"{key}.json"


def remember_defaults(records: Records, corpus: Corpus) -> None:
    """Keep the scores of the notebooks that ran with the defaults, to hold later tweaks against."""
    for notebook, record in records.items():
        if not record["changes"]:
            write_json(_defaults_file(notebook, corpus), {"scores": record["scores"]})


def default_scores(notebook: str, corpus: Corpus) -> tuple[dict[str, Scores], str] | None:
    """Held-out scores with the defaults and their source: this code's run, or the committed one."""
    if usual := read_record(_defaults_file(notebook, corpus)):
        return held_out_scores(usual), "the defaults"
    if corpus.quick or not is_pinned(corpus) or not Output(CHECKOUT).manifest.is_file():
        return None
    committed = read_run(Output(CHECKOUT))[1]
    return {n: one for (basis, n), one in committed.items() if basis == "cv"}, "the committed run"


def against_defaults(records: Records, corpus: Corpus) -> tuple[str, pd.DataFrame]:
    """What the changes in these notebooks moved: a few sentences, and the paired tests."""
    before: dict[str, Scores] = {}
    after: dict[str, Scores] = {}
    sources = set()
    for notebook, record in records.items():
        if record.get("changes") and (scores := held_out_scores(record)):
            if not (usual := default_scores(notebook, corpus)):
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
