"""Run folders in the shared task's submission format: `Task1/<topic>.csv`, `Task2/<topic>.txt`."""

import csv
import hashlib
import io
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote
from xml.sax.saxutils import escape

from scisumm.corpus import rows
from scisumm.corpus.annotations import join_key
from scisumm.corpus.model import WORD_LIMIT, Prediction, Run, Span, Summary, Topic
from scisumm.corpus.rows import Row
from scisumm.corpus.run_files import SUFFIXES, File, answer_files, chosen, text_of
from scisumm.errors import InputError
from scisumm.files.outputs import write_run
from scisumm.files.paths import user_path
from scisumm.text.escaping import spreadsheet

_REQUIRED = ("Reference Article", "Citing Article", "Reference Offset", "Reference Text")
_ANSWER_FILES = "Task[12]/[!.]*"
_LONGEST_STEM = 251  # bytes; file systems allow 255, and the suffix takes 4


@dataclass
class Submission:
    """A run as the scorer sees it: Task 1 rows and Task 2 texts by topic."""

    task1: dict[str, list[Row]] = field(default_factory=dict)
    task2: dict[str, str] = field(default_factory=dict)


def as_submission(topics: Iterable[Topic], run: Run) -> Submission:
    submission = Submission()
    for topic in topics:
        prediction = run[topic.id]
        answers = zip(topic.citances, prediction.spans, prediction.facets, strict=True)
        submission.task1[topic.id] = [
            {**citance.columns, **_answer_cells(topic, span, facets)}
            for citance, span, facets in answers
        ]
    submission.task2 = summary_texts({topic: run[topic].summary for topic in submission.task1})
    return submission


def summary_texts(summaries: Mapping[str, Summary]) -> dict[str, str]:
    """What each topic's Task 2 file holds. A topic without a summary has none."""
    return {topic: one.text + "\n" for topic, one in summaries.items() if one.sentences}


def _answer_cells(topic: Topic, span: Span, facets: tuple[str, ...]) -> Row:
    sentences = [topic.paper.sentence(sid) for sid in sorted(span.sids)]
    labels = ",".join(f"'{facet.title()}_Citation'" for facet in facets)
    return {
        "Reference Offset": "[" + ",".join(f"'{s.sid}'" for s in sentences) + "]",
        "Reference Text": "".join(f'<S sid="{s.sid}">{escape(s.text)}</S>' for s in sentences),
        "Discourse Facet": f"[{labels}]" if labels else "",
    }


def file_stem(topic_id: str) -> str:
    """The name of a topic's files. Ids are free text, so a DOI's slash, say, is percent-encoded."""
    stem = "".join(c if c.isalnum() or c in " ,()+" else quote(c, safe="") for c in topic_id)
    if stem.startswith("."):  # the file would be hidden
        stem = f"%2E{stem[1:]}"
    if len(stem.encode()) > _LONGEST_STEM:
        stem = f"{stem[:40]}-{hashlib.sha256(stem.encode()).hexdigest()[:16]}"
    return stem


def submission_files(submission: Submission) -> dict[str, bytes]:
    """The contents of a run folder's files, by relative path, such as "Task1/C00-2123.csv"."""
    files = {}
    for topic, answers in submission.task1.items():
        text = io.StringIO()
        writer = csv.DictWriter(text, rows.COLUMNS)
        writer.writeheader()
        writer.writerows({name: spreadsheet(cell) for name, cell in row.items()} for row in answers)
        files[f"Task1/{file_stem(topic)}.csv"] = text.getvalue().encode()
    for topic, summary in submission.task2.items():
        files[f"Task2/{file_stem(topic)}.txt"] = summary.encode()
    return files


def write_submission(submission: Submission, folder: str | Path) -> None:
    """Write a run folder. Any other run that it holds moves to `replaced/1`, `replaced/2`, ..."""
    write_run(user_path(folder), submission_files(submission), _ANSWER_FILES)


