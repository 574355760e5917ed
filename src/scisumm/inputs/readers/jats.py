"""JATS, the XML of PubMed Central and of many publishers."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import cycle
from string import ascii_lowercase
from xml.etree.ElementTree import Element

from scisumm.inputs.documents.headings import Block, Heading, parse_heading
from scisumm.inputs.documents.outline import Outline
from scisumm.inputs.documents.works import Reference, Work, find_arxiv, find_year
from scisumm.inputs.readers import markup
from scisumm.inputs.readers.xml_notes import read_notes
from scisumm.text.formulas import FORMULA

_SKIPPED = re.compile(
    "(fig|table-wrap|fn)(-group)?|table|array|caption|graphic|media|tex-math"
    "|annotation(-xml)?|ref-list|ack|glossary|def-list|title|label|supplementary-material|boxed-text"
    "|code|preformat|object-id|sec-meta|kwd-group"
)
_NO_CONTENT = (
    "ref-list",
    "sub-article",
    "journal-meta",
    "contrib-group",
    "aff",
    "history",
    "label",
)
_FORMS = ("math", "tex-math", "textual-form")
_CITATION = re.compile("((mixed|element|nlm)-)?citation")
_BESIDE_THE_ABSTRACT = re.compile("graphic|teaser|toc|highlight|key|precis|short|plain|lay|editor")


def read_jats(article: Element, citing: bool = False) -> Outline:
    """The paper's outline. With `citing`, links and the reference list are kept."""
    _choose_alternatives(article)
    _keep_inline_formulas(article)
    title = markup.line(article.find("front/article-meta/title-group/article-title"), _role)
    for box in article.iter("boxed-text") if citing else ():
        box.tag = "p"  # beside the argument, but it may cite
    # Peer reviews, which follow as sub-articles, have lists of their own.
    listed = [*article.iterfind("body//ref"), *article.iterfind("back//ref")] if citing else []
    references = [entry for reference in listed for entry in _entries(reference)]
    _fill_empty_links(article, references)
    notes = read_notes(_notes(article), _role) if citing else []
    abstract = min(article.findall("front/article-meta/abstract"), key=_sideline, default=None)
    blocks: list[Block] = [Heading("Abstract"), *markup.paragraphs(abstract, _role), Heading("")]
    for part in article.findall("body/*") + article.findall("back/app-group/app") * citing:
        if part.tag in ("sec", "app"):
            if part.get("sec-type") == "supplementary-material":
                continue
            label, name = (markup.line(part.find(tag), _role) for tag in ("label", "title"))
            blocks.append(replace(parse_heading(f"{label} {name}"), top=True))
        if _role(part) not in ("gap", "mark"):
            blocks += markup.paragraphs(part, _role, citing)
    whole = "" if citing else markup.whole_text(article, _role, _NO_CONTENT)
    work = _work(article)
    return Outline(title, blocks, work, references, True, notes=notes, whole_text=whole)


def _notes(article: Element) -> list[Element]:
    of_tables = {one for table in article.iter("table-wrap") for one in table.iter("fn")}
    found = [*article.iterfind("body//fn"), *article.iterfind("back//fn")]
    return [one for one in found if one not in of_tables]


def _sideline(abstract: Element) -> int:
    """Rank an abstract from 0 for the real one to 2 for a teaser or a lay summary."""
    kind = abstract.get("abstract-type", "").lower()
    names = f"{kind} {markup.line(abstract.find('title'), _role).lower()}"
    is_other = _BESIDE_THE_ABSTRACT.search(names) or "author summary" in names
    return 2 if is_other else int(kind not in ("", "structured"))


def _choose_alternatives(article: Element) -> None:
    """Keep only the most readable of the forms in which a formula is given."""
    for parent in [*article.iter("alternatives"), *article.iter("inline-formula")]:
        forms = [one for tag in _FORMS for one in parent.findall(tag)]
        for other in forms[1:]:
            other.tag = "annotation"  # which is never read


