"""Tell what each name stands for: a file, a folder, or an identifier."""

import errno
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from scisumm.corpus.model import Citance, Paper
from scisumm.errors import InputError
from scisumm.files import opening
from scisumm.files.paths import user_path
from scisumm.inputs import citing_files, folders
from scisumm.inputs.citances import is_remote, tidied
from scisumm.inputs.citations.parsing import beyond_authors, parse_reference
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.works import Work, folded
from scisumm.inputs.gathered import Gathered
from scisumm.inputs.merging import merged
from scisumm.inputs.readers.citance_files import citances_of, is_paper
from scisumm.inputs.readers.papers import check_paper_path, paper_of
from scisumm.inputs.services.identifiers import KINDS, of_doi, parse_identifier
from scisumm.inputs.services.records import Record

if TYPE_CHECKING:
    from scisumm.inputs.online import OnlinePaper

_LONGEST_REFERENCE = 3000  # characters
_LABEL = re.compile(r"^(?:\[[^\]]{1,30}\] |\[\d+\]|\(?\d{1,3}(?:\)|\.(?!\d)| ) ?)?(?:\(?[a-z]\) )?")


def identifier(name: str | Path) -> Record | None:
    """The identifier that the name stands for, or None if it is a path. An existing file wins."""
    if isinstance(name, Path) or os.path.lexists(name):
        return None
    if not (record := parse_identifier(name)) and name.lower().startswith(("http:", "https:")):
        raise InputError(f"{name}: the address holds no identifier. Give {KINDS}, or a file.")
    return record


def local_path(name: str | Path) -> Path:
    """The name as a path. One that no file can have is refused, since `is_dir` would raise."""
    path, shown = user_path(name), re.sub(r"(?s)(?<=^.{60}).+", "…", str(name))
    try:
        path.lstat()
    except ValueError as error:
        raise InputError(f"{shown!r}: no file's name can hold these characters.") from error
    except OSError as error:
        if error.errno == errno.ENAMETOOLONG:
            raise InputError(f"{shown}: this is too long to be the name of a file.") from error
    return path


def referenced(reference: str) -> Work:
    """The work that a user names by an entry of some reference list. "" names none."""
    if not reference:
        return Work()
    if len(reference) > _LONGEST_REFERENCE:
        raise InputError(f"--reference: over {_LONGEST_REFERENCE:,} characters. Give one entry.")
    if re.match(r"\s*@\w+\s*\{", reference):
        raise InputError("--reference: this is BibTeX. Give the entry as a paper prints it.")
    text = _LABEL.sub("", one_line(reference.replace("*", "")))
    work = parse_reference(text) | (parse_identifier(text) or Record()).work
    if not replace(work, reference="").is_identified and len(beyond_authors(text)) < 3:
        raise InputError(
            f'--reference: "{text}" could be any of several works. Give the whole entry, with its '
            "title, its volume and page, its DOI or its arXiv id."
        )
    return work


def _online(name: str, record: Record) -> "OnlinePaper":
    from scisumm.inputs.online import OnlinePaper  # most runs need no network

    return OnlinePaper(name, record)


