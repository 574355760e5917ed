"""Print progress and warnings to standard error, apart from a command's result."""

import sys
from collections.abc import Iterable

from scisumm.text.escaping import printable


def tell(lines: Iterable[str]) -> None:
    for line in filter(None, lines):
        print(printable(line), file=sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    tell(f"warning: {warning}" for warning in warnings)
