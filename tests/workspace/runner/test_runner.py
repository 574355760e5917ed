"""The runner, on two notebooks of a few lines."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from builders import edited
from scisumm.cache.keys import defining_modules
from scisumm.errors import InputError
from scisumm.features.vectors import TrainedVectors
from scisumm.reporting.folders import Output
from scisumm.systems.mannheim.cnn import CnnClassifier
from scisumm.workspace.parameters import notebooks
from scisumm.workspace.runner import reuse
from scisumm.workspace.runner.plan import Plan
from scisumm.workspace.runner.runs import run
from scisumm.workspace.runner.tweaks import compare_runs, sweep
from tiny_study import write_notebook


def words(capsys):
    return " ".join(capsys.readouterr().out.split())


def reused(plan, study, folder):
    run(plan, study, out := Output(folder))
    return json.loads(out.manifest.read_text())["reused_notebooks"]


def test_reuse_and_comparison(study, sample, tmp_path, capsys):
    source = study[0].path.read_bytes()
    reused(Plan(sample), study, tmp_path / "a")
    assert study[0].path.read_bytes() == source
    assert reused(Plan(sample), study, tmp_path / "b") == ["01_first", "02_second"]
    assert reused(Plan(sample, {"extra": 2}), study, tmp_path / "b") == ["01_first"]
    assert reused(Plan(sample, {"size": 4}), study, tmp_path / "{out}") == []
    tables = [(tmp_path / n / "results/tables/hits.csv").read_text() for n in ("a", "b", "{out}")]
    assert [table[-2] for table in tables] == ["1", "3", "4"]

    page = (tmp_path / "a/report/02_second.html").read_text()
    assert "&lt;b&gt;&amp;_%" in page
    assert "<msup>" in page
    latex = (tmp_path / "a/results/latex/hits.tex").read_text()
    assert r"\textless{}b\textgreater{}\&\_\%" in latex

    capsys.readouterr()
    compare_runs(tmp_path / "a", tmp_path / "b")
    out = words(capsys)
    assert "extra: 0 -> 2" in out
    assert "hits 0.1000 0.3000 0.2000 0.2000 0.2000 0.016" in out  # 2 of 128 swaps
    assert "processor" not in out
    manifest = json.loads((path := Output(tmp_path / "b").manifest).read_text())
    path.write_text(json.dumps(manifest | {"processor": "Abacus"}))
    compare_runs(tmp_path / "a", tmp_path / "b")
    assert f"processors differ: {manifest['processor']}, and Abacus" in capsys.readouterr().out


def test_a_tweak_says_what_moved_and_is_marked_everywhere(study, sample, tmp_path, capsys):
    run(Plan(sample, {"size": 4}), study, Output(tmp_path / "out"))
    out = words(capsys)
    assert "size = 4 (default 1)" in out
    assert "hits 0.1000 0.4000 0.3000" in out
    assert "Significant after Holm's correction: hits." in out
    for name in ("results/README.md", "report/index.html", "report/02_second.html"):
        text = (tmp_path / "out" / name).read_text()
        assert "size = 4 (default 1)" in text
        assert "To reset" in text


def test_a_sweep_names_its_best_value_and_tests_it(study, sample, tmp_path, capsys):
    sweep(Plan(sample), study, "size", ["4", "2"], tmp_path / "sweep")
    assert (tmp_path / "sweep/sweep_size.csv").read_text().splitlines()[1:] == [
        "hits,4,0.4000,0.4000,0.4000",
        "hits,2,0.2000,0.2000,0.2000",
    ]
    assert (
        "the best is size = 4 (0.4000), +0.3000 against the default of 1. "
        "That is significant (Holm's p: 0.031)."
    ) in words(capsys)
    sweep(Plan(sample), study, "extra", ["-1", "0"], tmp_path / "sweep")
    assert "no value beats the default, extra = 0 (0.1000)" in words(capsys)


def test_a_sweep_over_the_seed(study, sample, tmp_path, capsys):
    path = study[1].path
    path.write_text(path.read_text().replace(".size + extra", ".size + extra + seed"))
    sweep(Plan(sample), notebooks(path.parent), "seed", ["0", "2"], tmp_path / "sweep")
    rows = (tmp_path / "sweep/sweep_seed.csv").read_text().splitlines()[1:]
    assert [row[:13] for row in rows] == ["hits,0,0.1000", "hits,2,0.3000"]
    assert "Do not choose a seed" in capsys.readouterr().out


def test_the_code_of_what_is_handed_over_is_part_of_a_notebook_s_key(
    study, sample, tmp_path, monkeypatch
):
    modules = defining_modules({"classifier": CnnClassifier(TrainedVectors(sample))})
    needed = [{"handover": "", "changes": [], "modules": modules}]
    arguments = Plan(sample), study[1], needed, [], Output(tmp_path)
    before = reuse.entry(*arguments)
    with edited(monkeypatch, "scisumm.systems.mannheim.network"):
        assert reuse.entry(*arguments) != before


def test_a_failure_names_notebook_cell_and_copy_and_leaves_the_earlier_results(
    study, sample, tmp_path, capsys
):
    out = Output(tmp_path / "out")
    run(Plan(sample), study, out)
    before = {path: path.read_bytes() for path in out.root.glob("re*/**/*.*")}
    with pytest.raises(InputError, match=r"(?s)02_second.ipynb stopped in cell \[4\].*too") as e:
        run(Plan(sample, {"size": 8, "extra": 20}), study, out)
    assert "A stage" in capsys.readouterr().out
    assert "too many" in (tmp_path / str(e.value).rpartition("saved as ")[2]).read_text()
    assert {path: path.read_bytes() for path in out.root.glob("re*/**/*.*")} == before
    assert out.manifest in before


def test_a_damaged_archive_is_not_reused(study, sample, tmp_path):
    run(Plan(sample), study, Output(tmp_path / "out"))
    (archive,) = tmp_path.glob("cache/notebooks/02_second*")
    archive.write_bytes(archive.read_bytes()[:500])
    assert reused(Plan(sample), study, tmp_path / "out") == ["01_first"]
    assert (tmp_path / "out/results/tables/hits.csv").is_file()


def test_an_undeclared_notebook_needs_all_before_it_and_an_undeclared_need_is_refused(
    study, sample, tmp_path
):
    folder = study[0].path.parent
    code = "study.write('size', str(study.handed('01_first').size))\nstudy.finish()"
    write_notebook(folder, "03_mine", "", f"assert 'hits' not in globals()\n{code}")
    for size in (1, 2):
        run(Plan(sample, {"size": size}), notebooks(folder), Output(tmp_path / "out"))
        assert (tmp_path / "out/size").read_text() == str(size)
    with (folder / "study.toml").open("a") as file:
        file.write("[03_mine]\n")
    with pytest.raises(InputError, match="Add '01_first' to the needs of 03_mine"):
        run(Plan(sample), notebooks(folder), Output(tmp_path / "out"))


def test_a_notebook_that_is_edited_during_the_run_is_not_archived(study, sample, tmp_path):
    plan = Plan(sample)
    plan.values(study[0])  # which reads its cells
    study[0].path.write_text(study[0].path.read_text().replace("size=size", "size=7"))
    with pytest.raises(InputError, match="edited while the study ran"):
        run(plan, study, Output(tmp_path / "out"))
    assert not list(tmp_path.glob("cache/notebooks/*"))


def test_an_executed_copy_names_no_scratch_folder_and_may_show_any_output(study, sample, tmp_path):
    code = "from IPython.display import JSON, display\ndisplay(JSON([1, 2]))\nstudy.finish()"
    write_notebook(study[0].path.parent, "03_own", "", code)
    run(Plan(sample), notebooks(study[0].path.parent), out := Output(tmp_path / "out"))
    cells = json.loads(out.executed("03_own").read_text())["cells"]
    (injected,) = (c for c in cells if "injected-parameters" in c["metadata"]["tags"])
    assert "out =" not in injected["source"]
    assert "JSON object" in out.page("03_own").read_text()


def test_a_run_loses_no_file_of_the_user_s_and_can_be_repeated(study, sample, tmp_path, capsys):
    folder = tmp_path / "project"
    in_the_way = ["results/README.md", "results/scores.csv", "report/index.html"]
    beside = ["work/staging/notes.txt", "results/tables/mine.csv", "figures/mine.png"]
    for name in in_the_way + beside:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(name)
    run(Plan(sample), study, Output(folder))
    assert "3 files that may be your own work" in capsys.readouterr().err
    assert [(folder / "replaced/1" / name).read_text() for name in in_the_way] == in_the_way
    assert [(folder / name).read_text() for name in beside] == beside

    shutil.rmtree(tmp_path / "cache")  # the folder itself records what we wrote
    run(Plan(sample, {"size": 2}), study, Output(folder))
    assert not (folder / "replaced/2").exists()
    (folder / "results/tables/hits.csv").write_text("edited")
    run(Plan(sample), study, Output(folder))
    assert (folder / "replaced/2/results/tables/hits.csv").read_text() == "edited"


def test_a_kernel_that_has_grown_too_large_is_replaced(study, sample, tmp_path, monkeypatch):
    folder, note = study[0].path.parent, "import os\nstudy.write('{}.pid', str(os.getpid()))\n"
    write_notebook(folder, "01_first", "size = 1", note.format(1) + "study.finish(size=size)")
    write_notebook(folder, "02_second", "extra = 0", note.format(2) + "study.finish()")

    def kernels(size):
        run(Plan(sample, {"size": size}), notebooks(folder), Output(out := tmp_path / str(size)))
        return len({path.read_text() for path in out.glob("*.pid")})

    assert kernels(1) == 1
    monkeypatch.setattr("scisumm.workspace.runner.pool._MEMORY", 0)
    assert kernels(2) == 2


def test_after_a_tweak_two_last_notebooks_run_at_once_and_a_failure_stops_both(
    study, sample, tmp_path, monkeypatch
):
    monkeypatch.setenv("SCISUMM_JOBS", "2")
    folder = study[0].path.parent
    meeting = """import pathlib, time
