"""A user's labelled papers: one JSON object each, shaped as `scisumm summarize --json` prints."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from scisumm.corpus.datasets.building import paper_of, with_columns
from scisumm.corpus.datasets.record import DataSet
from scisumm.corpus.model import ABSTRACT, FACETS, TITLE, Annotation, Citance, Gold, Paper, Topic
from scisumm.corpus.splits import Split
from scisumm.errors import InputError
from scisumm.files import limits, opening

_BETWEEN_PAPERS = re.compile(r"[\s,\ufeff]*")
_SECTIONS = {name.lower(): name for name in (TITLE, ABSTRACT)}
_LONGEST_ID = 200  # bytes; a run folder names its files after the ids


def read(path: Path) -> DataSet:
    topics, gold = [], {}
    lines: dict[str, int] = {}
    for line, value in _values(opening.as_text(opening.read_bytes(path), str(path)), path):
        try:
            topic, labels = _topic(_object(value, "a paper"))
            if topic.id in lines:
                raise InputError(f"the id {topic.id!r} is taken by line {lines[topic.id]}.")
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from error
        lines[topic.id], gold[topic.id] = line, labels
        topics.append(topic)
    if not topics:
        raise InputError(f"{path}: the file holds no paper.")
    if not (labelled := sum(len(one.annotations) for one in gold.values())):
        raise InputError(f"{path}: every span is empty, so there is nothing to score or learn.")
    citances = sum(len(topic.citances) for topic in topics)
    note = f"{path.name}: {citances - labelled} of {citances} citances have no span"
    notes = (f"{note} or are unmatched. They are not scored.",) if labelled < citances else ()
    return DataSet(Split(path.name, tuple(topics), gold), notes=notes)


def _values(text: str, path: Path) -> Iterator[tuple[int, Any]]:
    """Each paper with its first line. It may fill several lines, as `summarize` prints it."""
    text = text.rstrip()
    if re.match(r"\s*\[\s*[{\]]", text) and text.endswith("]"):  # all papers in one JSON array
        text = text.replace("[", " ", 1)[:-1]
    decoder, line, counted, start = json.JSONDecoder(), 1, 0, 0
    while (gap := _BETWEEN_PAPERS.match(text, start)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, start = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            cause = f"{error.msg.removesuffix(' at')} at {place}"
            raise InputError(f"{path}, line {line}: not valid JSON ({cause}).") from error
        except (RecursionError, ValueError) as error:
            raise InputError(f"{path}, line {line}: not valid JSON ({error}).") from error
        yield line, value


def _object(value: Any, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{what} must be a JSON object, not {_shown(value)}.")
    return {re.sub(r"[ -]", "_", key.strip().lower()): item for key, item in value.items()}


def _shown(value: Any) -> str:
    text = json.dumps(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def _text(record: dict[str, Any], key: str, owner: str, required: bool = False) -> str:
    """The value as text on one line. An id may be written as a number."""
    value = record.get(key)
    if isinstance(value, float) and value.is_integer():  # pandas writes whole numbers as 1.0
        value = int(value)
    if value is not None and type(value) not in (str, int):
        raise InputError(f'"{key}" of {owner} must be text, not {_shown(value)}.')
    text = "" if value is None else " ".join(str(value).split())
    if required and not text:
        raise InputError(f'{owner} has no "{key}".')
    return text.encode(errors="replace").decode()  # JSON can spell half a surrogate pair


def _items(record: dict[str, Any], key: str, what: str) -> list[tuple[str, dict[str, Any]]]:
    """The objects of a list, each with its name for messages."""
    if not isinstance(record.get(key), list) or not record[key]:
        raise InputError(f'the paper needs "{key}", a list with at least one {what}.')
    names = (f"{what} {number}" for number in range(1, len(record[key]) + 1))
    return [(name, _object(item, name)) for name, item in zip(names, record[key], strict=True)]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def _topic(record: dict[str, Any]) -> tuple[Topic, Gold]:
    paper, sids = _paper(record)
    items = _items(record, "citances", "citance")
    limits.check_pairs(paper.id, len(paper.sentences), len(items))
    citances: list[Citance] = []
    annotations = []
    for name, item in items:
        span, facets = _span(item, name, sids), _facets(item, name)
        # The span of an unmatched citance is only a best guess.
        if span and str(item.get("matched")).strip().lower() not in ("false", "0"):
            annotations.append(Annotation(len(citances), span, facets))
        text = _text(item, "text", name, required=True)
        citances.append(
            Citance(text, _text(item, "citing_paper", name), _text(item, "marker", name))
        )
    summary = _listed(record.get("summary"))
    if not all(isinstance(part, str) for part in summary):
        raise InputError(f'"summary" must be text, not {_shown(record["summary"])}.')
    summaries = {"human": (text,)} if (text := "\n".join(summary).strip()) else {}
    return Topic(paper, with_columns(paper.id, citances)), Gold(tuple(annotations), summaries)


def _paper(record: dict[str, Any]) -> tuple[Paper, dict[str, int]]:
    """The paper, and the sid of each sentence's id as written. An empty sentence has none."""
    paper_id = _text(record, "id", "the paper", required=True)
    if len(paper_id.encode()) > _LONGEST_ID:
        raise InputError(f"the id is longer than the limit of {_LONGEST_ID} bytes.")
    rows: dict[str, tuple[str, str]] = {}
    for name, item in _items(record, "sentences", "sentence"):
        if (key := _text(item, "id", name, required=True)) in rows:
            raise InputError(f"two sentences have the id {key}.")
        section = _text(item, "section", name)
        text = _text(item, "text", name, required="text" not in item)
        rows[key] = _SECTIONS.get(section.lower(), section), text
    # Sids are rising numbers. Any other ids, such as "s1", are replaced by a count from 1.
    numbers = [int(key) for key in rows if re.fullmatch(r"0|[1-9][0-9]{0,8}", key)]
    if len(numbers) < len(rows) or numbers != sorted(numbers):
        numbers = list(range(1, len(rows) + 1))
    sids = {key: sid for key, sid in zip(rows, numbers, strict=True) if rows[key][1]}
    if not sids:
        raise InputError("every sentence is empty.")
    title = _text(record, "title", "the paper")
    return paper_of(paper_id, title, ((sid, *rows[key]) for key, sid in sids.items())), sids


def _span(citance: dict[str, Any], name: str, sids: dict[str, int]) -> tuple[int, ...]:
    if "span" not in citance:
        raise InputError(f'{name} has no "span". Write [] for one that is not labelled.')
    keys = [_text({"span": key}, "span", name) for key in _listed(citance["span"])]
    if unknown := [key for key in keys if key not in sids]:
        raise InputError(
            f"the span of {name} names sentence {unknown[0] or 'null'}, "
            "but no sentence with text has that id."
        )
    return tuple(sorted({sids[key] for key in keys}))


def _facets(citance: dict[str, Any], name: str) -> tuple[str, ...]:
    found = []
    for written in _listed(citance.get("facets")):
        # The task's own files write "Results_Citation".
        facet = re.sub(r"[ _]citation$", "", str(written).strip().lower())
        found.append(facet if facet in FACETS else facet.removesuffix("s"))
        if found[-1] not in FACETS:
            raise InputError(
                f"{name} has the facet {_shown(written)}. Choose from: {', '.join(FACETS)}."
            )
    return tuple(dict.fromkeys(found))
