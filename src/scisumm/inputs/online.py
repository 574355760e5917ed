"""A paper's text and its citances, from its identifier."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

from scisumm.corpus.model import Citance, Paper
from scisumm.errors import InputError
from scisumm.inputs.citations.finding import find_in
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.outline import has_body
from scisumm.inputs.documents.works import Work
from scisumm.inputs.gathered import Gathered
from scisumm.inputs.merging import without_repeats
from scisumm.inputs.progress import shown
from scisumm.inputs.readers.papers import paper_of
from scisumm.inputs.services import europe_pmc, semantic_scholar
from scisumm.inputs.services.hosts import RESUME, ServiceError
from scisumm.inputs.services.open_pdfs import FullText, OpenPdfs
from scisumm.inputs.services.records import Record
from scisumm.text.counting import counted

_UNKNOWN = f"neither {semantic_scholar.NAME} nor {europe_pmc.NAME} knows this paper."


@dataclass
class _Tally:
    """How many citing papers' texts were sought, and what came of it."""

    sought: int = 0
    unfetched: int = 0
    unreadable: int = 0
    partly_read: int = 0


class NoText(InputError):
    """A known paper's text cannot be had. `state` says why, as the end of a sentence."""

    def __init__(self, message: str, state: str) -> None:
        super().__init__(message)
        self.state = state


