"""Import the one module that we need of a large library."""

import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from itertools import accumulate
from types import ModuleType


@cache
def import_alone(name: str) -> ModuleType:
    """A module such as "nltk.stem.porter", without running its packages' `__init__` files.

    Those of NLTK import much of SciPy and scikit-learn, which takes a second in every process.
    Nothing is left in `sys.modules`, so a later `import nltk` gets the whole library.
    """
    library, *parts = name.split(".")
    if library in sys.modules:
        return import_module(name)
    try:
        for package in accumulate([library, *parts[:-1]], "{}.{}".format):
            if spec := find_spec(package):
                sys.modules[package] = module_from_spec(spec)
        return import_module(name)
    finally:
        for loaded in [one for one in [*sys.modules] if one.partition(".")[0] == library]:
            del sys.modules[loaded]
