"""The Semantic Scholar client, against a server on the loopback interface."""

import json
import os
import time
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from scisumm.errors import InputError
from scisumm.inputs.sources import Cited, Sources


def fetched(name):
    return Sources([name]).gather(Cited("10.1234/a"), max_citing=1).citances


@pytest.fixture(autouse=True)
def api(serve, monkeypatch, tmp_path):
    """Serves `total` citations with the API's limits, after the queued `failures`."""
    state = SimpleNamespace(total=3, failures=[], requests=[], waits=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            state.requests.append((url.path, self.headers.get("x-api-key")))
            status, headers, body = state.failures.pop(0) if state.failures else page(url.query)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    def page(query):
        values = {name: value for name, (value,) in parse_qs(query).items()}
        offset, limit = int(values["offset"]), int(values["limit"])
        if limit > 1000 or offset + limit >= 10_000 or "contexts" not in values["fields"]:
            return 400, {}, '{"error": "bad query"}'
        numbers = range(offset, min(offset + limit, state.total))
        reply = {
            "data": [{"contexts": [f"No. {n}"], "citingPaper": {"title": "A"}} for n in numbers]
        }
        return (
            200,
            {},
            json.dumps(reply | ({"next": numbers.stop} if numbers.stop < state.total else {})),
        )

    monkeypatch.setenv("SCISUMM_S2_URL", serve(Handler) + "/graph/v1")
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("S2_API_KEY", raising=False)
    monkeypatch.setattr(time, "sleep", state.waits.append)
    return state


@pytest.mark.parametrize(("total", "count", "pages"), [(2500, 2500, 3), (12_000, 9999, 10)])
def test_pages_are_followed_as_far_as_the_api_allows(api, total, count, pages):
    api.total = total
    assert [c.text for c in fetched("s2:1")] == [f"No. {n}" for n in range(count)]
    assert len(api.requests) == pages


def test_pages_come_a_second_apart(api):
    api.total = 2500
    fetched("s2:1")
    assert [0.5 < wait <= 1 for wait in api.waits] == [True, True]


def test_the_id_and_the_key_are_sent(api, monkeypatch):
    fetched("s2:ACL:N18-3011")
    monkeypatch.setenv("S2_API_KEY", "made-up")
    fetched("s2:DOI:10.1/a#b")
    assert api.requests == [
        ("/graph/v1/paper/ACL:N18-3011/citations", None),
        ("/graph/v1/paper/DOI:10.1/a%23b/citations", "made-up"),
    ]


def test_an_empty_list_is_not_cached(api):
    api.failures = [(200, {}, '{"data": null}')]
    assert [len(fetched("s2:1")) for _ in range(2)] == [0, 3]


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("https://api.semanticscholar.org/CorpusID:12", "CorpusID:12"),
        ("https://doi.org/10.1234/a", "DOI:10.1234/a"),
        ("arXiv:1706.03762v5 [cs.CL]", "ARXIV:1706.03762"),
        ("MAG:12", "MAG:12"),
        ("DOI:10.18653/v1/N18-3011", "DOI:10.18653/v1/N18-3011"),
    ],
)
def test_a_pasted_identifier_is_sent_as_the_api_writes_it(api, name, sent):
    fetched(f"s2:{name}")
    assert api.requests == [(f"/graph/v1/paper/{sent}/citations", None)]


def test_back_off_honours_retry_after(api):
    api.failures = [(429, {"Retry-After": "7"}, ""), (429, {}, ""), (503, {}, "")]
    assert len(fetched("s2:1")) == 3
    assert api.waits == [7, 2, 4]


def test_the_cache_lasts_a_week_and_survives_damage(api, tmp_path):
    first = fetched("s2:1")
    (entry,) = tmp_path.rglob("*.json")
    for days, requests in ((6, 1), (8, 2)):
        os.utime(entry, (time.time() - days * 86_400,) * 2)
        assert (fetched("s2:1"), len(api.requests)) == (first, requests)
    entry.write_text('{"data": [')
    assert (fetched("s2:1"), len(api.requests)) == (first, 3)


@pytest.mark.parametrize(
    ("failures", "cause"),
    [
        ([(404, {}, "")], "not found"),
        ([(403, {}, "")], "S2_API_KEY"),
        ([(429, {}, "")] * 7, "rate limit"),
        ([(302, {"Location": "/elsewhere"}, "")], "HTTP 302"),
        ([(200, {}, "<html>")], "not JSON"),
        ([(200, {"Content-Length": "99"}, "{")], "cannot reach"),
    ],
)
def test_a_failure_is_named_and_not_cached(api, failures, cause):
    api.failures = list(failures)
    with pytest.raises(InputError, match=f"s2:1: .*{cause}"):
        fetched("s2:1")
    assert len(fetched("s2:1")) == 3
