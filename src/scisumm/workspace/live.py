"""The progress bar of a notebook that is run by hand."""

import threading
import time
from html import escape
from typing import Any, ClassVar

from IPython.display import HTML, DisplayHandle

from scisumm.workspace.estimate import Estimate, time_left
from scisumm.workspace.parameters import Notebook

PATIENCE = 2.0  # seconds that a cell may take before it gets a bar


class CellProgress:
    """Shows a bar under a slow cell, and removes it when the cell is done. Needs no widgets."""

    _active: ClassVar[list["CellProgress"]] = []

    def __init__(self, shell: Any, notebook: Notebook) -> None:
        self._shell, self._notebook = shell, notebook
        self._busy, self._started = 0.0, time.monotonic()
        self._estimate, self._heading = Estimate.of([notebook], clock=self._clock), ""
        self._estimate.begin(notebook.name, "")
        self._done, self._thread = threading.Event(), threading.Thread()
        self._events = {"pre_run_cell": self._start, "post_run_cell": self._stop}
        self.detach()
        self._active.append(self)
        for event, callback in self._events.items():
            shell.events.register(event, callback)

    @classmethod
    def detach(cls) -> None:
        while cls._active:
            old = cls._active.pop()
            old._stop(None)
            for event, callback in old._events.items():
                old._shell.events.unregister(event, callback)

    def _clock(self) -> float:
        """Seconds spent in cells. The time that a reader takes between them does not count."""
        return self._busy + time.monotonic() - self._started

    def _start(self, info: Any) -> None:
        self._started = time.monotonic()
        cells = zip(self._notebook.cells, self._notebook.sections, strict=True)
        headings = {source.strip(): heading for (_, source, _), heading in cells}
        if (heading := headings.get(info.raw_cell.strip(), self._heading)) != self._heading:
            self._heading = heading
            self._estimate.begin(self._notebook.name, heading)
        self._done = threading.Event()
        self._thread = threading.Thread(target=self._show, args=(self._done,), daemon=True)
        self._thread.start()

    def _stop(self, result: Any) -> None:
        self._busy = self._clock()
        self._done.set()
        if self._thread.is_alive():
            self._thread.join()

    def _show(self, done: threading.Event) -> None:
        handle = DisplayHandle()
        if done.wait(PATIENCE):
            return
        handle.display(self._bar(PATIENCE))
        while not done.wait(1):
            handle.update(self._bar(time.monotonic() - self._started))
        handle.update(HTML(""))

    def _bar(self, spent: float) -> HTML:
        left = self._estimate.seconds_left(first_guess=True) or 0
        step = escape(self._heading or self._notebook.name)
        return HTML(
            f'<progress value="{spent:.0f}" max="{spent + left + 1:.0f}"></progress> '
            f"{step}: {spent:.0f} s, {time_left(left)} in this notebook"
        )
