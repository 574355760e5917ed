"""The corpus and its five splits."""

import glob
import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

from scisumm.cache.steps import cached
from scisumm.corpus import layout
from scisumm.corpus.loading import load_topic
from scisumm.corpus.model import TASKS, Gold, Topic
from scisumm.corpus.papers import parse_citing_paper
from scisumm.corpus.repairs import Repair
from scisumm.errors import InputError
from scisumm.files.paths import real_path
from scisumm.parallel import each_cached
from scisumm.text.decoding import read_text

SAMPLE = Path(__file__).parent / "sample"
SAMPLE_NOTICE = "Synthetic, model-labelled sample: not comparable with any published figure."
_KNOWN_DIGEST = "SCISUMM_CORPUS_DIGEST"


@dataclass(frozen=True)
class Split:
    """Topics and, apart from them, their labels by topic id."""

    name: str
    topics: tuple[Topic, ...]
    gold: dict[str, Gold]
    counts: dict[str, Counter[str]] = field(default_factory=dict)
    repairs: tuple[Repair, ...] = ()

    @cached_property
    def digest(self) -> str:
        parts = [topic.digest + self.gold[topic.id].digest for topic in self.topics]
        return hashlib.sha256("".join(parts).encode()).hexdigest()

    @property
    def tasks(self) -> tuple[str, ...]:
        """Those of `TASKS` that some paper has labels for."""
        return tuple(task for task in TASKS if any(g.labels(task) for g in self.gold.values()))

    def __getitem__(self, topic_id: str) -> Topic:
        return {topic.id: topic for topic in self.topics}[topic_id]

    def __repr__(self) -> str:
        citances = sum(len(topic.citances) for topic in self.topics)
        return f"<{self.name}: {len(self.topics)} topics, {citances} citances>"

    def only(self, topic_ids: Iterable[str]) -> "Split":
        kept = set(topic_ids)
        topics = tuple(topic for topic in self.topics if topic.id in kept)
        return replace(self, topics=topics, gold={t.id: self.gold[t.id] for t in topics})


@dataclass(frozen=True)
class Corpus:
    """A copy of the corpus's repository. With `quick`, each split has only its first topics."""

    root: Path
    quick: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "root", real_path(self.root))
        if not self.root.is_dir():
            raise InputError(f"{self.root}: no such folder, so no corpus.")
        self.require(layout.TRAIN, layout.TEST)

    def require(self, *parts: str) -> None:
        """Raise an `InputError` unless these files or folders of the corpus exist."""
        if missing := [part for part in parts if not (self.root / part).exists()]:
            raise InputError(
                f"{self.root}: not the CL-SciSumm corpus, or not all of it: it lacks {missing[0]}. "
                f"Give the top folder of a copy of {layout.REPOSITORY}."
            )

    @property
    def is_sample(self) -> bool:
        return self.root == SAMPLE.resolve()

    @property
    def is_small(self) -> bool:
        """Parameters then take their quick values, and no score compares with a published one."""
        return self.quick or self.is_sample

    @property
    def digest(self) -> str:
        return f"{_files_digest(self.root)} {self.quick}"

    @property
    def as_environment(self) -> dict[str, str]:
        """For a run's other processes, which then need not list thousands of files again."""
        return {_KNOWN_DIGEST: f"{self.root}\n{_files_digest(self.root)}"}

    def folders(self, split: str) -> list[Path]:
        if self.quick and (parts := layout.of(split).parts):
            return sorted(folder for part in parts for folder in self.folders(part))
        folders = layout.topic_folders(self.root, split)
        if not folders:
            raise InputError(f"{self.root}: the corpus has no topic of {split}.")
        return folders[: layout.of(split).quick_topics] if self.quick else folders

    def split(self, name: str) -> Split:
        return _split_in_memory(self, name)

    def splits(self, names: Sequence[str]) -> dict[str, Split]:
        """Several splits, read side by side."""
        largest_first = sorted(names, key=lambda name: -len(self.folders(name)))
        each_cached(_read_split, [(self, name) for name in largest_first])
        return {name: self.split(name) for name in names}

    def team_runs(self) -> dict[str, Path]:
        """The folders of the 2020 teams' runs that this copy holds."""
        runs = {team: self.root / folder for team, folder in layout.TEAM_RUNS.items()}
        return {team: folder for team, folder in runs.items() if folder.is_dir()}

    def acl_text(self) -> list[str]:
        """The sentences of every paper outside `test-2018`, for training word vectors."""
        seen = {folder.name for folder in layout.topic_folders(self.root, "test-2018")}
        text = []
        for topic in self.split("scisummnet").topics + self.split("train-2018").topics:
            seen.add(topic.id)
            text += topic.paper.texts
        for folder in self.folders("train-2018"):
            for path in sorted(folder.glob("Citance_XML/*.xml")):
                if path.stem not in seen:
                    seen.add(path.stem)
                    text += [sentence.text for sentence in parse_citing_paper(read_text(path))]
        return text


@lru_cache
def _files_digest(root: Path) -> str:
    if (known := os.environ.get(_KNOWN_DIGEST, "")).startswith(f"{root}\n"):
        return known.rpartition("\n")[2]
    # Plain strings, since pathlib would take three times as long over these thousands of files.
    names = sorted(n for pattern in layout.NEEDED for n in glob.glob(pattern, root_dir=root))  # noqa: PTH207
    statuses = (os.stat(f"{root}/{name}") for name in names)  # noqa: PTH116
    stamps = [(status.st_size, status.st_mtime_ns) for status in statuses]
    return hashlib.sha256(repr((root, names, stamps)).encode()).hexdigest()


@cached
def _read_split(corpus: Corpus, name: str) -> Split:
    loaded = [load_topic(corpus.root, name, folder) for folder in corpus.folders(name)]
    usable = [one for one in loaded if one.usable]
    split = Split(
        name,
        topics=tuple(one.topic for one in usable),
        gold={one.topic.id: one.gold for one in usable},
        counts={one.topic.id: one.counts for one in loaded},
        repairs=tuple(repair for one in loaded for repair in one.repairs),
    )
    _ = split.digest  # stored with the split, so that no later process hashes it again
    return split


_split_in_memory = lru_cache(maxsize=16)(_read_split)
