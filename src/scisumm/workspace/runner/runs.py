"""Run the whole study. Its results replace the earlier ones only once they are complete."""

import time
from collections.abc import Sequence
from typing import Any

import pandas as pd
from filelock import FileLock

from scisumm.cache.keys import value_digest
from scisumm.cache.storage import cache_dir, write_atomically
from scisumm.files.outputs import check_output
from scisumm.reporting import changes, comparison, folders, formats, manifest, report
from scisumm.reporting.folders import Output, Records, read_record, write_json
from scisumm.workspace.handovers import SCRATCH, Handovers, latest_run
from scisumm.workspace.parameters import Notebook
from scisumm.workspace.runner.notebooks import Runner, with_needs
from scisumm.workspace.runner.plan import Plan


def run(
    plan: Plan, study: Sequence[Notebook], out: Output, seeds: int = 0, only_last: bool = False
) -> Output:
    """The whole study, with its manifest and report. `seeds` repeats it so many times in all.

    With `only_last`, the other notebooks only build stages, and are no part of the report.
    Returns where the run went. If a lesson was edited, that is never the default run's folder.
    """
    started = time.monotonic()
    check_output(out.manifest, (), "--out")
    parameters = {notebook.name: plan.values(notebook) for notebook in study}
    with Runner(study, out) as runner:
        if plan.changes:  # some notebook will run, so its kernel may start while we find out which
            runner.start_kernels()
        stage = runner.new_stage()
        _keep_seeds(out, stage)
        try:
            records = runner.run(plan, study, stage)
            if seeds:
                from scisumm.study.seeds import repeat

                repeat(
                    _experiments(stage, records),
                    range(plan.seed, plan.seed + seeds),
                    parameters,
                    stage,
                )
                records = runner.run(plan, study, stage)  # some now show the spread
        finally:
            if not only_last:
                _leave_for_jupyter(plan, stage, out)
        in_force = changes.in_force(changes.recorded(records.values()))
        if in_force and out.root == folders.HOME:
            out = Output(folders.RUNS / "edited")
        shown, moved = {study[-1].name: records.get(study[-1].name, {})}, ("", pd.DataFrame())
        if not only_last:
            shown, moved = records, _against_defaults(plan, study, records, runner)
        for name, data in manifest.run_files(plan.corpus, plan.seed, parameters, records).items():
            write_atomically(stage.root / name, data)
        report.write_report(stage, plan.corpus, shown, moved, out.root == folders.CHECKOUT)
        _publish(stage, out)
    print(f"Done in {time.monotonic() - started:.0f} s.")
    if in_force:
        text, table = moved
        lines = [in_force, text, formats.as_text(table, 4) if len(table) else "", changes.RESET]
        print("", *filter(None, lines), "", sep="\n")
    if skipped := [notebook.name for notebook in study if notebook.name not in records]:
        print(f"The results lack {', '.join(skipped)}: see above for the reason.")
    print(f"Results: {out.readme}\nReport:  {out.page('index')}")
    for name, title in _tables_moved(study, records).items():
        print(f"{title}: {out.page('appendix').absolute().as_uri()}#{name}")
    if notice := folders.notice(plan.corpus):
        print(notice)
    return out


def _tables_moved(study: Sequence[Notebook], records: Records) -> dict[str, str]:
    """The titles of the papers' tables that a changed parameter bears on, by their names."""
    changed = {change.name for change in changes.recorded(records.values())}
    written = {path: one for record in records.values() for path, one in record["exhibits"].items()}
    declared = (n.declared.tables.items() for n in study if n.declared)
    moved = {table for own in declared for table, names in own if changed.intersection(names)}
    found = {name: written.get(f"results/tables/{name}.csv") for name in sorted(moved)}
    return {name: exhibit["title"] for name, exhibit in found.items() if exhibit}


def _keep_seeds(out: Output, stage: Output) -> None:
    """A repetition over seeds takes long, so it outlives the run that made it."""
    if "experiments" in read_record(out.seeds) and out.seed_figures.is_file():
        write_atomically(stage.seeds, out.seeds.read_bytes())
        write_atomically(stage.seed_figures, out.seed_figures.read_bytes())


def _experiments(stage: Output, records: Records) -> dict[str, Any]:
    handed = (Handovers(stage.root / SCRATCH).read(name)[0] for name in records)
    return {name: one for own in handed for name, one in own.get("repeatable", {}).items()}


def _lock(name: Any) -> FileLock:
    """Makes two runs take turns."""
    path = cache_dir() / "steps" / "locks" / f"{value_digest(name)[:32]}.lock"
    path.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(path)


def _leave_for_jupyter(plan: Plan, stage: Output, out: Output) -> None:
    """Notebooks that are opened by hand go on from this run, as far as it came."""
    with _lock("hand-overs"):
        for chosen in (None, out.root):
            Handovers.by_hand(plan.corpus, chosen).replace_with(Handovers(stage.root / SCRATCH))
        write_json(latest_run(), {"corpus": str(plan.corpus.root), "quick": plan.corpus.quick})


def _publish(stage: Output, out: Output) -> None:
    paths = {path.relative_to(stage.root).as_posix(): path for path in stage.root.rglob("*")}
    files = {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and not name.startswith(f"{SCRATCH}/")
    }
    with _lock(out.root):
        out.publish(files)


def _against_defaults(
    plan: Plan, study: Sequence[Notebook], records: Records, runner: Runner
) -> tuple[str, Any]:
    """What the changes moved. Where no default scores are stored, the defaults run too."""
    comparison.remember_defaults(records, plan.corpus)
    unknown = [
        notebook
        for notebook in study
        if notebook.name in records and comparison.held_out_scores(records[notebook.name])
        if comparison.default_scores(notebook.name, plan.corpus) is None
    ]
    if unknown and not any(change.is_edit for change in changes.recorded(records.values())):
        print("Scoring the defaults, for comparison")
        usual = runner.run(
            plan.with_defaults(study), with_needs(unknown, study), runner.new_stage()
        )
        comparison.remember_defaults(usual, plan.corpus)
    return comparison.against_defaults(records, plan.corpus)
