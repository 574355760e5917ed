"""Where an abstract begins and ends, in formats that have no markup for it."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypeGuard

from scisumm.corpus.model import ABSTRACT
from scisumm.inputs.documents import headings
from scisumm.inputs.documents.headings import Block, Heading
from scisumm.inputs.documents.sentences import ends_sentence, is_prose

_REACH = 80  # blocks from the start
_FRONT_WORDS = 300  # of licences, notices and highlights above an abstract
_USUAL_WORDS = 350  # few abstracts are longer
_COPYRIGHT = re.compile(
    r"(?s)(?<=[.?)])\s+(?:(?:Crown )?Copyright\s)?"
    r"(?:©|(?:\S{1,3}\s)?(?:19|20)\d\d\s(?:Elsevier|The\sAuthor|Published\sby|Wiley)).{0,400}$"
)
_COMMON = frozenset("the of and in to is are was were with for that we this by on from".split())  # noqa: SIM905
_FOREIGN = frozenset(
    "de la el las los del en con una que da do das dos em para le les des et du der die und "  # noqa: SIM905
    "mit von di il per che het een van dan yang ve bir ile na je".split()
)


def with_abstract_heading(blocks: list[Block]) -> Iterator[Block]:
    """Give the abstract one heading, whether its label is run in or it has headings of its own."""
    place = _opening(blocks)
    if place is None:
        yield from blocks
        return
    opening, rest = blocks[place], blocks[place + 1 :]
    if isinstance(opening, str):
        rest.insert(0, headings.RUN_IN_ABSTRACT.sub("", opening, count=1))
    elif headings.ABSTRACT_LABEL.match(opening.text):
        rest.insert(0, opening)
    labelled = _labelled_parts(rest)
    yield Heading(ABSTRACT)
    for above, block in pairwise(["", *rest[:labelled]]):
        if isinstance(block, str):
            yield f"{above.text.capitalize()}: {block}" if isinstance(above, Heading) else block
    yield from rest[labelled:]
    # Content order can put the body's first column before the abstract.
    yield from _from_introduction(blocks[:place])


def _opening(blocks: list[Block]) -> int | None:
    """The index of the block that opens the abstract with a label such as "Abstract", or None."""
    front = blocks[:_REACH]
    body = next((i for i, block in enumerate(front) if _opens_body(block)), len(front))
    # A review's sections have no usual names, and its last may be a "Summary".
    words = accumulate(len(block.split()) if _is_english_prose(block) else 0 for block in front)
    body = min(body, sum(count < _FRONT_WORDS for count in words) + 1)
    places = [i for i, block in enumerate(front) if _is_named(block, "abstract")]
    places += [
        i
        for i, block in enumerate(front[:body])
        if _is_named(block, "s") and _precedes_body(blocks, i)
    ]
    places += [i for i in range(min(body + 1, len(front))) if _is_structured(blocks[i:])][:1]

    def is_english(place: int) -> bool:
        texts = (block for block in blocks[place : place + 4] if isinstance(block, str))
        return not is_foreign(next((text for text in texts if len(text) > 100), ""))

    return next(filter(is_english, places), next(iter(places), None))


def _is_english_prose(block: Block) -> TypeGuard[str]:
    return isinstance(block, str) and is_prose(block) and not is_foreign(block)


def _precedes_body(blocks: list[Block], place: int) -> bool:
    before, after = (
        sum(map(len, filter(_is_english_prose, part))) for part in (blocks[:place], blocks[place:])
    )
    return after > 2 * before


def _opens_body(block: Block) -> bool:
    return isinstance(block, Heading) and bool(block.number or headings.USUAL.match(block.text))


def _is_named(block: Block, start: str) -> bool:
    text = block.text if isinstance(block, Heading) else block
    if not text[:20].replace(" ", "").lower().startswith(start):
        return False
    if isinstance(block, Heading):
        return bool(headings.ABSTRACT_NAME.match(text) or headings.SUMMARY_NAME.match(text))
    # "Abstract Meaning Representation is ..." opens a sentence, not the abstract.
    is_sentence = re.match(r"Abstract (Meaning|Syntax|[A-Z]\w+ [A-Z]\w+ \()", text)
    return bool(headings.RUN_IN_ABSTRACT.match(text)) and not is_sentence


def _is_structured(blocks: Sequence[Block]) -> bool:
    """True if the blocks open with an abstract in parts: "Background: ... Results: ..."."""
    if isinstance(blocks[0], str):
        texts = [block for block in blocks[:8] if isinstance(block, str)]
        is_opening = headings.FIRST_LABEL.match(blocks[0])
        return bool(is_opening and headings.LATER_LABEL.search("\n".join(texts)))
    end = _labelled_parts(blocks)
    labels = [block for block in blocks[:end] if isinstance(block, Heading)]
    words = sum(len(block.split()) for block in blocks[:end] if isinstance(block, str))
    # A very short paper has the same headings, but no second set of them.
    has_body = any(_opens_body(block) for block in blocks[end:])
    is_whole = any(one.text.lower().startswith(("conclusion", "interpret")) for one in labels[2:])
    return is_whole and words < 2 * _USUAL_WORDS and has_body


def _labelled_parts(blocks: Sequence[Block]) -> int:
    """How many blocks stand under headings such as "Aims" and "Results", each used once."""
    seen: set[str] = set()
    last, words = 0, 0
    for place, block in enumerate(blocks):
        if isinstance(block, Heading):
            label = block.text.lower()
            has_ended = label in seen or any(name.startswith("conclusion") for name in seen)
            is_late = (label == "introduction" and seen) or (
                label == "background" and "results" in seen
            )
            is_label = headings.ABSTRACT_LABEL.match(label) and not (has_ended or is_late)
            if block.number or not (is_label or headings.LAST_LABEL.match(label)):
                return place
            seen.add(label)
            last = place
        elif not seen:
            return 0
        elif (words := words + len(block.split())) > 3 * _USUAL_WORDS:
            return last
    return len(blocks)


def _from_introduction(blocks: list[Block]) -> list[Block]:
    for place, block in enumerate(blocks):
        if isinstance(block, Heading) and block.text.lower() == "introduction":
            return blocks[place:]
    return []


def is_foreign(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", text.lower())
    english = sum(word in _COMMON for word in words)
    # A list of reagents has few English stop words too, but none of another language.
    foreign = sum(word in _FOREIGN or not word.isascii() for word in words)
    return len(words) > 20 and english < 0.06 * len(words) < foreign


def divide(
    paragraphs: list[str], following: Heading, labelled: bool, has_end: bool
) -> tuple[list[str], list[str]]:
    """The abstract, and any introduction that follows it without a heading.

    The text `has_end` if keywords or a change of type follow it.
    """
    if not labelled:  # then it is the first prose after the authors
        paragraphs = [text for text in paragraphs if is_prose(text) and ends_sentence(text)]
    paragraphs = [text for text in paragraphs if not is_foreign(text)] or paragraphs
    if following.opens_paper and (labelled or following.is_known):
        return paragraphs, []
    if labelled and sum(len(text.split()) for text in paragraphs) < _USUAL_WORDS * (1 + has_end):
        return paragraphs, []
    parts = [i for i, text in enumerate(paragraphs[:10]) if headings.LATER_LABEL.match(text)]
    end = max(parts, default=0) + 1
    return paragraphs[:end], paragraphs[end:]


def own_text(paragraphs: list[str]) -> list[str]:
    """An abstract without its parts' labels, and without the publisher's copyright at its end."""
    labels = {label for text in paragraphs for label in headings.LOOSE_LABEL.findall(text)}
    # A word such as "Patients" opens sentences too, but not along with other labels.
    label = headings.LOOSE_LABEL if len(labels) > 2 else headings.RUN_IN_LABEL
    return [_COPYRIGHT.sub("", label.sub("", text)) for text in paragraphs]
