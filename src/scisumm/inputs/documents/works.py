"""What identifies a paper, on its own first page and in another's reference list."""

import re
import unicodedata
from dataclasses import dataclass

YEAR = r"(?:1[89]|20)\d\d"

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/[^\s\"“”]+")


@dataclass(frozen=True)
class Work:
    title: str = ""
    first_author: str = ""  # the surname, where markup or a service tells it
    byline: str = ""  # otherwise, text that should hold the authors' names
    year: int | None = None
    doi: str = ""
    pmid: str = ""

    @property
    def link(self) -> str:
        if self.doi:
            return f"https://doi.org/{self.doi}"
        return f"https://pubmed.ncbi.nlm.nih.gov/{self.pmid}/" if self.pmid else ""


@dataclass(frozen=True)
class Reference:
    """An entry of a reference list."""

    text: str  # with its DOI and PMID, if the markup has them
    label: str = ""  # as printed: "12", or "Lee10"
    key: str = ""  # by which links name it


def folded(text: str) -> str:
    """Only the letters and digits, in lower case and without accents, for comparing texts."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())


def find_doi(text: str) -> str:
    """The first DOI, without the punctuation that follows it in a sentence."""
    doi = match[0] if (match := _DOI.search(text)) else ""
    while doi.endswith((*".,;:]>", "’")) or (doi.endswith(")") and doi.count(")") > doi.count("(")):
        doi = doi[:-1]
    return doi


def find_year(text: str) -> int | None:
    return int(match[0]) if (match := re.search(rf"(?<!\d){YEAR}(?!\d)", text)) else None
