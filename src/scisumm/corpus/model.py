"""The task's vocabulary. A system turns a `Topic` into a `Prediction`; `Gold` stays apart."""

import hashlib
import pickle
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

FACETS = ("method", "result", "aim", "implication", "hypothesis")
SUMMARY_KINDS = ("abstract", "community", "human")
WORD_LIMIT = 250

# Each task, in the order of a system's stages, and what it finds.
TASKS = {"task1a": "spans", "task1b": "facets", "task2": "summaries"}

# The two values of `Sentence.section` that are not headings of the body.
TITLE = "Title"
ABSTRACT = "Abstract"


class _Digested:
    """Lets the cache identify a large frozen record without walking it on every call."""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()

    def __getstate__(self) -> dict[str, Any]:
        """Pickle the digest too, so that no later process hashes the record again."""
        return {"digest": self.digest} | vars(self)


@dataclass(frozen=True)
class Sentence:
    """A candidate for a cited span. `sid` is its id, not an index: some papers have no sid 0."""

    sid: int
    text: str
    section: str = ""  # TITLE, ABSTRACT, the top-level heading, or "" where there is none
    section_index: int = 0  # 0 for title and abstract, then 1, 2, ... in reading order
    section_number: int | None = None  # as printed in the paper


@dataclass(frozen=True)
class Paper:
    """A reference paper. `abstract` also holds abstract sentences that have no sid."""

    id: str
    title: str
    abstract: tuple[str, ...]
    sentences: tuple[Sentence, ...]

    @cached_property
    def index(self) -> dict[int, int]:
        """The index of each sid in `sentences`."""
        return {sentence.sid: index for index, sentence in enumerate(self.sentences)}

    @cached_property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    def sentence(self, sid: int) -> Sentence:
        return self.sentences[self.index[sid]]

    def text(self, sids: tuple[int, ...]) -> str:
        """The sentences of a span, joined in the paper's order."""
        return " ".join(self.sentence(sid).text for sid in sorted(sids))


@dataclass(frozen=True)
class Citance:
    """A passage of another paper that cites the reference paper."""

    text: str
    citing_paper: str = ""
    marker: str = ""  # the citation as it stands in the text, such as "Charniak, 2000"
    position: float | None = None  # in the citing paper, from 0 to 1
    section_position: float | None = None
    # The task's input columns, untouched, because the official scorer keys on them.
    columns: Mapping[str, str] = field(default_factory=dict, compare=False)
    # For a reader. No system uses these, so they are left out of the digest.
    year: int | None = field(default=None, repr=False)  # of the citing paper
    section: str = field(default="", repr=False)  # of the citing paper
    link: str = field(default="", repr=False)  # to the citing paper


@dataclass(frozen=True)
class Topic(_Digested):
    """All that a system may see: a reference paper and its citances."""

    paper: Paper
    citances: tuple[Citance, ...]

    @cached_property
    def id(self) -> str:
        return self.paper.id

    def renamed(self, topic_id: str) -> "Topic":
        return replace(self, paper=replace(self.paper, id=topic_id))

    # A pickled topic unpacks its texts only when they are first read. Most steps find their results
    # in the cache by the digest alone, and unpacking all of ScisummNet takes a second.
    @cached_property
    def _packed(self) -> bytes:
        return zlib.compress(pickle.dumps((self.paper, self.citances)), level=1)

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: x for name, x in vars(self).items() if name not in ("paper", "citances")}
        return kept | {"id": self.id, "_packed": self._packed}

    if not TYPE_CHECKING:  # where it would hide misspelt attributes

        def __getattr__(self, name: str) -> Any:
            if name in ("paper", "citances") and "_packed" in vars(self):
                paper, citances = pickle.loads(zlib.decompress(self._packed))
                vars(self).update(paper=paper, citances=citances)
            return object.__getattribute__(self, name)


@dataclass(frozen=True)
class Annotation:
    """One annotator's answer for the citance at index `citance` of a topic."""

    citance: int
    sids: tuple[int, ...]
    facets: tuple[str, ...] = ()
    annotator: str = ""


@dataclass(frozen=True)
class Gold(_Digested):
    """A topic's labels. `summaries` maps each kind to one text per annotator."""

    annotations: tuple[Annotation, ...]
    summaries: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def labels(self, task: str) -> bool:
        """Is there any label for this one of `TASKS`?"""
        facets = any(label.facets for label in self.annotations)
        return bool({"task1a": self.annotations, "task1b": facets, "task2": self.summaries}[task])


@dataclass(frozen=True)
class Span(_Digested):
    """The sentences predicted for one citance, best first."""

    sids: tuple[int, ...]
    confidence: float | None = None  # the probability that at least one of them is cited
    # (sid, probability that it is cited) for the leading candidates, from rankers that know it.
    probabilities: tuple[tuple[int, float], ...] = ()


@dataclass(frozen=True)
class Summary(_Digested):
    """Extracted sentences, each with the sid it comes from (None where it has none)."""

    sentences: tuple[str, ...] = ()
    sids: tuple[int | None, ...] = ()

    @property
    def text(self) -> str:
        return "\n".join(self.sentences)

    @property
    def words(self) -> int:
        return len(self.text.split())


@dataclass(frozen=True)
class Prediction:
    """A system's answers for one topic: a span and facets per citance, and a summary."""

    spans: tuple[Span, ...]
    facets: tuple[tuple[str, ...], ...]
    summary: Summary = Summary()


Labels = Mapping[str, Gold]
Run = Mapping[str, Prediction]
# One stage's answers: by topic, then citance.
Spans = Mapping[str, Sequence[Span]]
Facets = Mapping[str, Sequence[tuple[str, ...]]]


def summaries_of(run: Run) -> dict[str, Summary]:
    return {topic: prediction.summary for topic, prediction in run.items()}
