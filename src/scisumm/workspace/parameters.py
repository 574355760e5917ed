"""The study's notebooks, and their parameters.

A parameter is an assignment in the cell tagged `parameters`, under a comment that says what it
does. Its default and bounds are in `declarations`, where editing the cell cannot change them.
"""

import ast
import difflib
import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from scisumm.errors import InputError
from scisumm.reporting.folders import NOTEBOOKS
from scisumm.workspace.declarations import KINDS, Allowed, Declaration, declaration

COMMON = ("corpus", "out", "seed", "quick")
# Tags of Markdown cells. The first marks prose that is true only of the default full run, and the
# second the part of it that also stands on the report's first page.
DEFAULT_RUN, FIRST_PAGE = "default-run", "first-page"
_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Parameter:
    name: str
    default: Any  # as the notebook's cell has it
    meaning: str
    notebook: str
    declared: Allowed | None = None

    @property
    def allowed(self) -> Allowed:
        return self.declared or Allowed(self.default)

    @property
    def is_edited(self) -> bool:
        """Was another value saved in the cell, as JupyterLab does unasked?"""
        return self.default != self.allowed.default

    @property
    def quick(self) -> Any:
        return self.default if self.is_edited else self.allowed.usual(small=True)

    def parse(self, text: str) -> Any:
        """A typed value from what a user wrote on the command line."""
        if isinstance(self.allowed.default, list):
            items = [self._item(item) for item in re.split(r"[\s,\[\]()'\"]+", text) if item]
            return self.allowed.checked(self.name, items)
        return self.allowed.checked(self.name, self._item(text.strip()))

    def _item(self, text: str) -> Any:
        if (kind := self.allowed.kind) not in KINDS:
            raise InputError(f"{self.name}: -p cannot set it. Change it in {self.notebook}.")
        try:
            return _BOOLEANS[text.lower()] if kind is bool else kind(text)
        except (KeyError, ValueError):
            raise InputError(f"{self.name}: '{text}' is not {KINDS[kind]}.") from None


@dataclass(frozen=True)
class Notebook:
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @cached_property
    def cells(self) -> list[tuple[str, str, list[str]]]:
        """Kind, source and tags. Outputs saved by hand are no part of what a notebook computes."""
        cells = json.loads(self.path.read_text(encoding="utf-8"))["cells"]
        return [
            (c["cell_type"], "".join(c["source"]), c["metadata"].get("tags", [])) for c in cells
        ]

    @cached_property
    def code(self) -> str:
        """All code, less IPython's `%magic` and `!shell` lines."""
        sources = (source for kind, source, _ in self.cells if kind == "code")
        return re.sub(r"(?m)^[%!].*", "", "\n".join(sources))

    @cached_property
    def declared(self) -> Declaration | None:
        return declaration(self.name, self.path.parent)

    @cached_property
    def needs(self) -> list[str]:
        """The notebooks whose hand-overs this one may read: if it declares none, all before it."""
        if self.declared:
            return list(self.declared.needs)
        return [path.stem for path in _paths(self.path.parent) if path.stem < self.name]

    @property
    def data_sets(self) -> list[str]:
        return list(self.declared.data) if self.declared else []

    @cached_property
    def parameters(self) -> list[Parameter]:
        cells = (source for _, source, tags in self.cells if "parameters" in tags)
        return [parameter for source in cells for parameter in self._assigned(source)]

    def _assigned(self, source: str) -> Iterator[Parameter]:
        lines, start = source.splitlines(), 0
        declared = self.declared.parameters if self.declared else {}
        try:
            for statement in ast.parse(source).body:
                comments = (line.lstrip("# ") for line in lines[start : statement.lineno - 1])
                start = statement.end_lineno or start
                match statement:
                    case ast.Assign([ast.Name(name)], value) if name not in COMMON:
                        meaning, default = " ".join(comments).strip(), ast.literal_eval(value)
                        yield Parameter(name, default, meaning, self.name, declared.get(name))
        except (SyntaxError, ValueError) as error:
            line = error.text if isinstance(error, SyntaxError) else lines[start - 1]
            raise InputError(
                f"{self.path}: a parameter takes a plain value, unlike: {str(line).strip()}"
            ) from error


def _paths(folder: Path) -> list[Path]:
    # JupyterLab's "Duplicate" leaves NAME-Copy1.ipynb, which is a scratch copy.
    return [p for p in sorted(folder.glob("[0-9][0-9]_*.ipynb")) if p.stem[3:].isidentifier()]


def notebooks(folder: Path = NOTEBOOKS) -> list[Notebook]:
    if not (paths := _paths(folder)):
        raise InputError(f"{folder}: no notebooks, such as 01_data_prep.ipynb.")
    return [Notebook(path) for path in paths]


SEED = Parameter("seed", 0, "Seeds every random choice.", "all", Allowed(0, min=0, max=10**9))


def find_parameter(name: str, study: Sequence[Notebook]) -> Parameter:
    known = {p.name: p for notebook in study for p in notebook.parameters} | {"seed": SEED}
    if name == "own_systems":
        raise InputError(f"'{name}' is set with --system, not with -p.")
    if name in known:
        return known[name]
    if name in COMMON:
        raise InputError(f"'{name}' is set with --{name}, not with -p.")
    nearest = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.4)
    nearest = nearest or [other for other in known if name.lower() in other]
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    raise InputError(f"There is no parameter '{name}'.{hint} --list-parameters shows them all.")


def parse_changes(pairs: Iterable[Sequence[str]], study: Sequence[Notebook]) -> dict[str, Any]:
    """Typed values from `-p NAME VALUE` pairs."""
    return {name: find_parameter(name, study).parse(text) for name, text in pairs}


def describe_parameters(study: Sequence[Notebook]) -> str:
    lines = []
    for title, parameters in [("all notebooks", [SEED]), *((n.name, n.parameters) for n in study)]:
        lines += ["", title] if parameters else []
        for parameter in parameters:
            allowed = parameter.allowed
            notes = [parameter.meaning, allowed.rule]
            notes += [f"Quick: {json.dumps(allowed.quick)}."] * (allowed.quick is not None)
            notes += [f"Default: {json.dumps(allowed.default)}."] * parameter.is_edited
            lines.append(f"  {parameter.name} = {json.dumps(parameter.default)}")
            lines.append(textwrap.indent(textwrap.fill(" ".join(filter(None, notes)), 90), " " * 6))
    return "\n".join(lines[1:])