class OnlinePaper:
    """One paper, as the services know it. If one of them fails, the others are still used."""

    def __init__(self, name: str, given: Record) -> None:
        kind, value = next(iter(given.ids.items()))
        self.name, self._identifier = name, f"{kind} {value}"
        # Messages show what was read from a pasted address, since that may be the fault.
        self._label = name if name.rstrip(")").endswith(value) else f"{name} ({self._identifier})"
        self._scholar, self._europe = semantic_scholar.SemanticScholar(), europe_pmc.EuropePmc()
        self._pdfs = OpenPdfs(links_from=self._scholar.url)
        self.failures: list[str] = []
        scholar = self._look_up(self._scholar.look_up, given)
        europe = self._look_up(self._europe.look_up, given)
        # Each service may know the paper only under an id that the other one supplies.
        if scholar and not (europe and europe.open_jats):
            more = self._look_up(self._europe.look_up, scholar)
            europe = europe | more if europe and more else europe or more
        elif europe and not (scholar or self.failures):
            scholar = self._look_up(self._scholar.look_up, europe)
        self.record = (europe or Record()) | (scholar or Record()) | given
        if not europe:  # nobody has said that the text is closed, so it is worth a request
            self.record |= Record(open_jats=self.record.pmcid or self.record.ppr)
        found = {semantic_scholar.NAME: scholar, europe_pmc.NAME: europe}
        self.credits = [service for service, record in found.items() if record]
        self.is_known = bool(self.credits)

    def _look_up(self, ask: Callable[[Record], Record | None], paper: Record) -> Record | None:
        try:
            return ask(paper)
        except ServiceError as error:
            self.failures.append(str(error))
            return None

    @property
    def work(self) -> Work:
        """The paper's title, author and ids. If no service knows it, they come from its text."""
        return self.record.work if self.is_known else self._read[1]

    def paper(self) -> Paper:
        return self._read[0]

    @cached_property
    def _read(self) -> tuple[Paper, Work]:
        causes = []
        for text in self._full_texts(self.record):
            try:
                paper, work = paper_of(text.fetch(), text.name)
            except InputError as error:
                causes.append(str(error))
                continue
            if has_body(paper):
                self.credits.append(text.name)
                return replace(paper, id=self.name), replace(work, doi=self.record.doi or work.doi)
            causes.append(f"{text.name} has only its abstract.")
        if not self.is_known:
            causes = [*(self.failures or [_UNKNOWN]), *causes]
            raise InputError(f"{self._label}: {' '.join(dict.fromkeys(causes))}")
        told = " ".join(dict.fromkeys([*causes, *self.failures]))
        state = f"could not be fetched. {told}" if told else "is not open."
        raise NoText(
            f'{self._label}: the text of "{one_line(self.record.title)}" {state} '
            f"Give your own PDF of it: scisumm summarize paper.pdf {self.name}",
            state,
        )

    def citances(self, max_citing: int) -> Gathered:
        if not (self.is_known or self.failures):
            raise InputError(f"{self._label}: {_UNKNOWN} Give a folder of papers that cite it.")
        known, notes = self._citing_papers(max_citing)
        usable = [paper for paper in known if self._is_usable(paper)]
        if len(usable) > max_citing:
            limit = counted(max_citing, "citing paper")
            notes.insert(0, f"Cut off at {limit}; --max-citing raises that.")
        usable, tally = usable[:max_citing], _Tally()
        found = [self._cited_in(one, tally) for one in shown(usable, "Citing papers", len(usable))]
        if tally.unfetched:
            papers = counted(tally.unfetched, "open citing paper")
            # A few links are always dead, but many at once mean an outage.
            is_outage = tally.unfetched > max(1, tally.sought / 2)
            told = self.failures if is_outage else notes
            told.append(f"The text of {papers} could not be fetched.")
        if tally.unreadable:
            papers = counted(tally.unreadable, "open citing paper")
            notes.append(f"The text or reference list of {papers} could not be read.")
        if tally.partly_read:
            papers = counted(tally.partly_read, "open citing paper")
            notes.append(f"Some pages of {papers} could not be read.")
        causes = " ".join(dict.fromkeys(self.failures))
        subject = "Citances" if self.is_known else f"The citances of {self._identifier}"
        return Gathered(
            [citance for own in found for citance in own],
            citing=sum(map(bool, found)),
            known=max(len(known), self.record.cited_by),
            notes=notes,
            services=self.credits,
            failures=[f"{subject} may be missing: {causes} {RESUME}"] if causes else [],
        )

    def _citing_papers(self, enough: int) -> tuple[list[Record], list[str]]:
        """Both services' lists of citing papers as one, and a note if a service cut its own off."""
        lists = self._scholar.citing(self.record), self._europe.open_citing(self.record)
        papers, notes = _DistinctPapers(), []
        for pages in lists:
            listed = usable = 0
            try:
                for page in pages:
                    for paper in page:
                        papers.add(paper)
                    listed, usable = listed + len(page), usable + sum(map(self._is_usable, page))
                    if usable > enough and sum(map(self._is_usable, papers.records)) > enough:
                        break
            except ServiceError as error:
                self.failures.append(str(error))
            if pages is lists[0] and listed >= semantic_scholar.MAX_LISTED:
                notes.append(semantic_scholar.LIST_LIMIT)
        return papers.records, notes

    def _is_usable(self, citing: Record) -> bool:
        return bool(citing.contexts or any(self._full_texts(citing)))

    def _full_texts(self, paper: Record) -> Iterator[FullText]:
        """The places that should have the paper's full text, best first."""
        if paper.open_jats:
            yield FullText(europe_pmc.NAME, partial(self._europe.jats, paper.open_jats))
        if not paper.contexts:  # PDFs are slow to fetch, so contexts stand in for them
            yield from self._pdfs.of(paper)

    def _cited_in(self, citing: Record, tally: _Tally) -> list[Citance]:
        """One citing paper's citances: those in its full text, and any further contexts."""
        label = one_line(citing.title or next(iter(citing.ids.values()), ""))
        contexts = [Citance(one_line(text)) for text in citing.contexts]
        return [
            replace(citance, citing_paper=label, year=citing.year or citance.year, link=citing.link)
            for citance in without_repeats(self._extracted(citing, tally), contexts)
        ]

    def _extracted(self, citing: Record, tally: _Tally) -> tuple[Citance, ...]:
        """The citances in the first of a citing paper's full texts that has any."""
        texts, outcomes = list(self._full_texts(citing)), set()
        tally.sought += bool(texts)
        for text in texts:
            try:
                finding = find_in(text.fetch(), text.name, self.record.work)
            except ServiceError as error:
                # Some linked hosts are gone for good, so their failure is no reason to run again.
                if error.temporary and text.is_service:
                    self.failures.append(str(error))
                continue
            if finding.citances:
                if text.is_service:
                    self.credits.append(text.name)
                tally.partly_read += bool(finding.warnings)
                return finding.citances
            outcomes.add("unreadable" if finding.warnings else finding.outcome)
        if outcomes:
            tally.unreadable += outcomes <= {"unreadable", "no list", "unmatched"}
        else:
            tally.unfetched += bool(texts)
        return ()


class _DistinctPapers:
    """Records, of which those that share an id or a title are joined into one."""

    def __init__(self) -> None:
        self.records: list[Record] = []
        self._places: dict[tuple[str, str], int] = {}

    def add(self, paper: Record) -> None:
        known = [self._places[key] for key in paper.keys if key in self._places]
        place = min(known, default=len(self.records))
        self._places |= dict.fromkeys(paper.keys, place)
        if not known:
            self.records.append(paper)
            return
        earlier = self.records[place]  # a preprint and its paper may each bring contexts
        self.records[place] = replace(earlier | paper, contexts=earlier.contexts + paper.contexts)
