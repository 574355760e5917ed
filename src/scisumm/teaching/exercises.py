"""Derive the students' exercises from their solutions, or check both.

python -m scisumm.teaching.exercises            rewrites notebooks/exercises/*.ipynb
python -m scisumm.teaching.exercises --check    fails if one is out of date, or a solution fails
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

import nbformat

from scisumm.errors import InputError
from scisumm.files.outputs import write_output
from scisumm.reporting.folders import CHECKOUT

FOLDER = CHECKOUT / "notebooks" / "exercises"
_SOLUTION = re.compile(r"(?ms)^( *)# BEGIN SOLUTION$.*?# END SOLUTION$")


def solutions() -> list[Path]:
    return sorted((FOLDER / "solutions").glob("*.ipynb"))


def student_copy(solution: Path) -> str:
    """Return the notebook without the code between the markers and the cells tagged "solution"."""
    notebook = nbformat.read(solution, 4)
    notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
    for cell in notebook.cells:
        cell.source = _SOLUTION.sub(
            r'\1raise NotImplementedError("Your code goes here.")', cell.source
        )
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return nbformat.writes(notebook) + "\n"


def _check(solution: Path) -> None:
    from scisumm.workspace.runner.execution import execute

    if (FOLDER / solution.name).read_text(encoding="utf-8") != student_copy(solution):
        raise InputError(
            f"{solution.name}: the students' copy is out of date. Run this without --check."
        )
    print(solution.name, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        execute(solution, Path(folder, solution.name), {})


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--check", action="store_true", help="check, and write nothing")
    check = parser.parse_args().check
    try:
        for solution in solutions():
            if check:
                _check(solution)
            else:
                write_output(FOLDER / solution.name, student_copy(solution).encode())
    except InputError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