def _keep_inline_formulas(article: Element) -> None:
    """Keep an inline formula's TeX as text, and mark one that is only a picture."""
    for formula in article.iter("inline-formula"):
        for tex in formula.iter("tex-math"):
            source = re.sub(r"(?s).*\\begin\{document\}|\\end\{document\}.*", "", tex.text or "")
            tex.tag, tex.text = "span", source.strip().strip("$")
        for form in formula.iter("textual-form"):  # some publishers put HTML there
            form.text = re.sub(r"</?[a-z][^<>]*>", "", form.text or "")
        if not markup.line(formula, _role):
            formula.text = FORMULA


def _work(article: Element) -> Work:
    def stated(path: str) -> str:
        return markup.line(article.find(f"front/article-meta/{path}"), _role)

    dates = article.iterfind("front/article-meta/pub-date/year")
    return Work(
        first_author=stated("contrib-group/contrib//surname"),
        year=min(filter(None, (find_year(date.text or "") for date in dates)), default=None),
        doi=stated("article-id[@pub-id-type='doi']"),
        pmid=stated("article-id[@pub-id-type='pmid']"),
        arxiv=find_arxiv("arXiv:" + stated("article-id[@pub-id-type='arxiv']")),
        volume=stated("volume"),
        page=stated("elocation-id") or stated("fpage"),
    )


def _entries(reference: Element) -> list[Reference]:
    """The works of an entry. Citations of different kinds are one work, tagged in two ways."""
    label, key = _label(reference), reference.get("id", "")
    tagged = [one for one in reference.iter() if _CITATION.fullmatch(one.tag)]
    works = [one for one in tagged if one.tag == tagged[0].tag]
    if len(works) > 1 and reference.find("citation-alternatives") is None:
        return [
            Reference(
                _text([one], one), label, f"{key} {one.get('id', '')}", _label(one)[-1:] or letter
            )
            for one, letter in zip(works, cycle(ascii_lowercase))
        ]
    keys = " ".join([key, *(one.get("id", "") for one in tagged)]).strip()
    return [Reference(_text(works[:1] or reference, reference), label, keys)]


def _label(element: Element) -> str:
    return markup.line(element.find("label"), _role).strip("[](). ")


def _text(printed: Iterable[Element], reference: Element) -> str:
    parts, ids = [markup.entry_text(part) for part in printed if part.tag != "label"], []
    for element in reference.iter():
        kind = element.get("pub-id-type") or element.get("ext-link-type")
        address = next((v for k, v in element.items() if k.endswith("href")), element.text or "")
        ids += [f"{kind}:{address.strip()}"] if kind in ("doi", "pmid", "arxiv") else []
    return " ".join([*parts, *ids])


def _fill_empty_links(article: Element, entries: list[Reference]) -> None:
    """Write the numbers that some publishers leave to their stylesheet."""
    firsts = dict.fromkeys(key for entry in entries for key in entry.key.split()[:1])
    numbers = {key: str(number) for number, key in enumerate(firsts, 1)}
    shown = {
        key: (entry.label or numbers[entry.key.split()[0]]) + entry.part * (key not in numbers)
        for entry in entries
        for key in entry.key.split()
    }
    for link in article.iter("xref"):
        if _role(link) == "citation" and not "".join(link.itertext()).strip():
            link.text = ",".join(shown[key] for key in link.get("rid", "").split() if key in shown)


def _role(element: Element) -> markup.Kind:
    if element.tag in ("disp-formula", "disp-formula-group"):
        return "formula"
    if element.tag == "fn":
        return "mark"
    if _SKIPPED.fullmatch(element.tag):
        return "gap"
    if element.get("ref-type") in ("fn", "endnote", "table-fn", "author-notes"):
        return "mark"
    if element.tag == "xref" and element.get("ref-type") in ("bibr", "ref"):
        return "citation"
    if element.tag == "sup":
        return "raised"
    return "block" if element.tag in ("p", "sec", "list-item") else "text"
