"""Parse Markdown so that a block that is never closed does not swallow the text after it."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from scisumm.inputs.documents.sentences import ends_sentence, is_prose

_MOST_REPAIRS = 10  # each one parses the file again
_CLOSED_COMMENT = "<!--(?:(?!<!--).)*?-->"
# The HTML blocks that run on past a blank line, by their opening and their closing.
_HTML_BLOCKS = {
    "<!--": "-->",
    r"<(?:pre|script|style|textarea)\b": "</(?:pre|script|style|textarea)>",
    r"<\?": r"\?>",
    r"<!\[CDATA\[": r"\]\]>",
    "<![a-z]": ">",
}


def parse(text: str) -> tuple[list[Token], tuple[str, ...]]:
    """The tokens, and a warning for each opening of a block that had to be ignored."""
    parser, lines = MarkdownIt("commonmark").enable("table"), text.split("\n")
    warnings: list[str] = []
    while True:
        tokens = parser.parse("\n".join([*lines, ""]))
        if not (unclosed := _first_unclosed(tokens) or _unclosed_inner_comment(tokens, lines)):
            break
        line, opening = unclosed
        fault = f"The {opening[:20]} on line {line + 1} is never closed"
        if len(warnings) == _MOST_REPAIRS:
            warnings.append(f"{fault}, and the text after it may be missing.")
            break
        warnings.append(f"{fault}, so what follows it was read as text.")
        # A closed comment on the same line keeps its opening, so that its text stays hidden.
        lines[line] = re.sub(rf"({_CLOSED_COMMENT})|{re.escape(opening)}", r"\1", lines[line])
    # Two fences that both lack their closing are valid Markdown, so they can only be named.
    warnings += [
        f"Lines {token.map[0] + 1} to {token.map[1]} hold a heading and running text, but were "
        "left out as code. Is a closing fence missing?"
        for token in tokens
        if token.type == "fence" and token.map and "\n\n##" in token.content and _holds_text(token)
    ][:1]
    return tokens, tuple(warnings)


def reads_as_text(block: str) -> bool:
    """True if the block is running text, and not code or a label."""
    return is_prose(block) and ends_sentence(block.strip()) and not re.search(r"[={}]|# ", block)


def _first_unclosed(tokens: list[Token]) -> tuple[int, str] | None:
    """The line, counted from 0, and the text of the first opening that lacks its closing."""
    fences = [token for token in tokens if token.type == "fence"]
    # Each fence after an unclosed one is taken for the opposite of what it is, up to the last.
    is_shifted = bool(fences) and _is_open(fences[-1])
    for token in tokens:
        if token.type == "fence" and token.map:
            has_next_opening = re.search(rf"(?m)^{token.markup} ?[\w{{]", token.content)
            if _is_open(token) or ((is_shifted or has_next_opening) and _holds_text(token)):
                return token.map[0], token.markup + token.info
        elif token.type == "html_block" and token.map:
            for opening, closing in _HTML_BLOCKS.items():
                if start := re.match(rf"(?i)\s*({opening})", token.content):
                    inner, *after = re.split(f"(?i){closing}", token.content[start.end() - 2 :])
                    # The closing may belong to a later block, or be an arrow in a sentence.
                    is_arrow = after and "\n\n" in inner and re.match(r" *\w", after[0])
                    if not after or is_arrow or re.search(rf"(?i)\n.*{opening}", inner):
                        return token.map[0], start[1]
    return None


def _unclosed_inner_comment(tokens: list[Token], lines: list[str]) -> tuple[int, str] | None:
    """The line and the opening of the first unclosed comment inside an HTML block, such as a <div>.

    A comment is unclosed if the text ends, or a later line opens another, before any closing.
    """
    text = "\n".join(lines)
    in_html = {n for one in tokens if one.type == "html_block" and one.map for n in range(*one.map)}
    line = position = 0
    for comment in re.finditer(r"(?ms)<!(?=--).*?(?:(-->)|^(?=(?:(?!-->)[^\n])*<!--)|\Z)", text):
        line, position = line + text.count("\n", position, comment.start()), comment.start()
        if not comment[1] and line in in_html:
            return line, "<!--"
    return None


def _is_open(fence: Token) -> bool:
    """A closed fence has two lines more than its content, and an open one has one more."""
    first, end = fence.map or (0, 0)
    return end - first < fence.content.count("\n") + 2


def _holds_text(fence: Token) -> bool:
    """True if a paragraph of running text follows a blank line inside the fence."""
    return any(map(reads_as_text, f"\n{fence.content}".split("\n\n")[1:]))
