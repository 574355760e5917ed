import re
import subprocess
import sys


def test_the_copy_has_lessons_exercises_and_their_links_but_no_solution(command, tmp_path):
    assert command("notebooks", "class")[0] == 0
    folder = tmp_path / "class"
    assert [len([*folder.glob(pattern)]) for pattern in ("[01]*.ipynb", "exercises/*")] == [10, 7]
    for path in folder.rglob("*.ipynb"):
        assert "BEGIN SOLUTION" not in path.read_text()
        for link in re.findall(r"\]\(([^)#:]+\.(?:md|ipynb))", path.read_text()):
            assert (path.parent / link).is_file(), (path, link)


def test_an_edited_lesson_is_kept_and_is_the_one_that_runs_there(command, tmp_path):
    command("notebooks", "class")
    lesson = tmp_path / "class/05_task2_summaries.ipynb"
    lesson.write_text(lesson.read_text().replace("threshold = 0.85", "threshold = 0.5"))
    status, _, err = command("notebooks", "class")
    assert (status, lesson.name in err) == (0, True)
    listing = [sys.executable, "-m", "scisumm.cli", "study", "--list-parameters"]
    assert "  threshold = 0.5\n" in subprocess.check_output(listing, cwd=lesson.parent, text=True)
