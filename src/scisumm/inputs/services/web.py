"""Polite requests: at each host's rate, with retries, a limit on size, and a cache."""

import contextlib
import hashlib
import json
import os
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

import requests
from urllib3.util import Retry

from scisumm.cache.storage import cache_dir, write_atomically
from scisumm.errors import InputError
from scisumm.files.limits import MAX_MEGABYTES
from scisumm.files.opening import is_pdf
from scisumm.inputs.services.hosts import Outages, ServiceError, paced
from scisumm.inputs.services.public import PrivateAddress, PublicAdapter

SERVER_ERRORS = frozenset({500, 502, 503, 504})

_CACHE_DAYS = 7
_MAX_SECONDS = 300  # for one download


class _Retry(Retry):
    def get_backoff_time(self) -> float:
        """urllib3's own first retry comes at once, which would break the host's rate."""
        return max(self.backoff_factor, super().get_backoff_time())


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """`Client` follows redirects itself. requests would read their bodies without a limit."""


_shared: list[dict[str, Outages]] = []  # by service


def _outages_of(service: str) -> Outages:
    return _shared[-1].setdefault(service, Outages()) if _shared else Outages()


@contextlib.contextmanager
def shared_outages() -> Iterator[None]:
    """Lets the papers of a batch share outages, so that a failed host is waited for only once."""
    _shared.append({})
    try:
        yield
    finally:
        _shared.pop()


def address(variable: str, default: str) -> str:
    """A service's address, or that of the mirror which the environment variable names."""
    url = (os.environ.get(variable) or default).rstrip("/")
    try:
        urlsplit(url)
    except ValueError as error:
        raise InputError(f"{variable}: {url} is not an address ({error}).") from error
    return url


class Client:
    """Requests to one service. Only the host of its `home` may have a private address."""

    def __init__(
        self,
        name: str,
        home: str,
        interval: float,  # seconds between requests to a host
        retried: frozenset[int] = SERVER_ERRORS,
        headers: Mapping[str, str] | None = None,
        max_redirects: int = 5,
    ) -> None:
        self.name, self.home, self._interval = name, home, interval
        self._retried, self._outages = retried | {429}, _outages_of(name)
        self._own_host, self._max_redirects = urlsplit(home).hostname, max_redirects
        retry = _Retry(
            total=6,
            connect=1,
            read=1,
            status_forcelist=self._retried,
            backoff_factor=max(1, interval),
            retry_after_max=120,
            raise_on_status=False,
        )
        self._session = _Session()
        self._session.headers.update({"User-Agent": "scisumm", **(headers or {})})
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, PublicAdapter(self._own_host, retry))

    def json(self, url: str, query: Mapping[str, Any], keep: Callable[[Any], Any]) -> Any:
        """The reply's JSON object. It is cached if `keep` returns true for it."""
        url = f"{url}?{urlencode(query, safe=',')}"
        with contextlib.suppress(OSError, ValueError):  # a missing or damaged cache file
            return json.loads(self._cached(url, ".json"))
        data = self.fetch(url)
        try:
            reply = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise ServiceError(f"{self.name}'s reply is not JSON.", temporary=True) from error
        if not isinstance(reply, dict):
            raise ServiceError(f"{self.name}'s reply is not in the API's form.")
        if keep(reply):
            self._keep(url, ".json", data)
        return reply

    def file(self, url: str, kind: str, is_right: Callable[[bytes], bool]) -> bytes:
        """A PDF or XML file. It is returned and cached only if `is_right` accepts it."""
        with contextlib.suppress(OSError):
            if is_right(data := self._cached(url, f".{kind.lower()}")):
                return data
        if not is_right(data := self.fetch(url)):
            raise ServiceError(f"{url} gave no {kind}; it may be a web page.")
        self._keep(url, f".{kind.lower()}", data)
        return data

    def pdf(self, url: str) -> bytes:
        return self.file(url, "PDF", is_pdf)

    def fetch(self, url: str, redirects: int = 0) -> bytes:
        """The reply's body, without the cache."""
        host = url
        try:
            parts = urlsplit(url)
            self._outages.check(host := parts.netloc.rpartition("@")[2] or url)
            # requests would send the default password in ~/.netrc to whichever host a link names.
            auth = None if parts.hostname == self._own_host else lambda request: request
            with (
                paced(host, self._interval),
                self._session.get(url, auth=auth, timeout=(10, 60), stream=True) as reply,
            ):
                data = _body(reply, url)
            target = urljoin(url, reply.headers["Location"]) if reply.is_redirect else ""
        except ServiceError:
            raise
        except PrivateAddress as error:
            message = f"The link to {host} was not followed, since that is a private address."
            raise ServiceError(message) from error
        except (requests.RequestException, ValueError) as error:  # the latter for a broken address
            message = f"This machine cannot reach {self.name} at {host} ({type(error).__name__})."
            failure = ServiceError(message, temporary=True)
            self._outages.failed(host, failure, isinstance(error, requests.ConnectionError))
            raise failure from error
        if (status := reply.status_code) in self._retried:
            failure = ServiceError(self._answer(status, data), status, temporary=True)
            self._outages.failed(host, failure, whole_host=status in (429, 503))
            raise failure
        self._outages.answered(host)
        if target and redirects < self._max_redirects:
            return self.fetch(target, redirects + 1)
        if status != 200:
            raise ServiceError(self._answer(status, data), status)
        return data

    def _answer(self, status: int, body: bytes) -> str:
        text = "" if b"<" in body[:20] else body[:200].decode(errors="replace")
        return f"{self.name} answered HTTP {status}{f' {text!r}' if text else ''}."

    def _cache_file(self, url: str, suffix: str) -> Path:
        folder = self.name.lower().replace(" ", "-")
        digest = hashlib.sha256(url.encode(errors="replace")).hexdigest()
        return cache_dir() / folder / (digest + suffix)

    def _cached(self, url: str, suffix: str) -> bytes:
        path = self._cache_file(url, suffix)
        if time.time() - path.stat().st_mtime > _CACHE_DAYS * 86_400:
            raise FileNotFoundError(path)
        return path.read_bytes()

    def _keep(self, url: str, suffix: str, data: bytes) -> None:
        with contextlib.suppress(OSError):  # a read-only cache is no reason to fail
            write_atomically(self._cache_file(url, suffix), data)


def _body(reply: requests.Response, url: str) -> bytes:
    limit, deadline, data = MAX_MEGABYTES * 10**6, time.monotonic() + _MAX_SECONDS, bytearray()
    too_large = ServiceError(f"{url} is over the limit of {MAX_MEGABYTES} MB a download.")
    if (stated := reply.headers.get("Content-Length", "")).isdecimal() and int(stated) > limit:
        raise too_large
    for chunk in reply.iter_content(16_384):
        data += chunk
        if len(data) > limit:
            raise too_large
        if time.monotonic() > deadline:
            raise requests.Timeout
    return bytes(data)
