"""A paper from its identifier, against servers on the loopback interface."""

import json
import shutil
import time
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

import scisumm
from citing import DOI, FILLER, FINDING, NUMBERED, PAPER, TITLE, citing_jats
from scisumm.inputs.services.archives import Archives
from scisumm.inputs.services.identifiers import Record, parse_identifier
from typesetting import flowed

HEAD = ("Introduction", "B", 12), f"{FILLER} " * 6
LIST = ("References", "B", 12), *(f"[{n}] {entry}" for n, entry in enumerate(NUMBERED, 1))
FIRST = "/s2/paper/p/citations?0"
LOOKUP = 'search?DOI:"10.1234/sheep-2010.7"', "search?EXT_ID:1 AND SRC:MED", "search?PMCID:PMC1"
CITES = "/pmc/search?CITES:1_med AND OPEN_ACCESS:Y"


def entry(title, *contexts, **ids):
    return {"contexts": contexts, "citingPaper": {"title": title, "year": 2020, "externalIds": ids}}


def results(*records, **more):
    return {"hitCount": len(records), "resultList": {"result": records}, **more}


def listed(number, **more):
    return {"pmid": str(number), "pmcid": f"PMC{number}", "isOpenAccess": "Y", **more}


@pytest.fixture(autouse=True)
def web(serve, monkeypatch, tmp_path):
    """A reply by path and by its query, offset or cursor: JSON, bytes, or (status, headers)."""
    state = SimpleNamespace(requests=[], waits=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            query = {name: value for name, (value,) in parse_qs(url.query).items()}
            parts = [query[name] for name in ("query", "offset", "cursorMark") if name in query]
            state.requests.append(key := "?".join([unquote(url.path), *parts]))
            reply = state.replies.get(key, results() if "query" in query else (404, {}))
            status, headers = reply if isinstance(reply, tuple) else (200, {})
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(reply if isinstance(reply, bytes) else json.dumps(reply).encode())

        def log_message(self, *_):
            pass

    for name, path in {"S2": "s2", "EUROPEPMC": "pmc", "ARXIV": "arxiv", "ACL": "acl"}.items():
        monkeypatch.setenv(f"SCISUMM_{name}_URL", f"{(address := serve(Handler))}/{path}")
    monkeypatch.setenv("SCISUMM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(time, "sleep", state.waits.append)
    state.address = address
    state.paper = {"paperId": "p", "title": TITLE, "externalIds": {"DOI": DOI, "PubMed": "1"}}
    state.own = listed(1, doi=DOI, title=f"{TITLE}.", authorString="Lee A, Kim B.", citedByCount=9)
    state.replies = {
        **{f"/s2/paper/{name}": state.paper for name in (f"DOI:{DOI}", "PMID:1", "PMCID:1")},
        **dict.fromkeys((f"/pmc/{query}" for query in LOOKUP), results(state.own)),
        FIRST: {
            "next": 3,
            "data": [
                entry("Both", f"{FINDING[7:]} (3).", "Sheep sleep (3).", PubMed="2"),
                entry("Closed", "Their network is small (Lee et al., 2010)."),
                entry("Silent"),
            ],
        },
        "/s2/paper/p/citations?3": {"data": [entry("Preprint", ArXiv="2001.00001")]},
        f"{CITES}?*": results(listed(2), nextCursorMark="a+b="),
        f"{CITES}?a+b=": results(listed(3, title="Open <i>only</i>.", pubYear="2019"), listed(4)),
        "/pmc/PMC1/fullTextXML": PAPER.encode(),
        "/pmc/PMC2/fullTextXML": citing_jats("Both").encode(),
        "/pmc/PMC3/fullTextXML": citing_jats("Open only", "Sheep are counted").encode(),
        "/pmc/PMC4/fullTextXML": (500, {}),
        "/arxiv/pdf/2001.00001": flowed(("A preprint", "B", 16), *HEAD, "Sheep hide [3].", *LIST),
    }
    return state


def cited(reading):
    return [(c.citing_paper, c.year, c.text) for c in reading.topic.citances]


@pytest.mark.parametrize("name", [DOI, "PMID:1", "https://pmc.ncbi.nlm.nih.gov/articles/PMC1/"])
def test_the_text_and_both_services_citances_without_repeats(name, web):
    reading = scisumm.summarize(name)
    assert reading.topic.paper.title == TITLE
    assert cited(reading) == [
        ("Both", 2020, f"{FINDING} [3]."),
        ("Both", 2020, "Sheep sleep (3)."),
        ("Closed", 2020, "Their network is small (Lee et al., 2010)."),
        ("Preprint", 2020, "Sheep hide [3]."),
        ("Open only", 2019, "Sheep are counted [3]."),
    ]
    coverage = (
        "5 citances from 4 of 9 citing papers. "
        "The text of 1 open citing paper could not be fetched. "
        "Data from Semantic Scholar, Europe PMC and arXiv."
    )
    assert coverage == reading.coverage == reading.to_dict()["coverage"]
    assert coverage in reading.to_html()
    assert web.requests.count("/pmc/PMC4/fullTextXML") == 1  # its 500 means "not open"
    web.requests.clear()
    assert cited(scisumm.summarize(name)) == cited(reading)
    assert web.requests == ["/pmc/PMC4/fullTextXML"]


def test_each_service_s_rate(web):
    web.replies["/s2/paper/p/citations?3"]["data"] += [entry("Later", ArXiv="2001.00002")]
    scisumm.summarize(DOI)
    assert sum(0.5 < wait <= 1 for wait in web.waits) == 2  # between three requests
    assert sum(2 < wait <= 3 for wait in web.waits) == 1  # between two PDFs


def test_a_later_page_fails_and_the_next_run_resumes(web):
    page, web.replies["/s2/paper/p/citations?3"] = web.replies["/s2/paper/p/citations?3"], (429, {})
    reading = scisumm.summarize(DOI)
    assert (len(cited(reading)), "rate limit" in reading.warning) == (4, True)
    web.replies["/s2/paper/p/citations?3"] = page
    reading = scisumm.summarize(DOI)
    assert (len(cited(reading)), "missing" in reading.warning) == (5, False)
    assert web.requests.count(FIRST) == 1


def test_an_outage_is_not_taken_for_a_lack_of_citances(command, web, tmp_path):
    web.replies |= {f"/pmc/PMC{number}/fullTextXML": (500, {}) for number in (2, 3)}
    assert "3 open citing papers could not be fetched" in scisumm.summarize(DOI).warning
    shutil.rmtree(tmp_path / "cache")
    web.replies |= {FIRST: (429, {}), f"{CITES}?*": (503, {})}
    assert command("citances", DOI, "--csv", "found.csv")[0] == 1
    assert not (tmp_path / "found.csv").exists()


def test_contexts_that_differ_in_a_word_are_two(web):
    text = "The accuracy of the small network on {} was very high in the dark [3]."
    web.replies[FIRST] = {"data": [entry("Two", text.format("sheep"), text.format("goats"))]}
    assert [paper for paper, _, _ in cited(scisumm.summarize(DOI))].count("Two") == 2


def test_one_service_is_enough(web):
    web.replies[f"/s2/paper/DOI:{DOI}"] = (403, {})
    reading = scisumm.summarize(DOI)
    assert (len(cited(reading)), "S2_API_KEY" in reading.warning) == (2, True)
    assert reading.coverage.endswith("Data from Europe PMC.")


def test_the_cap_on_citing_papers(command, web):
    status, out, err = command("citances", DOI, "--max-citing", "1", "--json")
    assert (status, {c["citing_paper"] for c in json.loads(out)}) == (0, {"Both"})
    assert "Cut off at 1 citing paper; --max-citing" in err
    assert not {"/s2/paper/p/citations?3", "/pmc/PMC3/fullTextXML"} & {*web.requests}


def test_a_closed_text_asks_for_the_pdf_whose_doi_then_is_enough(command, web, tmp_path):
    web.own["isOpenAccess"] = "N"
    status, _, err = command("summarize", DOI)
    assert (
        status,
        f"is not open. Give your own PDF of it: scisumm summarize paper.pdf {DOI}" in err,
    ) == (1, True)
    assert FIRST not in web.requests
    (tmp_path / "a.pdf").write_bytes(flowed((TITLE, "B", 16), *HEAD, header=f"doi: {DOI}"))
    for arguments in (["a.pdf"], ["a.pdf", DOI]):
        assert len(json.loads(command("summarize", *arguments, "--json")[1])["citances"]) == 5


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (b"<html>Please sign in</html>", "gave no PDF"),
        ((200, {"Content-Length": "60000000"}), "over the limit of 50 MB"),
        (b"%PDF-" + bytes(50 * 10**6), "over the limit of 50 MB"),
        ((302, {"Location": "/moved"}), "HTTP 302"),
        ((302, {"Location": "http://[broken"}), "cannot reach"),
        (flowed((TITLE, "B", 16), *HEAD), None),
    ],
    ids=["page", "stated size", "real size", "endless redirects", "broken address", "right"],
)
def test_an_open_pdf_after_a_redirect(web, command, reply, cause):
    web.own["isOpenAccess"] = "N"
    web.paper["openAccessPdf"] = {"url": f"{web.address}/open"}
    web.replies |= {"/open": (302, {"Location": "/moved"}), "/moved": reply}
    status, _, err = command("summarize", DOI)
    assert (status, (cause or "") in err) == (int(bool(cause)), True)


