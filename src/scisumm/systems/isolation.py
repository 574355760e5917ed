"""Keep what a user's stage learns in one fold from reaching the next."""

import contextlib
import copy
import sys
from collections.abc import Iterator
from typing import Any

from scisumm.cache import PACKAGE


@contextlib.contextmanager
def shared_state_restored(stage: Any, with_globals: bool) -> Iterator[None]:
    """Undo what a user's stage stores in its class or its file, which its copies would share.

    `seen = {}` in a class's body is an easy slip, and would carry labels from fold to fold.
    """
    classes = [kind for kind in type(stage).__mro__[:-1] if not _is_ours(kind)]
    attributes = {kind: dict(vars(kind)) for kind in classes}
    spaces = list(attributes.values())
    if with_globals and (module := sys.modules.get(type(stage).__module__)):
        spaces.append(vars(module))
    containers = [
        (value, copy.copy(value))
        for space in spaces
        for name, value in space.items()
        if isinstance(value, dict | list | set) and not name.startswith("__")
    ]
    try:
        yield
    finally:
        for container, before in containers:
            container.clear()
            container.extend(before) if isinstance(container, list) else container.update(before)
        for kind, before in attributes.items():
            for name in vars(kind).keys() - before.keys():
                delattr(kind, name)
            for name in (name for name in before if vars(kind).get(name) is not before[name]):
                setattr(kind, name, before[name])


def _is_ours(kind: type) -> bool:
    return kind.__module__.startswith(f"{PACKAGE.name}.")
