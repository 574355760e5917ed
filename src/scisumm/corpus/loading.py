"""Read one topic's folder: the paper and citances, and apart from them the gold."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from scisumm.corpus import annotations, layout, rows
from scisumm.corpus.model import SUMMARY_KINDS, Annotation, Citance, Gold, Paper, Topic
from scisumm.corpus.papers import parse_citing_paper, parse_paper, strip_tags
from scisumm.corpus.repairs import Repair, RepairLog
from scisumm.errors import InputError
from scisumm.text.decoding import decode


@dataclass(frozen=True)
class Loaded:
    """A topic as read. `counts` describe the files, before anything is dropped."""

    topic: Topic
    gold: Gold
    counts: Counter[str]
    repairs: tuple[Repair, ...]
    usable: bool


def load_topic(root: Path, split: str, folder: Path) -> Loaded:
    log, counts, record = RepairLog(folder.name), Counter[str](), layout.of(split)
    paper = _read_paper(folder, log, counts)
    path = layout.annotation_file(folder)
    if record.gold:
        blind = rows.corpus_csv_rows(_read(path, log))
        citances = [
            annotations.read_citance(row, f"{path.name}#{number}", log)
            for number, row in enumerate(blind, 1)
        ]
        labels = _join_gold(layout.gold_files(root, split, folder), citances, paper, log, counts)
    else:
        citances, labels = _read_labelled(path, paper, log, counts)
    if record.has_citing_papers:
        citances = _locate(citances, folder, log)
    gold = Gold(tuple(labels), _read_summaries(root, split, folder, paper, log))

    usable = bool(citances) and folder.name not in record.unreadable
    log.note(folder.name, "unreadable paper, or no citance: topic dropped", not usable)
    paper = replace(paper, sentences=tuple(s for s in paper.sentences if s.text))
    counts.update(topics=1, topics_used=int(usable), citances_used=len(citances) * usable)
    return Loaded(Topic(paper, tuple(citances)), gold, counts, tuple(log.repairs), usable)


def _read(path: Path, log: RepairLog) -> str:
    data = path.read_bytes()
    text = decode(data, str(path))
    log.note(path.name, "not UTF-8: decoded as Windows-1252", not data.endswith(text.encode()))
    return text


def _read_paper(folder: Path, log: RepairLog, counts: Counter[str]) -> Paper:
    path = folder / "Reference_XML" / f"{folder.name}.xml"
    if not path.is_file():
        raise InputError(f"{path}: the reference paper is missing.")
    xml = _read(path, log)
    paper = parse_paper(xml, folder.name, str(path))
    total, empty = len(re.findall(r"<S[\s>]", xml)), paper.texts.count("")
    counts.update(
        reference_sentences=total,
        reference_sentences_with_sid=len(paper.sentences),
        reference_sentences_nonempty=total - empty,
    )
    log.note(path.name, "entities escaped twice: unescaped", re.search(r"&amp;#?\w+;", xml))
    log.note(path.name, "soft hyphens: removed", "\u00ad" in xml)
    log.note(path.name, "lost characters (U+FFFD): left as they are", "\ufffd" in xml)
    log.note(path.name, "sentences without sid: not candidates", total > len(paper.sentences))
    log.note(path.name, "empty sentences: not candidates", empty)
    log.note(path.name, "no title", not paper.title)
    log.note(path.name, "no abstract", not paper.abstract)
    return paper


def _count(counts: Counter[str], label: Annotation | None, citance_text: str) -> None:
    counts.update(
        annotation_rows=1,
        rows_with_usable_gold=int(bool(label)),
        gold_sentences=len(label.sids) if label else 0,
        rows_with_usable_gold_and_citance_text=int(bool(label and citance_text)),
    )


def _read_labelled(
    path: Path, paper: Paper, log: RepairLog, counts: Counter[str]
) -> tuple[list[Citance], list[Annotation]]:
    citances: list[Citance] = []
    labels = []
    for number, row in enumerate(annotations.pipe_rows(_read(path, log), path.name, log), 1):
        where = f"{path.name}#{number}"
        citance = annotations.read_citance(row, where, log)
        label = annotations.read_annotation(row, len(citances), paper, where, log)
        _count(counts, label, citance.text)
        log.note(where, "empty citance: dropped", not citance.text)
        if citance.text and label:
            citances.append(citance)
            labels.append(label)
    return citances, labels


def _join_gold(
    paths: list[Path], citances: list[Citance], paper: Paper, log: RepairLog, counts: Counter[str]
) -> list[Annotation]:
    index = {annotations.join_key(citance.columns): i for i, citance in enumerate(citances)}
    labels = []
    for path in paths:
        annotator = path.stem.partition("_")[2]
        for number, row in enumerate(rows.corpus_csv_rows(_read(path, log)), 1):
            where, citance = f"{path.name}#{number}", index.get(annotations.join_key(row))
            label = annotations.read_annotation(row, citance or 0, paper, where, log)
            _count(counts, label, row["Citation Text"])
            wrong = rows.article_name(row["Reference Article"]) != paper.id
            log.note(where, "wrong Reference Article: topic taken from the file name", wrong)
            log.note(where, "gold row has no citance in the test input: dropped", citance is None)
            if citance is not None:
                counts.update(rows_joining_blind=1, usable_rows_joining_blind=int(bool(label)))
                if label:
                    labels.append(replace(label, annotator=annotator))
    return labels


def _locate(citances: list[Citance], folder: Path, log: RepairLog) -> list[Citance]:
    files = sorted(folder.glob("Citance_XML/*.xml"))
    citing = {}
    for name in dict.fromkeys(citance.citing_paper for citance in citances):
        path = annotations.citing_file(files, name)
        log.note(name, "citing paper filed under another name", path and path.stem != name)
        citing[name] = parse_citing_paper(_read(path, log)) if path else []
    located = [annotations.locate(c, citing[c.citing_paper]) for c in citances]
    for number, citance in enumerate(located, 1):
        missing = citance.position is None
        log.note(f"citance {number}", "not found in its citing paper: no position", missing)
    return located


def _read_summaries(
    root: Path, split: str, folder: Path, paper: Paper, log: RepairLog
) -> dict[str, tuple[str, ...]]:
    files = layout.summary_files(root, split, folder)
    used = {path for kind in SUMMARY_KINDS for path in files.get(kind, ())}
    for path in layout.summary_candidates(root, split, folder):
        log.note(path.name, "stray, repeated or 'combined' summary: ignored", path not in used)
    found = {
        kind: tuple(filter(None, (_read_summary(path, paper, log) for path in files.get(kind, ()))))
        for kind in SUMMARY_KINDS
    }
    return {kind: texts for kind, texts in found.items() if texts}


def _read_summary(path: Path, paper: Paper, log: RepairLog) -> str:
    """One sentence or paragraph a line, each once, without the title that only some open with."""
    written = [line for line in strip_tags(_read(path, log)) if rows.letters(line)]
    answers = [line for line in written if rows.letters(line) not in ("na", "abstract")]
    lines = list(dict.fromkeys(answers))
    log.note(path.name, "'NA' or 'Abstract' lines in a summary: dropped", answers != written)
    log.note(path.name, "repeated lines in a summary: kept once", lines != answers)
    log.note(path.name, "empty summary: dropped", not lines)
    text = "\n".join(lines)
    start = _title_end(text, paper, is_abstract="abstract" in path.name)
    log.note(path.name, "summary opens with the title: title removed", start)
    return text[start:]


def _title_end(text: str, paper: Paper, is_abstract: bool) -> int:
    def pattern(words: list[str]) -> str:
        return "(?i:" + r"\W*".join(re.findall(r"[^\W_]+", " ".join(words))) + ")"

    # A title is followed by a new sentence; "<title> is a ..." is a sentence of its own.
    if paper.title and (title := re.match(rf"\W*{pattern([paper.title])}\W*(?=[A-Z0-9])", text)):
        return title.end()
    # Two papers have their title only here, and it runs into the abstract.
    if is_abstract and paper.abstract:
        opening = re.search(pattern(paper.abstract[0].split()[:5]), text[:200])
        if opening and "." not in text[: opening.start()]:
            return opening.start()
    return 0
