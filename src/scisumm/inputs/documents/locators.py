"""Where in a journal a paper stands: its volume and first page, as any usual style prints them."""

import re
from dataclasses import dataclass

from scisumm.inputs.documents.works import YEAR

MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?|Spring|Summer|Autumn|Fall|Winter)"
)
_DAY = r"\d\d?(?![\d(:])"
# What may stand among a locator's numbers and is no part of it, or has numbers of its own.
_IGNORED = re.compile(
    "|".join(
        (
            r"(?:https?:\s?|www\.|\b10\.\d{4,9}/\s?)\S+",
            r"(?:\b\d{4}\.\s?\d{4,5}|/\d{7})(?:v\d+)?\b",  # an arXiv id
            r"\b(?i:pmid|pmcid|pubmed|is[bs]n)\W{0,3}[\w-]+",
            r"\b(?i:no|nr|(?-i:n(?=\.))|number|issue|iss|suppl|pt)\b\.? ?"
            r"(?i:suppl\.? )?\d+(?:[-–/]\d+)?",
            rf"(?:(?<=\d)|(?<=\d ))\((?!{YEAR}[a-z]?\))(?![^()]* {YEAR}\))[^()]{{1,14}}\)",  # issue
            rf"(?<=\d{{4}} ){MONTH}(?:[-–/]{MONTH})? {_DAY}",
            rf"(?:\b{_DAY} )?\b{MONTH}\b\.?(?:[-–/]{MONTH}\.?)?(?: {_DAY},)?(?= ?{YEAR}|;)",
            r"(?<=\d) ?[-–−—]{1,2} ?[A-Za-z]{0,2}\d+",  # the last page
            r"\b(?i:vol(?:ume)?|(?-i:v)|pp?|pages?|art(?:icle)?(?: id| no| number)?|id)\b\.?"
            r"(?=[ :]*\w{0,2}\d)",
        )
    )
)
_NUMBER = re.compile(r"(\( {0,20})?(?<![\w-])[A-Za-z]{0,4}(\d+)(?:[A-Za-z]\d*)?\b")
_RUN = re.compile(rf"{_NUMBER.pattern}(?:[ ,;:.()|]{{1,40}}?{_NUMBER.pattern}){{1,7}}")
_LEGAL = re.compile(r"\b(\d{1,3}) (?:[A-Z][\w.'’]*,? |(?:&|of|and) ){1,9}(\d{1,5})\b")
# Some publishers build the volume and the page into the DOI.
_IN_DOI = (
    r"10\.1103/[a-z]+\.(\d+)\.(\w+)",  # the APS
    r"10\.1088/\d{4}-\d{3}[\dx]/(?:19|20)\d\d/(\d+)/(\w+)",  # the IOP, by year and month
    r"10\.(?:1088|3847)/\d{4}-\d{3}[\dx]/(\d+)/\d+/(\w+)",
    r"10\.1155/(\d{4})/(\d+)",  # Hindawi
    r"10\.1007/jhep(\d+)\(\d{4}\)(\d+)",
)


@dataclass(frozen=True)
class Locator:
    volume: str  # the year, in a journal without volumes
    page: str  # the first, or the article's number
    year: int | None = None  # if it stands beside them
    start: int = 0  # in the text

    def is_at(self, volume: str, page: str) -> bool:
        """True for the same numbers, whatever letters and zeros lead them, as in "L05"."""
        return (_bare(self.volume), _bare(self.page)) == (_bare(volume), _bare(page))


def _bare(number: str) -> str:
    return match[1] if (match := re.search(r"0*(\d+)", number)) else ""


def first_page(pages: str) -> str:
    return match[0] if (match := re.search(r"\w*\d\w*", pages)) else ""


def locators(text: str) -> list[Locator]:
    """Each volume with its page: "12, 34 (2010)", "2010;12(3):34-9", "12 (2010) 34" and so on."""
    text = _IGNORED.sub(lambda match: " " * len(match[0]), text)
    text = re.sub(r"(?<=\(\d{4}\));(?= \d+,)", "/", text)  # the journal's next paper
    found = list(filter(None, map(_read, _RUN.finditer(text))))
    return found or [Locator(one[1], one[2], start=one.start()) for one in _LEGAL.finditer(text)]


def _read(run: re.Match[str]) -> Locator | None:
    """The locator in a run of numbers, of which one may be the year."""
    numbers = list(_NUMBER.finditer(run[0]))
    years = [one for one in numbers if re.fullmatch(rf"\(? *{YEAR}[a-z]?", one[0])]
    # A page may look like a year too, but it is never in parentheses, nor the first number.
    year = next((one for one in years if one[1]), None)
    if not year and len(numbers) > 2:
        year = next((one for one in (numbers[0], numbers[-1], numbers[1]) if one in years), None)
    rest = [one[0].strip("( ") for one in numbers if one is not year]
    if len(rest) < 2:
        return None
    # The ACM prints the issue bare, as in "6, 4 (2011), 336".
    volume, page = rest[0], rest[2 if len(rest) > 2 and year is numbers[2] and year[1] else 1]
    if year and re.fullmatch(rf"{year[2][2:]}(0[1-9]|1[0-2])", volume) and volume != year[2]:
        volume = volume[2:]  # JHEP's "0810" is month 10 of 2008
    return Locator(volume, page, int(year[2]) if year else None, run.start())


def locator_in_doi(doi: str) -> Locator | None:
    found = (re.fullmatch(pattern, doi, re.IGNORECASE) for pattern in _IN_DOI)
    return next((Locator(match[1], match[2]) for match in found if match), None)
