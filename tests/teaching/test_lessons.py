"""The lessons' sources: their form, and the figures that their prose and the README quote."""

import ast
import json
import re
from itertools import pairwise

import pandas as pd
import pytest

from scisumm.reporting.folders import CHECKOUT, Output

LESSONS = {
    path.stem: [
        {**cell["metadata"], "kind": cell["cell_type"], "text": "".join(cell["source"])}
        for cell in json.loads(path.read_bytes())["cells"]
    ]
    for path in sorted(CHECKOUT.glob("notebooks/[01]*.ipynb"))
}
each_lesson = pytest.mark.parametrize("cells", LESSONS.values(), ids=LESSONS)
README = (CHECKOUT / "README.md").read_text(encoding="utf-8")


def table(name):
    return pd.read_csv(Output(CHECKOUT).tables / f"{name}.csv", index_col=0)


def has(cell, tag):
    return tag in cell.get("tags", ())


@each_lesson
def test_a_lesson_opens_with_its_question_its_parameters_and_a_few_imports(cells):
    assert re.search(r"\*\*.+\?\*\*", cells[0]["text"]) and has(cells[1], "parameters")
    assert len(ast.parse(cells[2]["text"]).body) <= 10


@each_lesson
def test_a_slide_that_leads_up_to_an_example_or_a_result_is_followed_by_it(cells):
    starts = [i for i, cell in enumerate(cells) if cell["kind"] == "markdown"]
    for start, end in pairwise(starts):
        code = cells[start + 1 : end]
        shows = any(re.search(r"\b(show|table|figure|say)\(", cell["text"]) for cell in code)
        if has(cells[start], "slide") and shows:
            assert any(has(cell, "slide") for cell in code), cells[start]["text"]


def test_each_exercise_is_linked_from_a_lesson():
    text = "".join(cell["text"] for cells in LESSONS.values() for cell in cells)
    linked = set(re.findall(r"\]\(exercises/(.+?)\)", text))
    assert linked == {path.name for path in CHECKOUT.glob("notebooks/exercises/*.ipynb")}


def missing_figures(text, names):
    """The decimals in a text that are no rounded figure of these committed tables."""
    files = "".join((Output(CHECKOUT).tables / f"{name}.csv").read_text() for name in names)
    known = [float(x) for x in re.findall(r"\d+\.\d+", files)]
    return [
        f"{whole}.{decimals}"
        for whole, decimals in re.findall(r"(\d+)\.(\d+)", text)
        if all(abs(x - float(f"{whole}.{decimals}")) > 0.51 / 10 ** len(decimals) for x in known)
    ]


@each_lesson
def test_prose_about_the_default_run_quotes_the_committed_tables(cells):
    """Each such cell names its tables in its metadata."""
    for cell in (cell for cell in cells if has(cell, "default-run")):
        assert "In the full default run" in cell["text"]
        assert missing_figures(cell["text"], cell["tables"]) == [], cell["text"]


def test_the_causes_in_lesson_8_and_the_readme_are_those_of_the_committed_tables():
    lesson = " ".join(cell["text"] for cell in LESSONS["08_verdict"] if has(cell, "default-run"))
    both = table("verdict").loc[["mannheim_table1", "mannheim_table2"]].sum(numeric_only=True)
    assert both["inside_with_lost_answers"] == both["cells"]
    spans = table("mannheim_table1").query("metric == 'F1'").loc["Top-5 neighbors"]
    facets = table("mannheim_table2").query("metric == 'F1'").loc["Top-5 neighbors + SVM"]
    for text in (lesson, " ".join(README.split())):
        assert f"only {both['inside_as_read']:.0f} of {both['cells']:.0f} fit" in text
        for best in (spans, facets):
            assert f"{best['obtained']:.3f} and not {best['published']:.3f}" in text
    for name, row in table("mannheim_control").iterrows():
        quoted = map(float, re.search(rf"(0\.\d+) to (0\.\d+) in {name}", lesson).groups())
        distances = row[["all answers kept", "broken keys lost"]].tolist()
        assert [*quoted] == pytest.approx(distances, abs=0.00051)
        assert re.search(
            rf"In {name}, (only )?{row['draws at least as near']:.0f} of {row['draws']:.0f}", lesson
        )
    assert table("mannheim_readings")["1a F1"].min() > spans["published"]
    claims = pd.concat([table("mannheim_claims"), table("poli2sum_claims")])["verdict"].tolist()
    counts = len(claims), claims.count("supported"), claims.count("contradicted")
    assert "Of the {}, our runs support {} and contradict {}".format(*counts) in lesson
    assert (
        "Of the papers' {} claims, our runs support {} and contradict {}".format(*counts) in README
    )


def test_the_readme_s_tables_are_the_committed_ones():
    lines = re.sub(r"\\?\*", "", README).splitlines()
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
    for name, verdict in table("verdict").iterrows():
        (row,) = [row for row in rows if row and row[0].endswith(f"#{name})")]
        assert row[1:3] == [
            verdict["verdict"],
            f"{verdict['inside_as_read']} of {verdict['cells']}",
        ]
    board = table("leaderboard_official")
    shown = [row for row in rows if row and row[0] in board.index]
    assert len(shown) > 5
    for name, *figures in shown:
        assert figures[0] == board.loc[name, "1a overlap"]
        assert figures[1:] == [cell[:5] for cell in board.loc[name].iloc[1:6].fillna("")]
    tests = table("consensus_tests_official").query("`p (Holm)` < 0.05")["Consensus against"]
    for name, *_ in shown:
        assert re.search(rf"(?m)^\| \**{re.escape(name)}\** \| 0.*", README)[0].count("\\*") == sum(
            tests == name
        )