class Cited:
    """The paper whose citances are sought."""

    def __init__(self, name: str | Path, alone: bool = False, reference: str = "") -> None:
        if not str(name).strip():
            raise InputError(f"paper: give a file, or {KINDS}.")
        self.name, self.work = str(name), referenced(reference)
        # If other sources follow, `s2:ID` in the paper's place means swapped arguments.
        self._record = identifier(name) if alone or not is_remote(name) else None
        self.path = None if self._record else local_path(name)
        if self.path:
            check_paper_path(name)

    def read(self, citances: int = 0) -> Paper:
        if self.path is None:
            self.identify()
            return self.online.paper()
        paper, work = paper_of(opening.read_bytes(self.path), str(self.path), citances)
        self.work |= work
        return paper

    def identify(self) -> None:
        """Set `work` to the paper's title, author and ids. Its text need not be open."""
        if self.path:
            self.read()
        else:
            self.work |= self.online.work

    @cached_property
    def online(self) -> "OnlinePaper":
        if not (self._record or self.work.link):
            raise InputError(
                f"{self.name}: no DOI is printed in it, so its citances cannot be looked up. After "
                f"it, give {KINDS}, a folder of citing papers, or a file of citances."
            )
        printed = of_doi(self.work.doi) | Record(pmid=self.work.pmid, arxiv=self.work.arxiv)
        return _online(
            self.name if self._record else f"{self.name} ({self.work.link})",
            self._record or printed,
        )

    @property
    def sought(self) -> str:
        kind = "reference" if self.work.reference else "title"
        return f'The {kind} sought was "{self.work.reference or self.work.title}".'


class Sources:
    """The files, folders and identifiers that supply citances.

    Lists of citances are read at once, so that a bad one is refused before any slow work.
    """

    def __init__(self, names: Sequence[str | Path], sentences: Sequence[Citance] = ()) -> None:
        self.lists = [Gathered(list(sentences))] if sentences else []
        self.files: list[Path] = []
        self._citing: list[Path] = []
        self._remote: list[str] = []
        for name in dict.fromkeys(names):
            if not str(name).strip():
                raise InputError("citances: the name is empty. Give a file or a folder.")
            if is_remote(name) or identifier(name):
                self._remote.append(str(name))
            else:
                self._add(local_path(name), is_only=len(names) == 1)

    def _add(self, path: Path, is_only: bool) -> None:
        self.files += folders.listed(path)
        is_pdf = path.suffix.lower() == ".pdf"
        if path.is_dir() or (is_pdf and not is_only):
            self._citing.append(path)
            return
        data = opening.read_bytes(path, opening.WORKBOOKS)
        if is_paper(data, str(path)):
            self._citing.append(path)
        else:
            self.lists.append(Gathered(list(tidied(citances_of(data, str(path)), str(path)))))

    def gather(self, cited: Cited, max_citing: int) -> Gathered:
        if max_citing < 1:
            raise InputError(f"--max-citing is {max_citing}; it must be at least 1.")
        parts, work = list(self.lists), cited.work
        online = {
            name: _online(name, identifier(name) or Record())
            for name in self._remote
            if not is_remote(name)
        }
        # A preprint's file lacks the volume and page that a service's record of it has.
        for record in (one.record for one in online.values() if not _is_other(one, cited)):
            work = work if work.page else record.work | work
        if self._citing:
            if not work.is_identified:
                raise InputError(
                    f"{cited.name}: no title was found to look for in other papers. "
                    "Say how they list it, with --reference."
                )
            parts.append(citing_files.search(self._citing, work))
        for name in self._remote:
            if is_remote(name):
                from scisumm.inputs.contexts import fetch_contexts

                parts.append(fetch_contexts(name))
            else:
                parts.append(_of(online[name], cited, max_citing))
        found = merged(parts or [_of(cited.online, cited, max_citing)])
        # A failed service must not be reported as a paper that nobody cites.
        if found.failures and not (found.citances or found.findings):
            raise InputError(f"{', '.join(self._remote) or cited.name}: {' '.join(found.failures)}")
        return found


def _of(online: "OnlinePaper", cited: Cited, max_citing: int) -> Gathered:
    """An identifier's citances, with a note if its title is not that of the cited paper."""
    found = online.citances(max_citing)
    if _is_other(online, cited):
        note = f'These cite "{online.record.title}", which may be another paper.'
        return replace(found, notes=[note, *found.notes])
    return found


def _is_other(online: "OnlinePaper", cited: Cited) -> bool:
    from rapidfuzz import fuzz

    titles = online.record.title, cited.work.title
    return all(titles) and fuzz.partial_ratio(*map(folded, titles)) < 80
