"""The Semantic Scholar Graph API: a paper's ids, and the contexts in which it is cited."""

import os
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from scisumm.errors import InputError
from scisumm.inputs.documents.locators import first_page
from scisumm.inputs.services.hosts import ServiceError
from scisumm.inputs.services.records import Record
from scisumm.inputs.services.web import Client, address

NAME = "Semantic Scholar"
MAX_LISTED = 9999  # the API refuses offset + limit >= 10,000
LIST_LIMIT = f"{NAME} gives only the first {MAX_LISTED:,} citing papers."

_PAGE = 1000
_FIELDS = "title,year,externalIds,openAccessPdf"
_CAUSES = {
    404: f"The id {{}} was not found in {NAME}. Its ids look like ACL:N18-3011 or DOI:10.1/x",
    429: f"{NAME}'s rate limit persists. Try later, or set S2_API_KEY",
    **dict.fromkeys((401, 403), f"{NAME} refused access. Check the key in S2_API_KEY"),
}


class SemanticScholar:
    def __init__(self) -> None:
        key = os.environ.get("S2_API_KEY", "").strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError(
                "S2_API_KEY holds characters that are not printable ASCII. Copy it again."
            )
        self.url = address("SCISUMM_S2_URL", "https://api.semanticscholar.org/graph/v1")
        headers = {"x-api-key": key} if key else {}
        # A redirect could carry the key to another host.
        self._client = Client(NAME, self.url, 1.0, headers=headers, max_redirects=0)

    def look_up(self, paper: Record) -> Record | None:
        """Tries each of the paper's ids in turn, since the service may know only one of them."""
        for paper_id in api_ids(paper):
            try:
                fields = f"{_FIELDS},authors,citationCount,journal"
                return _record(self._get(paper_id, "", fields=fields))
            except ServiceError as error:
                if error.status != 404:
                    raise
        return None

    def titled(self, title: str) -> list[Record]:
        """The paper with the nearest title, if any is near."""
        query = {"query": title.replace("-", " "), "fields": f"{_FIELDS},authors,journal"}
        try:
            found = self._get("search", "/match", **query).get("data")
        except ServiceError as error:
            if error.status not in (400, 404):
                raise
            return []
        return list(map(_record, found if isinstance(found, list) else ()))

    def citing(self, paper: Record) -> Iterator[list[Record]]:
        """The papers that cite the paper, with their contexts, a page at a time."""
        return map(_citing_papers, self.citations(paper.s2) if paper.s2 else ())

    def citations(self, paper_id: str) -> Iterator[dict[str, Any]]:
        """The API's pages of citations. Each is cached as it comes, so a later run can go on."""
        offset, size = 0, _PAGE
        while offset < MAX_LISTED:
            query = {"offset": offset, "limit": min(size, MAX_LISTED - offset)}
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
        url = f"{self.url}/paper/{quote(paper_id, safe=':/', errors='replace')}{part}"
        try:
            return self._client.json(url, query, keep=lambda r: r.get("data") or r.get("paperId"))
        except ServiceError as error:
            if error.status not in _CAUSES:
                raise
            message = f"{_CAUSES[error.status].format(paper_id)} (HTTP {error.status})."
            raise ServiceError(message, error.status, error.status != 404) from error


def is_api_id(text: str) -> bool:
    """True if the text is an id as the API writes it, with its kind in front."""
    return bool(re.fullmatch(r"(?i)(acl|arxiv|corpusid|doi|mag|pmc?id|url):\S+", text))


def api_ids(paper: Record) -> list[str]:
    """The paper's ids as the API writes them."""
    prefixed = {
        "": paper.s2,
        "ARXIV:": paper.arxiv,
        "ACL:": paper.acl,
        "DOI:": paper.doi,
        "PMID:": paper.pmid,
        "PMCID:": paper.pmcid.removeprefix("PMC"),
    }
    return [prefix + value for prefix, value in prefixed.items() if value]


def _record(paper: Any, contexts: Any = ()) -> Record:
    try:
        known = {
            key: str(value) for key, value in (paper.get("externalIds") or {}).items() if value
        }
        names = [author.get("name") or "" for author in paper.get("authors") or []]
        pmcid = known.get("PubMedCentral", "").removeprefix("PMC")
        journal = paper.get("journal") or {}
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
            volume=str(journal.get("volume") or ""),
            page=first_page(str(journal.get("pages") or "")),
            cited_by=int(paper.get("citationCount") or 0),
            open_pdf=str((paper.get("openAccessPdf") or {}).get("url") or ""),
            contexts=tuple(text.strip() for text in contexts or () if text and text.strip()),
        )
    except (AttributeError, TypeError, ValueError) as error:
        raise ServiceError(f"{NAME}'s reply is not in the API's form.") from error


def _citing_papers(page: dict[str, Any]) -> list[Record]:
    entries = page.get("data") or []
    if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
        raise ServiceError(f"{NAME}'s reply is not in the API's form.")
    return [_record(entry.get("citingPaper") or {}, entry.get("contexts")) for entry in entries]
