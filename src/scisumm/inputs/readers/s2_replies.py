"""Citances from replies of Semantic Scholar's `/paper/{id}/citations`."""

import json
from typing import Any

from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.inputs.documents.works import find_year


def read_reply(text: str, name: str) -> list[Citance]:
    """The citances in one page of a reply, in a list of pages, or in a list of their entries."""
    try:
        reply = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name}: broken JSON ({error}).") from error
    entries: list[dict[str, Any]] = []
    for part in reply if isinstance(reply, list) else [reply]:
        is_entry = isinstance(part, dict) and "citingPaper" in part
        entries += [part] if is_entry else page_entries(part, name)
    return entry_citances(entries, name)


def page_entries(page: Any, name: str) -> list[dict[str, Any]]:
    if isinstance(page, dict) and "data" in page:
        entries = page["data"] or []
        if isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries):
            return entries
    if isinstance(page, dict) and (error := page.get("error") or page.get("message")):
        raise InputError(f"{name}: an error from Semantic Scholar, not citations: {error!r:.200}.")
    raise InputError(f"{name}: not a Semantic Scholar citations reply: it has no 'data' list.")


def entry_citances(entries: list[dict[str, Any]], name: str) -> list[Citance]:
    if any("citedPaper" in entry for entry in entries):
        raise InputError(f"{name}: lists the paper's references. Ask the API for its /citations.")
    citances = []
    for number, entry in enumerate(entries, 1):
        try:
            paper = entry.get("citingPaper") or {}
            label = str(paper.get("title") or paper.get("paperId") or "")
            with_intent = entry.get("contextsWithIntent") or []
            contexts = entry.get("contexts") or [one["context"] for one in with_intent]
            contexts = [contexts] if isinstance(contexts, str) else contexts
            year = find_year(str(paper.get("year")))
            citances += [Citance(text.strip(), label, year=year) for text in contexts if text]
        except (AttributeError, KeyError, TypeError) as error:
            raise InputError(f"{name}: citation {number} is not in the API's form.") from error
    if entries and not citances:
        asked = any("contexts" in entry for entry in entries)
        cause = "has a citation context" if asked else "has 'contexts'. Ask for fields=contexts"
        raise InputError(f"{name}: no citances. None of the {len(entries)} citing papers {cause}.")
    return citances
