"""Open PDFs: arXiv's, the ACL Anthology's, and those that Semantic Scholar links to."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar, NamedTuple
from urllib.parse import quote

from scisumm.files.opening import is_pdf
from scisumm.inputs.services.hosts import ServiceError
from scisumm.inputs.services.identifiers import parse_identifier
from scisumm.inputs.services.records import Record
from scisumm.inputs.services.web import Client, address

_AT_ARXIV = re.compile(r"(?i)https?://([\w-]+\.)*arxiv\.org\.?([:/?#]|$)")


class FullText(NamedTuple):
    """A place that should have a paper's full text."""

    name: str  # for messages
    fetch: Callable[[], bytes]
    is_service: bool = True  # False for a host that a link merely leads to


class _Arxiv(Client):
    """Keeps to https://info.arxiv.org/help/robots.html, which forbids requests after a 403."""

    refusing: ClassVar[set[str]] = set()  # shared, so that a loop over many papers stops too

    def __init__(self) -> None:
        # arXiv asks programs to use this host, and to send one request in three seconds.
        super().__init__("arXiv", address("SCISUMM_ARXIV_URL", "https://export.arxiv.org"), 3.0)

    def fetch(self, url: str, redirects: int = 0) -> bytes:
        if self.home not in self.refusing:
            try:
                return super().fetch(url, redirects)
            except ServiceError as error:
                if error.status != 403:
                    raise
                self.refusing.add(self.home)
        raise ServiceError(
            "arXiv denied access (HTTP 403). It treats further requests as an attack, so scisumm "
            "has stopped asking it. See https://info.arxiv.org/help/robots.html before you retry.",
            403,
            temporary=True,
        )

    def client_for_redirect(self, url: str) -> Client:
        return self


class _PdfHost(Client):
    def __init__(self, name: str, home: str, arxiv: _Arxiv) -> None:
        super().__init__(name, home, 1.0)
        self._arxiv = arxiv

    def client_for_redirect(self, url: str) -> Client:
        """arXiv's rules hold however a request gets there."""
        return self._arxiv if _AT_ARXIV.match(url) else self


class Archives:
    def __init__(self, links_from: str) -> None:
        """`links_from` is Semantic Scholar's address. A mirror of it may link to its own files."""
        self._arxiv = _Arxiv()
        anthology = address("SCISUMM_ACL_URL", "https://aclanthology.org")
        self._acl = _PdfHost("ACL Anthology", anthology, self._arxiv)
        self._others = _PdfHost("PDF host", links_from, self._arxiv)

    def pdfs(self, paper: Record) -> Iterator[FullText]:
        """The places that should have the paper's PDF, best first."""
        link = paper.open_pdf
        linked = parse_identifier(link) or Record()
        if arxiv := paper.arxiv or linked.arxiv:
            url = f"{self._arxiv.home}/pdf/{quote(arxiv)}"
            yield FullText(self._arxiv.name, _pdf(self._arxiv, url))
        if acl := paper.acl or linked.acl:
            yield FullText(self._acl.name, _pdf(self._acl, f"{self._acl.home}/{quote(acl)}.pdf"))
        if not (linked.arxiv or linked.acl) and (host := re.match(r"(?i)https?://([^/?#]+)", link)):
            client = self._others.client_for_redirect(link)
            is_arxiv = client is self._arxiv
            yield FullText(client.name if is_arxiv else host[1], _pdf(client, link), is_arxiv)


def _pdf(client: Client, url: str) -> Callable[[], bytes]:
    return partial(client.file, url, "PDF", is_pdf)
