"""What users stored with a released version still opens. Never regenerate the files in stored/."""

import json
from pathlib import Path

import pytest

import scisumm
from builders import topic_of
from scisumm.corpus.splits import SAMPLE
from scisumm.reporting.folders import Output
from scisumm.reporting.manifest import read_run
from scisumm.study import seeds
from scisumm.study.leaderboard import Leaderboard
from scisumm.systems.models import load_model
from scisumm.workspace.runner.tweaks import compare_runs

STORED = Path(__file__).with_name("stored")


def test_a_run_of_version_1_which_names_no_processor(capsys):
    manifest, scores = read_run(Output(STORED / "run_v1"))
    assert manifest["parameters"]["05_task2_summaries"]["summary_target"] == "community"
    assert scores["test", "Consensus 1a overlap, official"].f == pytest.approx(0.198, abs=5e-4)
    compare_runs(STORED / "run_v1", Path(__file__).parents[1])
    out = capsys.readouterr().out
    assert "summary_target: community -> human" in out
    assert "processors differ" not in out


def test_a_model_of_version_1():
    sentences = ["Cats sleep all day.", "We parse trees with a fast chart parser.", "It rained."]
    topic = topic_of(sentences, ["They parse trees with a chart parser."])
    assert load_model(STORED / "consensus_v1.json").predict(topic).spans[0].sids[0] == 2


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_model_answers_as_in_the_release_that_saved_it(version, sample):
    model = load_model(STORED / f"consensus_v{version}.json")
    expected = json.loads((STORED / f"consensus_v{version}_answers.json").read_text())
    for topic in sample.split("test-2018").topics:
        found, (citances, summary) = model.predict(topic), expected[topic.id]
        assert list(found.summary.sids) == summary
        assert [
            [list(span.sids), pytest.approx(span.confidence, abs=1e-6), list(facets)]
            for span, facets in zip(found.spans, found.facets, strict=True)
        ] == citances


def test_a_model_of_version_1_matches_every_citance_and_keeps_its_facets():
    texts = ["Glaciers melt.", "Their parser reached an accuracy of 91.2%."]
    reading = scisumm.summarize(
        SAMPLE / "example/paper.md", texts, model=STORED / "consensus_v1.json"
    )
    assert not reading.unmatched
    assert reading.prediction == load_model(STORED / "consensus_v1.json").predict(reading.topic)


def test_a_model_of_version_1_names_its_data_and_is_held_out_from_it(command):
    model = STORED / "consensus_v1.json"
    example = SAMPLE / "example"
    out = command("summarize", example / "paper.md", example / "citances.csv", "--model", model)[1]
    assert "train-2018" in out
    assert (
        "consensus_v1.json †" in command("evaluate", "--system", model, "--data", "train-2018")[1]
    )


def test_a_repetition_over_seeds_of_version_1(sample, monkeypatch):
    out, experiment = Output(STORED / "seeds_v1"), Leaderboard(sample, {})
    assert "belongs to other" in seeds.repetition("Mannheim", experiment, out).note
    made_by = json.loads(out.seeds.read_text())["experiments"]["Mannheim"]
    monkeypatch.setattr(seeds, "identity", lambda _: made_by)
    spread = seeds.repetition("Mannheim", experiment, out).spread("mannheim_table1")
    assert spread.loc["Top-ranked", "F1"].tolist() == [0.1225, 0.1307]