pathlib.Path({0!r}).touch()
for _ in range(600):
    time.sleep(0 if pathlib.Path({1!r}).exists() else 0.1)
assert pathlib.Path({1!r}).exists() and extra < 5, "no meeting"
study.finish()"""
    run(Plan(sample), study, out := Output(tmp_path / "out"))
    marks = str(tmp_path / "second"), str(tmp_path / "third")
    write_notebook(folder, "02_second", "extra = 0", meeting.format(*marks))
    write_notebook(folder, "03_third", "", "extra = 0\n" + meeting.format(*reversed(marks)))
    with (folder / "study.toml").open("a") as file:
        file.write('[03_third]\nneeds = ["01_first"]\n')
    run(Plan(sample), notebooks(folder), out)
    assert [*json.loads(out.manifest.read_text())["seconds"]["notebooks"]][1:] == [
        "02_second",
        "03_third",
    ]
    write_notebook(folder, "03_third", "", "import time\ntime.sleep(3600)")
    with pytest.raises(InputError, match=r"02_second.*no meeting"):
        run(Plan(sample, {"extra": 7}), notebooks(folder), out)


def test_a_quick_run_lets_a_free_notebook_overtake_but_none_start_before_its_needs(
    study, sample, tmp_path, monkeypatch
):
    monkeypatch.setenv("SCISUMM_JOBS", "5")
    folder, mark = study[0].path.parent, str(tmp_path / "third")
    note = "import os, pathlib, time\nstudy.write('{}.jobs', os.environ['SCISUMM_JOBS'])\n"
    waiting = f"""for _ in range(600):
    time.sleep(0 if pathlib.Path({mark!r}).exists() else 0.1)
study.finish(overtaken=pathlib.Path({mark!r}).exists())"""
    write_notebook(folder, "01_first", "size = 1", note.format(1) + waiting)
    write_notebook(folder, "02_second", "", "assert study.handed().overtaken\nstudy.finish()")
    ending = f"pathlib.Path({mark!r}).touch()\nstudy.finish()"
    write_notebook(folder, "03_third", "", note.format(3) + ending)
    with (folder / "study.toml").open("a") as file:
        file.write("[03_third]\nneeds = []\n")
    run(Plan(replace(sample, quick=True)), notebooks(folder), Output(out := tmp_path / "out"))
    assert [(out / f"{n}.jobs").read_text() for n in (1, 3)] == ["2", "2"]


def test_the_first_kernel_can_start_before_any_heavy_import():
    code = "import sys, scisumm.cli, scisumm.workspace.runner.kernel; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "jupyter_client" in imported
    assert not {"numpy", "joblib", "pandas", "papermill"} & {*imported}
