"""Open PDFs: arXiv's, the ACL Anthology's, and those that Semantic Scholar points to."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from urllib.parse import quote, urlsplit

from scisumm.files.opening import is_pdf
from scisumm.inputs.services.identifiers import Record
from scisumm.inputs.services.web import RETRY, Client, address, is_local


class Archives:
    def __init__(self, mirrored: bool) -> None:
        """Others' links may lead into the user's own network only if the services are there."""
        self._arxiv = address("SCISUMM_ARXIV_URL", "https://arxiv.org")
        self._acl = address("SCISUMM_ACL_URL", "https://aclanthology.org")
        self._mirrored = mirrored
        once = partial(Client, retry=RETRY.new(total=0), may_follow=self._may_follow)
        self._clients = once("arXiv", 3.0), once("ACL Anthology", 1.0), once("PDF host", 1.0)

    def sources(self, paper: Record) -> Iterator[tuple[str, Callable[[], bytes]]]:
        """Each place that should have the PDF, with a function that fetches it."""
        is_other = paper.open_pdf and not (paper.arxiv or paper.acl)
        urls = (
            paper.arxiv and f"{self._arxiv}/pdf/{quote(paper.arxiv)}",
            paper.acl and f"{self._acl}/{quote(paper.acl)}.pdf",
            paper.open_pdf if is_other and self._may_follow(paper.open_pdf) else "",
        )
        for client, url in zip(self._clients, urls, strict=True):
            if url:
                name = urlsplit(url).netloc if client is self._clients[-1] else client.name
                yield name, partial(client.file, url, "PDF", is_pdf)

    def _may_follow(self, url: str) -> bool:
        with contextlib.suppress(ValueError):
            return url.startswith(("http://", "https://")) and (not is_local(url) or self._mirrored)
        return False
