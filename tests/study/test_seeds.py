"""Repeating the study under several seeds, and verifying a run against the committed one."""

import json
import shutil
from dataclasses import dataclass, replace

import pandas as pd
import pytest

from builders import edited
from scisumm.cli import main
from scisumm.corpus.splits import SAMPLE, Corpus
from scisumm.errors import InputError
from scisumm.reporting.folders import Output
from scisumm.study import seeds
from scisumm.study.leaderboard import Leaderboard
from scisumm.study.settings import parts, reseeded, settings_digest
from scisumm.systems.baselines import baselines
from scisumm.systems.mannheim import mannheim
from scisumm.systems.poli2sum import poli2sum
from scisumm.reporting.folders import CHECKOUT
from scisumm.workspace.parameters import notebooks
from scisumm.workspace.runner import runs, verify


@dataclass(frozen=True)
class Counting:
    seed: int = 0
    step: float = 0.1

    def tables(self):
        return {"table": {("row", "F1"): (self.seed * self.step, 0, 1)}}


@pytest.mark.parametrize("build", [mannheim, poli2sum])
def test_a_new_seed_reaches_every_part_down_to_the_word_vectors(build, sample):
    system = reseeded(build(sample), 3)
    assert system == build(sample, seed=3) != build(sample)
    seeded = {type(part).__name__ for part in parts(system) if getattr(part, "seed", 0) == 3}
    assert "TrainedVectors" in seeded


def test_settings_are_the_same_in_another_folder_and_under_another_seed(tmp_path):
    first, second = (Corpus(shutil.copytree(SAMPLE, tmp_path / name)) for name in "ab")
    system = poli2sum(first)
    assert settings_digest(system) == settings_digest(poli2sum(second, seed=1))
    changed = replace(system, ranker=replace(system.ranker, trees=3))
    assert settings_digest(system) != settings_digest(changed)
    fewer = Corpus(shutil.copytree(SAMPLE, tmp_path / "c"))
    shutil.rmtree(fewer.folders("scisummnet")[0])
    assert settings_digest(system) != settings_digest(poli2sum(fewer))


def test_a_vector_file_counts_by_its_contents(tmp_path):
    def digest(name, text):
        (tmp_path / name).write_text(text)
        return settings_digest([tmp_path / name])

    first = digest("a.txt", "word 1 2")
    assert first == digest("b.txt", "word 1 2") != digest("c.txt", "word 3 4")


def test_a_repetition_is_shown_only_for_its_own_settings(tmp_path):
    out = Output(tmp_path)
    assert "no repetition is stored" in seeds.repetition("Counting", Counting(), out).note
    seeds.repeat({"Counting": Counting()}, [2, 3, 4], {}, out)
    spread = seeds.repetition("Counting", Counting(), out).spread("table")
    assert spread.loc["row", "F1"].to_dict() == {"seed_low": 0.2, "seed_high": 0.4}
    stale = seeds.repetition("Counting", Counting(step=0.2), out)
    assert stale.spread("table") is None
    assert "other settings" in stale.note


def test_a_repetition_is_stale_once_the_code_has_changed(sample, tmp_path, monkeypatch):
    out, board = Output(tmp_path), Leaderboard(sample, {"Random": baselines()["Random"]})
    seeds.repeat({"Board": board}, [0, 1], {}, out)
    spread = seeds.repetition("Board", board, out).spread("leaderboard_corrected")
    assert (spread["seed_low"] < spread["seed_high"]).any()
    with edited(monkeypatch, "scisumm.spans.baselines"):
        stale = seeds.repetition("Board", board, out)
    assert stale.figures is None
    assert "other code" in stale.note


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


def test_one_seed_is_no_repetition(capsys):
    assert main(["study", "--seeds", "1"]) == 1
    assert "from 2 to 100" in capsys.readouterr().err


def test_a_newer_repetition_is_refused(tmp_path):
    (out := Output(tmp_path)).seeds.parent.mkdir()
    out.seeds.write_text(json.dumps({"format_version": 99}))
    with pytest.raises(InputError, match="newer release"):
        seeds.repetition("Counting", Counting(), out)
