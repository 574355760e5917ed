"""A disk cache keyed by a step's inputs and by the code that computes it.

The code of a step is its module and every module of this package that it imports, directly or
not. Entries are written atomically and under a lock, so a killed run leaves no half entry and two
runs can share one cache.
"""

import ast
import contextlib
import dataclasses
import functools
import hashlib
import importlib.metadata
import importlib.util
import inspect
import os
import pickle
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from filelock import FileLock
from platformdirs import user_cache_path

from scisumm.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")

PACKAGE = Path(__file__).parent
_LIBRARIES = (
    "bm25s ftfy gensim nltk numpy pot pystemmer rouge-score scikit-learn scipy torch transformers"
)

# Steps of this process, by name, for the runner's account of what was reused.
reused: Counter[str] = Counter()
computed: Counter[str] = Counter()


def cache_dir() -> Path:
    return Path(os.environ.get("SCISUMM_CACHE") or user_cache_path("scisumm")).absolute()


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    partial.write_bytes(data)
    partial.replace(path)


def file_stamp(path: Path) -> tuple[str, int, int]:
    """Identifies a file that is too large to hash on every run."""
    status = path.stat()
    return str(path.absolute()), status.st_size, status.st_mtime_ns


# Read once, at import: this is the code that the process runs, whatever is edited later.
_FILES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
_SOURCES = {module: path.read_bytes() for module, path in _FILES.items()}


def imported_modules(source: str | bytes, package: str = "") -> set[str]:
    """The modules of this package that `source` imports, at any depth of nesting.

    Relative imports start from `package`.
    """
    names: set[str] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            members = {f"{module}.{alias.name}" for alias in node.names}
            # The top package forwards names from everywhere, which matters only to their users.
            only_modules = module == PACKAGE.name and members <= _SOURCES.keys()
            names.update(members if only_modules else {module, *members})
    return names & _SOURCES.keys()


@functools.cache
def _direct_imports(module: str) -> set[str]:
    is_package = _FILES[module].name == "__init__.py"
    return imported_modules(_SOURCES[module], module if is_package else module.rpartition(".")[0])


@functools.cache
def _closure(module: str) -> frozenset[str]:
    found, waiting = set(), [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting.extend(_direct_imports(name))
    # Subpackages' own `__init__` files run too; the top one only forwards the public names.
    return frozenset(found | {name.rpartition(".")[0] for name in found if name.count(".") > 1})


@functools.cache
def _library_versions() -> list[str]:
    found = (importlib.metadata.distributions(name=name) for name in _LIBRARIES.split())
    return [next((package.version for package in packages), "") for packages in found]


def code_digest(modules: Iterable[str]) -> str:
    """A hash of these modules, of all that they import, and of the libraries' versions."""
    digest = hashlib.sha256(repr(_library_versions()).encode())
    for module in sorted({name for root in modules for name in _closure(root)}):
        if _FILES[module].read_bytes() != _SOURCES[module]:
            raise InputError(
                f"{_FILES[module]} was edited after this process loaded it. "
                "Restart the kernel, or run the command again."
            )
        digest.update(_SOURCES[module])
    return digest.hexdigest()


def source_digest(modules: Iterable[str]) -> str:
    """A hash of these modules and of all that they import, which is the same on every machine."""
    names = sorted({name for root in modules for name in _closure(root)})
    return hashlib.sha256(b"".join(_SOURCES[name] for name in names)).hexdigest()[:16]


class _Foreign(Exception):
    """An argument that could change without the cache noticing."""


def _is_record(value: Any) -> bool:
    """Is `value` a dataclass of this package, whose fields are all of its settings?"""
    kind = type(value)
    # A plain subclass of a dataclass inherits the mark, but keeps its own settings elsewhere.
    declared = vars(kind).get("__dataclass_fields__")
    if declared is None or kind.__module__ not in _SOURCES or "<locals>" in kind.__qualname__:
        return False
    return all(
        name in declared or isinstance(getattr(kind, name, None), functools.cached_property)
        for name in getattr(value, "__dict__", ())
    )


def _describe(value: Any, modules: set[str]) -> Any:
    """Plain data that identifies `value`. Adds the modules that define its parts to `modules`."""
    if value is None or isinstance(value, str | int | float | Path):
        return value
    if isinstance(value, Mapping):
        return [(key, _describe(item, modules)) for key, item in value.items()]
    if isinstance(value, tuple | list):
        return [_describe(item, modules) for item in value]
    if not _is_record(value):
        raise _Foreign
    kind = type(value)
    modules.add(kind.__module__)
    class_name = f"{kind.__module__}.{kind.__qualname__}"
    if hasattr(kind, "digest"):
        return class_name, value.digest
    names = [field.name for field in dataclasses.fields(value) if field.init]
    return class_name, [_describe(getattr(value, name), modules) for name in names]


def value_digest(value: Any) -> str:
    """Identifies plain data or this package's dataclasses, whatever their code."""
    try:
        described = repr(_describe(value, set())).encode()
    except _Foreign:
        described = pickle.dumps(value)
    return hashlib.sha256(described).hexdigest()


def defining_modules(value: Any) -> list[str]:
    """The modules of this package whose classes `value` is made of."""
    modules: set[str] = set()
    with contextlib.suppress(_Foreign):
        _describe(value, modules)
    return sorted(modules)


def _entry(step: Callable[..., Any], args: tuple, kwargs: dict[str, Any]) -> Path | None:
    call = inspect.signature(step).bind(*args, **kwargs)
    call.apply_defaults()
    modules = {step.__module__}
    try:
        inputs = _describe(call.arguments, modules)
    except _Foreign:
        return None
    key = hashlib.sha256(repr((inputs, code_digest(modules))).encode()).hexdigest()[:32]
    return cache_dir() / "steps" / step.__name__.lstrip("_") / f"{key}.pickle"


def holds(step: Callable[..., Any], *args: Any) -> bool:
    entry = _entry(step, args, {})
    return entry is not None and entry.exists()


def cached(step: Callable[P, T]) -> Callable[P, T]:
    """Keep a function's results on disk.

    Arguments are plain data or this package's dataclasses, which count by their `digest` if they
    have one, else by their constructor's fields. With any other argument, such as a ranker defined
    in a notebook or one that is not itself a dataclass, the function simply runs.
    """

    @functools.wraps(step)
    def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
        entry = _entry(step, args, kwargs)
        if entry is None:
            return step(*args, **kwargs)
        if not entry.exists():
            entry.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(entry.with_suffix(".lock")):
                if not entry.exists():
                    result = step(*args, **kwargs)
                    write_atomically(entry, pickle.dumps(result))
                    computed[entry.parent.name] += 1
                    return result
        reused[entry.parent.name] += 1
        return pickle.loads(entry.read_bytes())

    return lookup
