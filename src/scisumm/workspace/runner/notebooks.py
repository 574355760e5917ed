"""papermill runs the notebooks in order, and skips those that are unchanged."""

import os
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scisumm.corpus.datasets.sources import DataSets
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.parallel import jobs
from scisumm.reporting.folders import Output, Records, write_json
from scisumm.workspace.handovers import SCRATCH, Handovers
from scisumm.workspace.parameters import Notebook
from scisumm.workspace.runner import reuse
from scisumm.workspace.runner.plan import Plan

if TYPE_CHECKING:
    from scisumm.workspace.runner.kernel import Kernel

_MEMORY = 2.4e9  # a kernel that keeps more bytes than this after a notebook is replaced


class Runner(ExitStack):
    """For a `with` statement. It owns the kernels and the scratch folders in which runs gather."""

    def __init__(self, study: Sequence[Notebook], out: Output) -> None:
        """A notebook that fails is saved in `out`."""
        super().__init__()
        self._study, self._out, self._started = study, out, time.monotonic()
        self._threads = self.enter_context(ThreadPoolExecutor(2))
        self._idle: list[Kernel] = []
        self._kernels = 0

    def start_kernels(self, count: int = 1) -> None:
        """Start as many as are missing. They import the libraries while the caller goes on."""
        while self._kernels < count:
            self._kernels += 1
            self._idle.append(self._new_kernel(workers=jobs() // self._kernels))

    def _new_kernel(self, workers: int) -> "Kernel":
        from scisumm.workspace.runner.kernel import Kernel

        return self.enter_context(closing(Kernel(self._study[-1].path.parent, workers)))

    def new_stage(self) -> Output:
        return Output(Path(self.enter_context(tempfile.TemporaryDirectory(prefix="scisumm-"))))

    def run(self, plan: Plan, notebooks: Sequence[Notebook], stage: Output) -> Records:
        for notebook in notebooks:
            plan.values(notebook)  # a bad value in a late notebook must show now
        records: Records = {}
        waiting, running = list(notebooks), dict[Future, str]()
        read = {name for notebook in notebooks for name in notebook.needs}
        while waiting or running:
            unfinished = {*running.values(), *(notebook.name for notebook in waiting)}
            ready = [one for one in waiting if unfinished.isdisjoint(one.needs)]
            if not ready or len(running) == max(self._kernels, 1):
                for job in wait(running, return_when=FIRST_COMPLETED).done:
                    records[running.pop(job)] = job.result()
                continue
            waiting.remove(notebook := ready[0])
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
            # In a quick run and after a tweak, a notebook mostly keeps one core busy, so two run at
            # once. In a cold full run that would cost too much memory.
            is_light = plan.corpus.quick or any(one.get("reused") for one in records.values())
            self.start_kernels(min(1 + is_light, jobs(), 1 + len(waiting)))
            # The notebooks that others wait for get the kernel with more workers.
            kernel = (max if name in read else min)(self._idle, key=lambda one: one.workers)
            self._idle.remove(kernel)
            arguments = kernel, plan, notebook, stage, stored, title
            running[self._threads.submit(self._execute, *arguments)] = name
        return {one.name: records[one.name] for one in notebooks if one.name in records}

    def _give_back(self, kernel: "Kernel") -> None:
        if kernel.memory() > _MEMORY:
            kernel.close()
            kernel = self._new_kernel(kernel.workers)
        self._idle.append(kernel)

    def _execute(
        self,
        kernel: "Kernel",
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

        arguments = notebook.path, stage.executed(name), values | {"out": str(stage.root)}, announce
        failed = self._out.root / "work" / "failed" / notebook.path.name
        print(title)
        kernel.submit(execute_on, kernel, *arguments, failed).result()
        self._give_back(kernel)
        if not (record := handovers.record(name)):
            raise InputError(f"{notebook.path.name} must end with study.finish().")
        tidy(stage.executed(name), values, is_changed=bool(record["changes"]))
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
