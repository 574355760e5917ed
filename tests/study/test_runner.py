"""The runner, on two notebooks of a few lines."""

import json
import os
from pathlib import Path

import nbformat
import pytest

from scisumm import cache
from scisumm.errors import InputError
from scisumm.facets.cnn import CnnClassifier
from scisumm.features.vectors import TrainedVectors
from scisumm.study import folders
from scisumm.study.folders import Output
from scisumm.study.parameters import notebooks
from scisumm.study.runner import Plan, _archive, run
from scisumm.study.tweaks import compare_runs, sweep
from scisumm.study.workspace import Study

OPENING = "from scisumm.study.workspace import Study\nstudy = Study('{}', corpus, out, quick)\n"
FIRST = "# How many. At least 1.\nsize = 1", "study.finish(size=size)"
SECOND = (
    "# Added to it.\nextra = 0",
    """
import pandas as pd
from scisumm.scoring.scores import Scores
from scisumm.text.rouge import Overlap
hits = study.handed("01_first").size + extra
assert hits < 10, "too many"
study.table("hits", pd.DataFrame({"name": ["<b>&_%"], "hits": [hits]}), "Hits.")
study.keep("cv", {"hits": Scores.of("micro", [(p, p, Overlap(hits, 10, 10)) for p in "abc"])})
study.finish()
""",
)


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "RUNS", tmp_path / "runs")
    monkeypatch.setattr(folders, "LATEST", tmp_path / "latest.json")
    for name, (parameters, code) in {"01_first": FIRST, "02_second": SECOND}.items():
        cells = [
            nbformat.v4.new_markdown_cell("## A stage\n\n$x^2$"),
            nbformat.v4.new_code_cell(parameters, metadata={"tags": ["parameters"]}),
            nbformat.v4.new_code_cell(OPENING.format(name) + code),
        ]
        kernel = {"name": "missing", "display_name": "", "language": "python"}
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}),
            tmp_path / f"{name}.ipynb",
        )
    return notebooks(tmp_path)


def test_reuse_comparison_and_sweep(study, sample, tmp_path, capsys):
    def reused(name, **changes):
        run(Plan(sample, changes), study, out := Output(tmp_path / name))
        return json.loads(out.manifest.read_text())["reused_notebooks"]

    source = study[0].path.read_bytes()
    reused("a")
    assert study[0].path.read_bytes() == source
    assert reused("b") == ["01_first", "02_second"]
    assert reused("b", extra=2) == ["01_first"]
    assert reused("c", size=4) == []
    tables = [(tmp_path / name / "results/tables/hits.csv").read_text() for name in "abc"]
    assert [table[-2] for table in tables] == ["1", "3", "4"]

    assert "&lt;b&gt;&amp;_%" in (tmp_path / "c/report/index.html").read_text()
    assert "<msup>" in (tmp_path / "c/report/02_second.html").read_text()
    assert (
        r"\textless{}b\textgreater{}\&\_\%" in (tmp_path / "c/results/latex/hits.tex").read_text()
    )

    capsys.readouterr()
    compare_runs(tmp_path / "a", tmp_path / "b")
    out = capsys.readouterr().out
    assert "extra: 0 -> 2" in out
    assert "hits 0.1000 0.3000 0.2000 0.2000 0.2000 0.2500" in " ".join(out.split())

    sweep(Plan(sample), study, "size", ["1", "4"], tmp_path / "sweep")
    assert (tmp_path / "sweep/sweep_size.csv").read_text().splitlines()[1:] == [
        "hits,1,0.1000,0.1000,0.1000",
        "hits,4,0.4000,0.4000,0.4000",
    ]


def test_a_sweep_over_the_seed(study, sample, tmp_path, capsys):
    path = study[1].path
    path.write_text(path.read_text().replace(".size + extra", ".size + extra + seed"))
    sweep(Plan(sample), notebooks(tmp_path), "seed", ["0", "2"], tmp_path / "sweep")
    rows = (tmp_path / "sweep/sweep_seed.csv").read_text().splitlines()[1:]
    assert [row[:13] for row in rows] == ["hits,0,0.1000", "hits,2,0.3000"]
    assert "Do not choose a seed" in capsys.readouterr().out


def test_a_comparison_mentions_processors_only_if_they_differ(study, sample, tmp_path, capsys):
    for name in "ab":
        run(Plan(sample), study, out := Output(tmp_path / name))
    compare_runs(tmp_path / "a", tmp_path / "b")
    assert "processor" not in capsys.readouterr().out
    manifest = json.loads(out.manifest.read_text())
    out.manifest.write_text(json.dumps(manifest | {"processor": "Abacus"}))
    compare_runs(tmp_path / "a", tmp_path / "b")
    assert f"processors differ: {manifest['processor']}, and Abacus" in capsys.readouterr().out


def test_the_code_of_what_is_handed_over_is_part_of_a_notebook_s_key(study, sample, monkeypatch):
    handover = {"classifier": CnnClassifier(TrainedVectors(sample))}
    records = {"01_first": {"handover": "", "modules": cache.defining_modules(handover)}}
    before = _archive(Plan(sample), study[1], records)
    monkeypatch.setitem(cache._SOURCES, "scisumm.facets.network", b"")
    monkeypatch.setitem(cache._FILES, "scisumm.facets.network", Path(os.devnull))
    assert _archive(Plan(sample), study[1], records) != before


def test_a_failure_names_notebook_cell_and_copy_and_leaves_no_stale_result(
    study, sample, tmp_path, capsys
):
    out = Output(tmp_path / "out")
    run(Plan(sample), study, out)
    with pytest.raises(
        InputError, match=r"(?s)02_second.ipynb stopped in cell \[3\].*too many.*saved"
    ):
        run(Plan(sample, {"extra": 20}), study, out)
    assert "A stage" in capsys.readouterr().out
    assert "too many" in out.executed("02_second").read_text()
    assert not (out.root / "results/tables/hits.csv").exists()
    assert not out.manifest.exists()


def test_by_hand_a_notebook_goes_on_from_the_latest_run_and_notices_a_stale_hand_over(
    study, sample, tmp_path
):
    run(Plan(sample), study, Output(tmp_path / "out"))
    assert Study("03_third").handed("01_first").size == 1
    Study("01_first").finish(size=7)
    assert Study("03_third").handed("01_first").size == 7
    with pytest.raises(InputError, match="Run 02_second again"):
        Study("03_third").handed("02_second")
    with pytest.raises(InputError, match="has not run"):
        Study("03_third", quick=True).handed("01_first")
