"""Paths as users type them."""

import os
from pathlib import Path


def user_path(name: str | Path) -> Path:
    """Expand `~`. Unlike `Path.expanduser`, this leaves an unknown user's name alone."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def real_path(name: str | Path) -> Path:
    """Absolute, and with links followed. Unlike `Path.resolve`, this survives a link that loops."""
    return Path(os.path.realpath(user_path(name)))
