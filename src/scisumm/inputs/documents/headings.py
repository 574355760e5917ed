"""What headings and captions look like, in every format."""

import re
from dataclasses import dataclass, replace


def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})[.:]?$", re.IGNORECASE)


_MATERIALS = r"materials?|patients?|subjects?|participants|data|(?:research|study) design"
_METHODS = (
    rf"(?:(?:(?:{_MATERIALS}),? ){{1,2}}(?:and|&) |online |star ?\W? ?)?method(?:s|ology)?"
    r"(?: (?:and|&) (?:materials?|analysis|design))?"
    r"|experimental(?: procedures?| section| methods)?"
)
_FINDINGS = (
    r"results?(?: (?:and|&) discussions?)?|(?:general )?discussion"
    r"|case (?:reports?|presentations?|descriptions?)"
)

ABSTRACT_NAME = _whole("a ?b ?s ?t ?r ?a ?c ?t")
SUMMARY_NAME = _whole("summary|synopsis")
_TRANSLATION = (
    "resumen|resumo|r[eé]sumé|zusammenfassung|riassunto|özet|streszczenie|abstrak|sažetak"
    "|samenvatting|palabras clave|palavras.chave|mots.cl[eé]s"
)
RUN_IN_TRANSLATION = re.compile(rf"(?=[A-ZÖ])(?i:{_TRANSLATION})(?:\s*[.:—–]|\s+[A-Z])")
REFERENCES = _whole(
    "(?:notes and |bibliographic(?:al)? )?references?(?: and notes| cited| list)?|bibliography"
    "|(?:literature|works) cited|cited literature|references and (?:recommended|further) reading"
)
APPENDIX = re.compile(
    r"(?:[A-H][.:]? )?(?:Appendi(?:x|ces)|APPENDI(?:X|CES))\b(?! \w+ [a-z]|.*\.$)"
)
# LaTeX heads an appendix by its letter alone. "A. Lee and B. Kim" is none.
FIRST_APPENDIX = re.compile(r"A(?:\.1)?[.:]? [A-Z][^.,\d]{3,70}")
BACK_MATTER = _whole(
    r"associated content|(?:credit authorship|authors?.?) contributions? statement"
    r"|(?:author )?biograph(?:y|ies)|reporting summary|list of (?:figures|tables)"
    r"|acknowledge?ments?\b.{0,30}|funding(?: information| sources?| statement)?|(?:foot|end)?notes"
    r"|(?:declarations? of )?(?:conflicts? of|competing|conflicting)"
    r"(?: financial)? interests?(?: statement)?"
    r"|authors?'?’?s? (?:contributions?|information|details)|(?:list of )?abbreviations"
    r"|supp(?:lementary|orting) (?:materials?|information|data)\b.{0,30}|key ?words|declarations"
    r"|(?:data|code) availability(?: statement)?|(?:table of )?contents|ccs concepts"
    r"|(?:figure|table) (?:legends|captions)|acm reference format|article info|disclosures?"
    r"|availability of (?:supporting )?data\b.{0,20}|contributor information|publisher.?s note"
    r"|additional (?:information|materials?|files?)|(?:pre-)?publication history|disclaimer"
    r"|(?:financial|grant) (?:support|disclosures?)\b.{0,20}|sources? of (?:funding|support)"
    r"|data (?:accessibility|sharing)(?: statement)?|electronic supplementary material|orcid"
    rf"|associated data|consent (?:for publication|to participate)|{_TRANSLATION}"
)
# Boxes and notes that publishers set beside the abstract or into the introduction.
_ASIDES = (
    r"(?:authors?|editors?|lay|plain.(?:language|english))\W{0,2}s? (?:summary|abstract)"
    r"|graphical abstract|highlights|in brief|elife digest|(?:significance|impact) statement"
    r"|statement of significance|research in context|key (?:points|messages?)|article summary"
    r"|strengths and limitations of this study|significance of this study|translational relevance"
    r"|what(?: is|.s) (?:already )?(?:known|new)\b.{0,30}|what this (?:study|paper) adds\W?"
)
ASIDE = _whole(rf"{_ASIDES}|significance|(?:box|panel) ?\d*(?: ?[.:|] .*)?")
RUN_IN_ASIDE = re.compile(rf"(?=[A-Z]|eL)(?i:{_ASIDES})(?:\s*[:—]\s*|\s+)(?=[A-Z•])")
# Back matter at a paper's end, but part of the methods before that.
STATEMENT = _whole(
    r"ethic(?:s|al) (?:approval|statement|declarations)\b.{0,30}|(?:informed )?consent"
    r"(?: statement)?|compliance with ethical standards|institutional review board statement"
)
METHODS = _whole(_METHODS)
MAIN = _whole(f"introduction|{_METHODS}|{_FINDINGS}")
# These hold the subsections of a paper in the IMRaD form.
CONTAINERS = _whole(f"{_METHODS}|{_FINDINGS}|experiments|evaluation")
USUAL = _whole(
    rf"introduction|background|(?:related|previous|prior|future) works?|{_METHODS}|{_FINDINGS}"
    r"|experiments?|experimental (?:results|setup)|evaluation|limitations|concluding remarks"
    r"|(?:(?:summary|discussion) and )?conclusions?(?: (?:and|&) (?:future \w+|outlook))?"
)
_FIRST_LABELS = (
    r"(?:backgrounds?|context|importance|motivation|(?:study )?objectives?|purposes?|aims?"
    r"|rationale|ethnopharmacological relevance|premise)"
    r"(?: ?(?:and|&|/) ?(?:(?:study )?aims?|objectives?|purpose|hypothesis))?"
    r"(?: of (?:the |this )?(?:study|review))?"
)
_LATER_LABELS = (
    r"methods? (?:and|&) (?:results|findings)|(?:measurements and )?(?:main |key )?results?"
    r"|(?:methodology ?/ ?)?(?:principal |main |key |recent )?findings|results and discussion"
    r"|(?:main |discussion and )?conclusions?(?:(?: and | ?/ ?)(?:clinical )?"
    r"(?:relevance|significance|implications|interpretation))?|interpretation|significance"
)
_LAST_LABELS = (
    r"(?:clinical )?trial registration(?: number)?|systematic review registration|level of evidence"
    r"|clinical (?:relevance|significance)|ethics and dissemination"
)
_LABELS = (
    rf"{_FIRST_LABELS}|{_LATER_LABELS}|{_LAST_LABELS}|{_METHODS}|case (?:presentation|report)"
    r"|(?:study |experimental )?design(?:,? settings?,? and \w+| and \w+)?|settings?(?: and \w+)?"
    r"|participants|patients|subjects|interventions?|exposures?|measurements|data sources"
    r"|(?:main |primary (?:and secondary )?)?outcomes?(?: and)? measures?|study selection"
    r"|statistical analysis(?: used)?|data (?:extraction|synthesis)|limitations"
    r"|introduction|discussion"
)
ABSTRACT_LABEL = _whole(_LABELS)
LAST_LABEL = _whole(_LAST_LABELS)
_AFTER_LABEL = r"(?:\s*[.:—–|-]+\s*|\s+(?=[A-Z]))(?=[^a-z\s])"
_WRAPPED = _LABELS.replace(" ", r"\s")
_LABEL = rf"(?m)(?:^|(?<=[.?]\s))(?=[A-Z])(?i:{_WRAPPED})"
RUN_IN_LABEL = re.compile(rf"{_LABEL} ?:\s+")
LOOSE_LABEL = re.compile(rf"{_LABEL}(?: ?:\s*|{_AFTER_LABEL}|\s+(?=\d))")  # needs no colon
FIRST_LABEL = re.compile(rf"(?=[A-Z])(?i:{_FIRST_LABELS}|introduction){_AFTER_LABEL}")
LATER_LABEL = re.compile(rf"(?m)(?:^|(?<=\.\s))(?=[A-Z])(?i:{_LATER_LABELS}){_AFTER_LABEL}")
RUN_IN_ABSTRACT = re.compile(
    rf"(?=[AS])(?i:a ?b ?s ?t ?r ?a ?c ?t|s ?u ?m ?m ?a ?r ?y){_AFTER_LABEL}"
)
KEYWORDS = re.compile(
    r"(?:(?:additional )?key[ -]?words(?: and phrases)?|subject terms"
    r"|index terms|ccs concepts|jel (?:codes|classification))"
    r"\s*(?:[:.—–]|(?-i:[A-Z]))",
    re.IGNORECASE,
)
# A main heading on its paragraph's first line: "Results.—We found" or "METHODS: We asked".
RUN_IN_SECTION = re.compile(
    rf"(?=[A-Z])((?i:introduction|{_METHODS}|{_FINDINGS}|conclusions?))"
    r"(?:\.? ?[—–]| ?:)\s*(?=[A-Z])"
)
CAPTION = re.compile(
    r"(?:Supplementary |Extended Data )?"
    r"(?i:f ?i ?g(?: ?u ?r ?e|\.)?|t ?a ?b ?l ?e|algorithm|listing|scheme|graph|chart)\s*"
    r"(?:[A-Z]?\d+(?:\.\d+)?|[IVX]+\b)(?:\s*(?:[:|—]|[.–-](?!\d)|$)|\s+[A-Z])"
)
LIST_ITEM = re.compile(r"[•◦▪■●–*-]\s|\(?(\d{1,2}|[a-z]|[ivx]+)[.)]\s")

