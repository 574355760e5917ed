"""A data set: its topics, its gold, the tasks that it labels, and how it is scored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scisumm.corpus import layout
from scisumm.corpus.integrity import corpus_notice
from scisumm.corpus.model import Gold, Topic
from scisumm.corpus.splits import Corpus, Split
from scisumm.errors import InputError


@dataclass(frozen=True)
class DataSet:
    split: Split
    field: str = ""  # the research field of its papers, if known
    corpus: Corpus | None = None  # for a split of CL-SciSumm; the official scorer reads its files
    training: str | None = None  # for a test split, the split that the task gave to train on
    notes: tuple[str, ...] = ()  # whose labels these are, and what had to be left out
    corpus_splits: tuple[str, ...] = ()  # the splits of CL-SciSumm that its papers come from

    @classmethod
    def of_corpus(cls, corpus: Corpus, name: str) -> "DataSet":
        field = "a synthetic sample" if corpus.is_sample else "computational linguistics"
        return cls(corpus.split(name), field, corpus, layout.of(name).training, (), (name,))

    def only(self, paper_ids: Iterable[str]) -> "DataSet":
        """These papers alone. The official protocol is for whole splits, so a subset lacks it."""
        wanted = [paper_ids] if isinstance(paper_ids, str) else [*paper_ids]
        if unknown := [paper for paper in wanted if paper not in self.split.gold]:
            raise InputError(f"{self.name} has no paper {unknown[0]!r}.")
        if not wanted:
            raise InputError(f"Name at least one paper of {self.name}.")
        split = replace(self.split.only(wanted), name=f"part of {self.name}")
        split = replace(split, repairs=tuple(r for r in split.repairs if r.topic in split.gold))
        notes = tuple(filter(None, [self.notice, *self.notes]))
        return replace(self, split=split, corpus=None, notes=notes)

    @property
    def name(self) -> str:
        return self.split.name

    @property
    def tasks(self) -> tuple[str, ...]:
        return self.split.tasks

    @property
    def notice(self) -> str:
        """A warning if these papers come from the sample or from an altered corpus."""
        return corpus_notice(self.corpus) if self.corpus else ""

    @property
    def protocols(self) -> tuple[str, ...]:
        """The protocols that can score it. The first is the default: official for a test split."""
        if self.corpus is None:
            return ("corrected",)
        return ("official", "corrected") if self.training else ("corrected", "official")


def joined(splits: Sequence[Split]) -> Split:
    """Merge splits, keeping each topic once. An id that clashes gets its split's name in front."""
    if len(splits) == 1:
        return splits[0]
    topics: list[Topic] = []
    gold: dict[str, Gold] = {}
    seen = set()
    for split in splits:
        for topic in split.topics:
            if (content := (topic.digest, split.gold[topic.id].digest)) not in seen:
                seen.add(content)
                free = topic.id
                while free in gold:
                    free = f"{split.name}:{free}"
                topics.append(topic if free == topic.id else topic.renamed(free))
                gold[free] = split.gold[topic.id]
    name = " + ".join(dict.fromkeys(split.name for split in splits))
    return Split(name, tuple(topics), gold, repairs=tuple(r for s in splits for r in s.repairs))


def pooled(datasets: Sequence[DataSet]) -> DataSet:
    """Merge several data sets into one, which keeps the notes of all."""
    if len(datasets) == 1:
        return datasets[0]
    notes = tuple(dict.fromkeys(n for one in datasets for n in (one.notice, *one.notes) if n))
    splits = tuple(name for one in datasets for name in one.corpus_splits)
    return DataSet(joined([one.split for one in datasets]), notes=notes, corpus_splits=splits)