def test_a_link_from_a_public_service_does_not_lead_to_this_machine(web):
    paper = Record(open_pdf=f"{web.address}/open")
    assert [len([*Archives(mirrored).sources(paper)]) for mirrored in (True, False)] == [1, 0]


def test_an_unknown_paper(command):
    assert (
        "neither Semantic Scholar nor Europe PMC knows" in command("summarize", "10.1234/none")[2]
    )


def test_a_batch_of_identifiers_redoes_only_an_incomplete_page(command, web, tmp_path):
    (tmp_path / "papers.csv").write_text(f"{DOI}\n")
    page, web.replies[FIRST] = web.replies[FIRST], (503, {})
    told = []
    for _ in range(3):
        told.append(command("batch", "papers.csv", "--out", "site")[2].split(": ")[1][:10])
        web.replies[FIRST] = page
    assert told == ["2 citances", "5 citances", "done befor"]


def test_the_recorded_replies(web, shared):
    def recorded(name):
        return json.loads((shared / "services" / f"{name}.json").read_bytes())

    (paper,) = recorded("s2-batch")
    web.replies = {
        "/s2/paper/PMID:20516115": paper,
        f"/s2/paper/{paper['paperId']}/citations?0": recorded("s2-citations"),
        f"/s2/paper/{paper['paperId']}/citations?100": {"data": []},
        "/pmc/search?EXT_ID:20516115 AND SRC:MED": recorded("europepmc-search-one"),
        "/pmc/search?CITES:20516115_med AND OPEN_ACCESS:Y?*": recorded("europepmc-search-none"),
    }
    # Of the 76 contexts two repeat others, and of their 46 papers one is another's preprint.
    assert "74 citances from 45 of 133 citing papers" in scisumm.find_citances("20516115").coverage
    with pytest.raises(scisumm.InputError, match="is not open"):
        scisumm.summarize("20516115")


