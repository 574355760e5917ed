"""The Semantic Scholar client, against a server on the loopback interface."""

import json
import os
import time
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest

from scisumm.errors import InputError
from scisumm.inputs.citances import read_citances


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


@pytest.mark.parametrize(("total", "fetched", "pages"), [(2500, 2500, 3), (12_000, 9999, 10)])
def test_pages_are_followed_as_far_as_the_api_allows(api, total, fetched, pages):
    api.total = total
    assert [c.text for c in read_citances("s2:1")] == [f"No. {n}" for n in range(fetched)]
    assert len(api.requests) == pages


def test_pages_come_a_second_apart(api):
    api.total = 2500
    read_citances("s2:1")
    assert [0.5 < wait <= 1 for wait in api.waits] == [True, True]


def test_the_id_and_the_key_are_sent(api, monkeypatch):
    read_citances("s2:ACL:N18-3011")
    monkeypatch.setenv("S2_API_KEY", "made-up")
    read_citances("s2:DOI:10.1/a#b")
    assert api.requests == [
        ("/graph/v1/paper/ACL:N18-3011/citations", None),
        ("/graph/v1/paper/DOI:10.1/a%23b/citations", "made-up"),
    ]


def test_back_off_honours_retry_after(api):
    api.failures = [(429, {"Retry-After": "7"}, ""), (429, {}, ""), (503, {}, "")]
    assert len(read_citances("s2:1")) == 3
    assert api.waits == [7, 2, 4]


def test_the_cache_lasts_a_week_and_survives_damage(api, tmp_path):
    first = read_citances("s2:1")
    (entry,) = tmp_path.rglob("*.json")
    for days, requests in ((6, 1), (8, 2)):
        os.utime(entry, (time.time() - days * 86_400,) * 2)
        assert (read_citances("s2:1"), len(api.requests)) == (first, requests)
    entry.write_text('{"data": [')
    assert (read_citances("s2:1"), len(api.requests)) == (first, 3)


@pytest.mark.parametrize(
    ("failures", "cause"),
    [
        ([(404, {}, "")], "not found"),
        ([(403, {}, "")], "S2_API_KEY"),
        ([(429, {}, "")] * 7, "rate limit"),
        ([(302, {"Location": "/elsewhere"}, "")], "HTTP 302"),
        ([(200, {}, "<html>")], "not JSON"),
        ([(200, {"Content-Length": "99"}, "{")], "cannot reach"),
        ([(200, {}, '{"data": null}')], "no citances"),
    ],
)
def test_a_failure_is_named_and_not_cached(api, failures, cause):
    api.failures = list(failures)
    with pytest.raises(InputError, match=f"s2:1: .*{cause}"):
        read_citances("s2:1")
    assert len(read_citances("s2:1")) == 3
