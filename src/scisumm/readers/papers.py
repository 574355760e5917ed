"""Read a paper in any supported format. The content decides the format, then the file's name."""

import re
from dataclasses import replace
from pathlib import Path

from scisumm.corpus.model import TITLE, Paper
from scisumm.corpus.papers import parse_paper
from scisumm.errors import InputError
from scisumm.readers import files, limits, markup
from scisumm.readers.cleaning import one_line
from scisumm.readers.jats import read_jats
from scisumm.readers.outline import Outline, assemble
from scisumm.readers.plain import read_plain
from scisumm.readers.tei import read_tei

_XML = re.compile(r"\s*<(\?xml|!DOCTYPE|(\w+:)?(TEI|article|PAPER|pmc-articleset|html)\b)")
_CITANCES = re.compile(r"\s*(\{\s*\"|\[\s*\{|Cita(nce|tion) Number\b|\"?citing_paper\b)")


def read_paper(path: str | Path, *, citances: int = 0) -> Paper:
    """The paper's sentences. Given the number of `citances`, too long a paper is refused early."""
    check_paper_path(path)
    path = Path(path).expanduser()
    paper = _read(path, files.read_bytes(path), citances)
    if all(sentence.section == TITLE for sentence in paper.sentences):
        raise InputError(
            f"{path}: no sentences found. The paper has neither abstract nor body text."
        )
    limits.check_pairs(str(path), len(paper.sentences), citances)
    return paper


def check_paper_path(path: str | Path) -> None:
    if str(path).lower().startswith("s2:"):
        raise InputError(f"{path}: names citances, not a paper. {files.SWAPPED}")
    files.check_file(Path(path).expanduser())


def _read(path: Path, data: bytes, citances: int) -> Paper:
    name, suffix = str(path), path.suffix.lower()
    paper_id = path.stem.removesuffix(".tei")
    if not data.strip():
        raise InputError(f"{name}: the file is empty.")
    if files.is_pdf(data):
        from scisumm.readers.pdf import read_pdf

        return assemble(read_pdf(data, name, citances), paper_id)
    if suffix == ".pdf":
        raise InputError(f"{name}: not a PDF, despite its name. Did the download fail?")
    text = files.as_text(data, name)
    if suffix in (".csv", ".tsv", ".json", ".jsonl") or _CITANCES.match(text):
        raise InputError(f"{name}: a table or JSON, so citances and not a paper. {files.SWAPPED}")
    limits.check_pairs(name, limits.fewest_sentences(text), citances)
    if suffix in (".xml", ".nxml", ".tei", ".jats") or _XML.match(text):
        return _read_xml(text, paper_id, name)
    return assemble(_read_text(text, suffix), paper_id)


def _read_text(text: str, suffix: str) -> Outline:
    if suffix in (".md", ".markdown", ".mmd", ".qmd") or len(re.findall(r"(?m)^#+ \w", text)) > 2:
        from scisumm.readers.markdown import read_markdown

        return read_markdown(text)
    return read_plain(text)


def _read_xml(text: str, paper_id: str, name: str) -> Paper:
    root = markup.parse_xml(text, name)
    if root.tag == "PAPER":
        return _cleaned(parse_paper(markup.with_named_characters(text), paper_id, name), name)
    # PubMed Central's services wrap the article in an envelope.
    articles = [one for one in root.iter("article") if one.find("front") is not None]
    try:
        if root.tag in ("TEI", "TEI.2"):
            return assemble(read_tei(root), paper_id)
        if len(articles) == 1:
            return assemble(read_jats(articles[0]), paper_id)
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