def test_real_papers_served_as_europe_pmc_does(web, shared):
    web.own |= {"title": "", "authorString": "Rastogi S", "doi": "10.1186/s12864-015-1640-z"}
    twins = {"PMC1": "PMC4445982", "PMC2": "PMC5860693", "PMC3": "PMC5914031"}
    for served, name in twins.items():
        web.replies[f"/pmc/{served}/fullTextXML"] = (shared / f"twins/{name}.xml").read_bytes()
    web.replies["/s2/paper/PMID:1"] = (404, {})
    assert "from 2 of 9 citing papers" in scisumm.summarize("PMID:1").coverage


@pytest.mark.parametrize(
    ("text", "known"),
    [
        ("https://doi.org/10.1234/A%28b%29", {"doi": "10.1234/A(b)"}),
        ("DOI: 10.1234/a.", {"doi": "10.1234/a"}),
        ("https://www.example.org/articles/10.1234/a.b/full?x=1", {"doi": "10.1234/a.b"}),
        ("https://journals.example.org/article?id=10.1234/a.b&type=x", {"doi": "10.1234/a.b"}),
        ("10.18653/v1/n18-3011", {"doi": "10.18653/v1/n18-3011", "acl": "N18-3011"}),
        ("https://pubmed.ncbi.nlm.nih.gov/26017011/", {"pmid": "26017011"}),
        ("https://europepmc.org/article/MED/26017011", {"pmid": "26017011"}),
        ("https://europepmc.org/article/PMC/4445982", {"pmcid": "PMC4445982"}),
        ("pmc4445982", {"pmcid": "PMC4445982"}),
        ("arXiv:1805.02262v2", {"arxiv": "1805.02262"}),
        ("https://arxiv.org/pdf/cs/0103026v1.pdf", {"arxiv": "cs/0103026"}),
        ("https://aclanthology.org/2020.acl-main.447/", {"acl": "2020.acl-main.447"}),
        ("C02-1025", {"acl": "C02-1025"}),
        ("C02-1025.pdf", None),
        ("papers/10.1234/a", None),
    ],
)
def test_identifiers(text, known):
    assert parse_identifier(text) == (known and Record(**known))


def test_a_batch_waits_only_once_for_a_service_that_is_down(command, web, tmp_path):
    (tmp_path / "papers.csv").write_text(f"{DOI}\nPMID:1\n")
    web.replies |= {f"/s2/paper/{name}": (429, {}) for name in (f"DOI:{DOI}", "PMID:1")}
    assert command("batch", "papers.csv", "--out", "site")[0] == 0
    assert sum(request.startswith("/s2/") for request in web.requests) == 7  # with six retries
