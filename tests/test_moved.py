import subprocess
import sys
from importlib import import_module

import pytest

from scisumm.moved import MOVED
from scisumm.source_code import imported_modules


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_an_old_name_is_the_same_module_and_counts_as_its_code(old, new):
    assert import_module(old) is import_module(new)
    assert new in imported_modules("from {} import {}".format(*old.rsplit(".", 1)))


def test_a_moved_module_still_runs_as_a_program():
    command = [sys.executable, "-m", "scisumm.study.exercises", "--help"]
    assert "--check" in subprocess.check_output(command, text=True)
