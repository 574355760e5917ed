"""How long a run will still take, from the committed run's seconds for each section."""

import time
from collections.abc import Callable, Iterable, Mapping

from scisumm.reporting.folders import CHECKOUT, Output, read_record
from scisumm.workspace.parameters import Notebook

Section = tuple[str, str]  # a notebook, and a heading in it
_UNKNOWN_SECONDS = 3.0
_SHOWS_PACE = 4.0  # seconds, spent and expected together


class Estimate:
    """Scales the expected seconds by the pace so far, which reflects machine and cache."""

    def __init__(
        self,
        expected: Mapping[Section, float],
        overlap: float = 1,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._expected, self._overlap, self._clock = dict(expected), overlap, clock
        self._running: dict[str, tuple[str, float]] = {}
        self._spent = self._usually = 0.0
        self.seconds: dict[str, dict[str, float]] = {}

    @classmethod
    def of(
        cls,
        notebooks: Iterable[Notebook],
        side_by_side: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> "Estimate":
        timings = read_record(Output(CHECKOUT).manifest).get("seconds", {})
        known = timings.get("sections", {})
        expected = {
            (notebook.name, heading): known.get(notebook.name, {}).get(heading, _UNKNOWN_SECONDS)
            for notebook in notebooks
            for heading in notebook.sections
        }
        return cls(expected, timings.get("overlap", 1) if side_by_side else 1, clock)

    def usual_seconds(self, notebook: str) -> float:
        return sum(seconds for (name, _), seconds in self._expected.items() if name == notebook)

    def begin(self, notebook: str, heading: str) -> None:
        self._close(notebook)
        self._running[notebook] = heading, self._clock()

    def _close(self, notebook: str) -> None:
        if notebook in self._running:
            heading, started = self._running.pop(notebook)
            spent = self.seconds.setdefault(notebook, {})[heading] = self._clock() - started
            usually = self._expected.pop((notebook, heading), 0)
            if heading:  # a notebook's opening is mostly imports, which no cache speeds up
                self._spent += spent
                self._usually += usually

    def end(self, notebook: str) -> None:
        """The notebook is finished, reused or skipped."""
        self._close(notebook)
        self._expected = {key: s for key, s in self._expected.items() if key[0] != notebook}

    def seconds_left(self, first_guess: bool = False) -> float | None:
        """None until some seconds of work have shown the pace, unless a first guess will do."""
        if self._usually + self._spent < _SHOWS_PACE and not first_guess:
            return None
        # Added seconds keep a few short sections from deciding the pace. A fast one shows that the
        # cache is warm, but a slow one may only have had to load something.
        added = 2 if self._spent < self._usually else 120
        pace = (self._spent + added) / (self._usually + added)
        left = {section: pace * seconds for section, seconds in self._expected.items()}
        longest = 0.0
        for notebook, (heading, started) in self._running.items():
            spent, section = self._clock() - started, (notebook, heading)
            # A section that outlasts its share is being computed, not read from the cache.
            whole = left.get(section, 0)
            whole = whole if spent < whole + 2 else self._expected.get(section, 0)
            left[section] = max(whole - spent, 0.2 * spent)
            longest = max(longest, left[section])
        return max(sum(left.values()) / self._overlap, longest)

    @property
    def steps(self) -> list[str]:
        """What is running, as in "03_task1a_ranking: Baselines"."""
        return [step_name(name, heading) for name, (heading, _) in self._running.items()]


def step_name(notebook: str, heading: str) -> str:
    return f"{notebook}: {heading}" if heading else notebook


def time_left(seconds: float | None) -> str:
    if seconds is None:
        return "estimating the time left"
    if seconds < 90:
        return f"about {max(5 * round(seconds / 5), 5)} s left"
    return f"about {seconds / 60:.0f} min left"
