"""Repeating the study under several seeds."""

import json
import shutil
from dataclasses import replace

import pytest

from builders import edited
from scisumm.cli import main
from scisumm.corpus.splits import SAMPLE, Corpus
from scisumm.errors import InputError
from scisumm.reporting.folders import Output
from scisumm.spans.baselines import RandomRanker
from scisumm.spans.selection import TopK
from scisumm.study import seeds
from scisumm.study.leaderboard import Leaderboard
from scisumm.study.settings import parts, reseeded, settings_digest
from scisumm.systems.mannheim import mannheim
from scisumm.systems.poli2sum import poli2sum
from scisumm.systems.system import completed


def chance(corpus, seed=0):
    return Leaderboard(corpus, {"Random": completed(RandomRanker(seed=seed))})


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


def test_a_repetition_holds_each_seed_s_figure_and_is_shown_only_for_its_settings(sample, tmp_path):
    out, cell = Output(tmp_path), ("Random", "1a overlap")
    assert "no repetition is stored" in seeds.repetition("Chance", chance(sample), out).note
    seeds.repeat({"Chance": chance(sample)}, [2, 3, 4], {}, out)
    figures = [chance(sample, n).tables()["leaderboard_corrected"][cell][0] for n in (2, 3, 4)]
    spread = seeds.repetition("Chance", chance(sample), out).spread("leaderboard_corrected")
    assert spread.loc[cell].tolist() == pytest.approx([min(figures), max(figures)], abs=1e-4)
    other = Leaderboard(sample, {"Random": completed(RandomRanker(selection=TopK(1)))})
    stale = seeds.repetition("Chance", other, out)
    assert stale.spread("leaderboard_corrected") is None
    assert "other settings" in stale.note


def test_a_repetition_is_stale_once_the_code_has_changed(sample, tmp_path, monkeypatch):
    out, board = Output(tmp_path), chance(sample)
    seeds.repeat({"Board": board}, [0, 1], {}, out)
    spread = seeds.repetition("Board", board, out).spread("leaderboard_corrected")
    assert (spread["seed_low"] < spread["seed_high"]).any()
    with edited(monkeypatch, "scisumm.spans.baselines"):
        stale = seeds.repetition("Board", board, out)
    assert stale.figures is None
    assert "other code" in stale.note


def test_one_seed_is_no_repetition(capsys):
    assert main(["study", "--seeds", "1"]) == 1
    assert "from 2 to 100" in capsys.readouterr().err


def test_a_newer_repetition_is_refused(sample, tmp_path):
    (out := Output(tmp_path)).seeds.parent.mkdir()
    out.seeds.write_text(json.dumps({"format_version": 99}))
    with pytest.raises(InputError, match="newer release"):
        seeds.repetition("Chance", chance(sample), out)
