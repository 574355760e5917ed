"""The Task 2 interface, and its baselines."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Self

from scisumm.corpus.model import ABSTRACT, WORD_LIMIT, Labels, Paper, Span, Summary, Topic


@dataclass
class Summariser:
    """Subclass it, and write `predict`; write `fit` too if there is anything to learn."""

    words: int = field(default=WORD_LIMIT, kw_only=True)
    task: ClassVar[str] = "task2"
    slow: ClassVar[bool] = False  # does training repay a worker process?

    @property
    def learns(self) -> bool:
        """Does it need training data?"""
        return type(self).fit is not Summariser.fit

    def fit(self, topics: Sequence[Topic], gold: Labels) -> Self:
        return self

    def predict(self, topic: Topic, spans: Sequence[Span]) -> Summary:
        raise NotImplementedError


def pack(paper: Paper, groups: Iterable[Sequence[int]], words: int) -> Summary:
    """Take groups of sids in turn, without repeats, and pass over any that no longer fits."""
    chosen: list[int] = []
    for group in groups:
        new = [sid for sid in group if sid not in chosen]
        if (length := len(paper.text(tuple(new)).split())) <= words:
            chosen += new
            words -= length
    return Summary(tuple(paper.sentence(sid).text for sid in chosen), tuple(chosen))


def cut_at_word(sentences: Iterable[tuple[int | None, str]], words: int) -> Summary:
    """(sid, text) pairs up to the limit, even if that falls inside a sentence."""
    sids, texts = [], []
    for sid, text in sentences:
        if kept := text.split()[:words]:
            sids.append(sid)
            texts.append(" ".join(kept))
            words -= len(kept)
    return Summary(tuple(texts), tuple(sids))


def abstract_sentences(paper: Paper) -> list[tuple[int | None, str]]:
    sids = {s.text: s.sid for s in paper.sentences if s.section == ABSTRACT}
    return [(sids.get(text), text) for text in paper.abstract]


@dataclass
class AbstractOnly(Summariser):
    def predict(self, topic: Topic, spans: Sequence[Span]) -> Summary:
        return cut_at_word(abstract_sentences(topic.paper), self.words)


@dataclass
class MostCited(Summariser):
    """The sentences that most spans hold; with `after_abstract`, as many as fit after it."""

    after_abstract: bool = False

    def predict(self, topic: Topic, spans: Sequence[Span]) -> Summary:
        counts = Counter(sid for span in spans for sid in span.sids)
        first = [
            s.sid for s in topic.paper.sentences if self.after_abstract and s.section == ABSTRACT
        ]
        sids = first + [sid for sid, _ in counts.most_common()]
        return pack(topic.paper, ([sid] for sid in sids), self.words)
