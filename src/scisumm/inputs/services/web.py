"""Polite requests: at each host's rate, with retries, a limit on size, and a cache."""

import contextlib
import hashlib
import ipaddress
import json
import os
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from scisumm.cache.storage import cache_dir, write_atomically
from scisumm.errors import InputError
from scisumm.files.limits import MAX_MEGABYTES

CACHE_DAYS = 7
_MAX_SECONDS = 300  # for one download
_MAX_REDIRECTS = 5
_OUTAGE_SECONDS = 300

_last_request: dict[str, float] = {}  # by host


class _Retry(Retry):
    def get_backoff_time(self) -> float:
        return max(1, super().get_backoff_time())  # urllib3's first retry comes at once


RETRY = _Retry(
    total=6,
    connect=1,
    read=1,
    status_forcelist=(429, 500, 502, 503, 504),
    backoff_factor=1,
    retry_after_max=120,
    raise_on_status=False,
)


class ServiceError(InputError):
    """`status` is None where no usable answer came."""

    def __init__(self, message: str, status: int | None = None, may_pass: bool = False) -> None:
        super().__init__(message)
        self.status, self.may_pass = status, may_pass


# By service and host: since when it is down, and why.
_outages: list[dict[str, dict[str, tuple[float, ServiceError]]]] = []


@contextlib.contextmanager
def shared_outages() -> Iterator[None]:
    """Within it, a host that has failed for one paper is not waited for again for the next."""
    _outages.append({})
    try:
        yield
    finally:
        _outages.pop()


def address(variable: str, default: str) -> str:
    return (os.environ.get(variable) or default).rstrip("/")


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return host == "localhost" or "." not in host


class Client:
    """One service. Once a host is out of reach or keeps refusing, it is left alone for a while."""

    def __init__(
        self,
        name: str,
        interval: float,  # seconds between requests to a host
        retry: Retry = RETRY,
        headers: Mapping[str, str] | None = None,
        may_follow: Callable[[str], bool] = lambda url: False,
    ) -> None:
        self.name, self._interval, self._may_follow = name, interval, may_follow
        self._retried: Collection[int] = retry.status_forcelist or ()
        self._down = _outages[-1].setdefault(name, {}) if _outages else {}
        self._session = requests.Session()
        self._session.headers.update({"User-Agent": "scisumm", **(headers or {})})
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))

    def json(self, url: str, query: Mapping[str, Any], keep: Callable[[Any], Any] = bool) -> Any:
        """The reply, which is cached if it is worth the `keep`."""
        url = f"{url}?{urlencode(query, safe=',')}"
        with contextlib.suppress(OSError, ValueError):  # a missing or damaged entry
            return json.loads(self._cached(url, ".json"))
        data = self._fetch(url)
        try:
            reply = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise ServiceError(f"{self.name}'s reply is not JSON.", may_pass=True) from error
        if not isinstance(reply, dict):
            raise ServiceError(f"{self.name}'s reply is not in the API's form.")
        if keep(reply):
            self._keep(url, ".json", data)
        return reply

    def file(self, url: str, kind: str, is_right: Callable[[bytes], bool]) -> bytes:
        with contextlib.suppress(OSError):
            if is_right(data := self._cached(url, f".{kind.lower()}")):
                return data
        if not is_right(data := self._fetch(url)):
            raise ServiceError(f"{url} gave no {kind}, but perhaps a web page.")
        self._keep(url, f".{kind.lower()}", data)
        return data

    def _entry(self, url: str, suffix: str) -> Path:
        folder = self.name.lower().replace(" ", "-")
        return cache_dir() / folder / (hashlib.sha256(url.encode()).hexdigest() + suffix)

    def _cached(self, url: str, suffix: str) -> bytes:
        entry = self._entry(url, suffix)
        if time.time() - entry.stat().st_mtime > CACHE_DAYS * 86_400:
            raise FileNotFoundError(entry)
        return entry.read_bytes()

    def _keep(self, url: str, suffix: str, data: bytes) -> None:
        with contextlib.suppress(OSError):  # a read-only cache is no reason to fail
            write_atomically(self._entry(url, suffix), data)

    def _fetch(self, url: str, redirects: int = 0) -> bytes:
        host = urlsplit(url).netloc
        since, failure = self._down.get(host, (0, None))
        if failure and time.monotonic() - since < _OUTAGE_SECONDS:
            raise failure
        if (wait := _last_request.get(host, -1e9) + self._interval - time.monotonic()) > 0:
            time.sleep(wait)
        try:
            # Redirects are checked one by one: they could carry a key to another host.
            with self._session.get(
                url, timeout=(10, 60), allow_redirects=False, stream=True
            ) as got:
                data = _body(got, url)
            target = urljoin(url, got.headers.get("Location", ""))
        except ServiceError:
            raise
        except (requests.RequestException, ValueError) as error:  # the latter for a broken address
            cause = f"cannot reach {self.name} at {host or url} ({type(error).__name__})."
            self._down[host] = time.monotonic(), ServiceError(cause, may_pass=True)
            raise self._down[host][1] from error
        finally:
            _last_request[host] = time.monotonic()
        if got.is_redirect and redirects < _MAX_REDIRECTS and self._may_follow(target):
            return self._fetch(target, redirects + 1)
        if got.status_code != 200:
            text = "" if b"<" in data[:20] else data[:200].decode(errors="replace")
            message = f"{self.name} answered HTTP {got.status_code}{f' {text!r}' if text else ''}."
            failure = ServiceError(message, got.status_code, got.status_code in self._retried)
            if failure.may_pass:
                self._down[host] = time.monotonic(), failure
            raise failure
        return data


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
