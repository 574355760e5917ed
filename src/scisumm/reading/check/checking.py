"""Read each source, pair it with the manuscript's references, and compare."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

from scisumm.corpus.model import Paper
from scisumm.errors import InputError
from scisumm.files import limits, opening
from scisumm.inputs.citations.finding import Finding, is_same, unreadable
from scisumm.inputs.documents.outline import Document, has_body
from scisumm.inputs.folders import NO_PAPERS, distinct_papers, each_file
from scisumm.inputs.manuscript import Entry, Manuscript, Pairing, read_manuscript
from scisumm.inputs.progress import shown
from scisumm.inputs.readers.pandoc.tex_files import with_included
from scisumm.inputs.readers.papers import paper_of
from scisumm.inputs.sources import local_path
from scisumm.reading.answers import cautions
from scisumm.reading.check.checklist import CitedWork, Source
from scisumm.reading.check.comparing import Comparison, compare
from scisumm.reading.check.result import Check
from scisumm.reading.reader import model_file
from scisumm.spans.ranker import Ranker
from scisumm.systems.models import read_model

_NO_SOURCES = "Give the files or folders of the papers that it cites, or fetch the open ones."
_NO_CITATIONS = "no sentence was found that cites one of its references."


@dataclass(frozen=True)
class _Examined:
    """A source that could be read, with an answer for each citation of the entries that name it."""

    source: Source
    pairings: tuple[tuple[Pairing, tuple[Comparison, ...]], ...]
    has_body: bool
    sentences: int


def check_manuscript(
    manuscript: str | Path, sources: Iterable[str | Path], fetch: bool, model: str | Path
) -> Check:
    path, folders, weights = local_path(manuscript), [*map(local_path, sources)], model_file(model)
    if not (folders or fetch):
        raise InputError(f"{manuscript}: no sources are given. {_NO_SOURCES}")
    if path.is_dir():
        raise InputError(f"{manuscript}: a folder. Give the manuscript first, then its sources.")
    draft, files = read_manuscript(path), _files(folders, path, fetch)
    _ranker.cache_clear()  # the model's file may have been written again
    ranker = _ranker(weights)  # so that a bad model is not blamed on each source
    work = partial(_examine, manuscript=draft, model=weights)
    read = list(shown(each_file(work, files), "Sources", len(files)))
    examined = [one for one in read if isinstance(one, _Examined)]
    references = _references(draft, examined)
    if not any(one.entry.citations for one in references):
        raise InputError(" ".join([f"{path}: {_NO_CITATIONS}", *draft.warnings]))
    failures: list[str] = []
    if fetch:
        references = _with_fetched(references, ranker, failures)
    return Check(
        draft.title or path.name,
        tuple(references),
        unused=tuple(_unused(examined, references)),
        unreadable=tuple(
            Source(one.name, remark=one.detail)
            for one in read
            if isinstance(one, Finding) and one.outcome == "unreadable"
        ),
        warnings=(*draft.warnings, *failures),
        inputs=(*with_included([path, *files]), weights),
    )


def _files(folders: Sequence[Path], manuscript: Path, fetch: bool) -> list[Path]:
    if folders and not any(map(os.path.lexists, folders)):
        raise InputError(f"{folders[0]}: no such file or folder.")
    own = os.path.realpath(manuscript)
    files = [path for path in distinct_papers(folders) if os.path.realpath(path) != own]
    if not (files or fetch):
        is_folder = folders[0].is_dir()
        raise InputError(f"{folders[0]}: {NO_PAPERS if is_folder else 'this is the manuscript.'}")
    return files


@lru_cache(maxsize=1)
def _ranker(model: Path) -> Ranker:
    """Each worker reads the model once."""
    return read_model(model).system.ranker


def _examine(path: Path, manuscript: Manuscript, model: Path) -> _Examined | Finding:
    try:
        paper, work = paper_of(opening.read_bytes(path), str(path))
        pairings = manuscript.pairings(paper, work, path.stem)
        answers = tuple((one, _compared(paper, one.entry, _ranker(model))) for one in pairings)
    except Exception as error:  # whatever it is, the other sources can still be read
        return unreadable(str(path), error)
    if not pairings and is_same(work, manuscript.work):
        return Finding(str(path), "itself")
    remarks = [*_remarks(paper), *{one.doubt for one in pairings} - {""}]
    source = Source(str(path), paper.title, " ".join(remarks))
    return _Examined(source, answers, has_body(paper), len(paper.sentences))


def _compared(paper: Paper, entry: Entry, ranker: Ranker) -> tuple[Comparison, ...]:
    limits.check_pairs(paper.id, len(paper.sentences), len(entry.citations))
    return compare(paper, entry.citations, ranker)


def _remarks(paper: Paper) -> list[str]:
    return [*(paper.warnings if isinstance(paper, Document) else ()), *cautions(paper)]


def _references(manuscript: Manuscript, examined: Sequence[_Examined]) -> list[CitedWork]:
    """Give each entry the best of the files that it names.

    A whole paper comes first, then the surer match, one without warnings, and the longer one.
    """
    found: dict[int | str, CitedWork] = dict(enumerate(map(CitedWork, manuscript.entries)))
    ranks: dict[int | str, tuple[bool, float, bool, int]] = {}
    for one in examined:
        for pairing, comparisons in one.pairings:
            rank = one.has_body, pairing.score, not one.source.remark, one.sentences
            if pairing.key not in ranks or rank > ranks[pairing.key]:
                ranks[pairing.key] = rank
                found[pairing.key] = CitedWork(pairing.entry, one.source, comparisons)
    return list(found.values())


def _unused(examined: Sequence[_Examined], references: Sequence[CitedWork]) -> Iterator[Source]:
    """The files that no citation was held against, each with the reason."""
    used = {one.source.name for one in references if one.source and one.entry.citations}
    sources = {one.entry.text: one.source for one in references if one.source}
    for one in examined:
        if one.source.name in used:
            continue
        entries = [pairing.entry for pairing, _ in one.pairings]
        if cited := [entry for entry in entries if entry.citations and entry.text in sources]:
            remark = f"Its reference is paired with {sources[cited[0].text].label}."
        elif entries:
            remark = "It is among the references, but no sentence cites it."
        else:
            title = f', "{one.source.title}"' * bool(one.source.title)
            remark = f"No reference names this paper{title}."
        yield replace(one.source, remark=remark)


def _with_fetched(
    references: Sequence[CitedWork], ranker: Ranker, failures: list[str]
) -> list[CitedWork]:
    """Fetch the open text of each cited work that has no file. Outages are added to `failures`."""
    from scisumm.inputs.cited_online import fetch_cited
    from scisumm.inputs.services.hosts import RESUME
    from scisumm.inputs.services.web import shared_outages

    found, outages = list(references), list[str]()
    wanted = [i for i, one in enumerate(found) if one.entry.citations and not one.source]
    with shared_outages():
        for index in shown(wanted, "Open sources", len(wanted)):
            entry = found[index].entry
            text = fetch_cited(entry.text)
            outages += text.failures
            if not text.paper:
                found[index] = CitedWork(entry, why_missing=text.remark)
                continue
            remarks = [text.remark, *_remarks(text.paper)]
            source = Source(text.link, text.paper.title, " ".join(remarks))
            found[index] = CitedWork(entry, source, _compared(text.paper, entry, ranker))
    if outages:
        failures.append(" ".join(["Sources may be missing:", *dict.fromkeys(outages), RESUME]))
    return found
