"""arXiv's PDFs, fetched as https://info.arxiv.org/help/robots.html asks."""

import re
from typing import ClassVar
from urllib.parse import quote

from scisumm.inputs.services.hosts import ServiceError
from scisumm.inputs.services.web import Client, address

_SITE = re.compile(r"(?i)https?://([\w-]+\.)*arxiv\.org\.?(:\d+)?(?=[/?#]|$)")


class Arxiv(Client):
    """Sends nothing after a 403, since arXiv treats further requests as an attack."""

    refusing: ClassVar[set[str]] = set()  # shared, so that a loop over many papers stops too

    def __init__(self) -> None:
        # arXiv asks programs to use this host, and to send one request in three seconds.
        super().__init__("arXiv", address("SCISUMM_ARXIV_URL", "https://export.arxiv.org"), 3.0)

    def pdf_of(self, arxiv_id: str) -> bytes:
        return self.pdf(f"{self.home}/pdf/{quote(arxiv_id)}")

    def at_home(self, url: str) -> str:
        """A link to arXiv, moved to its host for programs. Empty if the link leads elsewhere."""
        return self.home + url[site.end() :] if (site := _SITE.match(url)) else ""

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
