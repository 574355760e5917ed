"""Reduce a LaTeX paper to what holds its text, since pandoc stops at much of a real preamble."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

_BRACE = re.compile(r"(?s)\\.|[{}]")
_OPTION = r"(?:\s*\[[^][]{0,500}\])"
_DEFINITION = re.compile(
    rf"\\(?:(?:(?:re)?new|provide)command|DeclareRobustCommand|DeclareMathOperator)\*?\s*"
    rf"\{{?\s*\\([a-zA-Z]+)\s*\}}?{_OPTION}{{0,2}}\s*(?=\{{)|\\def\s*\\([a-zA-Z]+)\s*(?:#\d)*(?=\{{)"
)
# Pandoc must see these commands as they are, whatever a style makes of them.
_KEPT = re.compile(
    r"(?:sub)*section|(?:sub)?paragraph|chapter|title|author|abstract|maketitle|appendix|footnote"
    r"|thanks|item|label|ref|url|href|bib\w*|(?:new|short|text|paren|auto|foot)?cite(?:al)?[tp]?"
)
_FRONT = re.compile(rf"\\(?:icml)?([Tt]itle|subtitle|[Aa]uthor|[Aa]bstract)\*?{_OPTION}?\s*(?=\{{)")
_LEFT_OUT = re.compile(
    r"(?s)\\begin\{((?:wrap|sideways|SC)?(figure|table)|(?:long|deluxe)(table)|(algorithm)"
    r"|(equation|align|eqnarray|gather|multline)|tabular[xy]?|tikzpicture|algorithmic|CCSXML"
    r"|(?:IEEE)?keywords?|highlights|graphicalabstract|IEEEbiography)(\*?)\}"
    r"((?:(?!\\begin\{\1\6\}).)*?)\\end\{\1\6\}"
)
_ABSTRACT = re.compile(r"(?s)\\begin\{abstract\}(?:(?!\\begin\{abstract).)*?\\end\{abstract\}")
_NESTING = re.compile(
    r"(?P<opening>\\begin\b|\{)|(?P<closing>\\end\b|\})|(?P<section>\\section\b)"
    r"|(?P<blank>\n[ \t]*\n)|\\."
)
# Other packages' commands, by what pandoc knows in their place.
_RENAMED = {
    "newcite|citeA|citeN|citeasnoun|Citet|Citeauthor|citetalias": r"\\citet",
    "onlinecite|citenum|citen|citeNP|upcite|Citep|citepalias|fullcite|smartcite": r"\\citep",
    "shortcite": r"\\citeyearpar",
    "footfullcite": r"\\footcite",
    "endnote": r"\\footnote",
    r"appendi(?:x|ces)|begin\{appendi(?:x|ces)\}": r"\\section*{Appendix}",
    r"begin\{(?:acknowledge?ments?|acks?)\}|acknowledge?ments?": r"\\section*{Acknowledgments}",
    r"end\{(?:acknowledge?ments?|acks?|appendi(?:x|ces))\}": "",
    r"(?:begin|end)\{(?:frontmatter|multicols|linenumbers|\w*spacing|sloppypar|CJK)\*?\}"
    r"(?:\{[\w.]*\})*": "",
    r"(?:IEEEPARstart|lettrine)\{(\w)\}\{(\w*)\}": r"\1\2",
    r"IEEEtitleabstractindextext|IEEEraisesectionheading|twocolumn\[?|hl|added|revised": "",
}


def group(text: str, start: int) -> str:
    """The group in braces that opens at `start`, with its braces. Empty if it never closes."""
    return text[start : _group_ends(text).get(start, start)]


@lru_cache(maxsize=2)
def _group_ends(text: str) -> dict[int, int]:
    ends, opened = {}, []
    for match in _BRACE.finditer(text):
        if match[0] == "{":
            opened.append(match.start())
        elif match[0] == "}" and opened:
            ends[opened.pop()] = match.end()
    return ends


def reduced(text: str, packages: Sequence[str]) -> tuple[list[str], list[str]]:
    """The authors' plain macros, and the paper's paragraphs without floats and equations."""
    preamble, _, body = text.partition(r"\begin{document}")
    preamble, body = (preamble, body.partition(r"\end{document}")[0]) if body else ("", text)
    macros = [_renamed(one) for source in (*packages, preamble) for one in _macros(source)]
    front, body = _front(body)
    # Some classes take the abstract in the preamble.
    front = _front(preamble)[0] + _ABSTRACT.findall(preamble)[:1] + front
    body, *appendix = _renamed(_without_floats(body)).partition(r"\section*{Appendix}")
    # An appendix's sections have letters, and a number would make them part of the body.
    body += re.sub(r"\\section(?!\*)", r"\\section*", "".join(appendix))
    return macros, [*front, *_paragraphs(body)]


def _renamed(source: str) -> str:
    # In REVTeX, a star joins a work to the entry before.
    source = re.sub(r"\\(?:online)?cite\{[^{}]*", lambda match: match[0].replace("*", ""), source)
    for pattern, known in _RENAMED.items():
        source = re.sub(rf"\\(?:{pattern})(?:(?<![a-zA-Z])|(?![a-zA-Z]))", known, source)
    return source


def _paragraphs(body: str) -> Iterator[str]:
    """Split the text at the blank lines outside any group or environment, and at each section."""
    start = depth = 0
    for match in _NESTING.finditer(body):
        if match["opening"] or match["closing"]:
            depth += 1 if match["opening"] else -1
        elif match["section"] or (match["blank"] and depth <= 0):
            yield body[start : match.start()]
            start, depth = match.start(), 0
    yield body[start:]


def _macros(preamble: str) -> Iterator[str]:
    end = 0
    for match in _DEFINITION.finditer(preamble):
        if match.start() >= end and (meaning := group(preamble, match.end())):
            end = match.end() + len(meaning)
            is_plain = not re.search(r"\\\w*@|\\(?:if|expandafter|csname|let|[egx]?def)", meaning)
            if is_plain and not _KEPT.fullmatch(match[1] or match[2]):
                yield match[0] + meaning


def _front(text: str) -> tuple[list[str], str]:
    """The title, authors and abstract in the standard commands, and the text without them."""
    found, rest, end = [], [], 0
    for match in _FRONT.finditer(text):
        if match.start() >= end and (content := group(text, match.end())) and "#1" not in content:
            found.append(f"\\{match[1].lower()}{content}")
            rest.append(text[end : match.start()])
            end = match.end() + len(content)
    return found, "".join([*rest, text[end:]])


def _without_floats(body: str) -> str:
    """The text without floats and equations, and with their numbers where it refers to them."""
    counts, numbers = Counter[str](), dict[str, int]()

    def counted(match: re.Match[str]) -> str:
        kind = match[2] or match[3] or match[4] or "equation"
        counts[kind] += bool(match[2] or match[3] or match[4] or (match[5] and not match[6]))
        numbers.update(dict.fromkeys(re.findall(r"\\label\{([^{}]*)\}", match[7]), counts[kind]))
        # An equation may end its sentence.
        stop = "." * bool(re.search(r"\.\s*(\\label\{[^{}]*\}\s*)?$", match[7][-99:]))
        return rf" \[x\]{stop} " if match[5] else " "

    def number(match: re.Match[str]) -> str:
        shown = numbers.get(match[2])
        return match[0] if shown is None else f"({shown})" if match[1] == "eq" else str(shown)

    return re.sub(r"\\(eq|auto|[cC])?ref\{([^{}]*)\}", number, _LEFT_OUT.sub(counted, body))
