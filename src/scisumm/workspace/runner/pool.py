"""The kernels of one run: each is lent to a notebook, and replaced if it grows too large."""

from contextlib import ExitStack, closing
from pathlib import Path

from scisumm.parallel import jobs
from scisumm.workspace.runner.kernel import Kernel

_MEMORY = 0.75e9  # bytes; a kernel is replaced if it and its workers keep more on average


class Pool(ExitStack):
    """Starts and lends kernels. Use it in a `with` statement, which stops them all at its end."""

    def __init__(self, notebooks: Path) -> None:
        super().__init__()
        self._notebooks, self._idle, self.size = notebooks, list[Kernel](), 0

    def start(self, count: int = 1) -> None:
        """Start as many as are missing. They import the libraries while the caller goes on."""
        while self.size < count:
            self.size += 1
            self._add(workers=jobs() // self.size)

    def _add(self, workers: int) -> None:
        self._idle.insert(0, self.enter_context(closing(Kernel(self._notebooks, workers))))

    def lend(self, evenly: bool) -> Kernel:
        """The idle kernel with most workers or, of equals, the one that was used last.

        With `evenly`, it gets only its share of the workers. When steps are short, a
        further worker takes longer to import the libraries than it saves.
        """
        kernel = max(reversed(self._idle), key=lambda one: one.workers)
        self._idle.remove(kernel)
        if evenly:
            kernel.workers = jobs() // self.size
        return kernel

    def give_back(self, kernel: Kernel) -> None:
        processes = 1 + kernel.workers if kernel.workers > 1 else 1
        if kernel.memory() > processes * _MEMORY:
            kernel.close()
            self._add(kernel.workers)
        else:
            self._idle.append(kernel)