_NUMBERED = re.compile(r"(?:(\d{1,2})((?:\.\d{1,2})*)(?:\.\s*|\s+(?:\|\s*)?)|([IVX]+)\.\s+)(?=\D)")
_LETTERED = re.compile(r"[A-H](?:\.\d+)*\.\s|[A-H](?:\.\d+)+\s")
_SPACED = {
    name.replace(" ", "").lower(): name
    for name in (
        *("Abstract", "Summary", "Article info", "Keywords", "Introduction", "Background"),
        *("Methods", "Materials and methods", "Material and methods", "Patients and methods"),
        *("Results", "Results and discussion", "Discussion", "Conclusion", "Conclusions"),
        *("Acknowledgments", "Acknowledgements", "References", "Highlights", "Graphical abstract"),
    )
}
# Two headings side by side, of which the second is the abstract's.
_SPACED |= {
    f"{beside}abstract": "Abstract"
    for beside in ("articleinfo", "articleinformation", "articlehistory", "keywords", "keywords:")
} | {"highlightsgraphicalabstract": "Highlights"}
_ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV"]


@dataclass(frozen=True)
class Heading:
    """A heading without its number. Only a `top` heading opens a section."""

    text: str
    number: int | None = None  # of the top-level section: 2 for "2.1"
    top: bool = True

    @property
    def opens_paper(self) -> bool:
        return self.text.lower() in ("introduction", "background") or self.number == 1

    @property
    def is_known(self) -> bool:
        names = (USUAL, ABSTRACT_NAME, SUMMARY_NAME, REFERENCES, BACK_MATTER, APPENDIX)
        return any(name.match(self.text) for name in names)


