"""The numbers that a text states, in a form that does not depend on their spelling or unit."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

_SMALL = "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TEENS = "sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMERALS = {word: n for n, word in enumerate(f"one {_SMALL} {_TEENS}".split(), 1)}
_NUMERALS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_MULTIPLES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
_MULTIPLES |= {"k": 3, "K": 3, "M": 6, "bn": 9}  # only if joined to the figure, as in "40k"

_PREFIXES = {"p": -12, "n": -9, "µ": -6, "μ": -6, "u": -6, "m": -3, "c": -2, "k": 3, "K": 3}
_PREFIXES |= {"M": 6, "G": 9, "T": 12, "": 0}
_LONG_PREFIXES = {"nano": -9, "micro": -6, "milli": -3, "centi": -2, "kilo": 3, "mega": 6}
_LONG_PREFIXES |= {"giga": 9, "": 0}
# Each unit with the prefixes that it takes, its symbols, and its names.
_METRIC: tuple[tuple[str, str, list[str], list[str]], ...] = (
    ("bp", "kKMG", ["bp", "b"], ["base pair", "basepair", "base", "nucleotide"]),
    ("g", "pnµμumk", ["g"], ["gram"]),
    ("m", "nµμumck", ["m"], ["metre", "meter"]),
    ("l", "nµμum", ["l", "L"], ["litre", "liter"]),
    ("M", "pnµμum", ["M"], ["molar"]),
    ("Da", "kKM", ["Da"], ["dalton"]),
    ("Hz", "kMGT", ["Hz"], ["hertz"]),
    ("eV", "mkMGT", ["eV"], []),
    ("B", "kKMGT", ["B"], ["byte"]),
    ("s", "nµμm", ["s"], ["second", "sec"]),
)
_OTHERS = (
    ("%", 1, ["%", "percent", "per cent", "percentage point"]),
    ("fold", 1, ["fold", "time", "×"]),
    ("°C", 1, ["°C", "° C", "ºC", "℃"]),
    ("bp", 1, ["nt"]),
    ("s", 60, ["min", "minute"]),
    ("s", 3600, ["h", "hr", "hour"]),
    ("s", 86400, ["d", "day"]),
    ("s", 604800, ["wk", "week"]),
    ("month", 1, ["month"]),
    ("month", 12, ["yr", "year"]),
)


def _units() -> dict[str, tuple[str, Decimal]]:
    """For each spelling, its base unit and its size in that."""
    units: dict[str, tuple[str, Decimal]] = {}
    for base, prefixes, symbols, names in _METRIC:
        powers = {p + symbol: _PREFIXES[p] for p in ["", *prefixes] for symbol in symbols}
        for prefix, power in _LONG_PREFIXES.items():
            powers |= {prefix + name + s: power for name in names for s in ("", "s")}
        units |= {spelling: (base, Decimal(10) ** power) for spelling, power in powers.items()}
    for base, size, names in _OTHERS:
        units |= {name + s: (base, Decimal(size)) for name in names for s in ("", "s")}
    del units["b"], units["B"]  # these label a figure's panels
    return units


_UNITS = _units()
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−–·", "0123456789---.")
_QUANTITY = re.compile(
    rf"""
    (?<![\w.^])(?<![^\W\d][-‐‑])(?<![^\W\d][,;)])   # not in "IL-6" or "H1N1", nor a citation
    (?![12]\d\d0s\b)                                # a decade
    (?: (?P<figure> \d{{1,3}}(?:[,\u2009\u202f\u00a0]\d{{3}}){{1,6}}(?!\d)(?:\.\d{{1,20}})?
                  | \d{{1,20}}(?:[.·]\d{{1,20}}|,\d\d?(?=[ ]?%))? | \.\d{{1,20}} )
        (?: (?:[eE]|\s?[×x*]\s?10(?:\^|(?=[⁰¹²³⁴-⁹⁻−–-])))(?P<power>[-+−–⁻]?[\d⁰¹²³⁴-⁹]{{1,3}}) )?
      | (?P<numeral>(?i: (?:{_TENS.replace(" ", "|")})(?:[- ](?:{"|".join([*_NUMERALS][:9])}))?
                       | {"|".join([*_NUMERALS][18::-1])} )) )
    (?: (?P<multiple> [kKM] | bn | [ ](?:hundred|thousand|[mb]illion|trillion) ) (?!\w) )?
    (?: [-\s]?(?P<unit>{"|".join(map(re.escape, sorted(_UNITS, key=len, reverse=True)))}) )?
    (?!\w|\.\d)
    """,
    re.VERBOSE,
)
_RANGE = re.compile(r"\s?(?:[-–—−±]|to|and|or)\s?")


@dataclass(frozen=True)
class Quantity:
    """A number in its base unit, as written at `text[start:end]`. Signs are left out."""

    value: Decimal
    unit: str  # "" for a bare number
    step: Decimal  # the worth of its last significant digit, in the same unit
    start: int
    end: int

    @property
    def digits(self) -> int:
        """The number of significant digits: 3 for "386 Mb", and 1 for "40,000"."""
        return (self.value / self.step).adjusted() + 1

    def agrees_with(self, source: "Quantity") -> bool:
        """Is this the source's quantity, perhaps rounded to no fewer than two digits?"""
        if self.unit != source.unit and self.unit and source.unit:
            return False
        gap = abs(self.value - source.value)
        return not gap or (self.digits > 1 and self.step > source.step and 2 * gap <= self.step)


