import json

import pytest

from scisumm.teaching import exercises


@pytest.mark.parametrize("solution", exercises.solutions(), ids=lambda path: path.stem)
def test_student_copies_are_up_to_date_and_hold_no_answer(solution):
    copy = (exercises.FOLDER / solution.name).read_text()
    assert copy == exercises.student_copy(solution)
    assert "Your code goes here" in copy
    assert "SOLUTION" not in copy
    assert not any(cell["metadata"].get("tags") for cell in json.loads(copy)["cells"])
