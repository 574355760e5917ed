"""End a run: compare it with the default run, write its manifest and report, and print links."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from scisumm.cache.storage import write_atomically
from scisumm.reporting import changes, comparison, folders, formats, manifest
from scisumm.reporting.folders import Output, Records
from scisumm.reporting.report import report_files
from scisumm.workspace.parameters import Notebook
from scisumm.workspace.runner.notebooks import Runner, with_needs
from scisumm.workspace.runner.plan import Plan


@dataclass
class Ending:
    plan: Plan
    study: Sequence[Notebook]
    records: Records
    out: Output  # where the run will go
    moved: tuple[str, pd.DataFrame] = field(default_factory=lambda: ("", pd.DataFrame()))

    def compare(self, runner: Runner) -> None:
        """Find what the changes moved. Where no default scores are stored, the defaults run too."""
        plan, records = self.plan, self.records
        comparison.remember_defaults(records, plan.corpus)
        unknown = [
            notebook
            for notebook in self.study
            if notebook.name in records and comparison.held_out_scores(records[notebook.name])
            if comparison.default_scores(notebook.name, plan.corpus) is None
        ]
        if unknown and not any(change.is_edit for change in changes.recorded(records.values())):
            print("Scoring the defaults, for comparison")
            needed = with_needs(unknown, self.study)
            usual = runner.run(plan.with_defaults(self.study), needed, runner.new_stage())
            comparison.remember_defaults(usual, plan.corpus)
        self.moved = comparison.against_defaults(records, plan.corpus)

    def report(
        self, stage: Output, parameters: Mapping[str, Any], shown: Records
    ) -> dict[str, bytes]:
        """Write the manifest, and return the files of a report of the `shown` notebooks."""
        corpus, seed = self.plan.corpus, self.plan.seed
        for name, data in manifest.run_files(corpus, seed, parameters, self.records).items():
            write_atomically(stage.root / name, data)
        return report_files(stage, corpus, shown, self.moved, self.out.root == folders.CHECKOUT)

    def tell(self) -> None:
        if in_force := changes.in_force(changes.recorded(self.records.values())):
            text, table = self.moved
            lines = [in_force, text, formats.as_text(table, 4) if len(table) else "", changes.RESET]
            print("", *filter(None, lines), "", sep="\n")
        if skipped := [one.name for one in self.study if one.name not in self.records]:
            print(f"The results lack {', '.join(skipped)}: see above for the reason.")
        print(f"Results: {self.out.readme}\nReport:  {self.out.page('index')}")
        for name, title in _tables_moved(self.study, self.records).items():
            print(f"{title}: {self.out.page('appendix').absolute().as_uri()}#{name}")
        if notice := folders.notice(self.plan.corpus):
            print(notice)


def _tables_moved(study: Sequence[Notebook], records: Records) -> dict[str, str]:
    """The titles of the papers' tables that a changed parameter bears on, by their names."""
    changed = {change.name for change in changes.recorded(records.values())}
    written = {path: one for record in records.values() for path, one in record["exhibits"].items()}
    declared = (n.declared.tables.items() for n in study if n.declared)
    moved = {table for own in declared for table, names in own if changed.intersection(names)}
    found = {name: written.get(f"results/tables/{name}.csv") for name in sorted(moved)}
    return {name: exhibit["title"] for name, exhibit in found.items() if exhibit}
