"""Paths as users type them."""

import os
from pathlib import Path


def user_path(name: str | Path) -> Path:
    """Expand `~`. Unlike `Path.expanduser`, this leaves an unknown user's name alone."""
    return Path(os.path.expanduser(name))  # noqa: PTH111
