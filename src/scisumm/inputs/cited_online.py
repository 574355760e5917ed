"""The open text of a work, from its entry in a reference list. Only ids and the title are sent."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz

from scisumm.corpus.model import Paper
from scisumm.errors import InputError
from scisumm.inputs.citations.parsing import parse_reference
from scisumm.inputs.citations.references import names_work
from scisumm.inputs.documents.works import folded
from scisumm.inputs.online import NoText, OnlinePaper
from scisumm.inputs.services.europe_pmc import EuropePmc
from scisumm.inputs.services.hosts import ServiceError
from scisumm.inputs.services.identifiers import of_doi, parse_identifier
from scisumm.inputs.services.records import Record
from scisumm.inputs.services.semantic_scholar import SemanticScholar
from scisumm.text.counting import in_words

_OTHER_ID = re.compile(r"\bPMC\d+|aclanthology\.org/\S*\w|aclweb\.org/anthology/\S*\w")


@dataclass(frozen=True)
class Fetched:
    paper: Paper | None = None
    link: str = ""
    remark: str = ""  # where the text is from, or why there is none
    failures: tuple[str, ...] = ()  # requests that a rerun may mend


def fetch_cited(entry: str) -> Fetched:
    title, failures = parse_reference(entry).title, list[str]()
    record = _stated(entry)
    if not (record.ids or title):
        return Fetched(remark="It prints neither an identifier nor a title to look it up by.")
    if not (record.ids or (record := _titled(title, entry, failures)).ids):
        return _unknown(failures)
    online = OnlinePaper(record.link or next(iter(record.ids.values())), record)
    failures += online.failures
    try:
        paper = online.paper()
    except NoText as error:
        return Fetched(remark=f"Its text {error.state}", failures=tuple(failures))
    except InputError:
        return _unknown(failures)
    remark = f"Fetched through {in_words([*dict.fromkeys(online.credits)])}."
    # A mistyped identifier leads to another paper, which is worth telling the author.
    if title and paper.title and fuzz.partial_ratio(folded(title), folded(paper.title)) < 70:
        remark += f' The identifier leads to "{paper.title}", which may be another paper.'
    return Fetched(paper, online.record.link or online.name, remark)


def _stated(entry: str) -> Record:
    """The identifiers that the entry prints."""
    work = parse_reference(entry)
    other = (match := _OTHER_ID.search(entry)) and parse_identifier(match[0])
    found = Record(pmid=work.pmid, arxiv=work.arxiv) | (other or Record())
    return of_doi(work.doi) | found if work.doi else found


def _titled(title: str, entry: str, failures: list[str]) -> Record:
    """A search also returns near misses, so the entry must name what it found."""
    for service in EuropePmc(), SemanticScholar():
        try:
            found = [one for one in service.titled(title) if names_work(entry, one.work)]
        except ServiceError as error:
            failures.append(str(error))
            continue
        if found:
            return min(found, key=lambda one: bool(one.ppr))  # a preprint comes last
    return Record()


def _unknown(failures: list[str]) -> Fetched:
    remark = "It could not be looked up." if failures else "No service knows it."
    return Fetched(remark=remark, failures=tuple(failures))