def quantities(text: str) -> list[Quantity]:
    """The text's numbers in order. "386 Mbp", "386Mb" and "0.386 gigabases" have one value.

    The first number of "5 to 10 mg" gets the unit of the second. Citation markers and years are
    numbers too, so a caller that does not want them has to remove them.
    """
    found: list[Quantity] = []
    unit, size = "", Decimal(1)
    for match in reversed([*_QUANTITY.finditer(text)]):
        if match["unit"] or match["multiple"]:
            unit, size = _UNITS.get(match["unit"], ("", Decimal(1)))
            size *= 10 ** _MULTIPLES.get((match["multiple"] or "").strip(), 0)
        elif (match["numeral"] or "").lower() == "one":  # more often a pronoun
            continue
        elif not (found and _RANGE.fullmatch(text, match.end(), found[-1].start)):
            unit, size = "", Decimal(1)
        number = _number(match)
        step = Decimal(1).scaleb(int(number.as_tuple().exponent))
        found.append(Quantity(number * size, unit, step * size, *match.span()))
    return found[::-1]


class QuantityIndex:
    """The quantities of many texts, such as a paper's sentences, for quick look-up."""

    def __init__(self, texts: Sequence[str]) -> None:
        found = ((one, i) for i, text in enumerate(texts) for one in quantities(text))
        self._found = sorted(found, key=lambda pair: pair[0].value)
        self._values = [one.value for one, _ in self._found]

    def texts_with(self, quantity: Quantity) -> list[int]:
        """The indices of the texts that state the quantity, or one that rounds to it."""
        low = bisect_left(self._values, quantity.value - quantity.step)
        high = bisect_right(self._values, quantity.value + quantity.step)
        return sorted({i for one, i in self._found[low:high] if quantity.agrees_with(one)})


def _number(match: re.Match[str]) -> Decimal:
    """The number with its significant digits alone. A whole number's last zeros may be rounding."""
    if match["numeral"]:
        words = re.split("[- ]", match["numeral"].casefold())
        return Decimal(sum(_NUMERALS.get(word, 0) for word in words)).normalize()
    figure = re.sub(r",(?=\d\d?$)", ".", match["figure"].translate(_SUPERSCRIPTS))
    number = Decimal(re.sub(r"[,\s]", "", figure))
    power = int((match["power"] or "0").translate(_SUPERSCRIPTS))
    return (number if "." in figure else number.normalize()).scaleb(power)
