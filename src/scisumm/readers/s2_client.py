"""Fetch a paper's citation contexts from the Semantic Scholar Graph API."""

import contextlib
import hashlib
import json
import os
import time
from typing import Any
from urllib.parse import quote

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from scisumm.cache import cache_dir, write_atomically
from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.readers.s2_replies import entry_citances, page_entries, read_reply

DEFAULT_URL = "https://api.semanticscholar.org/graph/v1"
CACHE_DAYS = 7
PAGE = 1000
LAST = 9999  # the API refuses offset + limit >= 10,000
RETRY = Retry(
    total=6,
    connect=1,
    read=1,
    status_forcelist=(429, 500, 502, 503, 504),
    backoff_factor=1,
    retry_after_max=120,
    raise_on_status=False,
)


def fetch_citances(source: str) -> list[Citance]:
    """`source` is `s2:` and any id that the API takes, such as `ACL:N18-3011` or `DOI:...`."""
    paper_id = source.partition(":")[2].strip()
    if not paper_id:
        raise InputError(f"{source}: the paper's id is missing, as in s2:ACL:N18-3011.")
    base = (os.environ.get("SCISUMM_S2_URL") or DEFAULT_URL).rstrip("/")
    url = f"{base}/paper/{quote(paper_id, safe=':/')}/citations"
    saved = cache_dir() / "semantic-scholar" / f"{hashlib.sha256(url.encode()).hexdigest()}.json"
    with contextlib.suppress(OSError, ValueError):  # a missing or damaged entry is fetched again
        if time.time() - saved.stat().st_mtime < CACHE_DAYS * 86_400:
            return read_reply(saved.read_text("ascii"), source)
    entries = _entries(url, source)
    citances = entry_citances(entries, source)
    if citances:
        with contextlib.suppress(OSError):  # a read-only cache is no reason to fail
            write_atomically(saved, json.dumps({"data": entries}).encode())
    return citances


def _entries(url: str, source: str) -> list[dict[str, Any]]:
    entries, offset = [], 0
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=RETRY))
        if key := os.environ.get("S2_API_KEY", "").strip():
            if not (key.isascii() and key.isprintable()):
                raise InputError(f"{source}: S2_API_KEY holds characters that no key has.")
            session.headers["x-api-key"] = key
        while offset < LAST:
            page = _page(session, url, offset, source)
            entries += page_entries(page, source)
            following = page.get("next")
            if not isinstance(following, int) or following <= offset:
                break
            offset = following
    return entries


def _page(session: requests.Session, url: str, offset: int, source: str) -> Any:
    query = f"fields=contexts,title&offset={offset}&limit={min(PAGE, LAST - offset)}"
    try:
        # A redirect would carry the key to another host.
        reply = session.get(url, params=query, timeout=(10, 60), allow_redirects=False)
    except requests.RequestException as error:
        raise InputError(
            f"{source}: cannot reach Semantic Scholar at {url} ({type(error).__name__}). "
            "Check the network, or give a saved reply."
        ) from error
    if reply.status_code != 200:
        raise InputError(f"{source}: {_cause(reply)} (HTTP {reply.status_code}).")
    try:
        return reply.json()
    except ValueError as error:
        raise InputError(f"{source}: Semantic Scholar's reply is not JSON.") from error


def _cause(reply: requests.Response) -> str:
    if reply.status_code == 404:
        return "paper not found in Semantic Scholar. Ids look like ACL:N18-3011 or DOI:10.1/x"
    if reply.status_code == 429:
        return "Semantic Scholar's rate limit persists. Try later, or set S2_API_KEY"
    if reply.status_code in (401, 403):
        return "Semantic Scholar refused access. Check the key in S2_API_KEY"
    return f"Semantic Scholar answered {reply.text[:200]!r}"
