import json
import shutil

import pytest

from scisumm.teaching import exercises


@pytest.mark.parametrize("solution", exercises.solutions(), ids=lambda path: path.stem)
def test_student_copies_are_up_to_date_and_hold_no_answer(solution):
    copy = (exercises.FOLDER / solution.name).read_text()
    assert copy == exercises.student_copy(solution)
    assert "Your code goes here" in copy
    assert "SOLUTION" not in copy
    assert not any(cell["metadata"].get("tags") for cell in json.loads(copy)["cells"])


def test_deriving_the_exercises_keeps_an_answer_written_into_one(tmp_path, monkeypatch):
    solution = exercises.solutions()[0]
    (tmp_path / "solutions").mkdir()
    shutil.copy(solution, tmp_path / "solutions")
    (tmp_path / solution.name).write_text("my answer")
    monkeypatch.setattr(exercises, "FOLDER", tmp_path)
    monkeypatch.setattr("sys.argv", ["exercises"])
    exercises.main()
    assert (tmp_path / f"{solution.stem}.replaced-1.ipynb").read_text() == "my answer"
    assert "Your code goes here" in (tmp_path / solution.name).read_text()
