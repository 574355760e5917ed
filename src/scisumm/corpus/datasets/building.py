"""Build papers and citances from labelled files, in the same form as users' own papers."""

from collections.abc import Iterable
from dataclasses import replace

from scisumm.corpus.model import ABSTRACT, TITLE, Citance, Paper, Sentence


def paper_of(paper_id: str, title: str, rows: Iterable[tuple[int, str, str]]) -> Paper:
    """Build a paper from (sid, section, text) rows in reading order."""
    sentences: list[Sentence] = []
    index = 0
    for sid, section, text in rows:
        in_body = section not in (TITLE, ABSTRACT)
        index += in_body and (not sentences or sentences[-1].section != section)
        sentences.append(Sentence(sid, text, section, index if in_body else 0))
    abstract = tuple(sentence.text for sentence in sentences if sentence.section == ABSTRACT)
    title = title or next((s.text for s in sentences if s.section == TITLE), "")
    return Paper(paper_id, title, abstract, tuple(sentences))


def with_columns(paper_id: str, citances: Iterable[Citance]) -> tuple[Citance, ...]:
    """Add the task's input columns, by which a run folder names its citances."""
    return tuple(
        replace(
            citance,
            columns={
                "Citance Number": str(number),
                "Reference Article": paper_id,
                "Citing Article": citance.citing_paper,
                "Citation Marker": citance.marker,
                "Citation Text": citance.text,
            },
        )
        for number, citance in enumerate(citances, 1)
    )
