"""A made-up paper, and papers that cite it."""

from xml.sax.saxutils import escape

from scisumm.files import opening
from scisumm.inputs.citances import tidied
from scisumm.inputs.citations.finding import find_in
from scisumm.inputs.documents.works import Work
from scisumm.inputs.readers.citance_files import citances_of
from typesetting import flowed

TITLE = "Counting the sheep of open fields with very small networks"
WORK = Work(TITLE)
CITING = "A review of the ways to count animals"
DOI = "10.1234/sheep-2010.7"
OTHERS = ["Goats on steep hills", "The price of wool since the war", "Dogs that herd geese"]
FILLER = "The flock was then led to the barn, where it stayed for the rest of the night."
FINDING = "A very small network counts the sheep of a field"


def jats(title, paragraph, references=(), doi="", author="Sample"):
    listed = "".join(
        f'<ref id="r{n}"><label>{n}.</label><mixed-citation>{text}</mixed-citation></ref>'
        for n, text in enumerate(references, 1)
    )
    return (
        f'<article><front><article-meta><article-id pub-id-type="doi">{doi}</article-id>'
        f"<title-group><article-title>{escape(title)}</article-title></title-group>"
        f"<contrib-group><contrib><name><surname>{author}</surname></name></contrib></contrib-group>"
        "<pub-date><year>2015</year></pub-date><abstract><p>We study sheep.</p></abstract>"
        f"</article-meta></front><body><sec><title>Results</title><p>{paragraph}</p></sec></body>"
        f"<back><ref-list>{listed}</ref-list></back></article>"
    )


def xref(number, shown=None):
    return f'<xref ref-type="bibr" rid="r{number}">{shown or number}</xref>'


PAPER = jats(TITLE, f"{FINDING} in the dark. {FILLER}", doi=DOI, author="Lee")
ENTRY = f"Lee A, Kim B, Wu C. {TITLE}. Ann Farm. 2010;9:1-9."
NUMBERED = [f"Sample A. {title}. Ann Farm. 2001;1:2-3." for title in OTHERS]
NUMBERED = [*NUMBERED[:2], ENTRY, NUMBERED[2], "Other B. Fences and gates. Ann Farm. 2002;2:4-5."]


def citing_jats(title, sentence=FINDING, doi=""):
    return jats(title, f"{FILLER} {escape(sentence)} [{xref(3)}].", NUMBERED, doi)


def cited_in(path, title=TITLE):
    """The texts of the citances that the file has for the title."""
    found = find_in(path.read_bytes(), str(path), Work(title))
    assert found.outcome != "unreadable", found
    return [citance.text for citance in found.citances]


def read_citances(path):
    return tidied(citances_of(opening.read_bytes(path, opening.WORKBOOKS), str(path)), str(path))


def found(form, sentences, references, heading="References", work=WORK):
    """What is found of the work in a paper with these sentences and this reference list."""
    text = " ".join([FILLER, *sentences, FILLER])
    if form == "pdf":
        front = [(CITING, "B", 16), ("Introduction", "B", 12), f"{FILLER} " * 6, text]
        data = flowed(*front, *[(heading, "B", 12)] * bool(heading), *references, hang=12)
    else:
        mark = "## " * (form == "md")
        parts = [mark[1:] + CITING, f"{mark}Introduction", text, heading and mark + heading]
        data = "\n\n".join([*parts, "\n".join(references)]).encode()
    return find_in(data, f"a.{form}", work)


def numbered(label):
    return [label.format(n) + entry for n, entry in enumerate(NUMBERED, 1)]
