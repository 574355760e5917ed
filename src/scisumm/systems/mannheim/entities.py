"""Entities in a text: from TagMe, or from a mined dictionary of terms that stands in for it."""

import itertools
import os
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import log
from typing import Any

import numpy as np

from scisumm.cache.steps import cached
from scisumm.corpus.model import Topic
from scisumm.corpus.splits import Corpus
from scisumm.errors import InputError
from scisumm.features.vectors import acl_tokens
from scisumm.systems.mannheim.similarity import jaccard
from scisumm.text.terms import stop_words
from scisumm.text.tokens import tokenise

TAGME_URL = "https://tagme.d4science.org/tagme/tag"


@dataclass(frozen=True)
class TagMe:
    """Wikipedia page ids. The token comes from TAGME_TOKEN, so that no output can hold it."""

    min_rho: float = 0.1
    url: str = TAGME_URL

    def __str__(self) -> str:
        return "TagMe"

    def link(self, text: str) -> frozenset[str]:
        return frozenset(page for page, rho in _tagme_reply(self.url, text) if rho >= self.min_rho)


@lru_cache(maxsize=1)
def _session() -> Any:
    import requests
    from requests.adapters import HTTPAdapter, Retry

    retry = Retry(3, backoff_factor=1, status_forcelist=(429, 500, 502, 503), allowed_methods=None)
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session


@cached
def _tagme_reply(url: str, text: str) -> list[tuple[str, float]]:
    import requests

    form = {"text": text, "gcube-token": os.environ.get("TAGME_TOKEN", ""), "lang": "en"}
    try:
        reply = _session().post(url, data=form, timeout=60)
        if 400 <= reply.status_code < 500:
            raise InputError(f"TagMe refused the request ({reply.status_code}): check TAGME_TOKEN.")
        reply.raise_for_status()
        # A spot that TagMe could not link to a page comes without a title.
        linked = [found for found in reply.json()["annotations"] if found.get("title")]
        return [(str(found["id"]), float(found["rho"])) for found in linked]
    except (requests.RequestException, KeyError) as error:
        raise InputError(
            f"TagMe gave no usable reply ({type(error).__name__}). "
            "Run again to go on from here, or unset TAGME_TOKEN to use the stand-in."
        ) from error


@dataclass(frozen=True)
class MinedTerms:
    """Word pairs that the ACL text uses as a unit, such as "machine translation"."""

    corpus: Corpus

    def __str__(self) -> str:
        return "terms mined from the corpus's text (stand-in)"

    def link(self, text: str) -> frozenset[str]:
        tokens = tokenise(text)
        pairs = {f"{a} {b}" for a, b in itertools.pairwise(tokens)}
        return _terms_in_memory(self.corpus) & pairs


@cached
def _mine_terms(corpus: Corpus) -> frozenset[str]:
    """Frequent pairs of content words with a normalised mutual information above 0.3.

    gensim's `Phrases` finds the same pairs, but more slowly.
    """
    text = acl_tokens(corpus)
    words = Counter(itertools.chain.from_iterable(text))
    usable = {w for w in words if len(w) > 2 and w.replace("-", "").isalpha()} - stop_words()
    adjacent = itertools.chain.from_iterable(map(itertools.pairwise, text))
    pairs = Counter(filter(usable.issuperset, adjacent))
    total, fewest = words.total(), 2 if corpus.is_sample else 10
    return frozenset(
        f"{a} {b}"
        for (a, b), n in pairs.items()
        if n >= fewest and log(n * total / (words[a] * words[b])) / log(total / n) > 0.3
    )


_terms_in_memory = lru_cache(maxsize=2)(_mine_terms)

Linker = TagMe | MinedTerms


def default_linker(corpus: Corpus, min_rho: float = TagMe.min_rho) -> Linker:
    return (
        TagMe(min_rho)
        if os.environ.get("TAGME_TOKEN") and not corpus.is_sample
        else MinedTerms(corpus)
    )


@cached
def entity_features(topic: Topic, linker: Linker) -> tuple[np.ndarray, np.ndarray]:
    """The Jaccard overlap of entities, and whether a sentence has any."""
    sentences = [linker.link(text) for text in topic.paper.texts]
    citances = [linker.link(citance.text) for citance in topic.citances]
    return jaccard(citances, sentences), np.array([bool(found) for found in sentences], float)
