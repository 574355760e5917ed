"""Tidy a list of citances, whatever it was read from."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.files import limits
from scisumm.inputs.documents.cleaning import one_line


def is_remote(source: object) -> bool:
    return isinstance(source, str | Path) and str(source).lower().startswith("s2:")


def tidied(citances: Iterable[Citance], name: str) -> tuple[Citance, ...]:
    """The citances that are not blank, each on one line. There must be at least one."""
    given = list(citances)
    # A small file can give one long title to each of many citances.
    limits.check_size(name, sum(len(c.text) + len(c.citing_paper) for c in given), "of citances")
    kept = tuple(
        replace(c, text=text, citing_paper=one_line(c.citing_paper), marker=one_line(c.marker))
        for c in given
        if (text := one_line(c.text))
    )
    if not kept:
        raise InputError(f"{name}: no citances found. There is no row, or none has any text.")
    return kept
