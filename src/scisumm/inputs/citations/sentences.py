"""The sentences of a citing paper that cite given entries of its reference list."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from scisumm.corpus.model import Citance
from scisumm.inputs.citations import markers
from scisumm.inputs.citations.author_year import AuthorYear
from scisumm.inputs.citations.markers import Marker
from scisumm.inputs.documents import bibliography, marks
from scisumm.inputs.documents.outline import Outline, running_text
from scisumm.inputs.documents.sentences import split_sentences
from scisumm.inputs.documents.works import Reference, folded

_OPENING = re.compile(rf"(?:[,–-]? ?[\[(]{marks.NUMBERS}[\])]){{1,9}} (?=[A-Z])")

Style = Callable[[str], Iterable[Marker]]


@dataclass(frozen=True)
class _Paragraph:
    section: str
    text: str
    markers: list[Marker]


class CitingPaper:
    """A paper's running text, with what each of its citations names."""

    def __init__(self, outline: Outline) -> None:
        self.title, sections = running_text(outline, appendices=True)
        self._entries = outline.references
        texts = [(s.heading.text, " ".join(p.split())) for s in sections for p in s.paragraphs]
        style, template = _style([text for _, text in texts], self._entries)
        self._paragraphs = []
        for section, marked in texts:
            text, links = marks.take_links(marks.raised_as(template, marked))
            found = _merged(text, markers.linked(text, links, self._entries), list(style(text)))
            self._paragraphs.append(_Paragraph(section, text, found))
        # Where most citations follow the full stop, a leading one ends the sentence before.
        before = [
            p.text[max(0, one.start - 2) : one.start] for p in self._paragraphs for one in p.markers
        ]
        self._trailing = sum("." in text for text in before) > len(before) / 2
        # Without a heading, the reference list reads as running text.
        letters = folded(" ".join(paragraph.text for paragraph in self._paragraphs))
        listed = (
            folded(entry.text)[:400] for entry in self._entries if bibliography.is_entry(entry.text)
        )
        self._listed = [entry for entry in listed if entry[:40] in letters]

    def citances(self, entries: set[int]) -> list[Citance]:
        found: dict[str, Citance] = {}
        for paragraph in self._paragraphs:
            ours = [marker for marker in paragraph.markers if marker.entries & entries]
            for start, end in _sentences(paragraph, self._trailing) if ours else ():
                text = paragraph.text[start:end]
                marker = next((one for one in ours if start <= one.start < end), None)
                if marker and not _is_listed(text, self._listed):
                    shown = paragraph.text[marker.start : marker.end]
                    found.setdefault(text, Citance(text, marker=shown, section=paragraph.section))
        return list(found.values())


def _style(paragraphs: list[str], entries: Sequence[Reference]) -> tuple[Style, str]:
    """The way of citing that reaches most entries, and how its raised numbers are written.

    So a footnote's mark or a numbered equation counts only in a paper that cites like that.
    """
    labels = {entry.label: place for place, entry in enumerate(entries) if entry.label}
    brackets = partial(markers.numeric, style="brackets", labels=labels)
    styles: list[tuple[Style, str]] = [
        (brackets, ""),
        (AuthorYear(entries).markers, ""),
        (partial(markers.numeric, style="parentheses", labels=labels), ""),
        (brackets, "[{}]"),
    ]

    def reach(style: Style, template: str) -> int:
        texts = (marks.take_links(marks.raised_as(template, text))[0] for text in paragraphs)
        return len({entry for text in texts for marker in style(text) for entry in marker.entries})

    reached = [reach(*style) for style in styles]
    reached[-1] -= reached[0]  # what the raised numbers add
    style, template = styles[reached.index(max(reached))]
    if style is styles[1][0]:
        return style, template
    # A paper that cites by number may still name an author and a year now and then.
    return lambda text: [*style(text), *styles[1][0](text)], template


def _merged(text: str, linked: list[Marker], read: list[Marker]) -> list[Marker]:
    """Join linked and printed citations: entries come from the link, the extent from the print."""
    merged = [one for one in read if not any(one.overlaps(link) for link in linked)]
    for link in linked:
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


def _is_listed(sentence: str, entries: list[str]) -> bool:
    """True if the sentence is a piece of the reference list."""
    letters = folded(re.sub(r"^\W*\d+\W", "", sentence))
    return len(sentence.split()) < 3 or any(
        letters in entry or (len(entry) > 40 and entry[:40] in letters) for entry in entries
    )
