"""The kernels of one run: each is lent to a notebook, and replaced if it grows too large."""

from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path

from scisumm.parallel import jobs
from scisumm.workspace.runner.kernel import Kernel

# Bytes that a kernel may keep between two notebooks: for itself, and for each of its workers.
_MEMORY, _WORKER_MEMORY = 0.75e9, 0.55e9


class Pool(ExitStack):
    """Starts and lends kernels. Use it in a `with` statement, which stops them all at its end."""

    def __init__(self, notebooks: Path, started: Kernel | None = None) -> None:
        """A kernel that was `started` already becomes the first."""
        super().__init__()
        self._notebooks, self._idle, self._workers = notebooks, list[Kernel](), dict[Kernel, int]()
        self.size = 1 if started else 0
        if started:
            self._add(started, jobs())

    def start(self, count: int) -> None:
        """Start as many as are missing. They import the libraries while the caller goes on."""
        while self.size < count:
            self.size += 1
            self._add(Kernel(), jobs() // self.size)

    def _add(self, kernel: Kernel, workers: int) -> None:
        self._workers[kernel] = workers
        self._idle.insert(0, self.enter_context(closing(kernel)))

    def lend(self, variables: Mapping[str, str], evenly: bool) -> Kernel:
        """The idle kernel with most workers or, of equals, the one that was used last.

        `variables` are added to its environment. With `evenly`, it gets only its share of the
        workers. When steps are short, a further worker takes longer to start than it saves.
        """
        kernel = max(reversed(self._idle), key=self._workers.__getitem__)
        self._idle.remove(kernel)
        if evenly:
            self._workers[kernel] = jobs() // self.size
        kernel.prepare(self._notebooks, **variables, SCISUMM_JOBS=str(self._workers[kernel]))
        return kernel

    def give_back(self, kernel: Kernel) -> None:
        workers = self._workers[kernel]
        others = workers if workers > 1 else 0  # a single worker is the kernel itself
        if kernel.memory() > _MEMORY + others * _WORKER_MEMORY:
            kernel.close()
            self._add(Kernel(), workers)
        else:
            self._idle.append(kernel)
