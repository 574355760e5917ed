"""The real lessons on the sample, with stages swapped in their cells as a student would."""

import json
import shutil

import nbformat
import pandas as pd
import pytest

from scisumm.reporting import folders
from scisumm.reporting.folders import NOTEBOOKS, Output
from scisumm.study.evaluation import evaluate
from scisumm.summaries.summariser import AbstractOnly
from scisumm.systems.system import completed
from scisumm.workspace.parameters import notebooks
from scisumm.workspace.runner.plan import Plan
from scisumm.workspace.runner.runs import run

OWN_RANKER = """
import numpy as np
from scisumm import Ranker

class FirstTwo(Ranker):
    def scores(self, topic):
        return np.tile(-np.arange(len(topic.paper.texts)), (len(topic.citances), 1))
"""
ABSTRACT = "from scisumm.summaries.summariser import AbstractOnly\n{} = AbstractOnly()"
METHOD = "from scisumm.facets.classifier import AlwaysMethod\n{} = AlwaysMethod()"
# By the variable that a cell assigns: the code that is added to that cell.
EDITS = {
    "mannheim_ranker": f"{OWN_RANKER}\nmannheim_ranker = FirstTwo()",
    "poli2sum_ranker": "poli2sum_ranker = LeadRanker()",
    "poli2sum_classification": "poli2sum_classification = Bm25Ranker()",
    "svm": METHOD.format("svm"),
    "mannheim_summariser": ABSTRACT.format("mannheim_summariser"),
    "poli2sum_summariser": ABSTRACT.format("poli2sum_summariser"),
    "consensus_ranker": "consensus_ranker = Bm25Ranker()",
    "consensus_summariser": "consensus_summariser = AbstractOnly()",
}


@pytest.fixture(scope="module")
def edited(sample, tmp_path_factory):
    """The run is aimed at a folder that stands for the checkout."""
    root = tmp_path_factory.mktemp("edited")
    for path in shutil.copytree(NOTEBOOKS, root / "notebooks").glob("0*.ipynb"):
        notebook = nbformat.read(path, 4)
        for cell in notebook.cells:
            lines = cell.source.splitlines()
            for name, code in EDITS.items():
                if any(line.startswith(f"{name} = ") for line in lines):
                    cell.source += f"\n{code}"
        nbformat.write(notebook, path)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(folders, "HOME", root)
        patch.setattr(folders, "RUNS", root / "runs")
        return run(Plan(sample, {"cnn_epochs": 1}), notebooks(root / "notebooks"), Output(root))


def table(out, name):
    return pd.read_csv(out.tables / f"{name}.csv", index_col=0)


def test_edits_never_reach_the_committed_results(edited):
    assert edited.root.parts[-2:] == ("runs", "edited")
    assert not (edited.root.parents[1] / "results").exists()


def test_the_leaderboard_scores_the_objects_that_were_handed_over(edited, sample):
    board = table(edited, "leaderboard_official")
    assert board.loc["Mannheim", "1a overlap"] == board.loc["Lead", "1a overlap"]
    assert board.loc["Consensus", "1a overlap"] == board.loc["BM25", "1a overlap"]
    copying = evaluate(completed(AbstractOnly()).run(sample, "test-2018"), sample, "test-2018")
    expected = f"{copying['task2.abstract.rouge_2'].f:.3f}"
    for name in ("Mannheim", "Poli2Sum", "Consensus"):
        assert board.loc[name, "abstract"].startswith(expected)
    added = table(edited, "what_citations_add").loc["official"].set_index("summariser")
    assert f"{added.loc['Consensus', 'abstract']:.3f}" == expected


def test_every_later_table_names_the_edits(edited):
    changes = json.loads(edited.manifest.read_text())["changes"]
    names = {change["name"] for change in changes if change["is_edit"]}
    assert names == {*EDITS} - {"svm"} | {"mannheim_classifiers['SVM']"}
    for name in ("mannheim_table3", "verdict", "leaderboard_official"):
        caption = (edited.root / f"results/latex/{name}.tex").read_text()
        assert "summariser = AbstractOnly (default ClusterSummariser)" in caption
        assert "your own FirstTwo" in caption


def test_cells_about_a_replaced_stage_say_that_they_are_passed_over(edited):
    assert "We pass over the clusters, since" in edited.page("05_task2_summaries").read_text()
    assert "default run" not in edited.page("08_verdict").read_text()
