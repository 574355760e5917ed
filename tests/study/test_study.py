"""The real notebooks, on the sample."""

import json
import re

import pandas as pd
import pytest

from scisumm.cli import main
from scisumm.reporting import folders
from scisumm.reporting.folders import Output
from scisumm.reporting.manifest import read_run
from scisumm.runner.execution import execute
from scisumm.teaching import checks, exercises
from scisumm.workspace.parameters import CHECKOUT

TABLES = [f"mannheim_table{n}" for n in "123"] + [f"poli2sum_table{n}" for n in "12346"]


def test_without_a_corpus_the_whole_study_runs_on_the_marked_sample(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(folders, "LATEST", tmp_path / "latest.json")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "no-models"))
    monkeypatch.chdir(tmp_path)
    page = (CHECKOUT / "docs/your-own.md").read_text(encoding="utf-8")
    (tmp_path / "mine.py").write_text(re.search(r"(?s)# mine\.py\n.*?(?=```)", page)[0])
    assert main(["study", "--out", "out", "--system", "mine.py:MyRanker"]) == 0
    printed = capsys.readouterr()
    assert "bundled synthetic sample" in printed.err
    assert "10_transfer: skipped. It needs citation-integrity" in printed.out
    for name in ("results/README.md", "report/index.html", "results/manifest.json"):
        assert folders.SAMPLE_NOTICE in (tmp_path / "out" / name).read_text()
    for name in TABLES:
        table = pd.read_csv(tmp_path / f"out/results/tables/{name}.csv")
        assert list(table)[:6] == ["row", "metric", "published", "obtained", "low", "high"]
        assert table[["published", "as_read", "seed_low", "seed_high"]].isna().all(axis=None)
        assert table["obtained"].isna().equals(table["row"].str.endswith("Score"))
    verdicts = pd.read_csv(tmp_path / "out/results/tables/verdict.csv")["verdict"]
    assert verdicts.tolist() == ["not compared"] * 9

    mine = ["--system", "mine.py:MyRanker", "--corpus", "sample", "--json"]
    for protocol in ("official", "corrected"):
        board = pd.read_csv(
            tmp_path / f"out/results/tables/leaderboard_{protocol}.csv", index_col=0
        )
        assert main(["evaluate", *mine, "--protocol", protocol, "--leaderboard", "out"]) == 0
        rows = json.loads(capsys.readouterr().out)
        assert board.loc["MyRanker"].iloc[0].split()[0] == f"{rows['MyRanker']['task1a']['f']:.3f}"
        assert "poli2sum" in rows


def test_your_paper_runs(tmp_path):
    execute(
        CHECKOUT / "notebooks/your_paper.ipynb",
        tmp_path / "done.ipynb",
        {"page": str(tmp_path / "a.html")},
    )
    assert "<html" in (tmp_path / "a.html").read_text()


def test_the_committed_run_opens_and_is_the_default_one():
    manifest, scores = read_run(Output(CHECKOUT))
    assert (manifest["quick"], manifest["seed"]) == (False, 0)
    obtained = pd.read_csv(CHECKOUT / "results/tables/consensus_targets.csv")["obtained"][0]
    assert scores["test", "Consensus 1a overlap, official"].f == pytest.approx(obtained, abs=1e-4)


def test_the_committed_verdict_and_spreads_are_those_of_the_committed_tables():
    out = Output(CHECKOUT)
    verdicts = pd.read_csv(out.tables / "verdict.csv", index_col="table")
    seeds = pd.read_csv(out.seed_figures, index_col=["table", "row", "metric"])
    for name in TABLES:
        table = pd.read_csv(out.tables / f"{name}.csv", index_col=["row", "metric"])
        table = table.dropna(subset="obtained")
        meant = table["as_read"].fillna(table["published"])
        inside = meant.between(table["low"], table["high"]).sum()
        assert verdicts.loc[name, ["cells", "inside_as_read"]].tolist() == [len(table), inside]
        if table["seed_low"].notna().any():  # they are empty once the code has moved on
            by_seed = seeds.xs(name).loc[table.index]
            assert by_seed.min(axis=1).tolist() == table["seed_low"].tolist()
            assert by_seed.max(axis=1).tolist() == table["seed_high"].tolist()


@pytest.mark.parametrize("solution", exercises.solutions(), ids=lambda path: path.stem)
def test_student_copies_are_up_to_date_and_hold_no_answer(solution):
    copy = (exercises.FOLDER / solution.name).read_text()
    assert copy == exercises.student_copy(solution)
    assert "Your code goes here" in copy
    assert "SOLUTION" not in copy
    assert not any(cell["metadata"].get("tags") for cell in json.loads(copy)["cells"])


def nearest_word(first, second, vectors):
    """The relaxed WMS, in which a word may take more than its share."""
    a, b = (
        [vectors[w] / (vectors[w] @ vectors[w]) ** 0.5 for w in text] for text in (first, second)
    )
    return sum(max(x @ y for y in b) for x in a) / len(a)


def mmr_with(combine):
    def mmr(relevance, similarity, lengths, words, penalty):
        chosen = []
        while fitting := [i for i, n in enumerate(lengths) if n <= words and i not in chosen]:
            costs = {i: combine(similarity[i, chosen]) if chosen else 0 for i in fitting}
            chosen.append(
                max(fitting, key=(relevance - penalty * pd.Series(costs).reindex(range(4))).get)
            )
            words -= lengths[chosen[-1]]
        return chosen

    return mmr


def test_the_right_mmr_passes(capsys):
    checks.check_mmr(mmr_with(max))
    assert capsys.readouterr().out == "Correct.\n"


@pytest.mark.parametrize(
    ("check", "wrong"),
    [
        (checks.check_mmr, mmr_with(sum)),
        (checks.check_mmr, mmr_with(lambda values: values.mean())),
        (checks.check_mmr, mmr_with(lambda values: values[-1])),
        (checks.check_wms, nearest_word),
        (checks.check_wms, lambda *_: None),
        (checks.check_folds, lambda papers, n: [i % n for i in range(len(papers))]),
        (checks.check_folds, lambda papers, n: [0] * len(papers)),
        (checks.check_macro_f1, lambda ours, gold: sum(map(tuple.__eq__, ours, gold)) / len(gold)),
        (
            checks.check_mmr,
            lambda relevance, _, lengths, words, __: (-relevance).argsort()[: words // 10],
        ),
        (checks.check_paired_test, lambda first, second: 0.5 ** (first > second).sum()),
    ],
)
def test_a_wrong_answer_fails_its_check(check, wrong):
    with pytest.raises(checks.NotYet):
        check(wrong)


def test_a_useless_system_fails_its_check(sample):
    from scisumm.facets.classifier import AlwaysMethod
    from scisumm.spans.baselines import RandomRanker
    from scisumm.systems.catalogue import run_system

    train, run = sample.split("train-2018"), run_system("tfidf", sample, "train-2018")
    with pytest.raises(checks.NotYet):
        checks.check_ranker(RandomRanker(), train)
    with pytest.raises(checks.NotYet):
        checks.check_classifier(AlwaysMethod(), train)
    with pytest.raises(checks.NotYet):
        checks.check_flattering(run, run, sample, "task1a.micro")
