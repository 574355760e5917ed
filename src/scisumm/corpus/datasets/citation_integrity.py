"""Twenty COVID-19 papers, with the evidence for each citance as ScienceNLP Lab labelled it."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from scisumm.cache.keys import file_stamp
from scisumm.cache.steps import cached
from scisumm.cache.storage import cache_dir
from scisumm.corpus.datasets.building import paper_of, with_columns
from scisumm.corpus.datasets.record import DataSet
from scisumm.corpus.download import FetchError, fetch
from scisumm.corpus.model import ABSTRACT, Annotation, Citance, Gold, Paper, Topic
from scisumm.corpus.repairs import Repair, RepairLog
from scisumm.corpus.splits import Split
from scisumm.errors import InputError
from scisumm.files.paths import user_path

NAME = "citation-integrity"
REPOSITORY = "https://github.com/ScienceNLP-Lab/Citation-Integrity.git"
COMMIT = "603e1158c08e4cc533e0679e5826d6da4da2edc9"  # later commits deleted these files
LABELS = "ShruthanCode/IR/IR/recon_cs.json"
SENTENCES = "ShruthanCode/IR/Sentences"

# The file of labels also has papers 001 to 010. They are a test set, and are never loaded.
NUMBERS = range(22, 42)
_SHORTEST_MATCH = 21  # characters; a shorter text, such as "Table 1", is contained by accident
_HEADING = re.compile(r"(?m)^[ \t]*(#{2,6}) +(.*)$")


def is_copy(folder: Path) -> bool:
    return (folder / LABELS).is_file()


def find(near: Sequence[Path] = ()) -> Path:
    """Find the data set's folder: try SCISUMM_CITATION_INTEGRITY, `near`, the cache, a download."""
    if named := os.environ.get("SCISUMM_CITATION_INTEGRITY"):
        return user_path(named)
    if copy := next(filter(is_copy, near), None):
        return copy
    target = cache_dir() / f"{NAME}-{COMMIT[:12]}"
    if not target.exists():
        repository = os.environ.get("SCISUMM_CITATION_INTEGRITY_URL") or REPOSITORY
        patterns = LABELS, f"{SENTENCES}/PMC*.json", "LICEN[CS]E*"
        try:
            fetch(target, repository, COMMIT, patterns, (LABELS, SENTENCES), NAME)
        except FetchError as error:
            raise InputError(
                f"{NAME} could not be downloaded ({error}). To supply it, copy {REPOSITORY} at "
                f"commit {COMMIT[:7]} to this machine, and give its folder with --data or "
                "SCISUMM_CITATION_INTEGRITY."
            ) from error
    return target


def read(root: Path) -> DataSet:
    if not is_copy(root):
        raise InputError(f"{root}: not a copy of {NAME} at commit {COMMIT[:7]}: it lacks {LABELS}.")
    files = [root / LABELS, *sorted((root / SENTENCES).glob("*.json"))]
    return _citation_integrity(root, [file_stamp(path) for path in files])


@cached
def _citation_integrity(root: Path, stamps: list[tuple]) -> DataSet:
    """Parse the files. `stamps` only keys the cache, so that changed files are parsed again."""
    topics, gold = [], {}
    repairs: list[Repair] = []
    try:
        labels = _json(root / LABELS)
        for key in sorted(key for key in labels if int(key.partition("_")[0]) in NUMBERS):
            pmcid = key.partition("_")[2]
            paper = paper_of(pmcid, "", _sentences(_json(root / SENTENCES / f"{pmcid}.json")))
            log = RepairLog(pmcid)
            topic, gold[pmcid] = _topic(paper, labels[key], log)
            topics.append(topic)
            repairs += log.repairs
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"{root}: its files differ from {NAME}'s ({error!r}).") from error
    if not topics:
        raise InputError(f"{root / LABELS}: it has none of the papers 022 to 041.")
    citances = sum(len(topic.citances) for topic in topics)
    pieces = sum(
        len(citation["support"])
        for key, citations in labels.items()
        if key.partition("_")[2] in gold
        for citation in citations.values()
    )
    labelled = sum(len(one.annotations) for one in gold.values())
    note = (
        f"{NAME}, labelled by the ScienceNLP Lab: {len(repairs)} of {pieces} pieces of evidence "
        f"match no sentence, so {citances - labelled} of {citances} citances have no span and "
        "are not scored."
    )
    split = Split(NAME, tuple(topics), gold, repairs=tuple(repairs))
    _ = split.digest  # stored with the split, since every run of the study asks for it
    return DataSet(split, "biomedicine", notes=(note,))


def _json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise InputError(f"{path}: broken JSON ({error}).") from error


def _sentences(items: list[str]) -> Iterator[tuple[int, str, str]]:
    """Yield (sid, section, text). The files have Markdown headings before and inside sentences."""
    sid, section = 0, ""
    for item in items:
        parts = ["", "", *_HEADING.split(item)]
        for level, heading, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if level == "##":
                section = heading.strip()
                # A structured abstract may open with its first label, such as "Background:".
                if sid == 0 and re.fullmatch(r"(?i)abstract|summary|.*:", section):
                    section = ABSTRACT
            if _words(text):
                sid += 1
                yield sid, section, " ".join(text.split())


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def _topic(paper: Paper, citations: dict[str, Any], log: RepairLog) -> tuple[Topic, Gold]:
    """Turn quoted passages into spans: a sentence is cited if it contains one or lies in one."""
    sentences = {sentence.sid: _words(sentence.text) for sentence in paper.sentences}
    citances: list[Citance] = []
    annotations = []
    for key, citation in citations.items():
        sids: set[int] = set()
        for number, piece in enumerate(citation["support"], 1):
            evidence = _words(_HEADING.sub("", piece))
            found = {
                sid
                for sid, text in sentences.items()
                if min(len(text), len(evidence)) >= _SHORTEST_MATCH
                and (text in evidence or evidence in text)
            }
            log.note(f"{key}, evidence {number}", "evidence matches no sentence", not found)
            sids |= found
        if sids:
            annotations.append(Annotation(len(citances), tuple(sorted(sids))))
        citances.append(Citance(" ".join(citation["context"].split()), key.partition("_")[0]))
    return Topic(paper, with_columns(paper.id, citances)), Gold(tuple(annotations))
