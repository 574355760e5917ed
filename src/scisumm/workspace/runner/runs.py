"""Run the whole study. Its results replace the earlier ones only once they are complete."""

import pickle
import time
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from filelock import FileLock

from scisumm.cache.keys import value_digest
from scisumm.cache.storage import cache_dir, write_atomically
from scisumm.files.outputs import check_output
from scisumm.reporting import changes, folders
from scisumm.reporting.folders import Output, Records, read_record, write_json
from scisumm.workspace.handovers import BUNDLES, SCRATCH, Handovers, latest_run
from scisumm.workspace.parameters import Notebook
from scisumm.workspace.runner.kernel import Kernel
from scisumm.workspace.runner.notebooks import Runner
from scisumm.workspace.runner.plan import Plan


def run(
    plan: Plan,
    study: Sequence[Notebook],
    out: Output,
    seeds: int = 0,
    kernel: Kernel | None = None,
    only_last: bool = False,
) -> Output:
    """The whole study, with its manifest and report. `seeds` repeats it so many times in all.

    With `only_last`, the other notebooks only build stages, and are no part of the report.
    Returns where the run went. If a lesson was edited, that is never the default run's folder.
    """
    started = time.monotonic()
    check_output(out.manifest, (), "--out")
    parameters = {notebook.name: plan.values(notebook) for notebook in study}
    with Runner(study, out, kernel) as runner:
        stage = runner.new_stage()
        _keep_seeds(out, stage)
        try:
            records = runner.run(plan, study, stage, meanwhile=_endings)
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
        if changes.recorded(records.values()) and out.root == folders.HOME:
            out = Output(folders.RUNS / "edited")
        ending, last = _endings().Ending(plan, study, records, out), study[-1].name
        if not only_last:
            ending.compare(runner)
        shown = {last: records.get(last, {})} if only_last else records
        _publish(stage, ending.report(stage, parameters, shown), out)
    print(f"Done in {time.monotonic() - started:.0f} s.")
    ending.tell()
    return out


def _endings() -> ModuleType:
    """Imported while the last notebook runs, since at the start the kernels need both cores."""
    from scisumm.workspace.runner import endings

    return endings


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


def _publish(stage: Output, report: dict[str, bytes], out: Output) -> None:
    files = dict(report)
    for path in filter(Path.is_file, stage.root.rglob("*")):
        name = path.relative_to(stage.root).as_posix()
        if name.startswith(f"{BUNDLES}/"):
            files |= pickle.loads(path.read_bytes())
        elif not name.startswith(f"{SCRATCH}/"):
            files[name] = path.read_bytes()
    with _lock(out.root):
        out.publish(files)
