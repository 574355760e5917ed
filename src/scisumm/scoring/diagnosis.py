"""Find the malformed rows that lower a run's score, and give one warning for each kind."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from scisumm.corpus import rows
from scisumm.corpus.model import FACETS, Citance, Topic
from scisumm.corpus.rows import Row
from scisumm.corpus.runs import Submission, align
from scisumm.scoring.official_rows import read_answers, read_facets, read_ids
from scisumm.text.counting import counted

# What is wrong, and how to write it.
_UNANSWERED = "no answer", "Give each citance of the input a row with a Reference Offset."
_NO_SENTENCE = (
    "a sentence id that the paper does not have",
    "Give the sid attributes of the paper's XML file, not positions in a list.",
)
_NO_FACET_COLUMN = "no facet, since the file lacks that column", "Name it 'Discourse Facet'."
_NO_FACET = "no facet that is known", "Write Discourse Facet as ['Method_Citation']."
_NO_TAGS = (
    "no <S> sentence in Reference Text, so the official scorer drops the answer",
    'Write each sentence as <S sid="7">its text</S>.',
)
_ODD_IDS = (
    "ids that the official scorer cannot match, since it compares them as text",
    "Write Reference Offset as ['7','11'].",
)
_ODD_FACETS = (
    "a facet in a spelling that the official scorer cannot match",
    "Write Discourse Facet as ['Method_Citation'].",
)
_ODD_NAME = (
    "an article name that the official scorer cannot match, since it compares them exactly",
    "Copy Reference Article and Citing Article from the input, letter case included.",
)
# The training data spell "result" in two ways.
_LABELS = {f"{facet}_citation" for facet in (*FACETS, "results")}

Fault = tuple[tuple[str, str], str]  # the kind of fault, and the cell that shows it


def _cell(row: Row, column: str) -> str:
    text = row.get(column, "")
    return f"{column} is {text[:60] + '...' * (len(text) > 60)!r}"


def _faults(topic: Topic, row: Row, with_facets: bool) -> Iterator[Fault]:
    """Yield a row's faults that lower the score under either protocol."""
    if any(sid not in topic.paper.index for sid in rows.integers(row["Reference Offset"])):
        yield _NO_SENTENCE, _cell(row, "Reference Offset")
    if not with_facets:
        return
    if "Discourse Facet" not in row:
        unknown = [name for name in row if name not in rows.COLUMNS]
        yield _NO_FACET_COLUMN, f"the file has {unknown[-1]!r}" if unknown else ""
    elif not rows.facets(row["Discourse Facet"]):
        yield _NO_FACET, _cell(row, "Discourse Facet")


def _official_faults(citance: Citance, row: Row, year: int) -> Iterator[Fault]:
    """Yield a row's faults that lower the score only under the official protocol."""
    if not any(answer.text for answer in read_answers([row], year).values()):
        yield _NO_TAGS, _cell(row, "Reference Text")
    if not all(re.fullmatch(r"0|[1-9]\d*", sid) for sid in read_ids(row["Reference Offset"])):
        yield _ODD_IDS, _cell(row, "Reference Offset")
    facets = row.get("Discourse Facet", "")
    if rows.facets(facets) and not {*(read_facets(facets, year) or ())} <= _LABELS:
        yield _ODD_FACETS, _cell(row, "Discourse Facet")
    for column in ("Reference Article", "Citing Article"):
        given = citance.columns.get(column, "")
        if row[column].replace(".xml", "") != given.replace(".xml", ""):
            yield _ODD_NAME, f"{_cell(row, column)}, in the input {given!r}"
            break


def diagnose(
    submission: Submission,
    topics: Iterable[Topic],
    year: int | None = None,
    with_facets: bool = True,
) -> list[str]:
    """Warnings about the Task 1 rows. `year` is that of the official protocol, if it is used."""
    cases: dict[tuple[str, str], list[str]] = defaultdict(list)
    for topic in (topic for topic in topics if topic.id in submission.task1):
        answers = align(topic, submission.task1[topic.id], [])
        for number, (citance, row) in enumerate(zip(topic.citances, answers, strict=True), 1):
            if not rows.integers(row.get("Reference Offset", "")):
                faults = [(_UNANSWERED, _cell(row, "Reference Offset") if row else "no row")]
            else:
                faults = [*_faults(topic, row, with_facets)]
                faults += _official_faults(citance, row, year) if year else ()
            where = f"{topic.id}, citance {citance.columns.get('Citance Number') or number}"
            for kind, found in faults:
                cases[kind].append(f"{where} ({found})" if found else where)
    return [
        f"{counted(len(found), 'citance' if (fault, remedy) == _UNANSWERED else 'row')} with "
        f"{fault}. The first: {found[0]}. {remedy}"
        for (fault, remedy), found in cases.items()
    ]