Block = Heading | str


def unspaced(line: str) -> str:
    """A letter-spaced heading, such as "A B S T R A C T", or an ornamented one, as plain words."""
    rest = line[1:].strip()
    if line[:1] in "■▪▶’" and (rest.isupper() or parse_heading(rest).is_known):
        return rest  # the ACS's ornament
    number, words = re.findall(r"(?s)^([\d.| ]*)(.*)", line)[0]
    name = _SPACED.get(words[:80].replace(" ", "").rstrip(":").lower())
    if name is None or words.lower().rstrip(":") in (name.lower(), "key words"):
        return line
    return number + (name.upper() if words.isupper() else name)


def parse_heading(line: str) -> Heading:
    """Take the number off a heading. "2.1" and "B." mark subsections."""
    line = " ".join(line.split())
    match = _NUMBERED.match(line)
    if match is None or (match[3] and match[3] not in _ROMAN):
        return Heading(line.rstrip(".: "), top=not _LETTERED.match(line))
    number = int(match[1]) if match[1] else _ROMAN.index(match[3]) + 1
    return Heading(line[match.end() :].rstrip(".: "), number, top=match[2] in (None, "", ".0"))


def could_be_heading(line: str, most_words: int = 14) -> bool:
    """True if the line is short, capitalised, and neither a sentence nor a formula."""
    if len(line) > 11 * most_words:
        return False
    heading = parse_heading(line)
    words = heading.text.split()
    if heading.is_known:
        return heading.text[0].isupper() and (len(words) < 3 or not line.endswith("."))
    may_end_in_stop = heading.number is not None and len(words) <= 3
    return (
        0 < len(words) <= most_words
        and not words[0].islower()
        and words[0][0].isalnum()
        and not line.endswith((",", ";", ":", "-") + (() if may_end_in_stop else (".",)))
        and re.search(r"[^\W\d_]{3}", heading.text) is not None
        and re.search(r"[=@]|\d\.\d|[a-z]{3}\. [A-Z]", heading.text) is None
    )


def rank(headings: list[Heading]) -> list[Heading]:
    """Decide which headings are top-level where nothing but their words and numbers can tell."""
    numbered = sum(h.top and h.number is not None for h in headings) >= 2
    usual = [h for h in headings if USUAL.match(h.text)]
    capitals = 2 * sum(h.text.isupper() for h in usual) > len(usual)
    ranked, section = [], Heading("")
    for heading in headings:
        top = heading.top
        if top and heading.number is None:
            if numbered and section.number is not None:
                # "Results" inside section 4 is a subsection; "Limitations" after the last is not.
                top = heading.is_known and not CONTAINERS.match(heading.text)
            elif capitals:
                top = heading.text.isupper()
            else:
                top = heading.is_known or not CONTAINERS.match(section.text)
        ranked.append(replace(heading, top=top))
        section = heading if top else section
    return ranked
