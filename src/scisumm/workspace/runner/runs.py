"""Run the whole study. Its results replace the earlier ones only once they are complete."""

import shutil
import threading
import time
import uuid
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any

from filelock import FileLock, Timeout

from scisumm.reporting import changes, folders
from scisumm.reporting.folders import Output, write_json
from scisumm.workspace.parameters import Notebook
from scisumm.workspace.runner.plan import Plan
from scisumm.workspace.runner.schedule import Kernels, Records, clear, run_notebooks

__all__ = ["Plan", "lock", "run", "run_notebooks", "with_needs"]


def run(plan: Plan, study: Sequence[Notebook], out: Output, seeds: int = 0) -> None:
    """The whole study, with its manifest and report. `seeds` repeats it so many times in all."""
    started = time.monotonic()
    parameters = {notebook.name: plan.values(notebook) for notebook in study}
    with lock(out), Kernels() as kernels:
        stage = _new_stage(out)
        threading.Thread(target=_prepare_report, daemon=True).start()
        records = run_notebooks(plan, study, stage, kernels)
        elapsed = time.monotonic() - started
        if seeds:
            from scisumm.study.seeds import repeat

            experiments = _experiments(stage, records)
            repeat(experiments, range(plan.seed, plan.seed + seeds), parameters, stage)
            records = run_notebooks(plan, study, stage, kernels)  # some now show the spread
        from scisumm.reporting import manifest, report

        moved = _against_defaults(plan, study, records, stage, kernels)
        report.write_summaries(stage, plan.corpus, records, moved, out.root == folders.CHECKOUT)
        manifest.write_manifest(stage, plan.corpus, plan.seed, parameters, records, elapsed)
        _publish(stage, out)
        latest = {"corpus": str(plan.corpus.root), "quick": plan.corpus.quick, "out": str(out.root)}
        write_json(folders.LATEST, latest | {"id": uuid.uuid4().hex})
    print(f"Done in {time.monotonic() - started:.0f} s.")
    if in_force := changes.in_force(changes.recorded(records.values())):
        text, table = moved
        print(f"\n{in_force}\n{text}")
        if len(table):
            print(table.rename_axis(None).to_string(float_format="{:.4f}".format))
        print(f"{changes.RESET}\n")
    if skipped := [notebook.name for notebook in study if notebook.name not in records]:
        print(f"The results lack {', '.join(skipped)}: see above for the reason.")
    print(f"Results: {out.readme}\nReport:  {out.page('index')}")
    if plan.corpus.is_sample:
        print(folders.SAMPLE_NOTICE)


def lock(out: Output) -> FileLock:
    """For a `with` statement: one run at a time writes to a folder."""
    (out.root / "work").mkdir(parents=True, exist_ok=True)
    folder_lock = FileLock(out.root / "work" / "run.lock")
    try:
        with folder_lock.acquire(blocking=False):
            pass
    except Timeout:
        print(f"Waiting for another run that writes to {out.root}", flush=True)
    return folder_lock


def with_needs(targets: Iterable[Notebook], study: Sequence[Notebook]) -> list[Notebook]:
    """These notebooks, and all that must run before them."""
    needed = {target.name for target in targets}
    for notebook in reversed(study):
        needed.update(notebook.needs if notebook.name in needed else ())
    return [notebook for notebook in study if notebook.name in needed]


def _prepare_report() -> None:
    """Import what the report needs and ask the processor's name, while the kernels start."""
    import_module("scisumm.reporting.report")
    import_module("scisumm.reporting.manifest").processor()


def _new_stage(out: Output) -> Output:
    stage = out.staging
    shutil.rmtree(stage.root, ignore_errors=True)
    stage.seeds.parent.mkdir(parents=True, exist_ok=True)
    for old, new in ((out.seeds, stage.seeds), (out.seed_figures, stage.seed_figures)):
        if old.is_file():
            shutil.copyfile(old, new)
    return stage


def _publish(stage: Output, out: Output) -> None:
    """Move a complete run into place. The manifest vouches for the rest, so it comes last."""
    out.manifest.unlink(missing_ok=True)
    for name in out.recorded_notebooks():
        clear(out, name)
    (out.tables / folders.SAMPLE_MARK).unlink(missing_ok=True)
    files = [path for path in stage.root.rglob("*") if path.is_file()]
    for path in sorted(files, key=lambda path: path == stage.manifest):
        target = out.root / path.relative_to(stage.root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(path, target)
    shutil.rmtree(stage.root)


def _experiments(out: Output, names: Iterable[str]) -> dict[str, Any]:
    from scisumm.workspace.earlier import read_handover

    handed = [read_handover(out, name) for name in names]
    named = [one if isinstance(one, Mapping) else vars(one) for one in handed]
    return {name: one for own in named for name, one in own.get("repeatable", {}).items()}


def _against_defaults(
    plan: Plan, study: Sequence[Notebook], records: Records, stage: Output, kernels: Kernels
) -> tuple[str, Any]:
    from scisumm.reporting import comparison

    def remember(found: Records) -> None:
        for record in found.values():
            comparison.remember_defaults(record)

    remember(records)
    unknown = [
        notebook
        for notebook in study
        if notebook.name in records and comparison.held_out_scores(records[notebook.name])
        if comparison.default_scores(records[notebook.name], plan.corpus) is None
    ]
    if unknown:
        print("Scoring the defaults, for comparison", flush=True)
        chain = with_needs(unknown, study)
        remember(
            run_notebooks(plan.with_defaults(study), chain, stage.staging, kernels, quiet=True)
        )
        shutil.rmtree(stage.staging.root)
    return comparison.against_defaults(records, plan.corpus)
