"""What identifies a paper, on its own first page and in another's reference list."""

import re
import unicodedata
from dataclasses import dataclass, field, fields

YEAR = r"(?:1[89]|20)\d\d"
OLD_YEAR = r"1[5-7]\d\d"  # more often a page, unless it follows the authors
# What stands for the year of a work that has none yet.
NO_YEAR = (
    r"(?:[Ii]n [Pp]ress|[Ff]orthcoming|[Tt]o appear|[Ss]ubmitted|[Ii]n prep(?:aration|\.)?"
    r"|[Uu]nder review|[Uu]npublished|[Tt]his (?:volume|issue)|n\. ?d\.|no date)"
)

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/[^\s\"“”]+")
_ARXIV = re.compile(
    r"(?:(?i:arxiv)(?:\.org/\w+)?|abs|(?i:e-?print))[\s:./]{1,3}(\d{4}\. ?\d{4,5})(?!\d)"
    r"|\[(\d\d[01]\d\.\d{4,5})(?:v\d+)?\]"
    r"|\b([a-z]{2,7}(?:- ?[a-z]{2,4})?)(?:\.[A-Za-z-]{2,9})?/ ?([09]\d[01]\d{4})(?!\d)"
)


@dataclass(frozen=True)
class Work:
    title: str = ""
    first_author: str = ""  # the surname, where markup or a service tells it
    byline: str = ""  # otherwise, text that should hold the authors' names
    year: int | None = None
    doi: str = ""
    pmid: str = ""
    arxiv: str = ""
    volume: str = ""
    page: str = ""  # the first, or the article's number
    reference: str = ""  # the entry of a reference list that the other fields were read from

    def __or__(self, other: "Work") -> "Work":
        """This work, with its gaps filled from the other."""
        names = (one.name for one in fields(self))
        return Work(*(getattr(self, name) or getattr(other, name) for name in names))

    @property
    def is_identified(self) -> bool:
        """True if enough is known to look for it in a reference list."""
        return bool(
            self.title or self.doi or self.pmid or self.arxiv or self.page or self.reference
        )

    @property
    def link(self) -> str:
        if self.doi:
            return f"https://doi.org/{self.doi}"
        if self.pmid:
            return f"https://pubmed.ncbi.nlm.nih.gov/{self.pmid}/"
        return f"https://arxiv.org/abs/{self.arxiv}" if self.arxiv else ""


@dataclass(frozen=True)
class Reference:
    """An entry of a reference list."""

    text: str  # with its DOI and PMID, if the markup has them
    label: str = ""  # as printed: "12", or "Lee10"
    key: str = ""  # by which links name it; several are set off by spaces
    part: str = ""  # its letter, if its label stands for several works
    # In a paper with several lists, the `letters` of the text between the last list and this one.
    scope: str = field(default="", repr=False)


def folded(text: str) -> str:
    """Only the letters and digits, in lower case and without accents, for comparing texts."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())


def letters(text: str) -> str:
    return re.sub(r"\d", "", folded(text))


def find_doi(text: str) -> str:
    """The first DOI, without the punctuation that follows it in a sentence."""
    doi = match[0] if (match := _DOI.search(text)) else ""
    while doi.endswith((*".,;:]>", "’")) or (doi.endswith(")") and doi.count(")") > doi.count("(")):
        doi = doi[:-1]
    return doi


def find_arxiv(text: str) -> str:
    """The first arXiv id, without its version: "1707.04066" or "gr-qc/0507057"."""
    match = _ARXIV.search(text)
    return "/".join(filter(None, match.groups())).replace(" ", "") if match else ""


def find_stamp(text: str) -> str:
    """The id in the stamp that arXiv puts on a paper, which unlike a reference ends in a date."""
    stamp = re.search(r"arXiv:\S+v\d+\s+(?:\[\S+\]\s+)?\d\d? [A-Z][a-z]{2} \d{4}", text)
    return find_arxiv(stamp[0]) if stamp else ""


def find_year(text: str) -> int | None:
    return int(match[0]) if (match := re.search(rf"(?<!\d){YEAR}(?!\d)", text)) else None
