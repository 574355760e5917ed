"""Say how far a run is: a bar in a terminal, and plain lines in a log."""

import re
import sys
import threading
import time
from collections.abc import Sequence

from tqdm import tqdm

from scisumm.workspace.estimate import Estimate, step_name, time_left
from scisumm.workspace.parameters import Notebook

_LOG_SECONDS = 30  # the longest that a log stays silent


class Progress:
    def __init__(self, study: Sequence[Notebook], side_by_side: bool, quiet: bool = False) -> None:
        self._numbers = {n.name: f"[{i}/{len(study)}]" for i, n in enumerate(study, 1)}
        self.estimate, self._quiet = Estimate.of(study, side_by_side), quiet
        self._started = self._last_line = time.monotonic()
        self._lock, self._closed = threading.RLock(), threading.Event()
        self._bar = tqdm(
            total=1,
            file=sys.stdout,
            disable=None,  # unless it is a terminal
            leave=False,
            dynamic_ncols=True,
            bar_format="{percentage:3.0f}% |{bar:16}| {desc}",
        )
        self._ticker = threading.Thread(target=self._tick, daemon=True)
        self._ticker.start()

    def say(self, notebook: str, text: str = "") -> None:
        self._line(f"{self._numbers[notebook]} {notebook}{': ' * bool(text)}{text}")

    def begin(self, notebook: str, heading: str = "") -> None:
        with self._lock:
            self.estimate.begin(notebook, heading)
            if self._bar.disable and heading:
                self._log(step_name(notebook, heading))
            elif self._bar.disable:
                self.say(notebook)

    def end(self, notebook: str, outcome: str) -> dict[str, float]:
        """Returns the seconds of each of its sections."""
        with self._lock:
            self.estimate.end(notebook)
            self.say(notebook, outcome)
            return {k: round(s, 1) for k, s in self.estimate.seconds.get(notebook, {}).items()}

    def close(self) -> None:
        self._closed.set()
        self._ticker.join()
        self._bar.close()

    def _line(self, text: str) -> None:
        with self._lock:
            self._last_line = time.monotonic()
            if not self._quiet:
                self._bar.write(text, file=sys.stdout)
                sys.stdout.flush()

    def _log(self, step: str) -> None:
        spent = time.monotonic() - self._started
        self._line(f"    {spent:4.0f} s  {step} ({time_left(self.estimate.seconds_left())})")

    def _tick(self) -> None:
        while not self._closed.wait(0.5):
            with self._lock:
                steps, left = "; ".join(self.estimate.steps), self.estimate.seconds_left()
                if not self._bar.disable:
                    spent = time.monotonic() - self._started
                    self._bar.n = max(self._bar.n, 0 if left is None else spent / (spent + left))
                    short = re.sub(r"\b0?(\d+)_\w+", r"notebook \1", steps)
                    self._bar.set_description_str(f"{time_left(left)} | {short}")
                elif time.monotonic() - self._last_line > _LOG_SECONDS:
                    self._log(steps)
