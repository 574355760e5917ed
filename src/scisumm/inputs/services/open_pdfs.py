"""Where a paper's PDF is open: at arXiv, at the ACL Anthology, or at a link to any other host."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from scisumm.inputs.services.acl_anthology import AclAnthology
from scisumm.inputs.services.arxiv import Arxiv
from scisumm.inputs.services.identifiers import parse_identifier
from scisumm.inputs.services.records import Record
from scisumm.inputs.services.web import Client


class FullText(NamedTuple):
    """A place that should have a paper's full text."""

    name: str  # for messages
    fetch: Callable[[], bytes]
    is_service: bool = True  # False for a host that a link merely leads to


class _LinkedHosts(Client):
    def __init__(self, home: str, arxiv: Arxiv) -> None:
        super().__init__("PDF host", home, 1.0)
        self._arxiv = arxiv

    def fetch(self, url: str, redirects: int = 0) -> bytes:
        """arXiv's rules also hold for a link or a redirect that leads there."""
        if moved := self._arxiv.at_home(url):
            return self._arxiv.fetch(moved, redirects)
        return super().fetch(url, redirects)


class OpenPdfs:
    def __init__(self, links_from: str) -> None:
        """`links_from` is Semantic Scholar's address. A mirror of it may link to its own files."""
        self._arxiv, self._acl = Arxiv(), AclAnthology()
        self._others = _LinkedHosts(links_from, self._arxiv)

    def of(self, paper: Record) -> Iterator[FullText]:
        """The places that should have the paper's PDF, best first."""
        link = paper.open_pdf
        linked = parse_identifier(link) or Record()
        if arxiv := paper.arxiv or linked.arxiv:
            yield FullText(self._arxiv.name, partial(self._arxiv.pdf_of, arxiv))
        if acl := paper.acl or linked.acl:
            yield FullText(self._acl.name, partial(self._acl.pdf_of, acl))
        if not (linked.arxiv or linked.acl) and (host := re.match(r"(?i)https?://([^/?#]+)", link)):
            is_arxiv = bool(self._arxiv.at_home(link))
            name = self._arxiv.name if is_arxiv else host[1]
            yield FullText(name, partial(self._others.pdf, link), is_arxiv)
