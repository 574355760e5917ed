"""How a check tries a student's code, and what it says when that goes wrong."""

import copy
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any

import numpy as np

from scisumm.cache.source_code import PACKAGE

_TOLERANCE = 1e-4  # messages show four decimals, so a wrong answer never looks right in one


class NotYet(Exception):
    """A wrong answer. Jupyter shows the message alone: a traceback would only distract."""

    def _render_traceback_(self) -> list[str]:
        return [f"Not yet. {self}"]


def require(condition: object, message: str) -> None:
    if not condition:
        raise NotYet(message)


@contextmanager
def trying(case: str) -> Iterator[None]:
    """Turn an exception of the student's code into a message with the case and their line."""
    try:
        yield
    except NotYet:
        raise
    except NotImplementedError as error:
        raise NotYet("Replace the line that raises NotImplementedError with your code.") from error
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [f.line for f in frames if f.line and not _is_library(f.filename)]
        where = f" The line: {theirs[-1]}" if theirs else ""
        raise NotYet(f"{case}: your code raised {type(error).__name__}: {error}.{where}") from error


def _is_library(file: str) -> bool:
    return file.startswith(str(PACKAGE)) or "site-packages" in file or "contextlib" in file


def answer(case: str, function: Callable, *arguments: Any) -> Any:
    """Call `function` on copies of the arguments, so that one case cannot spoil the next."""
    with trying(case):
        got = function(*copy.deepcopy(arguments))
    require(got is not None, f"{case}: your code returned None. Is a `return` missing?")
    return got


def expect_number(case: str, wanted: float, function: Callable, *arguments: Any) -> None:
    got = np.asarray(answer(case, function, *arguments), object).ravel().tolist()
    is_number = len(got) == 1 and isinstance(got[0], int | float | np.number)
    require(is_number, f"{case}: expected one number, got {got!r:.80}.")
    require(abs(got[0] - wanted) <= _TOLERANCE, f"{case}: expected {wanted:.4f}, got {got[0]:.4f}.")


def as_indices(case: str, got: Any) -> list[int]:
    values: list[Any] = list(got) if np.asarray(got, object).ndim == 1 else [None]
    whole = all(isinstance(value, Real) and float(value).is_integer() for value in values)
    require(whole, f"{case}: expected a list of whole numbers, got {got!r:.80}.")
    return [int(value) for value in values]
