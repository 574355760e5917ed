"""Which of a paper's notes cite a work: in full, by a short form, or as "Ibid."."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from rapidfuzz import fuzz

from scisumm.inputs.citations import clauses
from scisumm.inputs.citations.clauses import CROSS_REFERENCE, PAGES, after_signal
from scisumm.inputs.citations.markers import Marker
from scisumm.inputs.citations.names import is_among
from scisumm.inputs.citations.parsing import parse_reference
from scisumm.inputs.citations.references import names_work
from scisumm.inputs.citations.short_forms import JOINT, Mention, abridges, mentions, surname
from scisumm.inputs.documents import bylines
from scisumm.inputs.documents.notes import Note
from scisumm.inputs.documents.works import NO_YEAR, YEAR, Reference, Work, find_year, folded

_IBID = re.compile(
    r"(?i)\b(?:ibid(?:em)?\b\.?|ib\.|ivi\b|ebd\.)|\b(?:id\b\.?|idem\b|ead(?:em\b|\.))"
)
# After "Idem" comes another work by the same author, and in physics "ibid." is the same journal.
_ANOTHER = re.compile(rf"(?!,? {PAGES})(?:, [A-Z“‘\"']| [“‘\"'])|[^()]{{0,30}}\({YEAR}\)")
_CITATION = re.compile(r"\d|[“\"‘]|[A-Z]\w+, [A-Z]|https?:|\b(?:[Ss]ee|[Cc]f|v|cit|supra)\b")
_LONGEST = 15_000  # characters of a note, or several pages
_DATED = re.compile(rf"{YEAR}|\b1[4-7]\d\d\b|{NO_YEAR}|https?:")
_HEREINAFTER = re.compile(
    r"(?i)\b(?:hereinafter|hereafter|henceforth)[,:]? (?:cited as )?([^\])]+)"
)

# Each note with its plain text, and its citations of the reference list.
Marked = Sequence[tuple[Note, list[Marker]]]


@dataclass
class _Clause:
    text: str
    is_ours: bool = False
    is_shared: bool = False  # with another work
    entry: str = ""  # the work's full reference, if the clause has it
    mentions: list[Mention] = field(default_factory=list)  # of the work's first author


def citing_notes(
    notes: Marked, work: Work, listed: Sequence[Reference], entries: set[int]
) -> list[Note]:
    """The notes that cite the work, which has these `entries` in the `listed` references."""
    parsed = list(_clauses(notes, work, entries))
    full = [one.entry for note in parsed for one in note if one.entry]
    full += [listed[index].text for index in sorted(entries)]
    # Endnotes may also have been read as a reference list.
    own_texts = {folded(note.text)[:20] for note, _ in notes}
    others = [one.text for index, one in enumerate(listed) if index not in entries]
    others = [text for text in others if folded(text)[:20] not in own_texts]
    later = _LaterCitations(work, full, parsed, others)
    found, by_label, above = [], dict[str, list[_Clause]](), list[_Clause]()
    for place, ((note, _), own) in enumerate(zip(notes, parsed, strict=True)):
        if place and not _follows(note, notes[place - 1][0]):
            above = []
        for index, clause in enumerate(own):
            before = [one for one in own[:index] if _is_citation(one)][-1:] or above
            clause.is_ours = clause.is_ours or later.is_ours(clause, before, by_label)
        by_label[note.label] = above = own
        found += [note] * any(clause.is_ours for clause in own)
    return found


def _clauses(notes: Marked, work: Work, entries: set[int]) -> Iterator[list[_Clause]]:
    author = ""
    for note, markers in notes:
        found = []
        for start, end in clauses.spans(note.text[:_LONGEST], work.title):
            text = note.text[start:end]
            opening = after_signal(text)
            if (idem := _IBID.match(text, opening)) and _ANOTHER.match(text, idem.end()):
                text = author + text[idem.end() :]
            if not _IBID.match(text, opening):
                author = re.split(r",|(?<=\w\w)\. ", text[opening:], maxsplit=1)[0][:60]
            named = {i for one in markers if start <= one.start < end for i in one.entries}
            entry = _full_reference(text, work)
            dates = len(re.findall(rf"{YEAR}\)", text)) + len(CROSS_REFERENCE.findall(text))
            is_shared = bool(named - entries) or dates > 1
            found.append(_Clause(text, bool(entry or named & entries), is_shared, entry))
        yield found


def references_in(notes: Sequence[Note]) -> list[str]:
    """The clauses with an author and a year, if there are enough for a paper that cites so."""
    found = [note.text[start:end] for note in notes for start, end in clauses.spans(note.text)]
    found = [text[after_signal(text) :] for text in found if find_year(text) and "§" not in text]
    authored = [one for one in found if bylines.PERSONS.match(one) and one[:4] != "The "]
    return authored if len(authored) > 1 else []


def lacks_title(reference: str) -> bool:
    return not re.search(r"(?:\b[^\W\d]{2,30},? ){2}[^\W\d]{2}|[“‘]", reference)


def _follows(note: Note, above: Note) -> bool:
    """False if a note between the two has gone unread."""
    is_numbered = note.label.isdecimal() and above.label.isdecimal()
    return not is_numbered or int(note.label) == int(above.label) + 1


def _is_citation(clause: _Clause) -> bool:
    return clause.is_ours or bool(_CITATION.search(clause.text) or _IBID.search(clause.text))


def _is_alone(note: list[_Clause]) -> bool:
    """True if the clauses cite the work and no other."""
    cited = [clause for clause in note if _is_citation(clause)]
    return bool(cited) and all(one.is_ours and not one.is_shared for one in cited)


def _full_reference(text: str, work: Work) -> str:
    """The clause from the work's authors on, if it names the work as a list's entry would."""
    text = re.sub(r"(?<=[a-z])[’‘']s (?=[A-Z])", ", ", text)
    title = work.title.lower()
    place = fuzz.partial_ratio_alignment(title, text.lower(), score_cutoff=80) if title else None
    if place and len(text) > 0.8 * len(title):
        # The best fit may start a letter or an article off the title's own start.
        near = [m.start() for m in re.finditer(r"(?<=[,.:)] )\W?\w|(?<=[“‘\"])\w", text)]
        opening = min(near, key=lambda one: abs(one - place.dest_start), default=0)
        opening = opening if abs(opening - place.dest_start) < 6 else place.dest_start
        start, names = clauses.names_before(text, opening)
        if re.search(r"[”’\"'],? in:? $", text[:start]):
            return ""  # a chapter of the book is a work of its own
        end = place.dest_end
        if re.search(r"^[^,]+ [^,]+, [A-Z][a-z]+$", names) or re.match(
            r", (?:and|or|&) [A-Z]\w+ \(", text[end:]
        ):
            return ""  # a part of a longer title: "Bo Kim, Land, Power, and Sheep"
        if not (work.first_author or len(title) > 50 or _DATED.search(text)):
            return ""  # perhaps the short title of a longer one
        # Lawyers put no comma between a book's title and its page.
        text = text[:end] + re.sub(r"^(?= \d[\d–, -]* \()", ",", text[end:])
        starts = [start if names else after_signal(text)]
    else:  # an id, or a volume and page
        starts = [
            m.start() for m in re.finditer(r"(?:^|(?<=\b[a-z]{2} )|(?<=[a-z]{3} ))[A-Z]", text)
        ]
        starts = [*(one for one in starts[:20] if text[one - 4 : one] != "and "), 0]
        starts = starts if work.doi or work.pmid or work.arxiv or work.page else []
    return next((text[one:] for one in starts if names_work(text[one:], work)), "")


class _LaterCitations:
    """Tells whether a short form stands for the work. One that could be another's does not."""

    def __init__(
        self, work: Work, full: list[str], notes: list[list[_Clause]], others: list[str]
    ) -> None:
        bylined = [found for text in full if (found := _authors(text))]
        self._surname = work.first_author or next(map(surname, bylined), "")
        self._authors = " ".join([work.first_author, *bylined])
        self._title = work.title or next((parse_reference(text).title for text in full), "")
        self._years = {work.year, *(parse_reference(text).year for text in full)} - {None}
        self._is_cited = bool(full)
        self._is_joint = any(JOINT.search(one) or one.count(",") > 1 for one in bylined)
        self._aliases = [alias for text in full for alias in _HEREINAFTER.findall(text)]
        every = [clause for note in notes for clause in note]
        for clause in every if self._surname else ():
            clause.mentions = list(islice(mentions(clause.text, self._surname, self._authors), 20))
        # The other works that somebody of this surname wrote.
        self._rivals = [
            text
            for text in others
            if self._surname and is_among(self._surname, surname(_authors(text)))
        ]
        self._rivals += [one.rest for c in every for one in c.mentions if self._is_rival(one, c)]

    def is_ours(
        self, clause: _Clause, before: list[_Clause], notes: dict[str, list[_Clause]]
    ) -> bool:
        opening = after_signal(clause.text)
        ibid = _IBID.match(clause.text, opening) or re.search(r"(?i)\bibid\b\.?", clause.text)
        if ibid and not _CITATION.search(
            re.sub('[“‘"].*[”’"]', "", clause.text[opening : ibid.start()])
        ):
            return _is_alone(before) and not _ANOTHER.match(clause.text, ibid.end())
        if any(self._is_meant(one, notes) for one in clause.mentions):
            return True
        pointer = CROSS_REFERENCE.search(clause.text)
        if not pointer or "accompanying" in clause.text:
            return False
        target = notes.get(next(filter(None, pointer.groups())), [])
        name = clause.text[opening : pointer.start()].strip(" ,(‘’“”\"'")
        if not name:
            return _is_alone(target)
        if len(name) > 20 and folded(name) in folded(self._authors) and not self._rivals:
            return True  # a body's long name
        is_titled = name in self._aliases or (" " in name and abridges(name, self._title))
        rivals = (one for one in target if not one.is_ours and abridges(name, one.text))
        return is_titled and any(one.is_ours for one in target) and not any(rivals)

    def _is_rival(self, mention: Mention, clause: _Clause) -> bool:
        if clause.entry and mention.rest in clause.entry:
            return False
        if mention.title:
            return not self._has_title(mention)
        if re.match(r"\. [“‘\"A-Z]", mention.rest) and find_year(mention.rest):
            return True  # "Ann Lee. Counting Geese. Leeds, 2014."
        return bool(mention.year) and not (mention.is_citation and mention.year in self._years)

    def _has_title(self, mention: Mention) -> bool:
        if not mention.year:
            return abridges(mention.title, self._title)
        # With its date it is a full reference, which may leave out only the subtitle.
        main = re.split(r"[:?] ", self._title)[0]
        is_main = abridges(mention.title, main) and abridges(main, mention.title)
        return is_main and not mention.has_subtitle and mention.year in self._years

    def _is_meant(self, mention: Mention, notes: dict[str, list[_Clause]]) -> bool:
        if self._is_cited and not all(is_among(name, self._authors) for name in mention.names):
            return False
        target = [one for one in notes.get(mention.note, []) if one.mentions]
        # It points to the full reference, and not to a short form beside that.
        target = [one for one in target if not all(m.note for m in one.mentions)] or target
        if target and not any(one.is_ours for one in target):
            return False
        if mention.title:
            rivals = [one.text for one in target if not one.is_ours] if target else self._rivals
            is_clear = self._is_cited or len(mention.title.split()) > 1
            return (
                is_clear
                and self._has_title(mention)
                and not any(abridges(mention.title, one) for one in rivals)
            )
        if not target and mention.is_joint != self._is_joint:
            return False
        if mention.year:
            is_own = self._is_cited and mention.year in self._years and mention.is_citation
            return is_own and not any(find_year(one) == mention.year for one in self._rivals)
        if target:
            return all(one.is_ours and len(one.mentions) == 1 for one in target)
        # Authors' own numbers go stale as notes are added, so the name counts for more.
        return mention.is_citation and self._is_cited and not self._rivals


def _authors(entry: str) -> str:
    """The names before the title. Notes put a comma after them, where lists put a full stop."""
    opening = re.match(r"[^,(“‘\"]{3,80}(?=, [“‘\"'A-Z])", entry)
    is_inverted = opening and (" " not in opening[0] or re.match(r"[^,]*, [A-Z]\.", entry))
    if opening and not is_inverted and not re.search(r"[a-z]{3}\. ", opening[0]):
        more = re.match(r"[^(“‘\"]{3,120}?,? (?:and|&) [^,(]{3,30}(?=, [“‘\"'A-Z])", entry)
        return more[0] if more and more[0] == bylines.byline(entry) else opening[0]
    single = re.match(r"[A-Z]\w+(?=\. [“‘\"A-Z])", entry)  # "Aristotle. Physics"
    return bylines.byline(entry) or next((one[0] for one in (single, opening) if one), "")
