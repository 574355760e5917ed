"""Notebooks as they run in JupyterLab: in a shell of their own, after a run of the runner."""

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from scisumm.errors import InputError
from scisumm.reporting.folders import Output
from scisumm.workspace import study as workspace
from scisumm.workspace.handovers import Handovers
from scisumm.workspace.runner.plan import Plan
from scisumm.workspace.runner.runs import run
from scisumm.workspace.runner.tweaks import compare_runs
from scisumm.workspace.study import Study


@pytest.fixture
def by_hand(study, sample, tmp_path, monkeypatch):
    """Run a notebook's cells, with `edit` after its parameters, and get what it displays."""
    run(Plan(sample), study, Output(tmp_path / "out"))
    monkeypatch.setattr(workspace, "NOTEBOOKS", study[0].path.parent)
    shell = InteractiveShell.instance()

    def run_cells(number, edit="", later=""):
        parameters, opening, rest = (s for kind, s, _ in study[number - 1].cells if kind == "code")
        shell.reset()
        with capture_output() as captured:
            for cell in (parameters, edit, opening, later, rest):
                shell.run_cell(cell).raise_error()
        return " ".join(str(output.data) for output in captured.outputs)

    yield run_cells
    InteractiveShell.clear_instance()


def test_a_later_notebook_shows_an_earlier_one_s_tweak_until_it_is_reset(
    by_hand, study, sample, tmp_path, capsys
):
    assert "Changed" not in by_hand(2)
    by_hand(1, "size = 4")
    shown = by_hand(2)
    assert "size = 4 (default 1)" in shown
    assert "defaults back in 01_first" in shown
    assert all(part in shown for part in ("1 of 1 scores", ">0.100<", ">0.400<"))
    compare_runs(tmp_path / "out", tmp_path / "runs/by-hand")
    assert "size: 1 -> 4" in capsys.readouterr().out
    by_hand(1)
    assert "Changed" not in by_hand(2)

    by_hand(1, "size = 4")
    run(Plan(sample), study, Output(tmp_path / "out"))
    assert "Changed" not in by_hand(2)


def test_values_are_checked_as_on_the_command_line(by_hand):
    for edit, cause in {
        "size = 9": "From 1 to 8",
        "size = -1": "From 1 to 8",
        "size = '2'": "Leave out the quotes",
        "size = True": "not a whole number",
        "size = 2.5": "not a whole number",
        "seed = -1": "out of range",
    }.items():
        with pytest.raises(InputError, match=cause):
            by_hand(1, edit)
    with pytest.raises(InputError, match="size was 1 when this notebook started, and is now 3"):
        by_hand(1, later="size = 3")


def test_a_stale_or_damaged_hand_over_is_noticed(by_hand, sample):
    by_hand(1, "size = 7")
    assert Study("03_third").handed("01_first").size == 7
    with pytest.raises(InputError, match="Run 02_second again"):
        Study("03_third").handed("02_second")
    with pytest.raises(InputError, match="has not run"):
        Study("03_third", quick=True).handed("01_first")
    Handovers.by_hand(sample).objects_file("01_first").write_bytes(b"\x80")
    with pytest.raises(InputError, match="damaged"):
        Study("03_third").handed("01_first")


def test_a_notebook_that_fails_leaves_no_older_hand_over_in_force(by_hand, study, sample, tmp_path):
    by_hand(1, "size = 4")
    with pytest.raises(ZeroDivisionError):
        by_hand(1, later="1 / 0")
    with pytest.raises(InputError, match="01_first has not run to its end"):
        by_hand(2)

    by_hand(1)
    by_hand(2)
    with pytest.raises(InputError, match="too many"):
        run(Plan(sample, {"extra": 20}), study, Output(tmp_path / "failed"))
    with pytest.raises(InputError, match="02_second has not run to its end"):
        Study("03_third").handed("02_second")
    assert all(part in by_hand(2, "extra = 1") for part in (">0.100<", ">0.200<"))
