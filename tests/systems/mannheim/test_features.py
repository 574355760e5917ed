import json
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs

import numpy as np
import pytest

from builders import topic_of
from scisumm.errors import InputError
from scisumm.features.vectors import acl_tokens
from scisumm.systems.mannheim.entities import MinedTerms, TagMe, default_linker
from scisumm.systems.mannheim.features import ALL_FEATURES, MannheimFeatures
from scisumm.text.embeddings import WordVectors
from scisumm.text.terms import stop_words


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


def test_the_mined_terms_are_gensim_s_phrases(sample):
    from gensim.models.phrases import Phrases

    phrases = Phrases(acl_tokens(sample), 2, 0.3, delimiter=" ", scoring="npmi").export_phrases()
    content = {p for p in phrases if all(w.isalpha() and len(w) > 2 for w in p.split())}
    expected = {pair for pair in content if not stop_words() & {*pair.split()}}
    linked = {term for pair in phrases for term in MinedTerms(sample).link(pair) if "-" not in term}
    assert linked == expected and len(expected) > 10
