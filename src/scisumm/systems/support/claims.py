"""The part of a citing sentence that one of its citations answers for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from scisumm.corpus.model import Citance
from scisumm.features.citances import MAX_CHARACTERS, clean_citance, marker_spans, usual_marker
from scisumm.text.terms import terms

Extent = tuple[int, int]  # a start and an end in a text

# Words that lead up to a citation, or point into the citing paper itself, and claim nothing.
_SIGNALS = re.compile(
    r"(?i)\b(?:see|also|e\.g|i\.e|cf|refs?|reviewed|for (?:an? )?(?:reviews?|example|instance)"
    r"|(?:pp?|chs?|chaps?|paras?)\.? ?[\d–-]+|et\.? al"
    r"|(?:suppl\w*\.? )?(?:fig(?:ure)?|table|sect(?:ion)?|eq(?:uation|n)?|theorem|lemma)s?\.? ?"
    r"\(?S?\d[\d.]*[a-z]?)\b"
)
_AUTHORS = re.compile(
    r"(?:[A-ZÀ-Þ][\w'’-]+ (?:et\.? al\.?|and (?:colleagues|co-?workers)),?"
    r"|(?:^|[,;] )(?:[Ii]n|[Aa]ccording to|[Ff]ollowing|while|whereas)|^)[ (\[]*$"
)
_TURN = re.compile(r";|, (?:and|but)\b|\b(?:while|whilst|whereas|although)\b")
_SEVERAL = re.compile(r"[\d⁰¹²³⁴-⁹] ?[,;˒⁻–−-] ?[\d⁰¹²³⁴-⁹]")
_FEWEST_TERMS = 3  # after a name, for it to be the subject of what follows


@dataclass(frozen=True)
class Claim:
    """A citing sentence with its citation `markers`, and the `clauses` that one work is held to."""

    sentence: str
    markers: tuple[Extent, ...]
    clauses: tuple[Extent, ...]
    own: tuple[Extent, ...]  # those of the markers that cite the work
    is_joint: bool  # with other works, as in "[3, 4]"

    @cached_property
    def text(self) -> str:
        """The clauses without citations. Spaces replace the rest, so each word keeps its place."""
        kept = [" "] * len(self.sentence)
        for start, end in self.clauses:
            kept[start:end] = self.sentence[start:end]
        return _bare("".join(kept), self.markers)[:MAX_CHARACTERS]

    @property
    def wording(self) -> str:
        """The work's clauses as printed, or the whole sentence if the rest of it says nothing."""
        clauses = (self.sentence[start:end].strip(",;: ") for start, end in self.clauses)
        return self.sentence if self.is_whole else " … ".join(dict.fromkeys(clauses))

    @property
    def is_whole(self) -> bool:
        return terms(self.text) == terms(_bare(self.sentence, self.markers)[:MAX_CHARACTERS])


def claim(sentence: str, own: Sequence[Extent], others: Sequence[Extent] = ()) -> Claim:
    """What the work that is cited at `own` is held to: its clauses, or else the whole sentence.

    A marker that names other works too, such as "[3, 4]", is also one of the `others`.
    """
    groups = _groups(sentence, [*own, *others])
    clauses = {
        (start, end): clause
        for (start, end), clause in zip(groups, _clauses(sentence, groups), strict=True)
        if any(start <= place <= end for place, _ in own)
    }
    is_joint = any(start <= place <= end for start, end in clauses for place, _ in others)
    found = Claim(sentence, tuple(groups), tuple(clauses.values()), tuple(clauses), is_joint)
    return found if terms(found.text) else replace(found, clauses=((0, len(sentence)),))


def claims_of(citances: Sequence[Citance]) -> list[Claim]:
    """The claims of one paper's citances, whose markers are known by their look alone."""
    found, usual = [], usual_marker(citances)
    for citance in citances:
        text = " ".join(citance.text.split())[:MAX_CHARACTERS]
        markers = marker_spans(text)
        own = [markers[index] for index in clean_citance(citance, usual).targets]
        others = [one for one in markers if one not in own or _SEVERAL.search(text, *one)]
        found.append(claim(text, own, others))
    return found


def blanked(text: str, extents: Sequence[Extent]) -> str:
    letters = list(text)
    for start, end in extents:
        letters[start:end] = " " * (end - start)
    return "".join(letters)


def _bare(text: str, markers: Sequence[Extent]) -> str:
    """Spaces in the place of the markers, and of whatever else points elsewhere."""
    signals = [match.span() for match in _SIGNALS.finditer(text)]
    return blanked(text, [*markers, *marker_spans(text), *signals])


def _groups(sentence: str, markers: Sequence[Extent]) -> list[Extent]:
    """Join the markers that no claim stands between, as in "(Lee 2010; see also Kim 2012)"."""
    groups: list[Extent] = []
    bare = _bare(sentence, markers)
    for start, end in sorted(markers):
        if groups and not terms(bare[groups[-1][1] : start]):
            start, before = groups.pop()
            end = max(end, before)
        groups.append((start, end))
    return groups


def _clauses(sentence: str, groups: Sequence[Extent]) -> list[Extent]:
    """Each group's clause. A citation closes its clause, but one that is a subject opens it."""
    if len(groups) < 2:
        return [(0, len(sentence))] * len(groups)
    bare = _bare(sentence, groups)
    starts = [0, *(end for _, end in groups[:-1])]
    ends = [*(start for start, _ in groups[1:]), len(sentence)]
    opens = [
        _is_subject(sentence, start, end) and len(terms(bare[end:])) >= _FEWEST_TERMS
        for start, end in groups
    ]
    # A subject's clause starts with its authors' names, which may stand before its marker.
    named = [_names_start(sentence, start) for start, _ in groups]
    clauses: list[Extent] = []
    for index, (start, end) in enumerate(groups):
        if opens[index]:
            # Its clause may cite others, so it runs on until the sentence turns to another work.
            later = [at for at, does in zip(named, opens, strict=True) if does and at >= end]
            turn = _TURN.search(bare, end, groups[-1][0])
            stop = later[0] if later else turn.start() if turn else len(sentence)
            clauses.append((named[index] if index else 0, stop))
        elif index and opens[index - 1] and (turn := _TURN.search(bare, starts[index], start)):
            clauses.append((turn.end(), end))
        else:
            # What follows the last citation finishes its clause, unless the sentence turns there.
            turn = _TURN.search(bare, end) if index + 1 == len(groups) else None
            rest = ends[index] if index + 1 == len(groups) else end
            clauses.append((starts[index], turn.start() if turn else rest))
    return clauses


def _names_start(sentence: str, start: int) -> int:
    found = _AUTHORS.search(sentence, max(0, start - 80), start)
    return found.start() if found else start


def _is_subject(sentence: str, start: int, end: int) -> bool:
    """True for "Lee (2010) found", "Lee et al. [3] found" and "In [3], "."""
    before, marker = sentence[:start], sentence[start:end]
    is_named = re.match(r"[^\W\d][^(\[]*(?:[(\[]\d|et\.? al)", marker)
    is_in_brackets = before.count("(") > before.count(")") or before.count("[") > before.count("]")
    return bool((is_named and not is_in_brackets) or _AUTHORS.search(before[-80:]))
