"""Identify the code behind a result: a module, and every module of this package that it imports.

Comments, docstrings and layout are no part of it, so rewording them invalidates nothing.
"""

import ast
import functools
import hashlib
import importlib.metadata
import importlib.util
import pickle
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from scisumm.cache.storage import cache_dir, read_entry, write_entry
from scisumm.errors import InputError

PACKAGE = Path(__file__).parents[1]
_LIBRARIES = (
    "bm25s ftfy gensim matplotlib nltk numpy pandas pot pystemmer rouge-score scikit-learn scipy "
    "seaborn torch transformers"
)

# Read once, at import: this is the code that the process runs, whatever is edited later.
_FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
_TIMES = {module: path.stat().st_mtime_ns for module, path in _FILES.items()}
_SOURCES = {module: path.read_bytes() for module, path in _FILES.items()}


def _outline(node: Any, imports: list[ast.stmt]) -> Any:
    """A syntax tree as plain data, the same in every version of Python. Collects its imports."""
    if isinstance(node, list):
        return [_outline(item, imports) for item in node if not _is_docstring(item)]
    if not isinstance(node, ast.AST):
        return node
    if isinstance(node, ast.Import | ast.ImportFrom):
        imports.append(node)
    # Newer versions add fields, which are empty in older syntax.
    fields = [(name, x) for name, x in ast.iter_fields(node) if x is not None and x != []]
    return type(node).__name__, [(name, _outline(value, imports)) for name, value in fields]


def _is_docstring(node: Any) -> bool:
    return type(node) is ast.Expr and type(node.value) is ast.Constant


def _parsed(source: str | bytes, package: str) -> tuple[bytes, frozenset[str]]:
    """A digest of what the source does, and the modules of this package that it imports."""
    imports: list[ast.stmt] = []
    digest = hashlib.sha256(ascii(_outline(ast.parse(source), imports)).encode()).digest()
    names: set[str] = set()
    for node in imports:
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            members = {f"{module}.{alias.name}" for alias in node.names}
            # The top package forwards names from everywhere, which matters only to their users.
            only_modules = module == PACKAGE.name and members <= _SOURCES.keys()
            names.update(members if only_modules else {module, *members})
    return digest, frozenset(names)


@functools.cache
def _remembered(source: bytes, package: str) -> tuple[bytes, frozenset[str]]:
    """`_parsed`, from the cache: every process would spend most of a second on it."""
    key = hashlib.sha256(b"".join([_SOURCES[__name__], package.encode(), source])).hexdigest()[:32]
    entry = cache_dir() / "sources" / f"{key}.pickle"
    if data := read_entry(entry):
        return pickle.loads(data)
    write_entry(entry, pickle.dumps(parsed := _parsed(source, package)))
    return parsed


def _module(name: str) -> tuple[bytes, frozenset[str]]:
    is_package = _FILES[name].name == "__init__.py"
    return _remembered(_SOURCES[name], name if is_package else name.rpartition(".")[0])


def in_package(module: str) -> bool:
    return module in _SOURCES


def imported_modules(source: str, package: str = "") -> set[str]:
    """The modules of this package that `source` imports, at any depth of nesting.

    Relative imports start from `package`.
    """
    return {*_remembered(source.encode(), package)[1]} & _SOURCES.keys()


@functools.cache
def _closure(roots: frozenset[str]) -> list[str]:
    found, waiting = set(), list(roots)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting.extend(_module(name)[1] & _SOURCES.keys())
    # Subpackages' own `__init__` files run too; the top one only forwards the public names.
    return sorted(found | {name.rpartition(".")[0] for name in found if name.count(".") > 1})


@functools.cache
def _digest(roots: frozenset[str]) -> str:
    return hashlib.sha256(b"".join(_module(name)[0] for name in _closure(roots))).hexdigest()


@functools.cache
def _library_versions() -> list[str]:
    found = (importlib.metadata.distributions(name=name) for name in _LIBRARIES.split())
    return [next((package.version for package in packages), "") for packages in found]


def source_digest(modules: Iterable[str]) -> str:
    """A hash of these modules and of all that they import, which is the same on every machine."""
    return _digest(frozenset(modules))[:16]


def require_unedited(modules: Iterable[str]) -> None:
    """A result of code that has since been edited must not be stored as the new code's."""
    for name in _closure(frozenset(modules)):
        path = _FILES[name]
        if path.stat().st_mtime_ns != _TIMES[name] and path.read_bytes() != _SOURCES[name]:
            raise InputError(
                f"{path} was edited after this process loaded it. "
                "Restart the kernel, or run the command again."
            )


def code_digest(modules: Iterable[str]) -> str:
    """A hash of these modules, of all that they import, and of the libraries' versions."""
    require_unedited(roots := frozenset(modules))
    return hashlib.sha256(f"{_library_versions()} {_digest(roots)}".encode()).hexdigest()


def text_digest(modules: Iterable[str] | None = None) -> str:
    """As `code_digest`, but comments count too. By default it covers the whole package."""
    names = sorted(_SOURCES) if modules is None else _closure(frozenset(modules))
    sources = b"".join(_SOURCES[name] for name in names)
    return hashlib.sha256(repr(_library_versions()).encode() + sources).hexdigest()
