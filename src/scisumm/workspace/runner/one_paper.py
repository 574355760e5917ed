"""Reproduce one paper: build its stages as the lessons do, and fill in its tables alone."""

import ast
import json
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from scisumm.errors import InputError
from scisumm.reporting.folders import Output
from scisumm.workspace.declarations import FILE_NAME
from scisumm.workspace.parameters import Notebook
from scisumm.workspace.runner import runs
from scisumm.workspace.runner.kernel import Kernel
from scisumm.workspace.runner.notebooks import with_needs
from scisumm.workspace.runner.plan import Plan

PRINTED = "results/tables.txt"  # which the notebook writes for the terminal


def run(
    plan: Plan, study: Sequence[Notebook], out: Output, seeds: int = 0, kernel: Kernel | None = None
) -> Output:
    tables = Notebook(study[0].path.with_name("one_paper.ipynb"))
    lessons = with_needs([tables], [*study, tables])[:-1]
    known = {"seed", *(p.name for notebook in [*lessons, tables] for p in notebook.parameters)}
    if unused := sorted(plan.changes.keys() - known):
        raise InputError(f"{unused[0]} changes neither paper's tables. Leave out --paper.")
    with tempfile.TemporaryDirectory(prefix="scisumm-") as folder:
        shutil.copy(tables.path.with_name(FILE_NAME), folder)
        builders = [building_cells(lesson, Path(folder)) for lesson in lessons]
        out = runs.run(plan, [*builders, tables], out, seeds, kernel, only_last=True)
    print(f"\n{(out.root / PRINTED).read_text(encoding='utf-8')}", end="")
    return out


def building_cells(lesson: Notebook, folder: Path) -> Notebook:
    """A copy of a lesson in `folder`, with only the cells behind the objects that it hands over.

    They are found from the names that each cell reads and sets, so a student's own cell counts too.
    """
    notebook = json.loads(lesson.path.read_bytes())
    kept, wanted = [], set[str]()
    for cell in reversed([cell for cell in notebook["cells"] if cell["cell_type"] == "code"]):
        source = "".join(cell["source"])
        statements = _statements(source, lesson)
        imports = [one for one in statements if isinstance(one, ast.Import | ast.ImportFrom)]
        sets = {name for one in statements if one not in imports for name in _set_by(one)}
        is_opening = "study" in sets or "parameters" in cell["metadata"].get("tags", ())
        if "study.finish(" in source or is_opening or sets & wanted:
            kept.append(cell)
            nodes = (node for one in statements for node in ast.walk(one))
            wanted |= {node.id for node in nodes if isinstance(node, ast.Name)}
        elif needed := [ast.unparse(one) for one in imports if _set_by(one) & {"*", *wanted}]:
            kept.append(cell | {"source": "\n".join(needed)})
    (path := folder / lesson.path.name).write_text(json.dumps(notebook | {"cells": kept[::-1]}))
    return Notebook(path)


def _statements(source: str, lesson: Notebook) -> list[ast.stmt]:
    lines = (line for line in source.splitlines() if not line.startswith(("%", "!")))
    try:
        return ast.parse("\n".join(lines)).body
    except SyntaxError as error:
        raise InputError(f"{lesson.path}: {error.msg}, in: {error.text}") from error


def _set_by(node: ast.AST) -> set[str]:
    """The variables that a statement sets or may change."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.alias(name, other):
            return {other or name.partition(".")[0]}
        case ast.Name(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
            return _variable(node)
        case ast.Subscript(ctx=ast.Store() | ast.Del()):
            return _variable(node)
        case ast.Expr(ast.Call(ast.Attribute() as method)):  # such as `classifiers.update(...)`
            return _variable(method) - {"study"}
        case ast.Expr(ast.Call(ast.Name("setattr"), [target, *_])):
            return _variable(target)
        case ast.comprehension():  # whose variables are its own
            return set()
    return {name for child in ast.iter_child_nodes(node) for name in _set_by(child)}


def _variable(node: ast.AST) -> set[str]:
    """`a` of `a.b[0].c`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
