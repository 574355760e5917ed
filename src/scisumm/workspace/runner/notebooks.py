"""papermill runs the notebooks in order, and skips those that are unchanged."""

import os
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

from scisumm.corpus.datasets.sources import DataSets
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.parallel import jobs
from scisumm.reporting.folders import Output, Records, write_json
from scisumm.workspace.handovers import SCRATCH, Handovers
from scisumm.workspace.parameters import Notebook
from scisumm.workspace.runner import reuse
from scisumm.workspace.runner.kernel import Kernel
from scisumm.workspace.runner.plan import Plan
from scisumm.workspace.runner.pool import Pool


class Runner(ExitStack):
    """For a `with` statement. It owns the kernels and the scratch folders in which runs gather."""

    def __init__(
        self, study: Sequence[Notebook], out: Output, kernel: Kernel | None = None
    ) -> None:
        """A notebook that fails is saved in `out`. A `kernel` may have been started already."""
        super().__init__()
        self._out, self._started = out, time.monotonic()
        self._threads = self.enter_context(ThreadPoolExecutor(2))
        self._pool = self.enter_context(Pool(study[-1].path.parent, kernel))

    def new_stage(self) -> Output:
        return Output(Path(self.enter_context(tempfile.TemporaryDirectory(prefix="scisumm-"))))

    def run(
        self,
        plan: Plan,
        notebooks: Sequence[Notebook],
        stage: Output,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> Records:
        """`meanwhile` is called when only one notebook is left running, and a core is free."""
        for notebook in notebooks:
            plan.values(notebook)  # a bad value in a late notebook must show now
        records: Records = {}
        waiting, running = list(notebooks), dict[Future, Notebook]()
        read = {name for notebook in notebooks for name in notebook.needs}
        while waiting or running:
            unfinished = {notebook.name for notebook in (*running.values(), *waiting)}
            ready = [one for one in waiting if unfinished.isdisjoint(one.needs)]
            if not ready or len(running) == max(self._pool.size, 1):
                if len(unfinished) == 1:
                    meanwhile()
                for job in wait(running, return_when=FIRST_COMPLETED).done:
                    records[running.pop(job).name] = job.result()
                continue
            # Two notebooks with the same inputs would mostly wait for each other's cached steps.
            taken = [one.needs for one in running.values() if one.needs]
            waiting.remove(notebook := min(ready, key=lambda one: one.needs in taken))
            name = notebook.name
            title = f"[{notebooks.index(notebook) + 1}/{len(notebooks)}] {name}"
            try:
                data = [_digest_of(data_set, plan.corpus) for data_set in notebook.data_sets]
            except InputError as error:
                print(f"{title}: skipped. {error}")
                continue
            needed = [records[need] for need in notebook.needs if need in records]
            stored = reuse.entry(plan, notebook, needed, data, stage)
            if reuse.restore(stored, stage):
                records[name] = Handovers(stage.root / SCRATCH).record(name) | {"reused": True}
                print(f"{title}: reused, since nothing that it depends on has changed")
                continue
            # Import papermill now, before a second kernel's start competes for the cores.
            import_module("scisumm.workspace.runner.execution")
            # Most notebooks keep only one core busy, so two run at once. But the first that others
            # need trains the word vectors, which in a full run takes all cores and most memory.
            has_room = plan.corpus.quick or not read.isdisjoint(records)
            self._pool.start(min(1 + has_room, jobs(), 1 + len(waiting)))
            kernel = self._pool.lend(plan.corpus.as_environment, evenly=plan.corpus.quick)
            arguments = kernel, plan, notebook, stage, stored, title
            running[self._threads.submit(self._execute, *arguments)] = notebook
        return {one.name: records[one.name] for one in notebooks if one.name in records}

    def _execute(
        self,
        kernel: Kernel,
        plan: Plan,
        notebook: Notebook,
        stage: Output,
        stored: Path,
        title: str,
    ) -> dict[str, Any]:
        from scisumm.workspace.runner.execution import execute_on, tidy

        name, handovers = notebook.name, Handovers(stage.root / SCRATCH)
        common = {"corpus": str(plan.corpus.root), "quick": plan.corpus.quick, "seed": plan.seed}
        values, starts = common | plan.values(notebook), {"": time.monotonic()}

        def announce(heading: str) -> None:
            starts[heading] = time.monotonic()
            print(f"    {starts[heading] - self._started:4.0f} s  {name}: {heading}")

        def for_readers(executed: Any) -> None:
            tidy(executed, values, is_changed=bool(handovers.record(name).get("changes")))

        arguments = notebook.path, stage.executed(name), values | {"out": str(stage.root)}, announce
        failed = self._out.root / "work" / "failed" / notebook.path.name
        print(title)
        kernel.submit(execute_on, kernel, *arguments, failed, for_readers).result()
        self._pool.give_back(kernel)
        if not (record := handovers.record(name)):
            raise InputError(f"{notebook.path.name} must end with study.finish().")
        ends = [*list(starts.values())[1:], time.monotonic()]
        record["sections"] = {
            h: round(end - starts[h], 1) for h, end in zip(starts, ends, strict=True)
        }
        record["elapsed"] = ends[-1] - starts[""]
        write_json(handovers.record_file(name), record)
        # A user's code may read any file, so nothing can vouch for its earlier results.
        if not (record["own_code"] or values.get("own_systems")):
            files = [stage.root / relative for relative in record["files"]]
            files += [
                stage.executed(name),
                handovers.record_file(name),
                handovers.objects_file(name),
            ]
            reuse.store(notebook, files, stage, stored)
        print(f"{title}: done in {record['elapsed']:.0f} s")
        return record


def _digest_of(data_set: str, corpus: Corpus) -> str:
    if corpus.is_sample and not os.environ.get("SCISUMM_CITATION_INTEGRITY"):
        raise InputError(f"It needs {data_set}, and a run on the sample downloads nothing.")
    return DataSets(corpus).open(data_set).split.digest


def with_needs(targets: Sequence[Notebook], study: Sequence[Notebook]) -> list[Notebook]:
    """These notebooks, and all that must run before them."""
    needed = {target.name for target in targets}
    for notebook in reversed(study):
        needed.update(notebook.needs if notebook.name in needed else ())
    return [notebook for notebook in study if notebook.name in needed]
