"""Read a paper in any supported format. The content decides the format, then the file's name."""

import re
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import tostring

from scisumm.corpus.model import TITLE, Paper
from scisumm.corpus.papers import parse_paper
from scisumm.errors import InputError
from scisumm.files import limits, opening
from scisumm.files.paths import user_path
from scisumm.inputs.documents.bibliography import without_list
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.composites import single_works
from scisumm.inputs.documents.outline import Outline, assemble
from scisumm.inputs.documents.works import Work
from scisumm.inputs.readers import markup
from scisumm.inputs.readers.jats import read_jats
from scisumm.inputs.readers.plain import read_plain
from scisumm.inputs.readers.tei import read_tei

_XML = re.compile(r"\s*<(\?xml|!DOCTYPE|(\w+:)?(TEI|article|PAPER|pmc-articleset|html)\b)")
# A declared "UTF-8" is not trusted, since editors leave it in place when they save as UTF-16.
_DECLARED = re.compile(rb"\s*<\?xml[^>]*encoding\s*=\s*['\"](?!utf)", re.IGNORECASE)
_CITANCES = re.compile(r"\s*(\{\s*\"|\[\s*[{\"]|Cita(nce|tion) Number\b|\"?citing_paper\b)")


def read_paper(path: str | Path, *, citances: int = 0) -> Paper:
    """The paper's sentences. Given the number of `citances`, too long a paper is refused early."""
    check_paper_path(path)
    path = user_path(path)
    return paper_of(opening.read_bytes(path), str(path), citances)[0]


def check_paper_path(path: str | Path) -> None:
    if str(path).lower().startswith("s2:"):
        raise InputError(f"{path}: names citances, not a paper. {opening.SWAPPED}")
    opening.check_file(user_path(path))


def paper_of(data: bytes, name: str, citances: int = 0) -> tuple[Paper, Work]:
    """A file's sentences, and what identifies it in other papers' reference lists."""
    found, work = _read(data, name, citances, citing=False), Work()
    warnings: tuple[str, ...] = ()
    if isinstance(found, Outline):
        work, warnings = found.work, found.warnings
        found = assemble(found, Path(name).stem.removesuffix(".tei"))
    if all(sentence.section == TITLE for sentence in found.sentences):
        causes = warnings or ["The paper has neither abstract nor body text."]
        raise InputError(f"{name}: no sentences found. {' '.join(causes)}")
    limits.check_pairs(name, len(found.sentences), citances)
    return found, replace(work, title=found.title)


def citing_outline(data: bytes, name: str) -> Outline:
    """A file's text with its citation marks, and its reference list."""
    if isinstance(found := _read(data, name, 0, citing=True), Paper):
        raise InputError(f"{name}: the corpus's XML has no reference list. Give the paper's PDF.")
    return replace(found, references=single_works(found.references))


def _read(data: bytes, name: str, citances: int, citing: bool) -> Outline | Paper:
    suffix = Path(name).suffix.lower()
    if not data.strip():
        raise InputError(f"{name}: the file is empty.")
    if opening.is_pdf(data):
        from scisumm.inputs.pdf.reader import read_pdf

        return read_pdf(data, name, citances, citing)
    if suffix == ".pdf":
        raise InputError(f"{name}: not a PDF, despite its name. Did the download fail?")
    if suffix in opening.WORD:
        from scisumm.inputs.readers.pandoc.word import read_word

        return read_word(data, name, citing)
    if suffix in opening.LATEX:
        from scisumm.inputs.readers.pandoc.latex import read_latex

        return read_latex(data, name, citing)
    if suffix in opening.HTML:
        from scisumm.inputs.readers.html.reader import read_html
        from scisumm.inputs.readers.html.tree import decoded

        return read_html(decoded(data, name), name, citing)
    if _DECLARED.match(data):
        return _read_xml(data, name, citing)
    text = opening.as_text(data, name)
    if suffix in (".csv", ".tsv", ".json", ".jsonl") or _CITANCES.match(text):
        advice = "" if citing else f" {opening.SWAPPED}"
        raise InputError(
            f"{name}: this is a table or JSON, which holds citances, not a paper.{advice}"
        )
    limits.check_pairs(name, limits.fewest_sentences(text), citances)
    if suffix in (".xml", ".nxml", ".tei", ".jats") or _XML.match(text):
        return _read_xml(text, name, citing)
    if suffix in (".md", ".markdown", ".mmd", ".qmd") or len(re.findall(r"(?m)^#+ \w", text)) > 2:
        from scisumm.inputs.readers.markdown import read_markdown

        outline = read_markdown(text, citing)
    else:
        outline = read_plain(text, citing)
    lines = [] if citing else [line.strip("#* \t\f") for line in text.split("\n")]
    return replace(outline, whole_text=without_list(lines))


def _read_xml(source: str | bytes, name: str, citing: bool) -> Outline | Paper:
    root = markup.parse_xml(source, name)
    # PubMed Central's services wrap the article in an envelope.
    articles = [one for one in root.iter("article") if one.find("front") is not None]
    try:
        if root.tag == "PAPER":
            return _cleaned(parse_paper(tostring(root, "unicode"), Path(name).stem, name), name)
        if root.tag in ("TEI", "TEI.2"):
            return read_tei(root, citing)
        if len(articles) == 1:
            return read_jats(articles[0], citing)
    except RecursionError as error:
        raise InputError(f"{name}: the XML is nested too deeply.") from error
    if articles:
        raise InputError(f"{name}: holds {len(articles)} articles. Give one at a time.")
    raise InputError(
        f"{name}: unsupported XML with the root <{root.tag}>. "
        "Give GROBID TEI, JATS or the corpus's <PAPER>."
    )


def _cleaned(paper: Paper, name: str) -> Paper:
    if len(paper.index) < len(paper.sentences):
        raise InputError(f"{name}: two sentences have the same sid.")
    sentences = (replace(s, text=one_line(s.text)) for s in paper.sentences)
    abstract = tuple(map(one_line, paper.abstract))
    return Paper(paper.id, one_line(paper.title), abstract, tuple(s for s in sentences if s.text))
