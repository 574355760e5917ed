"""What a paper is cited for: its most cited passages, and where and when the citations fall.

`templates/script/overview.js` applies the same rules to a page's filter and corrections. Values are
rounded as the page holds them, so that both break ties alike.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scisumm.corpus.model import Citance, Paper, Prediction, Sentence, Span, Topic
from scisumm.features.attribution import accounts_of_others
from scisumm.text.counting import counted
from scisumm.text.legibility import is_fragment, is_garbled

WEAK = 0.3  # the confidence below which a span is shown as weak
MOST = {"passages": 5, "sections": 6, "columns": 16}  # that are shown


@dataclass(frozen=True)
class Passage:
    """A sentence, with the matched citances whose spans hold it, most confident first."""

    sentence: Sentence
    indices: tuple[int, ...]
    citances: tuple[Citance, ...]

    @property
    def papers(self) -> list[Citance]:
        """The first citance of each citing paper that has a name."""
        first: dict[str, Citance] = {}
        for citance in self.citances:
            first.setdefault(citance.citing_paper, citance)
        return [citance for name, citance in first.items() if name]

    @property
    def count(self) -> str:
        are_named = all(citance.citing_paper for citance in self.citances)
        sources = f" from {counted(len(self.papers), 'paper')}" if are_named else ""
        return counted(len(self.citances), "citance") + sources


def lacks_its_year(citance: Citance) -> bool:
    """True if the citing paper's year is known, and its name does not show it already."""
    return bool(citance.year) and not re.search(
        rf"(?<!\d){citance.year}(?!\d)", citance.citing_paper
    )


def is_weak(span: Span) -> bool:
    return span.confidence is not None and round(float(span.confidence), 2) < WEAK


def vote(span: Span, sid: int) -> float:
    """The probability that this sentence of the span is cited. Without any, the span is certain."""
    whole = 1 if span.confidence is None else span.confidence
    return round(float(dict(span.probabilities).get(sid, whole)), 3)


def passages(topic: Topic, prediction: Prediction, unmatched: Collection[int]) -> list[Passage]:
    """List the cited sentences by their expected number of citing papers. Ties go by position.

    A paper cites a sentence unless all of its votes for it are wrong. A citance without a named
    paper counts as a paper.
    """
    spans, citing = prediction.spans, defaultdict(list)
    for index in sorted(
        range(len(spans)), key=lambda i: -round(float(spans[i].confidence or 0), 2)
    ):
        for sid in {*spans[index].sids} if index not in unmatched else ():
            citing[sid].append(index)

    def rank(sid: int) -> tuple[float, int]:
        misses = defaultdict(list)
        for index in citing[sid]:
            misses[topic.citances[index].citing_paper or index].append(1 - vote(spans[index], sid))
        expected = sum(1 - math.prod(own) for own in misses.values())
        return -round(expected, 9), topic.paper.index[sid]

    return [
        Passage(
            topic.paper.sentence(sid), (*citing[sid],), (*(topic.citances[i] for i in citing[sid]),)
        )
        for sid in sorted(citing, key=rank)
    ]


def unfit_to_head(paper: Paper) -> frozenset[int]:
    """The sids of garbled sentences, fragments, and accounts of other people's work."""
    illegible = (s.sid for s in paper.sentences if is_garbled(s.text) or is_fragment(s.text))
    return accounts_of_others(paper).union(illegible)


def most_cited(ranked: Sequence[Passage], paper: Paper) -> list[Passage]:
    """The passages that head an answer."""
    unfit = unfit_to_head(paper)
    return [passage for passage in ranked if passage.sentence.sid not in unfit][: MOST["passages"]]


def by_section(
    topic: Topic, prediction: Prediction, unmatched: Collection[int]
) -> list[tuple[Sentence | None, int]]:
    """Count the citances whose best sentence is in each section, named by its first sentence.

    If there are too many sections to show, the least cited are counted together under None.
    """
    starts: dict[tuple[int, str], Sentence] = {}
    for sentence in topic.paper.sentences:
        starts.setdefault((sentence.section_index, sentence.section), sentence)
    spans = (span for index, span in enumerate(prediction.spans) if index not in unmatched)
    best = (topic.paper.sentence(span.sids[0]) for span in spans if span.sids)
    counts = Counter((sentence.section_index, sentence.section) for sentence in best)
    shown = dict(counts.most_common(MOST["sections"] - (len(counts) > MOST["sections"])))
    rest = counts.total() - sum(shown.values())
    rows: list[tuple[Sentence | None, int]] = [(starts[k], shown[k]) for k in starts if k in shown]
    return rows + [(None, rest)] * bool(rest)


def by_year(citances: Sequence[Citance]) -> list[tuple[str, int]]:
    """Count the citances of each year, or of each range of years if there are too many to show."""
    years = Counter(citance.year for citance in citances if citance.year)
    if years.total() <= len(citances) / 3:  # too few have a year to be representative
        return []
    first, last = min(years), max(years)
    step = -(-(last - first + 1) // MOST["columns"])
    runs = (range(start, min(start + step, last + 1)) for start in range(first, last + 1, step))
    return [
        (f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]), sum(years[year] for year in run))
        for run in runs
    ]
