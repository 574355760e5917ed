"""What looks like a citation by number and is none: intervals, exponents, equations and items."""

import re

from scisumm.inputs.documents import marks


def _words(table: str) -> str:
    return rf"\b(?:{'|'.join(table.split())})"


# "Shown in [1, 2]" cites, and "lies in [1, 2]" does not. With "on" it is the other way round.
_WITHIN = _words(
    "lies? lying lay falls? fell values? var(?:y|ies|ied|ying) stays? remains? is are be bounded "
    "(?:re)?scaled normali[sz]ed clipped mapped uniform(?:ly)? random(?:ly)? sampled distributed "
    "numbers? integers? points? roots? zeros? scores? weights? parameters? "
    "continuous convex concave monotone increasing decreasing positive constant [b-zα-ω]"
)
_BUILDS_ON = _words(
    r"based buil[dt]\w* rel(?:y|ie)\w* dr[ae]w\w* improv\w+ expand\w* elaborat\w+ comment\w* "
    r"focus\w* depend\w* report\w* modell?ed rests? work\w* act\w* later so advantages? heavily"
)
_BEFORE_INTERVAL = re.compile(
    rf"(?i)(?:\b(?:intervals?|(?<!wide )(?<!broad )range|CI|IQR)(?: of| is| was)?"
    rf"|{_WITHIN} (?:in|to|into|from|within)|\b(?:on|over|onto)) ?$"
)
_RELIES = re.compile(rf"(?i){_BUILDS_ON}(?: \w+ly)? (?:on|over) ?$")
_NUMBERED_THING = re.compile(
    _words("eqs? eqns? equations? formulae? example step rule compounds?") + r"\.? ?$",
    re.IGNORECASE,
)
# "[3,3]-shift", "[2]rotaxane", "the [110] direction"
_NAME_GOES_ON = re.compile(r"-[a-z]{3}|[a-z]{5}| (?:direction|axis|zone)\b| ?[×→]| onto\b")
_IN_FORMULA = re.compile(r"(?:(?:^|[\s(])[b-zα-ω]|(?:[∈⊂⊆=×→∪∩]|\\in|\bshape) ?)$")  # "x[2]"
_QUANTITY = re.compile(
    _words(
        "age depth height length width distance radius area size mass weight speed velocity time "
        "year years income experience tenure temperature density latitude dose chi eta omega sigma "
        "sin cos tan log ln sec ft in mi inch meter metre"
    )
    + "$",
    re.IGNORECASE,
)
_FORMULA = re.compile(r"\((?:[^()]*[=+*/^−-] ?)?(?<![^\W\d])(?:[^\W\d]|[\d.]+)[\d ]{0,3}\)$|[|}]$")


def is_lookalike(match: re.Match[str]) -> bool:
    """True if the words around the brackets or parentheses show that they cite nothing."""
    before = match.string[max(0, match.start() - 40) : match.start()]
    after = match.string[match.end() : match.end() + 12]
    if match[0].startswith("[") and (_NAME_GOES_ON.match(after) or _IN_FORMULA.search(before)):
        return True
    if ends := re.fullmatch(r"[\[(](\d+) ?[,–-] ?(\d+)[\])]", match[0]):
        # A median, and then its range.
        value = re.search(
            r"(?i)(?:median|mean|odds|ratio)\D{0,25}(\d+(?:\.\d+)?)(?: [a-z]+)? ?$", before
        )
        if value and int(ends[1]) <= float(value[1]) <= int(ends[2]):
            return True
        return "," in match[0] and bool(_BEFORE_INTERVAL.search(before)) > bool(
            _RELIES.search(before)
        )
    return bool(re.fullmatch(r"\(\d+\)", match[0])) and (
        bool(_NUMBERED_THING.search(before)) or _is_item(match)
    )


def _is_item(match: re.Match[str]) -> bool:
    """True if a number in parentheses counts the items of a sentence."""
    text, number = match.string, int(match[0][1:-1])
    before = text[max(0, match.start() - 12) : match.start()]
    opens_item = re.match(r" \w", text[match.end() : match.end() + 2])
    follows_pause = re.search(r"(^|[:;,]|(?<!al)\.|\band|\bor) ?$", before)
    around = text[max(0, match.start() - 300) : match.end() + 300]
    is_next = re.search(rf"(?:[:;,.]|\band|\bor) \((?:{number - 1}|{number + 1})\) \w", around)
    return bool(
        opens_item and ((follows_pause and (is_next or number == 1)) or (number == 1 and is_next))
    )


def with_exponents(text: str) -> str:
    """The text with "^2" for each raised number that is a power, as in "(u - v)²" and "age²"."""

    def read(mark: re.Match[str]) -> str:
        before, after = text[max(0, mark.start() - 80) : mark.start()], text[mark.end() :][:4]
        if mark[1] not in ("2", "3", "4"):
            return mark[0]
        # At the end of a clause, "age²" cites, unless "age" is named beside it.
        word = _QUANTITY.search(before)
        is_term = (
            word
            and mark[1] != "4"
            and (
                re.match(r" \w", after) or re.search(rf"\b{word[0]},? (?:and )?{word[0]}$", before)
            )
        )
        is_power = is_term or _FORMULA.search(before) or re.match(r" ?[=+×/]", after)
        return f"^{mark[1]}" if is_power else mark[0]

    return marks.RAISED.sub(read, text)
