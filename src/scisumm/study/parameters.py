"""The study's notebooks, and the parameters that their `parameters` cells declare.

A declaration is an assignment under a comment. The comment may end with "At least 1.",
"From 0 to 1." or "Choose from: a, b.", which are enforced, and with "Quick: 2.", the value under
`--quick`.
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

from scisumm.cache import PACKAGE
from scisumm.errors import InputError
from scisumm.text.vector_files import SUFFIXES, check_vector_file

CHECKOUT = PACKAGE.parents[1]
COMMON = ("corpus", "out", "seed", "quick")


@dataclass(frozen=True)
class Parameter:
    name: str
    default: Any
    meaning: str
    notebook: str

    @property
    def quick(self) -> Any:
        stated = re.search(r"Quick: (.+)\.$", self.meaning)
        return self.parse(stated[1]) if stated else self.default

    def parse(self, text: str) -> Any:
        """A typed value from what a user wrote on the command line."""
        if isinstance(self.default, list):
            items = [item for item in re.split(r"[\s,\[\]()'\"]+", text) if item]
            if self.default and not items:
                raise InputError(f"{self.name}: the list is empty.")
            return [self._item(item, type(next(iter(self.default), ""))) for item in items]
        return self._item(text.strip(), type(self.default))

    def _item(self, text: str, kind: type) -> Any:
        try:
            value = _BOOLEANS[text.lower()] if kind is bool else kind(text)
        except (KeyError, ValueError):
            raise InputError(f"{self.name}: '{text}' is not {_KINDS[kind]}.") from None
        choices = re.search(r"Choose from: (.+?)\.(?= |$)", self.meaning)
        if choices and str(value) not in choices[1].split(", "):
            raise InputError(f"{self.name}: '{text}' is not offered. {choices[0]}")
        bounds = re.search(r"(?:At least|From) ([\d.]*\d)(?: to ([\d.]*\d))?\.", self.meaning)
        if bounds and not float(bounds[1]) <= value <= float(bounds[2] or 1e18):
            raise InputError(f"{self.name}: {text} is out of range. {bounds[0]}")
        return value


_BOOLEANS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_KINDS = {bool: "true or false", int: "a whole number", float: "a number"}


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
    def needs(self) -> list[str]:
        """The notebooks whose hand-overs this one reads."""
        return sorted(set(re.findall(r"\.handed\(\s*['\"](\w+)", self.code)))

    @cached_property
    def data_sets(self) -> list[str]:
        """What it reads beside the corpus, as its metadata declares."""
        metadata = json.loads(self.path.read_text(encoding="utf-8")).get("metadata", {})
        return metadata.get("scisumm", {}).get("data", [])

    @cached_property
    def parameters(self) -> list[Parameter]:
        cells = (source for _, source, tags in self.cells if "parameters" in tags)
        return [parameter for source in cells for parameter in self._declared(source)]

    def _declared(self, source: str) -> Iterator[Parameter]:
        lines, start = source.splitlines(), 0
        try:
            for statement in ast.parse(source).body:
                comments = (line.lstrip("# ") for line in lines[start : statement.lineno - 1])
                start = statement.end_lineno or start
                match statement:
                    case ast.Assign([ast.Name(name)], value) if name not in COMMON:
                        meaning = " ".join(comments).strip()
                        yield Parameter(name, ast.literal_eval(value), meaning, self.name)
        except (SyntaxError, ValueError) as error:
            line = error.text if isinstance(error, SyntaxError) else lines[start - 1]
            raise InputError(
                f"{self.path}: a parameter takes a plain value, unlike: {str(line).strip()}"
            ) from error


def notebooks(folder: Path = CHECKOUT / "notebooks") -> list[Notebook]:
    if not (paths := sorted(folder.glob("[0-9][0-9]_*.ipynb"))):
        raise InputError(f"{folder}: no notebooks. The study runs from a clone: ./run_all.sh")
    # JupyterLab's "Duplicate" leaves NAME-Copy1.ipynb, which is a scratch copy.
    return [Notebook(path) for path in paths if path.stem[3:].isidentifier()]


SEED = Parameter("seed", 0, "Seeds every random choice. From 0 to 1000000000.", "all")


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
    """Typed values from `-p NAME VALUE` pairs. Paths become absolute: kernels run elsewhere."""
    changes = {}
    for name, text in pairs:
        value = find_parameter(name, study).parse(text)
        if isinstance(value, str) and value and name.endswith(("_vectors", "_file")):
            path = Path(value).expanduser()
            if path.is_file():
                check_vector_file(path)
            if path.exists():
                value = str(path.absolute())
            if not path.is_file() and (name.endswith("_file") or path.suffix in SUFFIXES):
                raise InputError(f"{name}: there is no file {value}.")
        changes[name] = value
    return changes


def describe_parameters(study: Sequence[Notebook]) -> str:
    lines = []
    for title, parameters in [("all notebooks", [SEED]), *((n.name, n.parameters) for n in study)]:
        lines += ["", title] if parameters else []
        for parameter in parameters:
            lines.append(f"  {parameter.name} = {json.dumps(parameter.default)}")
            lines.append(textwrap.indent(textwrap.fill(parameter.meaning, 90), " " * 6))
    return "\n".join(lines[1:])
