"""From annotation rows to citances and labels, with every repair noted."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from scisumm.corpus import rows
from scisumm.corpus.model import Annotation, Citance, Paper
from scisumm.corpus.papers import CitingSentence, strip_tags
from scisumm.corpus.repairs import RepairLog
from scisumm.corpus.rows import Row

_REGULAR_OFFSET = re.compile(r"\[?\s*'\d+'(\s*,\s*'\d+')*\s*\]?|\d+")
_REGULAR_FACET = re.compile(r"(\W*(Method|Results?|Aim|Implication|Hypothesis)_Citation\W*)+")


def pipe_rows(text: str, name: str, log: RepairLog) -> list[Row]:
    found = []
    for number, line in enumerate(rows.lines(text), 1):
        names, row, where = rows.field_names(line), rows.split_fields(line), f"{name}#{number}"
        log.note(where, "'Citation Number' read as 'Citance Number'", "Citation Number" in names)
        log.note(where, "repeated field: first kept", len(names) > len(set(names)))
        log.note(where, "pipe inside a field: kept as text", "|" in "".join(row.values()))
        found.append(row)
    for given, count in Counter(row.get("Citance Number") for row in found).items():
        log.note(f"{name}, number {given}", "repeated citance number: keyed by row", count > 1)
    return found


def read_citance(row: Row, where: str, log: RepairLog) -> Citance:
    import ftfy  # slow to load, and a cached run reads no citance

    source = row.get("Citation Text Clean") or row.get("Citation Text", "")
    # Before tidying, which would turn the no-break spaces inside mojibake into plain ones.
    mended = source if source.isascii() else ftfy.fix_encoding(source)
    log.note(where, "mojibake in the citance: re-decoded", mended != source)
    marker = row.get("Citation Marker", "").strip().removesuffix(".0")
    return Citance(
        text=" ".join(strip_tags(mended)),
        citing_paper=rows.article_name(row.get("Citing Article", "")),
        marker="" if marker == "NA" else marker,
        columns={name: row.get(name, "") for name in rows.INPUT_COLUMNS},
    )


def read_annotation(
    row: Row, citance: int, paper: Paper, where: str, log: RepairLog
) -> Annotation | None:
    """The row's labels, or None if it names no sentence. The offset decides, not the text."""
    offset, text = row.get("Reference Offset", "").strip(), row.get("Reference Text", "")
    sids, tagged = rows.integers(offset), rows.tagged_sids(text)
    if rows.letters(text) == "na" or not (sids or tagged):
        log.note(where, "row names no sentence: dropped")
        return None
    if not sids:
        log.note(where, "offset unreadable: sids taken from the text")
        sids = tagged
    else:
        log.note(where, "irregular offset: digits taken", not _REGULAR_OFFSET.fullmatch(offset))
        log.note(where, "repeated sid: counted once", len(re.findall(r"\d+", offset)) > len(sids))
        log.note(where, "offset and text disagree: offset kept", set(tagged) != set(sids))

    if len(filled := [s.sid for s in paper.sentences if s.text]) < len(paper.sentences):
        # ScisummNet's labeller numbered only the sentences that have text.
        shifted = tuple(filled[k] if k < len(filled) else -1 for k in sids)
        log.note(where, "offset skips empty sentences: shifted", shifted != sids)
        sids = shifted
    known = tuple(sorted(sid for sid in sids if sid in paper.index))
    log.note(where, "offset names a missing sentence: that id dropped", len(known) < len(sids))

    cell = row.get("Discourse Facet", "")
    facets = rows.facets(cell)
    log.note(where, "facet spelling: normalised", facets and not _REGULAR_FACET.fullmatch(cell))
    return Annotation(citance, known, facets, row.get("Annotator", "")) if known else None


def join_key(row: Mapping[str, str]) -> tuple[str, str]:
    """Identifies a citance of a topic. Citance numbers differ between annotators' files."""
    text = row.get("Citation Text Clean") or row.get("Citation Text", "")
    return rows.article_name(row.get("Citing Article", "")), rows.letters(text)


def citing_file(files: list[Path], name: str) -> Path | None:
    """The citing paper's XML, whose name may differ in case, separators or a suffix."""
    by_name = {rows.letters(path.stem): path for path in files}
    longer = (path for path in files if path.stem.startswith(f"{name}-"))
    return by_name.get(rows.letters(name)) or next(longer, None)


def locate(citance: Citance, citing: list[CitingSentence]) -> Citance:
    """Add the citance's position: by its offset or, where that is the placeholder 0, by search."""
    offsets = set(rows.integers(citance.columns["Citation Offset"])) - {0}
    found = next((sentence for sentence in citing if sentence.sid in offsets), None)
    if found is None:
        found = _search(citance.text, citing)
    if found is None:
        return citance
    return replace(citance, position=found.position, section_position=found.section_position)


def _search(text: str, citing: list[CitingSentence]) -> CitingSentence | None:
    letters, words = rows.letters(text), set(re.findall(r"\w+", text.lower()))

    def overlap(sentence: CitingSentence) -> float:
        if letters in rows.letters(sentence.text):
            return 2.0
        return len(words & set(re.findall(r"\w+", sentence.text.lower()))) / len(words)

    best = max(citing, key=overlap, default=None) if letters else None
    return best if best and overlap(best) >= 0.8 else None
