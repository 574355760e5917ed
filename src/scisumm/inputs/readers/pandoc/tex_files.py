"""The files of a LaTeX paper. Only those within the paper's own folder are ever opened."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from scisumm.errors import InputError
from scisumm.files import limits, opening

MOST_INCLUDED = 1000

_VERBATIM = r"\\begin\{(verbatim|Verbatim|lstlisting|minted|comment)\*?\}.*?(?:\\end\{\1\*?\}|\Z)"
_UNREAD = re.compile(
    rf"(?s){_VERBATIM}|(?P<kept>\\(?:url|href)\{{[^{{}}\n]*\}}|\\[\\%])"
    r"|\\verb\*?(?P<fence>[^\w\s])(?P<code>[^\n]{0,200}?)(?P=fence)|%[^\n]*(?:\n[ \t]*+(?!\n))?"
)
_CONDITION = re.compile(r"(?<!\\newif)\\(if(?!f\b|thenelse)[a-zA-Z@]*|else|fi)(?![a-zA-Z])")
_INPUT = re.compile(
    r"\\(?:input|include|subfile)\s*\{(?P<file>[^{}#]*)\}|\\input\s+(?P<bare>[^\s{}\\]+)"
    r"|\\(?:sub)?(?:import|inputfrom|includefrom)\*?\{(?P<folder>[^{}]*)\}\{(?P<inner>[^{}]*)\}"
)
_BIBLIOGRAPHY = re.compile(
    r"\\(?:(?:no)?bibliography|addbibresource(?:\[[^][]*\])?)\s*\{([^{}]*)\}"
)
_PACKAGES = re.compile(r"\\usepackage\s*(?:\[[^][]*\])?\s*\{([^{}]*)\}")
_ENCODING = re.compile(rb"(?m)^[^%\n]{0,80}\\usepackage\[(\w+)\]\{inputenc\}")


def is_part(path: Path) -> bool:
    """True if the LaTeX file is no paper of its own: a section, a picture or a set of macros."""
    try:
        data = opening.read_bytes(path)
    except InputError:
        return False  # it will be tried, and reported
    is_inner = re.search(rb"\\documentclass[^{}]{0,200}\{(?:subfiles|standalone)\}", data)
    return bool(is_inner) or not re.search(rb"\\documentclass|\\begin\s*\{document\}|\x00", data)


def with_included(paths: Iterable[Path]) -> list[Path]:
    """The files, and those that the LaTeX papers among them are read from."""
    found = list(paths)
    for path in [one for one in found if one.suffix.lower() in opening.LATEX]:
        with suppress(InputError):  # reading the paper reports it
            files = TexFiles(opening.read_bytes(path), str(path))
            files.packages()
            files.bibliographies()
            found += files.opened
    return found


class TexFiles:
    """A paper's text with its included files in place, and the files that its references are in."""

    def __init__(self, data: bytes, name: str) -> None:
        self._name, self._path = name, Path(os.path.realpath(name))
        declared = match[1].decode() if (match := _ENCODING.search(data)) else ""
        self._encoding = {"ansinew": "cp1252", "applemac": "mac_roman"}.get(declared, declared)
        self._size = len(data)
        self.opened: list[Path] = []
        self.warnings: list[str] = []
        self.text = self._included(
            opening.as_text(data, name, self._encoding), Path(), [self._path]
        )

    def packages(self) -> list[str]:
        """The text of the author's own style files."""
        found = (self._find(f"{name}.sty") for name in _listed(_PACKAGES, self.text))
        return [_without_comments(self._read(path)) for path in found if path]

    def bibliographies(self) -> tuple[list[str], str]:
        """The text of each .bib, and of the .bbl that LaTeX made of them."""
        compiled = self._find(f"{self._path.stem}.bbl")
        names = [name.removesuffix(".bib") + ".bib" for name in _listed(_BIBLIOGRAPHY, self.text)]
        found = {name: self._find(name) for name in names}
        if not compiled:
            self.warnings += [_missing(name) for name, path in found.items() if not path]
        texts = []
        for path in filter(None, found.values()):
            try:
                texts.append(self._read(path))
            except InputError as error:  # the text can be read without it
                self.warnings.append(str(error).removeprefix(f"{path.parent}{os.sep}"))
        return texts, _without_comments(self._read(compiled)) if compiled else ""

    def _included(self, text: str, folder: Path, above: list[Path]) -> str:
        def content(match: re.Match[str]) -> str:
            if len(self.opened) + len(self.warnings) > MOST_INCLUDED:
                raise InputError(f"{self._name}: includes over {MOST_INCLUDED:,} files.")
            inner = folder / match["folder"] if match["folder"] else folder
            name = (match["file"] or match["bare"] or match["inner"] or "").strip('" ')
            tried = (base / f"{name}{end}" for base in (inner, Path()) for end in (".tex", ""))
            if not (path := next(filter(None, map(self._find, tried)), None)):
                self.warnings.append(_missing(name))
                return ""
            if path in above or len(above) > 15:  # which is TeX's own limit
                raise InputError(f"{self._name}: {name} includes itself, or is nested too deeply.")
            text = self._included(self._read(path), inner, [*above, path])
            # A subfile is a whole document.
            return text.rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0] + "\n"

        return _INPUT.sub(content, _without_comments(text).partition("\n\\endinput")[0])

    def _find(self, name: str | Path) -> Path | None:
        name = str(name).replace(r"\jobname", self._path.stem)
        path = Path(os.path.realpath(self._path.parent / name))  # which follows links
        return path if path.is_relative_to(self._path.parent) and os.path.isfile(path) else None  # noqa: PTH113

    def _read(self, path: Path) -> str:
        self.opened.append(path)
        data = opening.read_bytes(path, also=[".bib", ".bbl"])
        self._size += len(data)
        limits.check_size(self._name, self._size, "with the files that it includes")
        return opening.as_text(data, str(path), self._encoding)


def _listed(command: re.Pattern[str], text: str) -> list[str]:
    names = (name.strip() for listed in command.findall(text) for name in listed.split(","))
    return list(dict.fromkeys(filter(None, names)))[:MOST_INCLUDED]


def _missing(name: str) -> str:
    return f"{name[:80]} was left out: it is missing, or outside the paper's folder."


def _without_comments(text: str) -> str:
    r"""The text without comments, code, and what \iffalse switches off."""
    text = _UNREAD.sub(lambda m: m["kept"] or re.sub(r"[\\{}$%#&_^]", "", m["code"] or ""), text)
    kept, start, depth = [], 0, 0
    for match in _CONDITION.finditer(text):
        if not depth and match[1] == "iffalse":
            opened, depth = match.start(), 1
        elif depth:
            depth += match[1].startswith("if") - (
                match[1] == "fi" or (match[1], depth) == ("else", 1)
            )
            if not depth:
                kept.append(text[start:opened])
                start = match.end()
    return "".join([*kept, text[start:]])
