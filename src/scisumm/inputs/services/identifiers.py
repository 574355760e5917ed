"""A paper's identifiers, as users type them and as services know them."""

import re
from dataclasses import dataclass, fields
from urllib.parse import unquote

from scisumm.inputs.documents.works import Work, find_doi, folded

KINDS = "a DOI, PMID, PMCID, arXiv or ACL id"

_ARXIV = r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?"
_ACL = r"([a-z]\d\d-\d{4}|\d{4}\.[a-z\d]+-[a-z\d]+\.\d+)"
_SITE = r"(?:https?://)?(?:[\w-]+\.)*"
_PATTERNS = {
    "pmcid": rf"(?:pmcid:? ?|{_SITE}(?:nih\.gov|europepmc\.org)/\S*/)?"
    r"pmc[ /]?(?:pmc)?(\d+)(?:/\S*)?|pmcid:? ?(\d+)",
    "pmid": rf"(?:pmid:? ?|{_SITE}(?:nih\.gov/(?:pubmed/)?|europepmc\.org/\w+/med/))?(\d{{1,9}})",
    "arxiv": rf"(?:arxiv: ?)?{_ARXIV}|{_SITE}arxiv\.org/\w+/{_ARXIV}(?:\.pdf)?",
    "acl": rf"(?:acl: ?)?{_ACL}"
    rf"|{_SITE}(?:aclanthology\.org|aclweb\.org/anthology)/(?:\S+/)?{_ACL}(?:\.pdf)?",
    "s2": rf"(?:{_SITE}semanticscholar\.org/paper/(?:\S+/)?)?([0-9a-f]{{40}})|(corpusid:\d+)",
}


@dataclass(frozen=True)
class Record:
    """What is known of a paper. An empty field is unknown."""

    doi: str = ""
    pmid: str = ""
    pmcid: str = ""  # with its "PMC"
    arxiv: str = ""
    acl: str = ""
    s2: str = ""
    title: str = ""
    first_author: str = ""
    year: int | None = None
    cited_by: int = 0
    open_pdf: str = ""  # an address
    open_jats: bool | None = None  # in Europe PMC
    contexts: tuple[str, ...] = ()  # in which it cites the paper that was asked for

    def __or__(self, other: "Record") -> "Record":
        """This record, with its gaps filled from the other."""
        names = [field.name for field in fields(self)]
        merged = {name: getattr(self, name) or getattr(other, name) for name in names}
        merged["cited_by"] = max(self.cited_by, other.cited_by)
        merged["open_jats"] = other.open_jats if self.open_jats is None else self.open_jats
        return Record(**merged)

    @property
    def keys(self) -> set[tuple[str, str]]:
        """Two records that share one are of the same paper."""
        names = ("doi", "pmid", "pmcid", "arxiv", "acl", "s2")
        keys = {(name, value.lower()) for name in names if (value := getattr(self, name))}
        return keys | ({("title", title)} if len(title := folded(self.title)) > 30 else set())

    @property
    def work(self) -> Work:
        return Work(self.title, self.first_author, year=self.year, doi=self.doi, pmid=self.pmid)

    @property
    def link(self) -> str:
        others = {
            self.s2: f"https://www.semanticscholar.org/paper/{self.s2}",
            self.acl: f"https://aclanthology.org/{self.acl}",
            self.arxiv: f"https://arxiv.org/abs/{self.arxiv}",
        }
        return self.work.link or next((url for key, url in reversed(others.items()) if key), "")


def parse_identifier(text: str) -> Record | None:
    text = re.sub(r"(?i)^s2:", "", text.strip())
    is_url = re.match(r"(?i)https?://|[\w.-]+\.(org|gov|com)/", text)
    if is_url:
        # Some publishers have the DOI in the query.
        parts = [unquote(part).rstrip("/") for part in re.split("[?&#]", text)]
        text = next(filter(find_doi, parts), parts[0])
    for kind, pattern in _PATTERNS.items():
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            value = next(filter(None, match.groups()))
            written = {
                "pmcid": f"PMC{value}",
                "acl": value.lower() if "." in value else value.upper(),
            }
            return Record(**{kind: written.get(kind, value)})  # type: ignore[arg-type]
    if not (is_url or re.match(r"(?i)(doi:? ?)?10\.", text)) or not (doi := find_doi(text)):
        return None
    # A publisher's address may go on after the DOI.
    return of_doi(re.sub(r"(/(full|abstract|e?pdf|html)|\.pdf)$", "", doi) if is_url else doi)


def of_doi(doi: str) -> Record:
    """arXiv's and the ACL's DOIs hold their own ids, by which the services know them better."""
    own = re.fullmatch(r"(?i)10\.48550/arxiv\.(.+)|10\.18653/v1/(.+)", doi)
    return Record(doi=doi) | ((own and parse_identifier(own[1] or own[2])) or Record())
