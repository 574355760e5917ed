"""A user's paper and its citances, as the topic that a system reads."""

import re
from collections.abc import Iterable
from pathlib import Path

from scisumm.corpus.model import Citance, Topic
from scisumm.errors import InputError
from scisumm.readers import files, limits
from scisumm.readers.citances import is_remote, read_citances, tidied
from scisumm.readers.papers import check_paper_path, read_paper

_CITATION = re.compile(r"\b(19|20)\d\d[a-z]?[);\]]|\[\d|\bet al\b")


def read_topic(paper: str | Path, citances: str | Path | Iterable[str | Citance]) -> Topic:
    """`citances` is a file, `s2:ID`, or the citing sentences themselves."""
    if not isinstance(paper, str | Path):
        raise InputError(f"paper: must be a path, not {type(paper).__name__}. {files.SWAPPED}")
    check_paper_path(paper)
    if is_remote(citances):
        # The paper first, so that a bad one costs no request.
        topic = Topic(read_paper(paper), read_citances(str(citances)))
        limits.check_pairs(str(paper), len(topic.paper.sentences), len(topic.citances))
        return topic
    found = read_citances(citances) if isinstance(citances, str | Path) else _listed(citances)
    topic = Topic(read_paper(paper, citances=len(found)), found)
    if isinstance(citances, str | Path) and _looks_swapped(topic):
        raise InputError(
            f"{paper}: nearly every sentence cites something, and {citances} hardly does. "
            f"{files.SWAPPED}"
        )
    return topic


def _listed(citances: Iterable[str | Citance]) -> tuple[Citance, ...]:
    if not isinstance(citances, Iterable):
        raise InputError("citances: must be a path, s2:ID or a list of strings.")
    found = []
    for number, item in enumerate(citances, 1):
        if not isinstance(item, str | Citance):
            raise InputError(f"citances: item {number} is {type(item).__name__}, not a string.")
        found.append(Citance(item) if isinstance(item, str) else item)
    return tidied(found, "citances")


def _looks_swapped(topic: Topic) -> bool:
    """Two text files without headings differ only in how often they cite."""

    def citing(texts: list[str]) -> float:
        return sum(bool(_CITATION.search(text)) for text in texts) / len(texts)

    return (
        not any(sentence.section for sentence in topic.paper.sentences[1:])
        and citing(topic.paper.texts) > 0.8
        and citing([citance.text for citance in topic.citances]) < 0.3
        and len(topic.citances) > 2
    )