def check_target(folder: Path, topic_ids: list[str]) -> None:
    """Refuse a folder that holds answers for other papers, which suggests a mistyped name."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: this is a file, but a run needs a folder.")
    own = {f"{file_stem(topic)}.{ending}" for topic in topic_ids for ending in ("csv", "txt")}
    if other := [path for path in sorted(folder.glob(_ANSWER_FILES)) if path.name not in own]:
        raise InputError(f"{other[0]}: belongs to another run. Choose another folder.")


def read_submission(
    folder: Path,
    warnings: list[str],
    topic_ids: Collection[str] | None = None,
    expected: Collection[str] | None = None,
) -> Submission:
    """Read a run in the 2018 or the 2017 format, from a folder or a .zip file.

    `topic_ids` says how files are named (see `answer_files`). With `expected`, files of any other
    name are passed over, so that a README does no harm.
    """
    files: dict[str, dict[str, File]] = {task: {} for task in SUFFIXES}
    ignored = []
    ids = {file_stem(topic): topic for topic in topic_ids or ()}  # a shortened name hides its id
    for task, topics in answer_files(folder, topic_ids).items():
        for name, named in topics.items():
            topic = name if name in (topic_ids or ()) else ids.get(name, name)
            if expected is None or topic in expected:
                files[task][topic] = chosen(named, topic, task)
            ignored += [f"{task}/{f.name}" for f in named if f is not files[task].get(topic)]
    if ignored:
        shown = ", ".join(ignored[:5]) + ", ..." * (len(ignored) > 5)
        warnings.append(f"Ignored, since no topic of the split has such a file: {shown}.")
    return Submission(
        {topic: read_rows(file, warnings) for topic, file in files["Task1"].items()},
        {topic: text_of(file) for topic, file in files["Task2"].items()},
    )


def read_rows(path: File, warnings: list[str]) -> list[Row]:
    """The rows of a Task 1 file, with cells untouched, as the official scorer reads them."""
    if not (text := text_of(path)).strip():
        raise InputError(f"{path}: the file is empty.")
    if path.suffix.lower() not in (".csv", ".tsv") and rows.field_names(text):
        found = [rows.split_fields(line) for line in rows.lines(text)]
        for number, row in enumerate(found, 1):
            if missing := [name for name in _REQUIRED if name not in row]:
                raise InputError(f"{path}: row {number} has no field '{missing[0]}'.")
        return found
    header, records = _table(text, path)
    whole = [record for record in records if len(record) == len(header)]
    if skipped := len(records) - len(whole):
        warnings.append(f"{path.name}: {skipped} row(s) skipped for a wrong number of cells.")
    found = [dict(zip(header, record, strict=True)) for record in whole]
    return [row for row in found if row["Reference Offset"] != "Reference Offset"]


def _table(text: str, path: File) -> tuple[list[str], list[list[str]]]:
    """The header and the records below it, whichever separator a spreadsheet chose."""
    names = {rows.letters(name): name for name in rows.COLUMNS}
    found = rows.find_header(text, lambda cells: sum(names.get(c) in _REQUIRED for c in cells))
    header = [names.get(column, column) for column in found.columns] if found else []
    missing = [name for name in _REQUIRED if name not in header]
    if missing or not found:
        raise InputError(f"{path}: no column '{missing[0]}'.")
    below = io.StringIO(text, newline="").readlines()[found.line + 1 :]
    return header, rows.csv_records("".join(below), found.delimiter)


def as_run(topics: Iterable[Topic], submission: Submission, warnings: list[str]) -> Run:
    """Match each row to its citance. A citance without a row gets an empty span."""
    run = {}
    for topic in topics:
        answers = align(topic, submission.task1.get(topic.id, []), warnings)
        cells = [row.get("Reference Offset", "").strip() for row in answers]
        if unread := sum(
            cell not in ("", "[]", "NA") and not rows.integers(cell) for cell in cells
        ):
            warnings.append(f"{topic.id}: {unread} offset(s) name no sentence.")
        lines = tuple(rows.lines(submission.task2.get(topic.id, "")))
        run[topic.id] = Prediction(
            spans=tuple(Span(rows.integers(cell)) for cell in cells),
            facets=tuple(rows.facets(row.get("Discourse Facet", "")) for row in answers),
            summary=Summary(lines, (None,) * len(lines)),
        )
    return run


def align(topic: Topic, answers: list[Row], warnings: list[str]) -> list[Row]:
    """Find each citance's row by its citing paper and its text, or else by its number."""
    aligned: dict[int, Row] = {}
    for key in (_text_key, _number_key):
        if not answers:
            break
        waiting = defaultdict(list)
        for index, citance in enumerate(topic.citances):
            if index not in aligned:
                waiting[key(citance.columns)].append(index)
        unmatched = []
        for row in answers:
            if indices := waiting[key(row)]:
                aligned[indices.pop(0)] = row
            else:
                unmatched.append(row)
        answers = unmatched
    if answers:
        warnings.append(f"{topic.id}: {len(answers)} row(s) match no citance and are ignored.")
    return [aligned.get(index, {}) for index in range(len(topic.citances))]


def _text_key(row: Mapping[str, str]) -> tuple[str, str]:
    citing, text = join_key(row)
    return rows.article_name(citing.casefold()), text


def _number_key(row: Mapping[str, str]) -> tuple[str, str]:
    return _text_key(row)[0], str(rows.integers(row.get("Citance Number", "")))


def check_submission(submission: Submission, topic_ids: list[str]) -> list[str]:
    """Warn of missing topics and long summaries, which the official scorer does not mention."""
    warnings = []
    for task, answered in (("Task1", submission.task1), ("Task2", submission.task2)):
        if not answered:
            warnings.append(f"{task} is missing for all topics, and is not scored.")
        elif missing := [topic for topic in topic_ids if topic not in answered]:
            warnings.append(f"{task} is missing for {len(missing)} topic(s): {', '.join(missing)}.")
        if unknown := sorted(answered.keys() - topic_ids):
            warnings.append(f"{task} has topics outside the split: {', '.join(unknown)}.")
    for topic, summary in submission.task2.items():
        if (words := len(summary.split())) > WORD_LIMIT:
            warnings.append(f"{topic}: the summary has {words} words, over {WORD_LIMIT}.")
    return warnings
