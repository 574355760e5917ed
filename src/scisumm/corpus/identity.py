"""Recognise a paper by its text, whatever its id, its path or the format that it was read from.

A fingerprint is a bottom-k sketch: the smallest hashes of the paper's runs of words. Two
fingerprints estimate how much text the papers share, and the text cannot be read back from them.
Saved models hold fingerprints, so the constants here are part of that format.
"""

import heapq
import re
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence

from scisumm.cache.steps import cached
from scisumm.corpus.model import Paper, Topic

_RUN = 8  # words
_HASHES = 64
_DIGITS = 8  # of a hash, in hexadecimal
_SAME = 0.5  # the share of the shorter paper's runs that the other must hold


def fingerprint(paper: Paper) -> str:
    words = re.findall(r"[^\W_]+", " ".join(paper.texts).casefold())
    encoded = [word.encode() for word in words]
    runs = [*zip(*(encoded[start:] for start in range(_RUN)), strict=False)] or [tuple(encoded)]
    smallest = heapq.nsmallest(_HASHES, set(map(zlib.crc32, map(b" ".join, runs))))
    return "".join(f"{value:0{_DIGITS}x}" for value in smallest)


@cached
def fingerprints(topics: Sequence[Topic]) -> dict[str, str]:
    """The fingerprint of each paper, by topic id."""
    return {topic.id: fingerprint(topic.paper) for topic in topics}


def _hashes(sketch: str) -> set[int]:
    return {int(sketch[i : i + _DIGITS], 16) for i in range(0, len(sketch), _DIGITS)}


def shared_text(first: str, second: str) -> float:
    """The estimated share of the shorter paper's runs of words that the other has too."""
    a, b = _hashes(first), _hashes(second)
    # Only below a full sketch's largest hash do we know all of that paper's hashes.
    limit = min((max(one) for one in (a, b) if len(one) == _HASHES), default=16**_DIGITS)
    known = min(sum(value <= limit for value in one) for one in (a, b))
    # A long paper's sketch may reach only one or two hashes of a short one, which proves nothing.
    return len(a & b) / max(known, min(len(a), len(b), 6), 1)


def same_papers(first: Mapping[str, str], second: Mapping[str, str]) -> dict[str, set[str]]:
    """From fingerprints by id: each paper of `first` that is in `second`, with its ids there."""
    holders = defaultdict(set)
    for name, sketch in second.items():
        for value in _hashes(sketch):
            holders[value].add(name)
    found = {
        name: {
            other
            for other in set().union(*(holders[value] for value in _hashes(sketch)))
            if shared_text(sketch, second[other]) >= _SAME
        }
        for name, sketch in first.items()
    }
    return {name: others for name, others in found.items() if others}


@cached
def seen_papers(topics: Sequence[Topic], training: Sequence[Topic]) -> dict[str, set[str]]:
    """Each of `topics` whose paper is among the `training` papers, with its ids there."""
    return same_papers(fingerprints(topics), fingerprints(training))
