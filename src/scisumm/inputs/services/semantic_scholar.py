"""The Semantic Scholar Graph API: a paper's ids, and the contexts in which it is cited."""

import os
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from scisumm.errors import InputError
from scisumm.inputs.services.identifiers import Record
from scisumm.inputs.services.web import Client, ServiceError, address

NAME = "Semantic Scholar"
DEFAULT_URL = "https://api.semanticscholar.org/graph/v1"
PAGE = 1000
LAST = 9999  # the API refuses offset + limit >= 10,000

_FIELDS = "title,year,externalIds,openAccessPdf"
_CAUSES = {
    404: f"paper not found in {NAME}. Ids look like ACL:N18-3011 or DOI:10.1/x",
    429: f"{NAME}'s rate limit persists. Try later, or set S2_API_KEY",
    **dict.fromkeys((401, 403), f"{NAME} refused access. Check the key in S2_API_KEY"),
}


class SemanticScholar:
    def __init__(self) -> None:
        key = os.environ.get("S2_API_KEY", "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError("S2_API_KEY holds characters that no key has.")
        self.url = address("SCISUMM_S2_URL", DEFAULT_URL)
        self._client = Client(NAME, 1.0, headers={"x-api-key": key} if key else {})

    def look_up(self, paper: Record) -> Record | None:
        """A paper may be known by one of its ids and not by another."""
        for paper_id in ids(paper):
            try:
                return record(self._get(paper_id, "", fields=f"{_FIELDS},authors,citationCount"))
            except ServiceError as error:
                if error.status != 404:
                    raise
        return None

    def citations(self, paper_id: str) -> Iterator[dict[str, Any]]:
        """The pages, each cached as it comes. The last has a `next` if the API gives no more."""
        offset, size = 0, PAGE
        while offset < LAST:
            query = {"offset": offset, "limit": min(size, LAST - offset)}
            try:
                page = self._get(paper_id, "/citations", fields=f"contexts,{_FIELDS}", **query)
            except ServiceError as error:
                if error.status != 400 or size < 100:
                    raise
                size //= 4  # the API refuses a reply of over 10 MB
                continue
            yield page
            if not isinstance(following := page.get("next"), int) or following <= offset:
                return
            offset = following

    def _get(self, paper_id: str, part: str, **query: Any) -> dict[str, Any]:
        url = f"{self.url}/paper/{quote(paper_id, safe=':/')}{part}"
        try:
            return self._client.json(url, query, keep=lambda r: r.get("data") or r.get("paperId"))
        except ServiceError as error:
            if error.status not in _CAUSES:
                raise
            message = f"{_CAUSES[error.status]} (HTTP {error.status})."
            raise ServiceError(message, error.status, error.status != 404) from error


def ids(paper: Record) -> list[str]:
    prefixed = {
        "": paper.s2,
        "ARXIV:": paper.arxiv,
        "ACL:": paper.acl,
        "DOI:": paper.doi,
        "PMID:": paper.pmid,
        "PMCID:": paper.pmcid.removeprefix("PMC"),
    }
    return [prefix + value for prefix, value in prefixed.items() if value]


def record(paper: Any, contexts: Any = ()) -> Record:
    try:
        known = {
            key: str(value) for key, value in (paper.get("externalIds") or {}).items() if value
        }
        names = [author.get("name") or "" for author in paper.get("authors") or []]
        pmcid = known.get("PubMedCentral", "").removeprefix("PMC")
        return Record(
            doi=known.get("DOI", ""),
            pmid=known.get("PubMed", ""),
            pmcid=pmcid and f"PMC{pmcid}",
            arxiv=known.get("ArXiv", ""),
            acl=known.get("ACL", ""),
            s2=str(paper.get("paperId") or ""),
            title=str(paper.get("title") or ""),
            first_author=" ".join("".join(names[:1]).split()[-2:]),
            year=int(paper.get("year") or 0) or None,
            cited_by=int(paper.get("citationCount") or 0),
            open_pdf=str((paper.get("openAccessPdf") or {}).get("url") or ""),
            contexts=tuple(text.strip() for text in contexts or () if text and text.strip()),
        )
    except (AttributeError, TypeError, ValueError) as error:
        raise ServiceError(f"{NAME}'s reply is not in the API's form.") from error


def citing_papers(page: dict[str, Any]) -> list[Record]:
    entries = page.get("data") or []
    if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
        raise ServiceError(f"{NAME}'s reply is not in the API's form.")
    return [record(entry.get("citingPaper") or {}, entry.get("contexts")) for entry in entries]
