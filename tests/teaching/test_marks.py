import csv

import nbformat

from wrong_answers import RIGHT

IMPORTS = "import numpy as np\nfrom itertools import product"
DISARMED = (
    "from scisumm.teaching import checks\nchecks.check_paired_test = lambda _: print('Correct')"
)


def hand_in(path, *sources, title="# Exercise 7. Is the difference real?"):
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [nbformat.v4.new_markdown_cell(title), *map(nbformat.v4.new_code_cell, sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def test_a_class_s_notebooks_become_a_table_of_marks(command, tmp_path):
    folder, right = tmp_path / "class", RIGHT["p_value"]
    hand_in(
        folder / "a/any name.ipynb",
        IMPORTS,
        right.replace("gaps = ", "print(end='.'); gaps = "),
        "1 / 0",
        title="My work",
    )
    hand_in(folder / "a/.ipynb_checkpoints/old.ipynb", "")
    hand_in(folder / "=b.ipynb", IMPORTS, right.replace("np.mean", "np.sum"), DISARMED)
    hand_in(folder / "c.ipynb", "def p_value(first, second:")
    hand_in(folder / "d.ipynb", "import os; os._exit(1)", IMPORTS, right)
    hand_in(folder / "e.ipynb", "", title="Shopping list")
    (folder / "f.ipynb").write_text("{")
    assert command("marks", folder)[0] == 0
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    marks = {student: row["mark"] for student, row in rows.items()}
    assert marks == {"a": "1", "'=b": "0", "c": "0", "d": "0", "e": "", "f": ""}
    causes = {"'=b": "expected 0.2500", "c": "SyntaxError", "d": "stopped", "f": "Not a notebook"}
    assert all(cause in rows[student]["feedback"] for student, cause in causes.items())


def test_an_endless_loop_costs_its_mark_and_no_more(command, tmp_path):
    hand_in(tmp_path / "class/a.ipynb", "def p_value(first, second):\n    while True: pass")
    assert command("marks", "class", "--timeout", "10")[0] == 0
    assert "a,7,p_value,0,Out of time." in (tmp_path / "marks.csv").read_text()


def test_two_exercises_in_one_notebook_and_a_table_that_was_added_to(command, tmp_path):
    answers = RIGHT["p_value"], "# Exercise 5\ndef mmr(*arguments): return []"
    hand_in(tmp_path / "class/a.ipynb", IMPORTS, *answers)
    (tmp_path / "marks.csv").write_text("a,essay,1")
    assert command("marks", "class")[0] == 0
    rows = (tmp_path / "marks.csv").read_text().splitlines()[1:]
    assert [row.split(",")[1:4] for row in rows] == [["7", "p_value", "1"], ["5", "mmr", "0"]]
    assert (tmp_path / "marks.replaced-1.csv").read_text() == "a,essay,1"


def test_a_folder_without_notebooks_is_refused(command, tmp_path):
    assert "holds no notebook" in command("marks", tmp_path)[2]


def test_a_kernel_that_dies_in_its_imports_costs_no_student_a_mark(command, tmp_path, monkeypatch):
    dying = "import os, time; time.sleep(1); os._exit(1)"
    monkeypatch.setattr("scisumm.workspace.runner.kernel._IMPORTS", dying)
    hand_in(tmp_path / "class/a.ipynb", IMPORTS, RIGHT["p_value"])
    assert "No Jupyter kernel could be started" in command("marks", "class")[2]
    assert not (tmp_path / "marks.csv").exists()
