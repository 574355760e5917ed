"""Fail if a program written against a release would break.

python .ci/public_names.py COMMIT
"""

import sys

import griffe

from scisumm.moved import MOVED

# Defaults that misread a paper. Correcting a wrong result is no break.
CORRECTED = {("scisumm.summaries.regression.RegressionSummariser.__init__", "target")}


def is_correction(breakage: griffe.Breakage) -> bool:
    return (
        breakage.kind is griffe.BreakageKind.PARAMETER_CHANGED_DEFAULT
        and (breakage.obj.path, breakage.old_value.name) in CORRECTED
    )


if __name__ == "__main__":
    options = {"search_paths": ["src"], "resolve_aliases": True}
    released = griffe.load_git("scisumm", ref=sys.argv[1], **options)
    current = griffe.load("scisumm", **options)
    for old, new in MOVED.items():  # griffe reads the source, and so misses these aliases
        package, _, name = old.rpartition(".")
        current.modules_collection[package].members[name] = current.modules_collection[new]
    found = griffe.find_breaking_changes(released, current)
    breakages = [breakage.explain() for breakage in found if not is_correction(breakage)]
    sys.exit("\n".join(breakages) or None)
