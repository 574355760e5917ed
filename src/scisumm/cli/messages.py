"""What a command says beside its result."""

import sys
from collections.abc import Iterable


def tell(lines: Iterable[str]) -> None:
    from scisumm.views.terminal import printable

    for line in filter(None, lines):
        print(printable(line), file=sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
