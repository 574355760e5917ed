"""Europe PMC: the JATS of open papers and preprints, and which of them cite a paper."""

import html
import re
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any
from urllib.parse import quote

from scisumm.inputs.documents.locators import first_page
from scisumm.inputs.documents.works import find_year
from scisumm.inputs.services.hosts import ServiceError
from scisumm.inputs.services.records import Record
from scisumm.inputs.services.web import SERVER_ERRORS, Client, address

NAME = "Europe PMC"

_PAGE = 1000
_INTERVAL = 60 / 500  # it allows 500 requests a minute


class EuropePmc:
    def __init__(self) -> None:
        url = address("SCISUMM_EUROPEPMC_URL", "https://www.ebi.ac.uk/europepmc/webservices/rest")
        self._searches = Client(NAME, url, _INTERVAL)
        # It answers 500 for a text that is not open, so asking again is no use.
        self._texts = Client(NAME, url, _INTERVAL, retried=SERVER_ERRORS - {500})

    def look_up(self, paper: Record) -> Record | None:
        """Tries each of the paper's ids in turn. Several records of one paper are joined."""
        queries = {
            paper.ppr: f"EXT_ID:{paper.ppr} AND SRC:PPR",
            paper.pmid: f"EXT_ID:{paper.pmid} AND SRC:MED",
            paper.pmcid: f"PMCID:{paper.pmcid}",
            paper.doi: f'DOI:"{paper.doi}"',
        }
        for query in (query for known, query in queries.items() if known):
            if own := [one for one in _records(self._search(query)) if one.keys & paper.keys]:
                return reduce(or_, sorted(own, key=lambda one: bool(one.ppr)))  # preprints last
        return None

    def titled(self, title: str) -> list[Record]:
        """The papers whose titles hold these words, in this order."""
        words = " ".join(re.findall(r"[\w-]+", title))
        return _records(self._search(f'TITLE:"{words}"'))

    def open_citing(self, paper: Record) -> Iterator[list[Record]]:
        """The open papers that cite the paper or its preprint, a page at a time."""
        keys = (
            paper.pmid and f"{paper.pmid}_med",
            paper.ppr and f"{paper.ppr}_ppr",
            paper.europe_pmc,
        )
        for key in dict.fromkeys(filter(None, keys)):
            yield from self._pages(f"CITES:{key} AND OPEN_ACCESS:Y")

    def jats(self, text_id: str) -> bytes:
        """The full text under a PMCID or a preprint's PPR id."""
        url = f"{self._texts.home}/{quote(text_id, safe='')}/fullTextXML"
        return self._texts.file(url, "XML", lambda data: b"</article>" in data[-200:])

    def _pages(self, query: str) -> Iterator[list[Record]]:
        cursor, seen = "*", set()
        while cursor and cursor not in seen:
            seen.add(cursor)
            page = self._search(query, pageSize=_PAGE, cursorMark=cursor)
            if not (records := _records(page)):
                return
            yield records
            cursor = str(page.get("nextCursorMark") or "")

    def _search(self, query: str, **paging: Any) -> dict[str, Any]:
        url, options = f"{self._searches.home}/search", {"query": query, "format": "json", **paging}
        return self._searches.json(url, options, keep=lambda reply: reply.get("hitCount"))


def _records(page: dict[str, Any]) -> list[Record]:
    try:
        return [_record(result) for result in page["resultList"]["result"]]
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise ServiceError(f"{NAME}'s reply is not in the API's form.", temporary=True) from error


def _record(result: dict[str, Any]) -> Record:
    def field(name: str) -> str:
        return str(result.get(name) or "")

    own_id, database = field("id"), field("source").lower()
    ppr = own_id if database == "ppr" else ""
    return Record(
        doi=field("doi"),
        pmid=field("pmid"),
        pmcid=field("pmcid"),
        ppr=ppr,
        europe_pmc=f"{own_id}_{database}" if own_id and database else "",
        # Titles come with tags for italics, and with a full stop.
        title=re.sub(r"</?\w+>|\.$", "", html.unescape(field("title"))),
        first_author=field("authorString").partition(",")[0].rpartition(" ")[0],
        year=find_year(field("pubYear")),
        volume=field("journalVolume"),
        page=first_page(field("pageInfo")),
        cited_by=int(field("citedByCount") or 0),
        open_jats=(field("pmcid") or ppr) if field("isOpenAccess") == "Y" else "",
    )
