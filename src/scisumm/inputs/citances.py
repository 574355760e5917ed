"""Read a list of citances, from a file, in their order."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.files import opening
from scisumm.files.paths import user_path
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.readers.citance_files import citances_of


def read_citances(source: str | Path) -> tuple[Citance, ...]:
    path = user_path(source)
    return tidied(citances_of(opening.read_bytes(path, opening.WORKBOOKS), str(path)), str(path))


def is_remote(source: object) -> bool:
    return isinstance(source, str | Path) and str(source).lower().startswith("s2:")


def tidied(citances: Iterable[Citance], name: str) -> tuple[Citance, ...]:
    """The citances that are not blank, each on one line. There must be at least one."""
    kept = tuple(
        replace(c, text=text, citing_paper=one_line(c.citing_paper), marker=one_line(c.marker))
        for c in citances
        if (text := one_line(c.text))
    )
    if not kept:
        raise InputError(f"{name}: no citances found.")
    return kept
