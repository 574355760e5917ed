import json
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs

import bm25s
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from builders import topic_of
from scisumm.corpus.model import Citance
from scisumm.errors import InputError
from scisumm.features.citances import clean_citance, usual_marker
from scisumm.features.lexical import bm25, tfidf_cosine
from scisumm.systems.consensus.background import Background
from scisumm.systems.consensus.features import Evidence
from scisumm.systems.mannheim.entities import MinedTerms, TagMe, default_linker
from scisumm.systems.mannheim.features import ALL_FEATURES, MannheimFeatures
from scisumm.text.embeddings import WordVectors

documents = st.lists(
    st.lists(st.sampled_from("abcde"), min_size=1, max_size=8), min_size=1, max_size=6
)


@given(documents)
def test_bm25_and_tfidf_equal_the_libraries(sentences):
    query = sentences[0][:3]
    index = bm25s.BM25(k1=1.2, b=0.75, method="lucene")
    index.index(sentences, show_progress=False)
    assert bm25([query], sentences)[0] == pytest.approx(index.get_scores(query), abs=1e-5)
    tfidf = TfidfVectorizer(analyzer=list).fit(sentences)
    expected = (tfidf.transform([query]) @ tfidf.transform(sentences).T).toarray()
    assert tfidf_cosine([query], sentences) == pytest.approx(expected)


@dataclass(frozen=True)
class Compass:
    flip: int = 1

    def build(self):
        return WordVectors(
            ["cats", "dogs", "run"], np.array([[1, 0], [0.6 * self.flip, 0.8], [0, 1]])
        )


class Initials:
    def link(self, text):
        return frozenset(word[0] for word in text.split() if word != "the")


def test_mannheim_s_thirteen_features_worked_out_on_paper():
    topic = topic_of(["dogs run", "the"], ["cats run"], sections=[1, 4])
    citance = replace(topic.citances[0], position=0.25, section_position=0.4)
    features = MannheimFeatures(Compass(), Compass(-1), Initials())
    table = features.table(replace(topic, citances=(citance,)), ALL_FEATURES)[0]
    seen, unseen = 1 + np.log(3 / 2), 1 + np.log(3)
    direction = np.array([unseen, seen]) / np.hypot(unseen, seen)
    assert dict(zip(ALL_FEATURES, table[0], strict=True)) == pytest.approx(
        {
            "vss": direction[1] / 2**0.5,
            "uo": 1 / 3,
            "agg_domain": direction @ [0.6, 1.8] / 3.6**0.5,
            "wms_domain": (0.6 + 1) / 2,
            "agg_general": direction @ [-0.6, 1.8] / 3.6**0.5,
            "wms_general": (0 + 0.8) / 2,
            "entity_overlap": 1 / 3,
            "has_entity": 1,
            "sentence_position": 0.5,
            "sentence_section": 0.25,
            "citance_position": 0.25,
            "citance_section": 0.4,
            "position_ratio": 2,
        }
    )
    assert table[1, :8].tolist() == [0] * 8


@pytest.fixture
def tagme(serve):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode()))
            self.send_response(200 if requests[-1]["gcube-token"] == ["right"] else 401)
            self.end_headers()
            found = [
                {"id": 7, "rho": 0.5, "title": "Parsing"},
                {"id": 8, "rho": 0.05, "title": "Article"},
                {"id": 9, "rho": 0.9},  # no title, so no page of Wikipedia
            ]
            self.wfile.write(json.dumps({"annotations": found}).encode())

    return serve(Handler), requests


def test_tagme_filters_by_rho_and_asks_once(tagme, monkeypatch):
    url, requests = tagme
    monkeypatch.setenv("TAGME_TOKEN", "wrong")
    with pytest.raises(InputError, match=r"401.*TAGME_TOKEN"):
        TagMe(url=url).link("a parser")
    monkeypatch.setenv("TAGME_TOKEN", "right")
    assert TagMe(url=url).link("a parser") == {"7"}
    assert TagMe(0.01, url).link("a parser") == {"7", "8"}
    assert requests[1:] == [{"text": ["a parser"], "gcube-token": ["right"], "lang": ["en"]}]


def test_the_sample_never_uses_tagme_and_names_its_stand_in(sample, monkeypatch):
    monkeypatch.setenv("TAGME_TOKEN", "right")
    assert default_linker(sample) == MinedTerms(sample)
    features = MannheimFeatures(Compass(), Compass(), default_linker(sample))
    assert features.label("has_entity") == "has_entity (stand-in)"


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("Sample et al. (2001) parse trees", "parse trees"),
        ("Sample and Other (2001a; 2004) parse", "parse"),
        ("plaques form [3, 5–7] early", "plaques form early"),
        ("plaques form (12,13) early", "plaques form early"),
        ("seen in mice.¹²,¹³ Later", "seen in mice. Later"),
        ("seen in mice.12,13 Later", "seen in mice. Later"),
        ("seen in mice12 later", "seen in mice later"),
        ("seen in mice<sup>4-6</sup> later", "seen in mice later"),
        ("Sample et al.12 saw it", "saw it"),
        ("p53 and IL-6 rose 90.1% in 40 of 1,000 at 5 cm²", None),
    ],
)
def test_markers_go_and_content_stays(text, clean):
    assert clean_citance(Citance(text)).text == (clean or text)


def test_the_reference_paper_s_marker_is_the_one_that_citances_share():
    citances = [
        Citance("Trees (Other, 1999) and tags (Sample, 2001)."),
        Citance("See Sample (2001)."),
    ]
    assert clean_citance(citances[0], usual_marker(citances)).targets == (1,)


def test_other_citing_papers_vote_once_each_and_never_for_themselves():
    topic = topic_of(["a", "b"], ["x"] * 4)
    named = tuple(Citance("x", paper) for paper in "AAAB")
    attention = np.array([[1, 0], [1, 0], [1, 0], [0, 1.0]])
    votes = np.exp(Evidence(replace(topic, citances=named), Background({})).others(attention))
    assert votes == pytest.approx(np.array([[0.5, 1.5]] * 3 + [[1.5, 0.5]]))
    assert Evidence(topic_of(["a", "b"], ["x"]), Background({})).others(attention[:1]).tolist() == [
        [0, 0]
    ]
