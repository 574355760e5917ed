import io
import sys
import time

import pytest

from scisumm.workspace.estimate import Estimate
from scisumm.workspace.runner.progress import Progress


def test_the_estimate_follows_the_pace_and_forgets_what_is_reused():
    now = 0
    estimate = Estimate({("a", "x"): 98, ("a", "y"): 40, ("b", "z"): 200}, clock=lambda: now)
    estimate.begin("a", "x")
    assert estimate.seconds_left() is None
    now = 48  # with the two seconds that steady the pace, twice as fast as expected
    estimate.begin("a", "y")
    assert estimate.seconds_left() == pytest.approx(120)
    estimate.end("b")
    now += 5
    assert estimate.seconds_left() == pytest.approx(15)
    now += 20  # past its share, so it is not in the cache: its usual 40 s count
    assert estimate.seconds_left() == pytest.approx(15)


def test_a_moment_s_work_gives_no_estimate():
    estimate = Estimate({("a", "x"): 0.2, ("a", "y"): 200}, clock=lambda: 0)
    estimate.begin("a", "x")
    estimate.begin("a", "y")
    assert estimate.seconds_left() is None


@pytest.mark.parametrize("terminal", [True, False])
def test_a_terminal_gets_a_bar_and_a_log_plain_lines(terminal, study, monkeypatch):
    class Stream(io.StringIO):
        def isatty(self):
            return terminal

    monkeypatch.setattr("scisumm.workspace.estimate._SHOWS_PACE", 1)
    monkeypatch.setattr(sys, "stdout", stream := Stream())
    step = "notebook 2: A stage" if terminal else "02_second: A stage"
    progress = Progress(study, False)
    for name in ("01_first", "02_second"):
        progress.begin(name, "A stage")
        progress.end("01_first", "done")
    for _ in range(300):
        if step in stream.getvalue():
            break
        time.sleep(0.1)
    progress.close()
    text = stream.getvalue()
    assert all(part in text for part in (step, "about 5 s left", "[1/2]"))
    assert ("\r" in text, "% |" in text) == (terminal, terminal)
