"""What kind of section a heading opens."""

import re
from functools import lru_cache

from scisumm.corpus.model import ABSTRACT, TITLE

# Poli2Sum's seven classes.
SECTION_KINDS = (
    "title",
    "abstract",
    "introduction",
    "related work",
    "method",
    "experiments",
    "conclusion",
)

# The first match wins, so "Results and Discussion" reports experiments.
_HEADINGS = (
    ("method", r"^[\d.\s]*(materials|experimental (procedures|section))"),
    ("introduction", r"introduction|motivation"),
    ("related work", r"related|previous|prior (work|research)|background|literature review"),
    ("conclusion", r"conclu|future|summary|outlook|acknowledg"),
    ("experiments", r"experiment|result|evaluation|findings|performance"),
    ("conclusion", r"discussion"),
)


@lru_cache(maxsize=4096)
def section_kind(heading: str) -> str:
    """Classify a heading as one of `SECTION_KINDS`.

    An unknown heading counts as a method section, since those are named after their method.
    """
    if heading in (TITLE, ABSTRACT):
        return heading.lower()
    for kind, pattern in _HEADINGS:
        if re.search(pattern, heading, re.IGNORECASE):
            return kind
    return "method"
