import shutil

import pandas as pd
import pytest

from scisumm.cli import main
from scisumm.errors import InputError
from scisumm.reporting.folders import CHECKOUT, Output
from scisumm.workspace.parameters import notebooks
from scisumm.workspace.runner import runs, verify


def test_grades():
    def run(**figures):
        return pd.DataFrame({"obtained": figures}).rename_axis("row")

    committed = run(same=0.2, near=0.2, far=0.2, rounded=0.2, fixed=0.2, gone=0.2)
    committed = committed.assign(seed_low=0.2, seed_high=[0.23] * 3 + [0.2] * 3, last_digit=0.001)
    fresh = run(same=0.2, near=0.18, far=0.24, rounded=0.201, fixed=0.202, new=0.2)
    grades = verify.grade(committed, fresh).groupby("grade")["row"].agg(set)
    assert grades.to_dict() == {
        "identical": {"same"},
        "within the seeds' spread": {"near", "rounded"},
        "different": {"far", "fixed", "gone", "new"},
    }


@pytest.fixture
def verified(tmp_path, monkeypatch):
    """`--verify`, where the fresh run is a copy of the committed one with a text replaced."""
    monkeypatch.setattr(runs.Plan, "output", lambda *_: Output(CHECKOUT))

    def with_change(table="verdict", old="", new=""):
        def run(plan, study, out):
            shutil.copytree(CHECKOUT / "results", out.root / "results")
            path = out.tables / f"{table}.csv"
            path.write_text(path.read_text().replace(old, new, 1))

        monkeypatch.setattr(runs, "run", run)
        return main(["study", "--verify", "--corpus", "sample", "--out", str(tmp_path)])

    return with_change


def test_an_equal_run_is_verified_in_every_cell_and_leaderboard_figure(verified, tmp_path):
    assert verified() == 0
    grades = pd.read_csv(tmp_path / "results/verify.csv")
    assert set(grades["grade"]) == {"identical"}
    counts = grades["table"].value_counts()
    assert (counts["mannheim_table2"], counts["poli2sum_table6"]) == (27, 9)
    assert counts["leaderboard_official"] == counts["leaderboard_corrected"] > 60


@pytest.mark.parametrize(
    ("table", "old", "new"),
    [
        ("leaderboard_official", 'Consensus,"0.', 'Consensus,"0.9'),
        ("mannheim_table1", "precision,0.0630,0.1", "precision,0.0630,0.9"),
    ],
)
def test_a_different_figure_fails_the_verification(verified, table, old, new, capsys):
    assert verified(table, old, new) == 1
    assert "scisumm: 1 of " in capsys.readouterr().err


def test_only_the_committed_run_can_be_verified_and_never_in_place(sample, tmp_path):
    with pytest.raises(InputError, match=r"differ in: sample\+threshold=0.5"):
        verify.verify(runs.Plan(sample, {"threshold": 0.5}), notebooks(), tmp_path)
    with pytest.raises(InputError, match="would overwrite"):
        verify.verify(runs.Plan(sample), notebooks(), CHECKOUT)
