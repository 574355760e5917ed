"""A progress bar, shown only in a terminal or a notebook."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def shown(items: Iterable[T], label: str, total: int) -> Iterable[T]:
    if total < 2 or not (sys.stderr.isatty() or "ipykernel" in sys.modules):
        return items
    from tqdm import tqdm

    return tqdm(items, label, total, leave=False, unit="paper")
