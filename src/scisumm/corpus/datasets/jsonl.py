"""Read a user's labelled papers: one JSON object each, as `scisumm summarize --json` prints it.

That output repeats the model's answers under "predicted". An answer that still equals its record
is not gold until a person confirms it. Otherwise the model would be scored against itself.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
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
_LONGEST_ID = 200  # bytes
_ANSWERS = ("span", "facets", "summary")
_HOW_TO_CONFIRM = 'Correct what is wrong, or add "checked": true to a paper whose spans are right.'
# What became of the answers that are not plain gold. Each note is given their number.
_NOTES = {
    "no sentence": "citances that were checked, and cite no sentence of their paper, are neither "
    "scored nor used as labels ({}), since the task gives every citance a span.",
    "unread spans": "spans that nobody has corrected or confirmed are not scored ({}). "
    + _HOW_TO_CONFIRM
    + " Unless the right ones are confirmed too, only the model's mistakes are scored.",
    "facets": "unedited facet lists are not scored ({}). "
    'Confirm those that are right with "checked": ["span", "facets"].',
    "summaries": "unedited summaries are not scored ({}).",
    "unrecorded": "spans that look like a model's own answers count as gold ({}), with any facets "
    "and summary, because the file does not record what was predicted. Remove those that nobody "
    'has read, then add "checked": true to the paper.',
}


@dataclass(frozen=True)
class _Label:
    """A citance's answers, and what a person has done with them."""

    span: tuple[int, ...]  # empty if the citance is unlabelled or unmatched
    facets: tuple[str, ...]
    is_vouched_for: bool = True  # it was corrected, confirmed, or never predicted
    are_facets_gold: bool = True


def read(path: Path) -> DataSet:
    topics, gold = [], {}
    lines: dict[str, int] = {}
    noted: Counter[str] = Counter()
    for line, value in _values(opening.as_text(opening.read_bytes(path), str(path)), path):
        try:
            topic, labels = _topic(_object(value, "a paper"), noted)
            if topic.id in lines:
                raise InputError(f"the id {topic.id!r} is already used on line {lines[topic.id]}.")
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from error
        lines[topic.id], gold[topic.id] = line, labels
        topics.append(topic)
    if not topics:
        raise InputError(f"{path}: the file holds no paper.")
    labelled = sum(len(one.annotations) for one in gold.values())
    if not labelled and noted["unread spans"]:
        raise InputError(
            f"{path}: its spans are a model's predictions that nobody has corrected or confirmed, "
            f"so they are not gold. {_HOW_TO_CONFIRM}"
        )
    if not labelled and noted["no sentence"]:
        raise InputError(
            f"{path}: its checked citances cite no sentence, so there is no span to score or "
            "learn. Check one that cites a sentence, or join this file with other papers' files."
        )
    if not labelled:
        raise InputError(f"{path}: every span is empty, so there is nothing to score or learn.")
    citances = sum(len(topic.citances) for topic in topics)
    notes = [text.format(noted[kind]) for kind, text in _NOTES.items() if noted[kind]]
    if empty := citances - labelled - noted["unread spans"] - noted["no sentence"]:
        notes += [
            f"{empty} of {citances} citances have no span or are unmatched. They are not scored."
        ]
    split = Split(path.name, tuple(topics), gold)
    return DataSet(split, notes=tuple(f"{path.name}: {note}" for note in notes))


def _values(text: str, path: Path) -> Iterator[tuple[int, Any]]:
    """Yield each paper with its first line's number. A paper may fill several lines."""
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
    """Return a field as text on one line. Whole numbers are accepted, since ids may be such."""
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
    """Return the objects in a list, each with a name for messages, such as "citance 3"."""
    if not isinstance(record.get(key), list) or not record[key]:
        raise InputError(f'the paper needs "{key}", a list with at least one {what}.')
    names = (f"{what} {number}" for number in range(1, len(record[key]) + 1))
    return [(name, _object(item, name)) for name, item in zip(names, record[key], strict=True)]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]


def _topic(record: dict[str, Any], noted: Counter[str]) -> tuple[Topic, Gold]:
    """Read one paper, and count in `noted` its answers of each kind that `_NOTES` names."""
    paper, sids = _paper(record)
    items = _items(record, "citances", "citance")
    limits.check_pairs(paper.id, len(paper.sentences), len(items))
    checked = _checked(record, "the paper")
    labels = [_label(item, name, sids, checked) for name, item in items]
    gold = Gold(tuple(_annotations(labels, noted)), _summaries(record, noted))
    noted["no sentence"] += sum(
        not label.span and "span" in _checked(item, name)
        for label, (name, item) in zip(labels, items, strict=True)
    )
    if "span" not in checked:
        noted["unrecorded"] += sum(_may_be_predicted(*items[a.citance]) for a in gold.annotations)
    citances = [
        Citance(
            _text(item, "text", name, required=True),
            _text(item, "citing_paper", name),
            _text(item, "marker", name),
        )
        for name, item in items
    ]
    return Topic(paper, with_columns(paper.id, citances)), gold


