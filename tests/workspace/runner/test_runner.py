"""The runner, on two notebooks of a few lines."""

import json
import threading

import pytest

from builders import edited
from scisumm.cache.keys import defining_modules
from scisumm.errors import InputError
from scisumm.features.vectors import TrainedVectors
from scisumm.reporting.folders import Output
from scisumm.systems.mannheim.cnn import CnnClassifier
from scisumm.workspace.parameters import notebooks
from scisumm.workspace.runner.archives import Archives
from scisumm.workspace.runner.runs import Plan, lock, run
from scisumm.workspace.runner.schedule import worker_shares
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
    assert "hits 0.1000 0.3000 0.2000 0.2000 0.2000 0.0156" in out  # 2 of 128 swaps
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
        "That is significant (p = 0.031, Holm)."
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


def test_a_sweep_waits_for_the_folder_s_lock(study, sample, tmp_path):
    arguments = Plan(sample), study, "size", ["1", "2"], tmp_path / "sweep"
    with lock(Output(tmp_path / "sweep")):
        (thread := threading.Thread(target=sweep, args=arguments)).start()
        thread.join(1.5)
        assert not (tmp_path / "sweep/work/sweep").exists()
    thread.join()
    assert (tmp_path / "sweep/sweep_size.csv").is_file()


def test_the_code_of_what_is_handed_over_is_part_of_a_notebook_s_key(
    study, sample, tmp_path, monkeypatch
):
    modules = defining_modules({"classifier": CnnClassifier(TrainedVectors(sample))})
    needed = [{"handover": "", "changes": [], "modules": modules}]
    archives = Archives(Plan(sample), Output(tmp_path))
    before = archives.path(study[1], needed)
    with edited(monkeypatch, "scisumm.systems.mannheim.network"):
        assert archives.path(study[1], needed) != before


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


def test_notebooks_that_do_not_need_each_other_run_side_by_side(
    study, sample, tmp_path, monkeypatch
):
    monkeypatch.setenv("SCISUMM_JOBS", "2")
    meet = """
import pathlib, time
pathlib.Path({mine!r}).touch()
assert any(pathlib.Path({other!r}).exists() or time.sleep(0.1) for _ in range(600))
study.finish()
"""
    folder, marks = study[0].path.parent, [str(tmp_path / mark) for mark in "ab"]
    for notebook, (mine, other) in zip(study, (marks, marks[::-1]), strict=True):
        write_notebook(folder, notebook.name, "", meet.format(mine=mine, other=other))
    (folder / "study.toml").write_text("[01_first]\n[02_second]\n")
    assert reused(Plan(sample), notebooks(folder), tmp_path / "out") == []


def test_a_notebook_that_is_edited_during_the_run_is_not_archived(study, sample, tmp_path):
    plan = Plan(sample)
    plan.values(study[0])  # which reads its cells
    study[0].path.write_text(study[0].path.read_text().replace("size=size", "size=7"))
    with pytest.raises(InputError, match="edited while the study ran"):
        run(plan, study, Output(tmp_path / "out"))
    assert not list(tmp_path.glob("cache/notebooks/*"))


@pytest.mark.parametrize(("load", "joins"), [(100, False), (0, True)])
def test_a_notebook_joins_a_long_one_only_if_a_core_is_idle(
    load, joins, study, sample, tmp_path, monkeypatch
):
    monkeypatch.setenv("SCISUMM_JOBS", "2")
    monkeypatch.setattr("psutil.cpu_percent", lambda: load)
    monkeypatch.setattr("scisumm.workspace.runner.schedule._WATCH_SECONDS", 0.01)
    monkeypatch.setattr("scisumm.workspace.runner.schedule._LONG_SECONDS", 0)
    folder, path = study[0].path.parent, f"__import__('pathlib').Path({str(tmp_path)!r})"
    long = f"""
import time
while not ({path} / "second").exists():
    time.sleep(0.1)
for _ in range({600 if joins else 20}):
    time.sleep(0.1 * (not ({path} / "third").exists()))
assert ({path} / "third").exists() == {joins}
"""
    code = {
        "01_a": long,
        "02_b": f"({path} / 'second').touch()",
        "03_c": f"({path} / 'third').touch()",
    }
    for notebook in study:
        notebook.path.unlink()
    for name, cell in code.items():
        write_notebook(folder, name, "", f"{cell}\nstudy.finish()")
    (folder / "study.toml").write_text("".join(f"[{name}]\nneeds = []\n" for name in code))
    run(Plan(sample), notebooks(folder), Output(tmp_path / "out"))
    assert (tmp_path / "third").exists()


def test_a_second_kernel_gets_a_third_of_the_workers():
    assert [worker_shares(n) for n in (1, 2, 4, 8)] == [[1], [2, 1], [3, 1], [6, 2]]


def test_an_executed_copy_names_no_scratch_folder_and_may_show_any_output(study, sample, tmp_path):
    code = "from IPython.display import JSON, display\ndisplay(JSON([1, 2]))\nstudy.finish()"
    write_notebook(study[0].path.parent, "03_own", "", code)
    run(Plan(sample), notebooks(study[0].path.parent), out := Output(tmp_path / "out"))
    cells = json.loads(out.executed("03_own").read_text())["cells"]
    (injected,) = (c for c in cells if "injected-parameters" in c["metadata"]["tags"])
    assert 'out = ""\n' in injected["source"]
    assert "JSON object" in out.page("03_own").read_text()
