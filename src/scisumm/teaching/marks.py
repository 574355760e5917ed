"""Mark a folder of handed-in exercises: run each notebook, then the checks on what it defines.

A notebook's saved outputs and its own calls of the checks count for nothing.
"""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError

from scisumm.errors import InputError
from scisumm.parallel import jobs
from scisumm.text.tables import csv_text
from scisumm.workspace.runner.kernel import Kernel

MAX_BYTES = 50_000_000
# For each exercise: the names that a student defines, with their checks. Each name earns one mark.
TASKS = {
    1: {"wms": "check_wms({})"},
    2: {"make_folds": "check_folds({})"},
    3: {"MyRanker": "check_ranker({}(), _corpus().split('train-2018'))"},
    4: {
        "macro_f1": "check_macro_f1({})",
        "my_facets": "check_classifier(_checks.Rules({}), _corpus().split('train-2018'))",
    },
    5: {"mmr": "check_mmr({})"},
    6: {"hand_in_less": "check_hand_in_less({}, _corpus())"},
    7: {"p_value": "check_paired_test({})"},
}
# The reload undoes a check that the notebook has replaced.
_CHECK = """
import importlib
from scisumm.teaching import checks as _checks
from scisumm.workspace.study import open_corpus as _corpus
importlib.reload(_checks).{}
print("\\nPassed.")
"""


@dataclass(frozen=True)
class Mark:
    student: str
    exercise: int | str
    task: str
    mark: int | str  # 1 or 0; empty for a file that is not an exercise
    feedback: str
    file: str


def handed_in(folder: Path) -> list[Path]:
    """List the notebooks in a folder and its subfolders."""
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder.")
    found = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() == ".ipynb" and path.is_file()
    ]
    # Leaves out JupyterLab's checkpoints, and what macOS adds to an archive.
    found = [p for p in found if not any(x.startswith(".") for x in p.relative_to(folder).parts)]
    if not found:
        raise InputError(f"{folder}: holds no notebook (.ipynb).")
    return found


def _read(path: Path) -> tuple[Any, list[int]]:
    """Return the notebook's code cells, and the numbers of the exercises that it answers."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"The file is over the limit of {MAX_BYTES // 10**6} MB.")
    try:
        cells = nbformat.reads(path.read_text(encoding="utf-8-sig"), 4).cells
        text = "\n".join(cell.source for cell in cells)
        code = [nbformat.v4.new_code_cell(c.source) for c in cells if c.cell_type == "code"]
    except (OSError, ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise InputError("Not a notebook that Jupyter can open.") from error
    titled = [n for n in map(int, re.findall(r"(?mi)^# Exercise (\d+)\b", text)) if n in TASKS]
    defined = {*re.findall(r"(?m)^(?:def|class) (\w+)", text)}
    answered = [n for n in TASKS if defined & {*TASKS[n]} and (n in titled or not titled)]
    # The first title counts even without its functions, so that an empty answer gets its 0.
    numbers = list(dict.fromkeys(titled[:1] + answered))
    if not numbers:
        raise InputError("This notebook has neither the title nor the functions of an exercise.")
    return nbformat.v4.new_notebook(cells=code), numbers


def _run(kernel: Kernel, notebook: Any, seconds: int) -> None:
    options = {"timeout": seconds, "allow_errors": True, "interrupt_on_timeout": True}
    client = NotebookClient(notebook, kernel.manager, **options)
    client.kc = kernel.client
    client.execute()


def _errors(cell: Any) -> Iterator[str]:
    for output in cell.outputs:
        if output.output_type == "error":
            kind = {"NotYet": "", "KeyboardInterrupt": "Out of time."}.get(output.ename)
            yield f"{output.ename}: {output.evalue}" if kind is None else kind + output.evalue


def _outcome(check: Any, own_cells: list[Any]) -> tuple[int, str]:
    if error := next(_errors(check), ""):
        # If the name is missing, the cause lies in one of the student's cells.
        earlier = (found for cell in own_cells for found in _errors(cell))
        return 0, f"{error}. {next(earlier, '')}" if error.startswith("NameError") else error
    printed = "".join(o.text for o in check.outputs if o.get("name") == "stdout").splitlines()
    if printed[-1:] != ["Passed."]:
        return 0, "The kernel stopped before the check was done."
    return 1, printed[-3][printed[-3].rfind("Correct") :]


def mark(path: Path, folder: Path, seconds: int) -> list[Mark]:
    """Run a notebook, with a limit of `seconds` for each cell, and mark each of its tasks.

    The student's name is that of the subfolder, or of the file if it lies in `folder` itself.
    """
    relative = path.relative_to(folder)
    student = relative.parts[0] if len(relative.parts) > 1 else path.stem
    try:
        notebook, exercises = _read(path)
    except InputError as error:
        return [Mark(student, "", "", "", str(error), str(relative))]
    own_cells = list(notebook.cells)
    checks = {
        (exercise, name): nbformat.v4.new_code_cell(_CHECK.format(call.format(name)))
        for exercise in exercises
        for name, call in TASKS[exercise].items()
    }
    notebook.cells += checks.values()
    with closing(Kernel()) as kernel:
        kernel.prepare(path.parent, SCISUMM_JOBS=str(jobs()))
        kernel.wait_for_imports()
        # An endless loop can ignore the interrupt, so the whole notebook has a limit too.
        whole = seconds * len(notebook.cells) + 60
        with suppress(DeadKernelError, TimeoutError):
            kernel.submit(_run, kernel, notebook, seconds).result(whole)
    return [
        Mark(student, exercise, name, *_outcome(check, own_cells), str(relative))
        for (exercise, name), check in checks.items()
    ]


def as_csv(marks: list[Mark]) -> str:
    return csv_text([[field.name for field in fields(Mark)], *map(astuple, marks)])
