"""Europe PMC: the JATS of open papers, and which open papers cite a paper."""

import html
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from scisumm.inputs.documents.works import find_year
from scisumm.inputs.services.identifiers import Record
from scisumm.inputs.services.web import RETRY, Client, ServiceError, address

NAME = "Europe PMC"
DEFAULT_URL = "https://www.ebi.ac.uk/europepmc/webservices/rest"
_PAGE = 1000


class EuropePmc:
    def __init__(self) -> None:
        self._url = address("SCISUMM_EUROPEPMC_URL", DEFAULT_URL)
        # It allows 500 requests a minute, and answers 500 for a text that is not open.
        self._client = Client(NAME, 60 / 500, RETRY.new(status_forcelist=(429, 502, 503, 504)))

    def look_up(self, paper: Record) -> Record | None:
        queries = {
            paper.pmid: f"EXT_ID:{paper.pmid} AND SRC:MED",
            paper.pmcid: f"PMCID:{paper.pmcid}",
            paper.doi: f'DOI:"{paper.doi}"',
        }
        for query in (query for known, query in queries.items() if known):
            if own := [one for one in _records(self._search(query)) if one.keys & paper.keys]:
                return own[0]
        return None

    def open_citing(self, pmid: str) -> Iterator[list[Record]]:
        """Page by page."""
        cursor, seen = "*", set()
        while cursor and cursor not in seen:
            seen.add(cursor)
            query = f"CITES:{pmid}_med AND OPEN_ACCESS:Y"
            page = self._search(query, pageSize=_PAGE, cursorMark=cursor)
            if not (records := _records(page)):
                return
            yield records
            cursor = str(page.get("nextCursorMark") or "")

    def jats(self, pmcid: str) -> bytes:
        url = f"{self._url}/{quote(pmcid, safe='')}/fullTextXML"
        return self._client.file(url, "XML", lambda data: b"</article>" in data[-200:])

    def _search(self, query: str, **paging: Any) -> dict[str, Any]:
        options = {"query": query, "format": "json", **paging}
        return self._client.json(f"{self._url}/search", options, keep=lambda r: r.get("hitCount"))


def _records(page: dict[str, Any]) -> list[Record]:
    try:
        return [
            Record(
                doi=str(one.get("doi", "")),
                pmid=str(one.get("pmid", "")),
                pmcid=str(one.get("pmcid", "")),
                # Titles come with tags for italics, and with a full stop.
                title=re.sub(r"</?\w+>|\.$", "", html.unescape(one.get("title", ""))),
                first_author=one.get("authorString", "").partition(",")[0].rpartition(" ")[0],
                year=find_year(str(one.get("pubYear", ""))),
                cited_by=int(one.get("citedByCount", 0)),
                open_jats=one.get("isOpenAccess") == "Y",
            )
            for one in page["resultList"]["result"]
        ]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ServiceError(f"{NAME}'s reply is not in the API's form.", may_pass=True) from error
