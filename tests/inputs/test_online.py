"""A paper from its identifier, against servers on the loopback interface."""

import json
import shutil
import time
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

import scisumm
from citing import DOI, ENTRY, FILLER, FINDING, NUMBERED, PAPER, TITLE, citing_jats, jats, xref
from manuscripts import ENTRIES, GOATS, manuscript, source
from scisumm.inputs.services.arxiv import Arxiv
from scisumm.inputs.topics import open_sources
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
    """A reply by path and by its query, offset or cursor: JSON, bytes, or (status, headers).

    A list holds several replies, of which the last repeats.
    """
    state = SimpleNamespace(requests=[], waits=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            query = {name: value for name, (value,) in parse_qs(url.query).items()}
            parts = [query[name] for name in ("query", "offset", "cursorMark") if name in query]
            state.requests.append(key := "?".join([unquote(url.path), *parts]))
            reply = state.replies.get(key, results() if "query" in query else (404, {}))
            if isinstance(reply, list):
                reply = reply.pop(0) if len(reply) > 1 else reply[0]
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
    monkeypatch.setattr(Arxiv, "refusing", set())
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


@pytest.mark.parametrize("service", ["Semantic Scholar", "Europe PMC"])
def test_a_record_s_volume_and_page_match_a_list_without_titles(service, web, tmp_path):
    if service == "Europe PMC":
        web.own |= {"journalVolume": "94", "pageInfo": "211-230"}
    else:
        web.paper["journal"] = {"name": "Annals of Farming", "volume": "94", "pages": " 211 - 230"}
    entries = [f"A. Lee, Ann. Farm. 94, {page} (2010)." for page in (1, 100, 211)]
    (citing := tmp_path / "citing.xml").write_text(
        jats("A review", f"Goats climb [{xref(2)}]. Sheep are counted [{xref(3)}].", entries)
    )
    (paper := tmp_path / "paper.xml").write_text(PAPER)
    found = scisumm.find_citances(DOI, citing).citances
    assert [citance.text for citance in found] == ["Sheep are counted [3]."]
    assert found[0].text in [one.text for one in open_sources(paper, [citing, DOI]).topic.citances]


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
    web.replies |= {f"/s2/paper/{name}": (404, {}) for name in ("PMID:1", "PMCID:1")}
    assert "from 2 of 9 citing papers" in scisumm.summarize("PMID:1").coverage


def test_a_batch_waits_only_once_for_a_service_that_is_down(command, web, tmp_path):
    (tmp_path / "papers.csv").write_text(f"{DOI}\nPMID:1\n")
    web.replies |= {f"/s2/paper/{name}": (429, {}) for name in (f"DOI:{DOI}", "PMID:1")}
    assert command("batch", "papers.csv", "--out", "site")[0] == 0
    assert sum(request.startswith("/s2/") for request in web.requests) == 7  # with six retries


def preprints(web, count):
    """Citing papers without contexts, whose PDFs arXiv has. Returns the PDFs' paths."""
    numbers = [f"2001.{number:05}" for number in range(1, count + 1)]
    web.replies["/s2/paper/p/citations?3"] = {"data": [entry(n, ArXiv=n) for n in numbers]}
    paths = [f"/arxiv/pdf/{number}" for number in numbers]
    web.replies |= dict.fromkeys(paths, web.replies["/arxiv/pdf/2001.00001"])
    return paths


def test_arxiv_is_asked_nothing_after_a_403(web, monkeypatch):
    paths = preprints(web, 6)
    web.replies[paths[1]] = (403, {})
    assert "arXiv denied access (HTTP 403)" in scisumm.summarize(DOI).warning
    later = time.monotonic() + 86_400
    monkeypatch.setattr(time, "monotonic", lambda: later)
    reading = scisumm.summarize("PMID:1")
    assert "arXiv denied access" in reading.warning
    assert ("2001.00001", 2020, "Sheep hide [3].") in cited(reading)  # from the cache
    assert [request for request in web.requests if "arxiv" in request] == paths[:2]


def test_the_publisher_s_pdf_stands_in_for_arxiv_s(web):
    (path,) = preprints(web, 1)
    (citing,) = web.replies["/s2/paper/p/citations?3"]["data"]
    citing["citingPaper"]["openAccessPdf"] = {"url": f"{web.address}/open"}
    web.replies |= {"/open": web.replies[path], path: (403, {})}
    assert ("2001.00001", 2020, "Sheep hide [3].") in cited(scisumm.summarize(DOI))


def test_a_pdf_is_retried_at_its_host_s_rate(web):
    (path,) = preprints(web, 1)
    web.replies[path] = [(503, {}), (429, {"Retry-After": "40"}), (500, {}), web.replies[path]]
    assert ("2001.00001", 2020, "Sheep hide [3].") in cited(scisumm.summarize(DOI))
    assert web.waits[web.waits.index(40) - 1 :][:3] == [3, 40, 12]


@pytest.mark.parametrize(("broken", "asked"), [(1, 4), (2, 2)])
def test_a_host_is_given_up_after_two_broken_files_and_not_after_one(web, broken, asked):
    paths = preprints(web, 4)
    web.replies |= dict.fromkeys(paths[:broken], (500, {}))
    assert "arXiv answered HTTP 500" in scisumm.summarize(DOI).warning
    assert {*web.requests} & {*paths} == {*paths[:asked]}


def test_a_citing_text_that_cannot_be_read_is_counted(web):
    web.replies["/arxiv/pdf/2001.00001"] = b"%PDF-1.4 and nothing more"
    assert "of 1 open citing paper could not be read" in scisumm.summarize(DOI).coverage


def test_europe_pmc_s_search_is_retried_after_a_500(web):
    web.replies[f"{CITES}?*"] = [(500, {}), web.replies[f"{CITES}?*"]]
    assert len(cited(scisumm.summarize(DOI))) == 5


def preprint(number, **more):
    return {"id": f"PPR{number}", "source": "PPR", "isOpenAccess": "Y", **more}


@pytest.mark.parametrize("name", ["10.1101/539416", "https://europepmc.org/article/PPR/PPR7"])
def test_an_open_preprint_is_read_and_cited_by_others(web, name):
    own = results(preprint(7, doi="10.1101/539416", title=TITLE))
    web.replies = {
        '/pmc/search?DOI:"10.1101/539416"': own,
        "/pmc/search?EXT_ID:PPR7 AND SRC:PPR": own,
        "/pmc/search?CITES:PPR7_ppr AND OPEN_ACCESS:Y?*": results(preprint(8, title="Later")),
        "/pmc/PPR7/fullTextXML": PAPER.encode(),
        "/pmc/PPR8/fullTextXML": citing_jats("Later").encode(),
    }
    (citance,) = scisumm.summarize(name).topic.citances
    assert (citance.text, citance.link) == (
        f"{FINDING} [3].",
        "https://europepmc.org/article/PPR/PPR8",
    )
    assert "/s2/paper/DOI:10.1101/539416" in web.requests


def test_a_preprint_stays_open_when_semantic_scholar_knows_only_its_closed_paper(web):
    web.own["isOpenAccess"] = "N"
    web.replies |= {
        "/s2/paper/DOI:10.1101/539416": web.paper,
        '/pmc/search?DOI:"10.1101/539416"': results(preprint(7, doi="10.1101/539416")),
        "/pmc/PPR7/fullTextXML": PAPER.encode(),
    }
    assert len(cited(scisumm.summarize("10.1101/539416"))) == 5
    assert "/pmc/search?CITES:PPR7_ppr AND OPEN_ACCESS:Y?*" in web.requests


def test_a_paper_without_a_pmid_is_asked_for_under_its_own_database(web):
    own = {"id": "PMC1", "source": "PMC", "pmcid": "PMC1", "isOpenAccess": "Y", "title": TITLE}
    web.replies |= {
        "/s2/paper/PMCID:1": (404, {}),
        "/pmc/search?PMCID:PMC1": results(own),
        "/pmc/search?CITES:PMC1_pmc AND OPEN_ACCESS:Y?*": results(listed(2)),
    }
    assert [text for _, _, text in cited(scisumm.summarize("PMC1"))] == [f"{FINDING} [3]."]


@pytest.mark.parametrize("status", [404, 429, 403])
@pytest.mark.parametrize(
    ("name", "asked", "pdf"),
    [
        ("arXiv:1706.03762", "ARXIV:1706.03762", "/arxiv/pdf/1706.03762"),
        ("P19-1001", "ACL:P19-1001", "/acl/P19-1001.pdf"),
    ],
)
def test_a_pdf_needs_only_its_own_host(web, tmp_path, name, asked, pdf, status):
    web.replies |= {f"/s2/paper/{asked}": (status, {}), pdf: flowed((TITLE, "B", 16), *HEAD)}
    (tmp_path / "citing.xml").write_text(citing_jats("Mine"))
    reading = scisumm.summarize(name, tmp_path / "citing.xml")
    assert (reading.topic.paper.title, cited(reading)[0][2]) == (TITLE, f"{FINDING} [3].")
    with pytest.raises(scisumm.InputError, match=f"{name}: .*Semantic Scholar"):
        scisumm.summarize(name)


@pytest.mark.parametrize("name", ["1706.03762", "s2:ARXIV:1706.03762"])
def test_a_service_that_is_down_does_not_cost_the_other_sources(command, web, tmp_path, name):
    web.replies |= {f"/s2/paper/ARXIV:1706.03762{end}": (503, {}) for end in ("", "/citations?0")}
    (tmp_path / "paper.xml").write_text(PAPER)
    (tmp_path / "citing.xml").write_text(citing_jats("Mine"))
    status, out, err = command("summarize", "paper.xml", "citing.xml", name, "--json")
    assert (status, len(json.loads(out)["citances"]), "HTTP 503" in err) == (0, 1, True)


@pytest.mark.parametrize("action", ["summarize", "citances"])
@pytest.mark.parametrize("status", [404, 503])
def test_a_failure_shows_the_identifier_that_was_tried(command, web, action, status):
    web.replies["/s2/paper/DOI:10.1101/539416"] = (status, {})
    code, _, err = command(action, "https://www.biorxiv.org/content/10.1101/539416v1")
    assert (code, "DOI 10.1101/539416" in err) == (1, True)


def checked_online(tmp_path, entries, fetch=True):
    text = manuscript([f"A secret: {FINDING} [{n}]." for n in range(1, len(entries) + 1)], entries)
    (tmp_path / "draft.md").write_text(text)
    (tmp_path / "goats.xml").write_text(source(GOATS))
    return scisumm.check(tmp_path / "draft.md", tmp_path / "goats.xml", fetch=fetch)


def test_check_fetches_only_when_asked_and_only_what_is_missing(web, tmp_path):
    entries = [f"{ENTRY} doi:{DOI}", ENTRIES[1]]
    assert checked_online(tmp_path, entries, fetch=False).to_list()[0]["source"] is None
    assert web.requests == []
    fetched = checked_online(tmp_path, entries).to_list()[0]
    assert fetched["source"] == f"https://doi.org/{DOI}"
    assert fetched["passages"][0] == f"{FINDING} in the dark."
    assert not [one for one in web.requests if "goats" in one or "secret" in one]


def test_check_looks_a_title_up_and_takes_no_near_miss(web, tmp_path):
    other = "Counting the goats of open fields with very large telescopes"
    for title in TITLE, other:
        web.replies[f'/pmc/search?TITLE:"{title}"'] = results(web.own)
        web.replies[f"/s2/paper/search/match?{title}"] = {"data": [web.paper]}
    entries = [ENTRY, f"Lee A. {other}. Ann Farm. 2012;4:5-6.", "A. Lee, Phys. Rev. D 9, 7 (1999)."]
    found, missed, untitled = checked_online(tmp_path, entries).references
    assert found.source.name == f"https://doi.org/{DOI}"
    assert (missed.source, missed.why_missing) == (None, "No service knows it.")
    assert "neither an identifier nor a title" in untitled.why_missing


def test_check_tells_a_closed_source_a_mistyped_id_and_an_outage(web, tmp_path):
    closed = {"paperId": "c", "title": "Closed", "externalIds": {"DOI": "10.1234/closed"}}
    web.replies["/s2/paper/DOI:10.1234/closed"] = closed
    web.replies["/s2/paper/DOI:10.1234/down"] = 503, {}
    ids = "10.1234/closed", DOI, "10.1234/down"
    checked = checked_online(tmp_path, [f"{ENTRIES[2]} doi:{doi}" for doi in ids])
    closed, mistyped, down = checked.references
    assert closed.why_missing == "Its text is not open."
    assert "may be another paper" in mistyped.source.remark
    assert down.why_missing == "It could not be looked up."
    assert checked.warnings[0].startswith("Sources may be missing: Semantic Scholar")
