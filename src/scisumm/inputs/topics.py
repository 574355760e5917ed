"""A user's paper and its citances, as the topic that a system reads."""

import os
import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from scisumm.corpus.model import Citance, Topic
from scisumm.errors import InputError
from scisumm.files import limits, opening
from scisumm.files.limits import MAX_CITING
from scisumm.files.paths import user_path
from scisumm.inputs.citances import tidied
from scisumm.inputs.citations.finding import Finding
from scisumm.inputs.documents.outline import Document
from scisumm.inputs.gathered import Gathered
from scisumm.inputs.manuscript import read_manuscript
from scisumm.inputs.readers.pandoc.tex_files import with_included
from scisumm.inputs.sources import Cited, Sources

_CITATION = re.compile(r"\b(19|20)\d\d[a-z]?[);\]]|\[\d|\bet al\b")
_CHECK = "To check a manuscript against the papers that it cites, use `scisumm check`."

Given = str | Path | Iterable[str | Path | Citance] | None


@dataclass(frozen=True)
class Opened:
    topic: Topic
    gathered: Gathered
    files: tuple[Path, ...]  # that the topic was read from

    @property
    def warnings(self) -> tuple[str, ...]:
        """Sentences that name the paper's pages or lines that were hard to read."""
        return self.topic.paper.warnings if isinstance(self.topic.paper, Document) else ()


def read_topic(paper: str | Path, citances: Given) -> Topic:
    return open_topic(paper, citances).topic


def open_topic(
    paper: str | Path, citances: Given, max_citing: int = MAX_CITING, reference: str = ""
) -> Opened:
    """Read a paper and its `citances`: one source, a list of paths, or the sentences themselves.

    A source is a file of citances, a citing paper, a folder of those, or the paper's identifier.
    """
    names, sentences = _separated(citances)
    return open_sources(paper, names, sentences, max_citing, reference)


def open_sources(
    paper: str | Path,
    names: Sequence[str | Path],
    sentences: Sequence[Citance] = (),
    max_citing: int = MAX_CITING,
    reference: str = "",
) -> Opened:
    """Read a paper and its citances. With neither `names` nor `sentences`, ask the services."""
    if not isinstance(paper, str | Path):
        raise InputError(f"paper: must be a path, not {type(paper).__name__}. {opening.SWAPPED}")
    if names and os.path.isdir(user_path(paper)):  # noqa: PTH112
        raise InputError(f"{paper}: a folder, not a file. {opening.SWAPPED} {_CHECK}")
    cited = Cited(paper, alone=not (names or sentences), reference=reference)
    sources = Sources(names, sentences)
    # The paper comes before the slow sources, so that a bad one costs no search and no request.
    text = cited.read(sum(len(part.citances) for part in sources.lists))
    gathered = sources.gather(cited, max_citing)
    if not gathered.citances:
        raise InputError(_nothing_found(cited, names, gathered))
    topic = Topic(text, tidied(gathered.citances, "citances"))
    limits.check_pairs(str(paper), len(text.sentences), len(topic.citances))
    if len(names) == 1 and sources.lists and _looks_swapped(topic):
        raise InputError(
            f"{paper}: nearly every sentence has a citation, but few in {names[0]} do. "
            f"{opening.SWAPPED}"
        )
    files = with_included([*filter(None, [cited.path]), *sources.files])
    return Opened(topic, gathered, tuple(files))


def _nothing_found(cited: Cited, names: Sequence[str | Path], gathered: Gathered) -> str:
    findings = gathered.findings
    if cited.path and (own := _own_sources(cited.path, findings)):
        files = "this file" if len(findings) == 1 else f"{own:,} of these {len(findings):,} files"
        command = shlex.join(["scisumm", "check", cited.name, *map(str, names)])
        return (
            f"{cited.name}: no citances were found, but it cites {files} itself. To check its "
            f"citations against their sources, run: {command}"
        )
    if len(findings) == 1:
        could_be_citances = cited.path and cited.path.suffix.lower() not in (
            ".pdf",
            ".xml",
            ".nxml",
        )
        advice = opening.SWAPPED if could_be_citances else cited.sought
        return f"{str(findings[0]).rstrip('.')}, so no citances were found. {advice}"
    hints = [cited.sought, "`scisumm citances` reports on each file."] if findings else []
    where = names[0] if len(names) == 1 else cited.name
    return " ".join([f"{where}: no citances found.", gathered.coverage, *gathered.failures, *hints])


def _own_sources(paper: Path, findings: Sequence[Finding]) -> int:
    """How many of the files that should cite the paper are among its own references."""
    works = [one.work for one in findings if one.outcome in ("absent", "no list", "unmatched")]
    try:
        return sum(map(bool, map(read_manuscript(paper).named, works))) if works else 0
    except InputError:
        return 0


def _separated(citances: Given) -> tuple[list[str | Path], tuple[Citance, ...]]:
    if citances is None or isinstance(citances, str | Path):
        return [] if citances is None else [citances], ()
    if not isinstance(citances, Iterable):
        raise InputError("citances: must be a path, s2:ID or a list of strings.")
    paths: list[str | Path] = []
    sentences = []
    for number, item in enumerate(citances, 1):
        if isinstance(item, Path) or (isinstance(item, str) and _names_a_file(item)):
            paths.append(item)
        elif isinstance(item, str | Citance):
            sentences.append(Citance(item) if isinstance(item, str) else item)
        else:
            raise InputError(f"citances: item {number} is {type(item).__name__}, not a string.")
    return paths, tidied(sentences, "citances") if sentences or not paths else ()


def _names_a_file(text: str) -> bool:
    """True if the text is the path of an existing file or folder, and so not a citance."""
    is_like = re.search(
        r"(/|\.(pdf|n?xml|tei|txt|md|[ct]sv|json|xlsx|docx|tex|html?))$", text, re.IGNORECASE
    )
    return bool(is_like) and os.path.lexists(user_path(text))


def _looks_swapped(topic: Topic) -> bool:
    """True if the paper has no headings and cites in most sentences, and the citances rarely do."""

    def citing(texts: list[str]) -> float:
        return sum(bool(_CITATION.search(text)) for text in texts) / len(texts)

    return (
        not any(sentence.section for sentence in topic.paper.sentences[1:])
        and citing(topic.paper.texts) > 0.8
        and citing([citance.text for citance in topic.citances]) < 0.3
        and len(topic.citances) > 2
    )
