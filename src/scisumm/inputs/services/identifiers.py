"""Recognise a paper's identifier, as users type it or as it stands in a pasted address."""

import re
from urllib.parse import unquote

from scisumm.inputs.documents.works import find_doi
from scisumm.inputs.services.records import Record

KINDS = "a DOI, PMID, PMCID, arXiv or ACL id"

_ADDRESS = r"https?://|www\.|[\w.-]+\.(org|gov|com|edu|net|info|io|co|uk|de)/"
_SITE = r"(?:https?://)?(?:[\w-]+\.)*"
_ARXIV = r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z-]+)?/\d{7})(?:v\d+)?"
_ARXIV_STAMP = r"(?:\s*\[[\w.-]+\])?(?:\s+\d\d? [a-z]{3} \d{4})?"  # "[cs.CL] 6 Dec 2017"
_ARXIV_PAGES = (
    r"(?:arxiv|ar5iv|alphaxiv)\.org/(?:ftp/\S+|[\w-]+)"
    r"|semanticscholar\.org/arxiv|huggingface\.co/papers"
)
_ACL = r"([a-z]\d\d-\d{4}|\d{4}\.[a-z\d]+-[a-z\d]+\.\d+)(?:v\d+)?"
_PATTERNS = {
    "pmcid": rf"(?:pmcid:? ?|{_SITE}(?:nih\.gov|europepmc\.org)/\S*/)?"
    r"pmc[ /]?(?:pmc)?(\d+)(?:\.\d)?(?:/\S*)?|pmcid:? ?(\d+)",
    "ppr": rf"(?:ppr:|{_SITE}europepmc\.org/\S*/)?(ppr\d+)",
    "pmid": rf"(?:pmid:? ?|{_SITE}(?:nih\.gov/(?:pubmed/)?|europepmc\.org/\w+/med/))?(\d{{1,9}})",
    "arxiv": rf"(?:arxiv(?: preprint arxiv)?[: ] ?|abs/)?{_ARXIV}{_ARXIV_STAMP}"
    rf"|{_SITE}(?:{_ARXIV_PAGES})/(?:arxiv:)?{_ARXIV}(?:\.pdf)?",
    "acl": rf"(?:acl: ?)?{_ACL}"
    rf"|{_SITE}(?:aclanthology\.(?:org|info)|aclweb\.org/anthology)/(?:\S+/)?{_ACL}(?:\.[a-z.]+)?",
    "s2": rf"{_SITE}semanticscholar\.org/(?:paper|reader)/(?:\S+/)?([0-9a-f]{{40}})(?:/\S*)?"
    r"|([0-9a-f]{40})|(corpus ?id: ?\d+)",
}
# Semantic Scholar has an address for any id that its API takes, such as /CorpusID:1.
_S2_ADDRESS = rf"^{_SITE}semanticscholar\.org/(?:(?:graph/)?v1/)?(?:paper/)?(?=[a-z]+:)"

# What publishers put after a DOI to name a view of the paper.
_VIEWS = (
    "abs|abstract|article-info|article-metrics|citations|cited-?by|e?pdf|epub|figures-only|full|"
    "full-?text|html?|long|short|supplemental|supplementary-materials?|xml"
)
_VIEW = rf"(?:[/.](?:{_VIEWS})(?:\+html)?)+(?:/.*)?$"
# Any other word that follows the DOI's digits, as in /meta. IOP's DOIs end in hexadecimal ones.
_WORD_AFTER = r"^(.*?\d.*?)/(?![a-f]+(?:/|$))[a-z][a-z_-]+(?:/.*)?$"
# OUP, MIT Press and others on their platform add an article number, and then perhaps the title.
_NUMBERING_SITE = r"/article(?!-lookup)[\w-]*/doi/|-article[\w-]*/doi/|(oup\.com|mit\.edu)/"
_NUMBERED = r"(10\.\d+/.+?)/\d{4,}(?:/.*)?"
# bioRxiv's and medRxiv's DOIs have no version, but their addresses do.
_RXIV_NUMBER = r"(?:\d{4}\.\d\d\.\d\d\.)?\d{6,}"
_RXIV_VERSION = rf"^(10\.(?:1101|64898)/{_RXIV_NUMBER})(?:v\d|\.[a-z]).*"
_RXIV_WITHOUT_DOI = rf"(?:bio|med)rxiv\.org/(?:cgi/)?content/(?:\w+/)+({_RXIV_NUMBER})"


def parse_identifier(text: str) -> Record | None:
    """The identifier that the whole text stands for, or None if it is something else."""
    text = text.strip().removeprefix("<").removesuffix(">")
    text = re.sub(r"(?i)^(s2:|doi:? ?(?=https?:))", "", text)
    if re.match(_ADDRESS, text, re.IGNORECASE):
        # The path comes first, but some publishers have the DOI in the query.
        parts = [unquote(part).rstrip("/") for part in re.split("[?&#]", text)]
        if record := _other_id(re.sub(_S2_ADDRESS, "", parts[0], flags=re.IGNORECASE)):
            return record
        doi = next(filter(None, map(_doi_in_address, parts)), "")
    elif record := _other_id(text):
        return record
    else:
        doi = find_doi(text) if re.match(r"(?i)(doi:? ?)?10\.", text) else ""
    return of_doi(re.sub(_RXIV_VERSION, r"\1", doi)) if doi else None


def _other_id(text: str) -> Record | None:
    """An identifier of any kind but a DOI, written as its own service writes it."""
    for kind, pattern in _PATTERNS.items():
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            value = next(filter(None, match.groups())).replace(" ", "")
            written = {
                "pmcid": f"PMC{value}",
                "ppr": value.upper(),
                "arxiv": re.sub(r"\..*/", "/", value),  # math.GT/0309136 is math/0309136
                "acl": value.lower() if "." in value else value.upper(),
            }
            return Record(**{kind: written.get(kind, value)})  # type: ignore[arg-type]
    return None


def _doi_in_address(url: str) -> str:
    """The DOI, without what a publisher's address adds after it."""
    if preprint := re.search(_RXIV_WITHOUT_DOI, url):
        return f"10.1101/{preprint[1]}"
    doi = find_doi(re.sub(r"(?i);jsessionid.*", "", url))
    if re.match(rf"{_SITE}doi\.org/", url, re.IGNORECASE):
        return doi  # the resolver takes nothing but the DOI
    if re.search(_NUMBERING_SITE, url) and (numbered := re.fullmatch(_NUMBERED, doi)):
        return numbered[1]
    prefix, slash, suffix = doi.partition("/")
    suffix = re.sub(_VIEW, "", suffix, flags=re.IGNORECASE)
    return prefix + slash + re.sub(_WORD_AFTER, r"\1", suffix)


def of_doi(doi: str) -> Record:
    """The DOI's record, with the arXiv or ACL id that such a DOI holds. The PDF needs that id."""
    own = re.fullmatch(r"(?i)10\.48550/arxiv\.(.+)|10\.(?:18653|3115)/v1/(.+)", doi)
    inner = (own and parse_identifier(own[1] or own[2])) or Record()
    return Record(doi=doi, arxiv=inner.arxiv, acl=inner.acl)
