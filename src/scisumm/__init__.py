"""Citation-based summarisation of scientific papers (CL-SciSumm)."""

from importlib import import_module
from typing import Any

from scisumm.errors import InputError

__all__ = ["InputError", "summarize"]


def __getattr__(name: str) -> Any:
    # On first use, so that importing one subpackage does not load all the others.
    if name == "summarize":
        return import_module("scisumm.api").summarize
    raise AttributeError(f"module 'scisumm' has no attribute '{name}'")
