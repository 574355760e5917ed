"""The sentences of a citing paper that cite given entries of its reference list."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from scisumm.corpus.model import Citance
from scisumm.inputs.citations.author_year import AuthorYear
from scisumm.inputs.citations.lookalikes import with_exponents
from scisumm.inputs.citations.markers import Labels, Marker, linked
from scisumm.inputs.documents import bibliography, bylines, marks, notes
from scisumm.inputs.documents.notes import Note
from scisumm.inputs.documents.outline import Outline, running_text
from scisumm.inputs.documents.sentences import split_sentences
from scisumm.inputs.documents.works import Reference, folded, letters

_OPENING = re.compile(rf"(?:[,–-]? ?[\[(]{marks.NUMBERS}[\])]){{1,9}} (?=[A-Z])")

Style = Callable[[Labels, str], Iterable[Marker]]


@dataclass(frozen=True)
class _Paragraph:
    section: str
    text: str
    markers: list[Marker]
    notes: list[tuple[int, str]]  # where each note's mark stands, and its key


@dataclass(frozen=True)
class Citation:
    """A citance, with the start and end of its markers. One such as "[3, 4]" is of both kinds."""

    citance: Citance
    own: tuple[tuple[int, int], ...]
    others: tuple[tuple[int, int], ...]
    place: tuple[int, int]  # its paragraph, and where in that its first own marker starts


class CitingPaper:
    """A paper's running text, with what each of its citations names."""

    def __init__(self, outline: Outline) -> None:
        self.title, sections = running_text(outline, appendices=True)
        names = [section.heading.text for section in sections for _ in section.paragraphs]
        texts = [with_exponents(" ".join(p.split())) for s in sections for p in s.paragraphs]
        self._entries = _labelled_by_links(outline.references, texts)
        read = list(_with_markers(texts + [note.text for note in outline.notes], self._entries))
        self._paragraphs = [_Paragraph(name, *one) for name, one in zip(names, read, strict=False)]
        self.notes = [
            (replace(note, text=text), markers)
            for note, (text, markers, _) in zip(outline.notes, read[len(texts) :], strict=True)
        ]
        self._split: dict[int, list[tuple[int, int]]] = {}  # the sentences of some paragraphs
        # Where most citations follow the full stop, a leading one ends the sentence before.
        before = [
            p.text[max(0, one.start - 2) : one.start] for p in self._paragraphs for one in p.markers
        ]
        self._trailing = sum("." in text for text in before) > len(before) / 2
        # Without a heading, the reference list reads as running text.
        whole = folded(" ".join(paragraph.text for paragraph in self._paragraphs))
        listed = (entry.text for entry in self._entries if bibliography.is_entry(entry.text))
        openings = {_opening(text): folded(text)[:400] for text in listed}
        self._listed = {opening: text for opening, text in openings.items() if opening in whole}

    def citances(self, entries: set[int], citing: Sequence[Note] = ()) -> list[Citance]:
        """The sentences that cite one of the entries, or that carry one of the `citing` notes."""
        return [citation.citance for citation in self.citations(entries, citing)]

    def citations(self, entries: set[int], citing: Sequence[Note] = ()) -> list[Citation]:
        labels = {note.key: note.label for note in citing}
        found: dict[str, Citation] = {}
        for index, paragraph in enumerate(self._paragraphs):
            is_citing = any(marker.entries & entries for marker in paragraph.markers)
            if not (is_citing or any(key in labels for _, key in paragraph.notes)):
                continue
            if index not in self._split:
                self._split[index] = list(_sentences(paragraph, self._trailing))
            for start, end in self._split[index]:
                if citation := self._citation(index, start, end, entries, labels):
                    found.setdefault(citation.citance.text, citation)
        return list(found.values())

    def _citation(
        self, index: int, start: int, end: int, entries: set[int], labels: dict[str, str]
    ) -> Citation | None:
        paragraph = self._paragraphs[index]
        text = paragraph.text[start:end]
        markers = [one for one in paragraph.markers if start <= one.start < end]
        noted = [(min(at, end), key) for at, key in paragraph.notes if start < at <= end + 1]
        own = [(one.start, one.end) for one in markers if one.entries & entries]
        if own and not _is_listed(text, self._listed):
            shown = paragraph.text[slice(*own[0])]
            others = [(one.start, one.end) for one in markers if one.entries - entries]
        elif own := [(at, at) for at, key in noted if key in labels]:
            shown = next(f"note {labels[key]}" for _, key in noted if key in labels)
            others = [(at, at) for at, key in noted if key not in labels]
        else:
            return None

        def within(extents: list[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
            return tuple((first - start, min(last, end) - start) for first, last in extents)

        citance = Citance(text, marker=shown, section=paragraph.section)
        return Citation(citance, within(own), within(others), (index, own[0][0]))


def _labelled_by_links(entries: Sequence[Reference], texts: list[str]) -> Sequence[Reference]:
    """Give a list without labels, as GROBID's is, the numbers that the links to it show."""
    if any(entry.label for entry in entries):
        return entries
    shown = {
        link.keys[0]: number
        for text, links in map(marks.take_links, texts)
        for link in links
        if len(link.keys) == 1
        and (number := text[link.start : link.end].strip("[](), ")).isdecimal()
        if len(number) < 4
    }
    labels = [shown.get(entry.key, "") for entry in entries]
    if shown and all(label in ("", str(n)) for n, label in enumerate(labels, 1)):
        labels = [str(n) for n in range(1, len(entries) + 1)]
    return [replace(one, label=label) for one, label in zip(entries, labels, strict=True)]


def _with_markers(
    paragraphs: list[str], entries: Sequence[Reference]
) -> Iterator[tuple[str, list[Marker], list[tuple[int, str]]]]:
    """Each paragraph as it is printed, with its citations in the style that reaches most entries.

    So a footnote's mark or a numbered equation counts only in a paper that cites like that.
    """
    lists = {
        scope: Labels(entries, scope) for scope in dict.fromkeys(["", *(e.scope for e in entries)])
    }
    labels = [lists[_scope(text, lists)] for text in paragraphs]
    dated = cache(AuthorYear(entries).markers)

    def read(style: Style, template: str) -> list[tuple[str, list[marks.Link], list[Marker]]]:
        raised = (notes.closed_up(marks.raised_as(template, text)) for text in paragraphs)
        printed = map(marks.take_links, raised)
        return [
            (text, links, list(style(own, text)))
            for own, (text, links) in zip(labels, printed, strict=True)
        ]

    readings = [
        read(Labels.in_brackets, ""),
        read(lambda _, text: dated(text), ""),
        read(Labels.in_parentheses, ""),
        read(Labels.in_brackets, "[{}]"),
    ]
    reached = [len({i for *_, found in one for m in found for i in m.entries}) for one in readings]
    reached[-1] -= reached[0]  # what the raised numbers add
    for text, links, found in readings[reached.index(max(reached))]:
        # A paper that cites by number may still name an author and a year now and then.
        printed = list(dict.fromkeys([*found, *dated(text)]))
        carried = [(link.start, key) for link in links for key in notes.keys_of(link)]
        cited = [link for link in links if not notes.keys_of(link)]
        yield text, _merged(text, linked(text, cited, entries), printed), carried


def _scope(paragraph: str, scopes: Collection[str]) -> str:
    """That of the list which the paragraph cites, if several lists have the same labels."""
    own = letters(marks.without_marks(paragraph)) if len(scopes) > 1 else ""
    pieces = [own[start : start + 30] for start in range(0, len(own), 30)]
    shared = {scope: sum(piece in scope for piece in pieces) for scope in scopes}
    best = max(scopes, key=shared.__getitem__)
    return best if 3 * shared[best] > len(pieces) else ""


def _merged(text: str, links: list[Marker], read: list[Marker]) -> list[Marker]:
    """Join linked and printed citations: entries come from the link, the extent from the print."""
    merged = [one for one in read if not any(one.overlaps(link) for link in links)]
    for link in links:
        start, end = link.start, link.end
        if whole := next((one for one in read if one.overlaps(link)), None):
            start, end = min(start, whole.start), max(end, whole.end)
        elif re.fullmatch(r"[\d\W]{1,9}", text[start:end]):
            before = re.search(r"[\[(][\d,;–−\- ]*$", text[max(0, start - 60) : start])
            after = re.match(r"[\d,;–−\- ]*[\])]", text[end : end + 60])
            start, end = (
                start - len(before[0] if before else ""),
                end + len(after[0] if after else ""),
            )
        merged.append(Marker(start, end, link.entries))
    return sorted(merged, key=lambda marker: (marker.start, -marker.end))


def _sentences(paragraph: _Paragraph, trailing: bool) -> Iterator[tuple[int, int]]:
    """Each sentence's start and end. No sentence ends inside a citation, or is only a citation."""
    text, spans, cursor = paragraph.text, list[tuple[int, int]](), 0
    for sentence in split_sentences(text):
        start = text.find(sentence[:1], cursor)
        cursor = start + len(sentence)
        if trailing and spans and (last := _OPENING.match(text, start, cursor)):
            spans[-1], start = (spans[-1][0], last.end() - 1), last.end()
        inside = [one for one in paragraph.markers if one.start < cursor and one.end > start]
        own = sum(min(one.end, cursor) - max(one.start, start) for one in set(inside))
        is_bare = own and len(folded(sentence)) - own < 6 and sentence[0] in "[("
        if spans and (is_bare or any(one.start < start for one in inside)):
            start = spans.pop()[0]
        spans.append((start, cursor))
    yield from spans


def _opening(entry: str) -> str:
    """More of an entry's letters than a citation repeats, which are its authors and its year."""
    return folded(entry)[: max(40, len(folded(bylines.byline(entry))) + 15)]


def _is_listed(sentence: str, entries: dict[str, str]) -> bool:
    """True if the sentence is a piece of the reference list."""
    own = folded(re.sub(r"^\W*\d+\W", "", sentence))
    return len(sentence.split()) < 3 or any(
        own in entry or (len(entry) > 40 and opening in own) for opening, entry in entries.items()
    )
