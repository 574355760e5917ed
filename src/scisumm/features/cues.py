"""Phrases that tell what kind of sentence a text is."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

SENTENCE_CUES = {
    "this paper": r"\b(this|our|the present) (paper|article|work|study)|\bhere,? we\b",
    "we present": r"\b(we|paper|article|work|study)\b.{0,30}"
    r"\b(present|propos|describ|introduc|develop|report|investigat|explor)",
    "we use": r"\bwe (\w+ )?(use|employ|appl|adopt|extend|train|model)",
    "we": r"\b(we|our)\b",
}


def matches(pattern: str, texts: Sequence[str]) -> np.ndarray:
    """1 for each text that holds the pattern, and 0 for the others."""
    return np.array([_matches(pattern, text) for text in texts], float)


@lru_cache(maxsize=200_000)  # every fold meets the same sentences
def _matches(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))
