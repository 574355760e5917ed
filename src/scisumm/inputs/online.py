"""A paper's text and its citances, from its identifier."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from scisumm.corpus.model import Citance, Paper
from scisumm.errors import InputError
from scisumm.inputs.citations.finding import find_in
from scisumm.inputs.contexts import API_LIMIT, RESUME
from scisumm.inputs.documents.cleaning import one_line
from scisumm.inputs.documents.outline import has_body
from scisumm.inputs.gathered import Gathered
from scisumm.inputs.merging import without_repeats
from scisumm.inputs.progress import shown
from scisumm.inputs.readers.papers import paper_of
from scisumm.inputs.services import europe_pmc, semantic_scholar
from scisumm.inputs.services.archives import Archives
from scisumm.inputs.services.identifiers import Record
from scisumm.inputs.services.web import ServiceError, is_local
from scisumm.text.counting import counted


class OnlinePaper:
    """What the services know of one paper. Either may fail, and the other still counts."""

    def __init__(self, name: str, given: Record) -> None:
        self.name, self.record = name, given
        self._scholar, self._europe = semantic_scholar.SemanticScholar(), europe_pmc.EuropePmc()
        self._archives = Archives(mirrored=is_local(self._scholar.url))
        self._credits: list[str] = []
        self._failures: list[str] = []
        self._asked = self._missed = 0  # citing papers, for their text
        asks = {semantic_scholar.NAME: self._scholar.look_up, europe_pmc.NAME: self._europe.look_up}
        for service, ask in asks.items():
            try:
                if found := ask(self.record):
                    self.record = found | self.record
                    self._credits.append(service)
            except ServiceError as error:
                self._failures.append(str(error))
        if not self._credits:
            cause = " ".join(self._failures) or f"neither {' nor '.join(asks)} knows this paper."
            raise InputError(f"{name}: {cause}")

    def paper(self) -> Paper:
        causes = []
        for service, fetch in self._texts(self.record):
            try:
                paper = paper_of(fetch(), service)[0]
            except InputError as error:
                causes.append(str(error))
                continue
            if has_body(paper):
                self._credits.append(service)
                return replace(paper, id=self.name)
            causes.append(f"{service} has only its abstract.")
        causes += self._failures
        state = f"could not be fetched. {' '.join(causes)}" if causes else "is not open."
        raise InputError(
            f'{self.name}: the text of "{one_line(self.record.title)}" {state} '
            f"Give your own PDF of it: scisumm summarize paper.pdf {self.name}"
        )

    def citances(self, max_citing: int) -> Gathered:
        known, notes = self._citing_papers(max_citing)
        usable = [paper for paper in known if self._is_usable(paper)]
        if len(usable) > max_citing:
            notes = [f"Cut off at {counted(max_citing, 'citing paper')}; --max-citing raises that."]
        usable = usable[:max_citing]
        found = [self._of(paper) for paper in shown(usable, "Citing papers", len(usable))]
        if missed := self._missed:
            told = f"The text of {counted(missed, 'open citing paper')} could not be fetched."
            # A few links are always dead, but many at once mean an outage.
            is_outage = missed > max(1, self._asked / 2)
            (self._failures if is_outage else notes).append(told)
        failures = [*dict.fromkeys(self._failures)]
        return Gathered(
            [citance for own in found for citance in own],
            citing=sum(map(bool, found)),
            known=max(len(known), self.record.cited_by),
            notes=notes,
            services=self._credits,
            failures=[f"Citances may be missing: {' '.join(failures[:3])} {RESUME}"]
            * bool(failures),
        )

    def _is_usable(self, paper: Record) -> bool:
        return bool(paper.contexts or any(self._texts(paper)))

    def _citing_papers(self, enough: int) -> tuple[list[Record], list[str]]:
        """Both services' lists as one, and a note if one of them has its own limit."""
        lists: list[Iterator[list[Record]]] = []
        if self.record.s2:
            lists.append(
                map(semantic_scholar.citing_papers, self._scholar.citations(self.record.s2))
            )
        if self.record.pmid:
            lists.append(self._europe.open_citing(self.record.pmid))
        papers: list[Record] = []
        places: dict[tuple[str, str], int] = {}
        notes = []
        for pages in lists:
            listed = usable = 0
            try:
                for page in pages:
                    for paper in page:
                        place = min(
                            (places[k] for k in paper.keys if k in places), default=len(papers)
                        )
                        papers[place : place + 1] = [_joined(papers[place : place + 1], paper)]
                        places |= dict.fromkeys(paper.keys, place)
                    listed, usable = listed + len(page), usable + sum(map(self._is_usable, page))
                    if usable > enough:
                        break
            except ServiceError as error:
                self._failures.append(str(error))
            notes += [API_LIMIT] * (listed == semantic_scholar.LAST)
        return papers, notes

    def _texts(self, paper: Record) -> Iterator[tuple[str, Callable[[], bytes]]]:
        """The places that should have the full text, best first."""
        if paper.pmcid and (paper.open_jats or (paper is self.record and paper.open_jats is None)):
            yield europe_pmc.NAME, partial(self._europe.jats, paper.pmcid)
        if not paper.contexts:  # then a PDF is worth the wait that its host asks for
            yield from self._archives.sources(paper)

    def _of(self, paper: Record) -> list[Citance]:
        extracted: tuple[Citance, ...] = ()
        places, failed = list(self._texts(paper)), 0
        for service, fetch in places:
            try:
                extracted = find_in(fetch(), service, self.record.work).citances
            except ServiceError as error:
                failed += 1
                # Of the many hosts of PDFs, some are always gone.
                self._failures += [str(error)] * (error.may_pass and "." not in service)
            if extracted:
                self._credits += [service] * ("." not in service)
                break
        self._asked += bool(places)
        self._missed += 0 < len(places) == failed
        label = one_line(paper.title or paper.doi or paper.s2 or paper.pmcid)
        contexts = [Citance(one_line(text)) for text in paper.contexts]
        return [
            replace(citance, citing_paper=label, year=paper.year or citance.year, link=paper.link)
            for citance in without_repeats(extracted, contexts)
        ]


def _joined(earlier: list[Record], paper: Record) -> Record:
    """A preprint and its paper may each bring contexts."""
    if not earlier:
        return paper
    return replace(earlier[0] | paper, contexts=earlier[0].contexts + paper.contexts)
