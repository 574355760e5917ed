"""The cache, in processes of their own and on a copy of the package that the tests may edit."""

import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from scisumm.cache.source_code import PACKAGE, imported_modules
from scisumm.cache.steps import cached
from scisumm.cache.storage import read_entry, write_entry
from scisumm.corpus.folds import folds
from scisumm.parallel import each
from scisumm.systems.consensus import consensus
from scisumm.systems.experiment import rank

STEP = """
import os, time
from scisumm.cache.steps import cached
from scisumm.text.factor import FACTOR

@cached
def step(x):
    print("computing", flush=True)
    time.sleep(float(os.environ.get("SLEEP", 0)))
    return x * FACTOR
"""


@pytest.fixture
def package(tmp_path):
    folder = shutil.copytree(
        PACKAGE, tmp_path / "scisumm", ignore=shutil.ignore_patterns("sample", "__pycache__")
    )
    (folder / "features/step.py").write_text(STEP)
    (folder / "text/factor.py").write_text("FACTOR = 2\n")
    return folder


def start(package, code="print(step(3))", sleep=0):
    settings = {"SCISUMM_CACHE": str(package.parent / "cache"), "SLEEP": str(sleep)}
    command = [sys.executable, "-Bc", f"from scisumm.features.step import step; {code}"]
    return subprocess.Popen(
        command,
        cwd=package.parent,
        env=os.environ | settings,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def output(*arguments):
    return start(*arguments).communicate()[0].split()


def test_only_an_edit_to_code_that_a_step_imports_invalidates_it(package):
    assert output(package) == ["computing", "6"]
    (package / "spans/selection.py").write_text("")
    assert output(package) == ["6"]
    assert output(package, "print(step(4))") == ["computing", "8"]
    (package / "text/factor.py").write_text("FACTOR = 5\n")
    assert output(package) == ["computing", "15"]


def test_an_edit_behind_a_relative_import_invalidates_a_step(package):
    (package / "features/step.py").write_text(STEP.replace("scisumm.text.factor", "..text.factor"))
    assert output(package) == ["computing", "6"]
    (package / "text/factor.py").write_text("FACTOR = 5\n")
    assert output(package) == ["computing", "15"]


def test_the_top_package_counts_only_for_the_names_that_it_forwards():
    assert imported_modules("from scisumm import cache") == {"scisumm.cache"}
    assert imported_modules("from scisumm import Ranker") == {"scisumm"}


PLAIN_SUBCLASS = """
from scisumm.cache.steps import cached
from scisumm.spans.baselines import LeadRanker

class Scaled(LeadRanker):
    def __init__(self, factor):
        self.factor = factor

@cached
def step(ranker):
    return ranker.factor
"""


def test_rankers_that_are_not_dataclasses_never_share_results(package):
    (package / "features/step.py").write_text(PLAIN_SUBCLASS)
    code = "from scisumm.features.step import Scaled; print(step(Scaled(1)), step(Scaled(2)))"
    assert output(package, code) == ["1", "2"]


def test_an_edit_under_a_running_kernel_is_not_passed_over(package):
    code = "step(3); open('scisumm/text/factor.py', 'w').write('FACTOR = 5'); step(3)"
    assert "Restart" in output(package, code)


def test_a_killed_step_leaves_no_entry_and_no_lock(package):
    with start(package, sleep=60) as process:
        process.stdout.readline()
        process.kill()
    assert output(package) == ["computing", "6"]


def test_two_processes_compute_a_step_once(package):
    both = [start(package, sleep=1) for _ in range(2)]
    assert sorted(process.communicate()[0].split() for process in both) == [
        ["6"],
        ["computing", "6"],
    ]


def test_a_class_from_a_notebook_is_never_cached():
    class Mine:
        value = 1

    read = cached(lambda thing: thing.value)
    assert read(Mine()) == 1
    Mine.value = 2
    assert read(Mine()) == 2


def test_results_do_not_depend_on_the_number_of_workers(sample, tmp_path, monkeypatch):
    results, train = [], sample.split("train-2018")
    for jobs in ("1", "2"):
        monkeypatch.setenv("SCISUMM_JOBS", jobs)
        monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path / jobs))
        scores = rank(consensus(sample).ranker, train, train.topics, 3)
        results.append({topic: table.tobytes() for topic, table in scores.items()})
    assert results[0] == results[1]
    assert os.getpid() not in each(os.getpid, [()] * len(folds(train, 3)))


def test_rewording_a_comment_or_a_docstring_invalidates_nothing(package):
    assert output(package) == ["computing", "6"]
    (package / "text/factor.py").write_text('"""A factor."""\n\n# Why.\nFACTOR = (2)\n')
    assert output(package) == ["6"]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"abc", b"abd")]
)
def test_a_damaged_entry_is_recomputed_once(damage, package):
    code = "print(step('abc'))"
    output(package, code)
    (entry,) = package.parent.glob("cache/steps/step/*.pickle")
    entry.write_bytes(damage(entry.read_bytes()))
    assert output(package, code) == ["computing", "abcabc"]
    assert output(package, code) == ["abcabc"]


def test_workers_end_when_their_run_is_killed(package, monkeypatch):
    monkeypatch.setenv("SCISUMM_JOBS", "2")
    code = "from scisumm.parallel import each; each(step, [(1,), (2,)])"
    with start(package, code, sleep=120) as process:
        printed = process.stdout.read(2 * len("computing\n"))
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        process.communicate(timeout=60)  # which ends only once no child holds the pipe
    assert (printed.count("computing"), len(children) >= 2) == (2, True)


def test_the_cache_command_clears_only_its_own_and_only_what_is_old(command, tmp_path, monkeypatch):
    monkeypatch.setenv("SCISUMM_CACHE", str(folder := tmp_path / "cache"))
    names = {
        "old": f"notebooks/01_first-{'0' * 32}.zip",
        "new": f"steps/a/{'1' * 32}.pickle",
        "paper": "corpus-0123456789ab/paper",
        "thesis": "notebooks/thesis.zip",
    }
    for name in names.values():
        write_entry(folder / name, bytes(2_000_000))
        os.utime(folder / name, (time.time() - 10 * 86_400,) * 2)
    read_entry(folder / names["new"])

    def left(*options):
        assert command("cache", *options)[0] == 0
        return [name for name, path in names.items() if (folder / path).exists()]

    assert "computed steps 1 2 executed notebooks 1 2" in " ".join(command("cache")[1].split())
    assert left("--clear", "--unused-for", "5") == ["new", "paper", "thesis"]
    assert left("--clear") == ["paper", "thesis"]
    assert left("--clear", "--downloads") == ["thesis"]
