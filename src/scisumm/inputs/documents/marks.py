"""Citations that plain text cannot show: raised numbers, and links into the reference list.

A reader that is asked for them leaves them in its paragraphs, between Unicode's noncharacters.
"""

import re
from dataclasses import dataclass

_NUMBER = r"\d{1,3}(?:[a-z](?:[,–−-][a-z]){0,9}\b)?"  # "2b" is one of the works of entry 2
NUMBERS = rf"{_NUMBER}(?:[ ]?[,;–−—-]{{1,2}}[ ]?{_NUMBER}){{0,60}}"

RAISED = re.compile("\ufdd0([^\ufdd0-\ufdd4]*)\ufdd1")
_LINK = re.compile("\ufdd2([^\ufdd0-\ufdd4]*)\ufdd3([^\ufdd2-\ufdd4]*)\ufdd4")


@dataclass(frozen=True)
class Link:
    start: int
    end: int
    keys: tuple[str, ...]  # of entries in the reference list


def raised(numbers: str) -> str:
    """Mark the numbers as raised. A mark without numbers, such as an asterisk, is dropped."""
    found = re.search(NUMBERS, re.sub(r"(?<=\d) +(?=\d)", ",", numbers))
    return f"\ufdd0{found[0]}\ufdd1" if found else ""


def link(keys: str, text: str) -> str:
    return f"\ufdd2{keys}\ufdd3{text}\ufdd4"


def raised_numbers(text: str) -> list[str]:
    return RAISED.findall(text)


def raised_as(template: str, text: str) -> str:
    """The text with each raised mark put into the template, such as "[{}]"."""
    return RAISED.sub(lambda match: template.format(match[1]), text)


def without_marks(text: str) -> str:
    return _LINK.sub(r"\2", RAISED.sub("", text))


def take_links(text: str) -> tuple[str, list[Link]]:
    """The text as it is printed, and where its links stand in it."""
    plain, *rest = _LINK.split(text)
    links = []
    for keys, shown, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        links.append(Link(len(plain), len(plain + shown), tuple(keys.split())))
        plain += shown + after
    return plain, links
