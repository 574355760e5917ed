"""Citances as JSON: a list of strings or of records, or a reply from Semantic Scholar."""

import contextlib
import json
from typing import Any

from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.inputs.documents.works import find_year
from scisumm.inputs.readers.s2_replies import read_reply

_TEXTS = ("text", "clean_text", "raw_text")


def read_json(text: str, name: str) -> list[Citance]:
    records = None
    with contextlib.suppress(ValueError, RecursionError):  # `read_reply` says what is broken
        records = json.loads(text)
    if isinstance(records, list) and any(
        isinstance(r, str) or (isinstance(r, dict) and r.keys() & _TEXTS) for r in records
    ):
        return [_citance(record, f"{name}: item {n}") for n, record in enumerate(records, 1)]
    return read_reply(text, name)


def _citance(record: Any, where: str) -> Citance:
    if isinstance(record, str | None):
        return Citance(record or "")
    if not (isinstance(record, dict) and record.keys() & _TEXTS):
        raise InputError(f"{where} has no {' or '.join(map(repr, _TEXTS))}.")

    def field(*keys: str) -> str:
        value = next((record[key] for key in keys if str(record.get(key) or "").strip()), "")
        if not isinstance(value, str | int | float):
            raise InputError(f"{where}: its '{keys[0]}' is not text.")
        return str(value)

    return Citance(
        field(*_TEXTS),
        field("citing_paper", "citing_paper_id"),
        field("marker"),
        year=find_year(field("year", "citing_paper_year")),
        section=field("section"),
        link=field("link"),
    )
