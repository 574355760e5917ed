"""Users' own code: load it from their file, and point at their line when it fails."""

import contextlib
import importlib.util
import inspect
import re
import sys
import traceback
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from scisumm.errors import InputError
from scisumm.systems.catalogue import Entry
from scisumm.systems.system import STAGE_CLASSES, is_system_or_stage

# A traceback's text, which is all that comes back from another process.
_FRAME = re.compile(r'(?m)^  File "(.+)", line (\d+)(, in .+)?(?:\n    +(.+))?')


def load(path: Path, name: str) -> Entry:
    """The stage or system called `name` in a Python file, or the class or function behind it."""
    if not path.is_file():
        raise InputError(f"{path}: no such file.")
    entry = Entry(name, None, file=path)
    with running(entry):
        spec = importlib.util.spec_from_file_location(_module_name(path), path.resolve())
        assert spec
        sys.modules[spec.name] = entry.modules[spec.name] = importlib.util.module_from_spec(spec)
        variables = vars(entry.modules[spec.name])
        # From the source each time: cached bytecode misses an edit made within the same second.
        exec(compile(path.read_bytes(), path.resolve(), "exec", dont_inherit=True), variables)
    if name not in variables:
        offered = [
            key
            for key, value in variables.items()
            if is_system_or_stage(value)
            or (_is_stage_class(value) and value.__module__ == spec.name)
        ]
        cause = f"it defines no '{name}'" if name else f"say what to use, as in {path}:NAME"
        raise InputError(
            f"{path}: {cause}. Its stages and systems: {', '.join(offered) or 'none'}."
        )
    return replace(entry, definition=variables[name])


def _module_name(path: Path) -> str:
    """The name by which a new process imports the file, unless another module has it."""
    if path.stem.isidentifier() and path.stem not in sys.modules:
        found = importlib.util.find_spec(path.stem)
        if found and found.origin and Path(found.origin).resolve() == path.resolve():
            return path.stem
    return f"own_{zlib.crc32(bytes(path.resolve())):x}"


def _is_stage_class(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, STAGE_CLASSES)


@contextlib.contextmanager
def running(entry: Entry, stage: Any = None) -> Iterator[None]:
    """Surrounds all use of a user's file. An error in it becomes a message with the line."""
    if entry.file is None:
        yield
        return
    with _importable(entry, entry.file.resolve().parent), contextlib.redirect_stdout(sys.stderr):
        try:
            yield
        except (Exception, SystemExit) as error:
            place = _place(error, entry.file)
            if place is None and isinstance(error, InputError):
                raise
            text = error.msg if isinstance(error, SyntaxError) else str(error)
            cause = ": ".join(filter(None, [type(error).__name__, " ".join(text.split())]))
            place = place or _definition(stage or entry.definition, entry.file)
            raise InputError(f"{place}: {cause.rstrip('.')}.") from error


@contextlib.contextmanager
def _importable(entry: Entry, folder: Path) -> Iterator[None]:
    """Lets the file import its neighbours, for now only: two users may each have a helpers.py."""
    importlib.invalidate_caches()
    before, is_new = set(sys.modules), str(folder) not in sys.path
    sys.path += [str(folder)] * is_new  # last, so that a file called random.py hides nothing
    sys.modules.update({name: one for name, one in entry.modules.items() if name not in before})
    try:
        yield
    finally:
        if is_new:
            sys.path.remove(str(folder))
        for name in sys.modules.keys() - before:
            top = folder / name.partition(".")[0]
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            if name in entry.modules or file == top.with_suffix(".py") or file.is_relative_to(top):
                entry.modules[name] = sys.modules.pop(name)


def _place(error: BaseException, file: Path) -> str | None:
    """The last line that ran in the user's file, or in a file beside it."""
    frames = _FRAME.findall("".join(traceback.format_exception(error)))
    for filename, number, function, code in reversed(frames):
        if Path(filename).parent == file.resolve().parent:
            quoted = f" (`{code}`)" if code else ""
            name = file.with_name(Path(filename).name)
            return f"{name}, line {number}{function.replace(', in <module>', '')}{quoted}"
    return None


def _definition(value: Any, file: Path) -> str:
    """Where the method that gave a wrong answer is defined or, failing that, its class."""
    kind = value if inspect.isclass(value) or inspect.isfunction(value) else type(value)
    methods = [getattr(kind, name, None) for name in ("predict", "scores", "decide")]
    for target in [*(methods if kind is not value else []), kind]:
        with contextlib.suppress(OSError, TypeError):
            source = Path(inspect.getfile(target))  # type: ignore[arg-type]
            if source.parent == file.resolve().parent:
                number = inspect.getsourcelines(target)[1]  # type: ignore[arg-type]
                name = getattr(target, "__qualname__", "")
                return f"{file.with_name(source.name)}, line {number}, in {name}"
    return str(file)