def _annotations(labels: list[_Label], noted: Counter[str]) -> Iterator[Annotation]:
    for index, label in enumerate(labels):
        if not label.span:
            continue
        if not label.is_vouched_for:
            noted["unread spans"] += 1
            continue
        noted["facets"] += bool(label.facets) and not label.are_facets_gold
        yield Annotation(index, label.span, label.facets if label.are_facets_gold else ())


def _label(citance: dict[str, Any], name: str, sids: dict[str, int], checked: set[str]) -> _Label:
    """Read a citance's answers. `checked` names those that are confirmed for the whole paper."""
    span, facets, is_matched = _span(citance, name, sids), _facets(citance, name), _matched(citance)
    if not (predicted := _predicted(citance)):
        return _Label(span if is_matched else (), facets)
    if citance.get("checked") is not None:
        checked = _checked(citance, name)
    # Deleting a sentence takes it out of spans too, which corrects nothing.
    is_new = _keys(citance, name) != _keys(predicted, name) & sids.keys()
    if not is_matched and (_matched(predicted) or not is_new):
        span = ()  # the span of an unmatched citance is only a best guess
    is_corrected = bool(span) and (is_new or is_matched != _matched(predicted))
    are_facets_gold = "facets" in checked or {*facets} not in ({*_facets(predicted, name)}, set())
    # A facet describes the span, so whoever chose or confirmed one has accepted the span.
    is_vouched_for = is_corrected or "span" in checked or are_facets_gold
    return _Label(span, facets, is_vouched_for, are_facets_gold)


def _may_be_predicted(name: str, citance: dict[str, Any]) -> bool:
    """True for unconfirmed output of scisumm that lacks "predicted", as older files do.

    There, `summarize --json` gave a "confidence", and the page marked a prediction as unchecked.
    """
    is_output = "confidence" in citance or citance.get("checked") is False
    return is_output and not _predicted(citance) and "span" not in _checked(citance, name)


def _predicted(record: dict[str, Any]) -> dict[str, Any]:
    """Return the recorded prediction. A "predicted" that is not an object is ignored."""
    value = record.get("predicted")
    return _object(value, "predicted") if isinstance(value, dict) else {}


def _matched(citance: dict[str, Any]) -> bool:
    return str(citance.get("matched")).strip().lower() not in ("false", "0")


def _checked(record: dict[str, Any], owner: str) -> set[str]:
    """The answers that a person has confirmed. `true` stands for the spans alone."""
    names = {str(one).strip().lower() for one in _listed(record.get("checked"))}
    spellings = dict.fromkeys(("true", "yes", "1", "1.0", "spans"), "span")
    names = {spellings.get(name, name) for name in names} - {"false", "no", "0", "0.0"}
    if _predicted(record) and not names <= {*_ANSWERS}:  # elsewhere the field has no effect
        raise InputError(
            f'"checked" of {owner} is {_shown(record["checked"])}. '
            f"Write true, false, or a list of any of: {', '.join(_ANSWERS)}."
        )
    return names


def _summaries(record: dict[str, Any], noted: Counter[str]) -> dict[str, tuple[str, ...]]:
    if not (text := _summary(record)):
        return {}
    predicted = _summary(_predicted(record))
    if text.split() == predicted.split() and "summary" not in _checked(record, "the paper"):
        noted["summaries"] += 1
        return {}
    return {"human": (text,)}


def _summary(record: dict[str, Any]) -> str:
    parts = _listed(record.get("summary"))
    if not all(isinstance(part, str) for part in parts):
        raise InputError(f'"summary" must be text, not {_shown(record["summary"])}.')
    return "\n".join(parts).strip()


def _paper(record: dict[str, Any]) -> tuple[Paper, dict[str, int]]:
    """Return the paper, and a map from the file's sentence ids to sids, without empty sentences."""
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
    keys = _keys(citance, name)
    if unknown := sorted(keys - sids.keys()):
        raise InputError(
            f"the span of {name} names sentence {unknown[0] or 'null'}, "
            "but no sentence with text has that id."
        )
    return tuple(sorted({sids[key] for key in keys}))


def _keys(citance: dict[str, Any], name: str) -> set[str]:
    """The ids of the span's sentences, as the file writes them."""
    return {_text({"span": key}, "span", name) for key in _listed(citance.get("span"))}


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
