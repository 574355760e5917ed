"""Markdown, as people write it and as converters make it from PDFs."""

import html
import re
from dataclasses import replace
from itertools import pairwise

from markdown_it.token import Token

from scisumm.inputs.documents import notes
from scisumm.inputs.documents.cleaning import superscript, with_typed_marks
from scisumm.inputs.documents.headings import Heading, could_be_heading
from scisumm.inputs.documents.outline import Block, Outline
from scisumm.inputs.readers.markdown_blocks import parse, reads_as_text
from scisumm.inputs.readers.markdown_notes import take_notes
from scisumm.inputs.readers.parts import UNSTYLED, Part, title_and_blocks
from scisumm.inputs.readers.plain import listed_references, read_plain

_FRONT_MATTER = re.compile(r"\s*---\n(\w+:.*?)\n(?:---|\.\.\.) *\n", re.DOTALL)
# A formula holds no blank line, so a stray $$ cannot take the paragraphs after it.
_DISPLAY_MATH = re.compile(r"\$\$(?:(?!\n[ \t]*\n)[^$]){1,2000}\$\$")
# An unclosed table or figure loses only its cells and caption, so the text after them is read.
_NOT_TEXT = re.compile(
    r"(?is)<!--.*?(?:-->|\Z)"
    r"|<(table|figure|t[dh]|(?:fig)?caption)\b(?:(?!<\1\b).)*?</\1>"
    r"|<[^<>]*>"
)
_LAYOUT = re.compile(r"<(!--|/?(table|figure|img|div|center|p|br|hr|span|a|sub)\b)", re.IGNORECASE)


def read_markdown(text: str, citing: bool = False) -> Outline:
    """The paper's outline. With `citing`, raised numbers and the reference list are kept."""
    title, blocks = "", list[Block]()
    text = text.replace("\u00a0", " ")  # after "#", a no-break space would undo the heading
    if front := _FRONT_MATTER.match(text):
        text, title = _line_ends(front) + text[front.end() :], _field(front[1], "title")
        if abstract := _field(front[1], "abstract"):
            blocks += [Heading("Abstract"), abstract, Heading("")]
    text, footnotes = take_notes(text, citing, _plain)
    text = _DISPLAY_MATH.sub(lambda m: _line_ends(m) or " ", text)
    tokens, warnings = parse(text)
    parts = _parts(tokens, citing)
    levels = [level for level, _ in parts if level]
    if not levels and not title:
        outline = read_plain("\n\n".join(part for _, part in parts), citing)
        return replace(outline, warnings=warnings, notes=[*footnotes, *outline.notes])
    title, body = title_and_blocks(parts, title)
    unmarked = re.sub(r"(?m)^(#+|[*-]) +|[*\\]|<[^<>\n]{1,200}>", "", text)
    references = listed_references(unmarked) if citing else []
    endnotes = notes.endnotes(unmarked.split("\n")) if citing else []
    blocks = notes.with_marks(blocks + body, endnotes)
    return Outline(
        title, blocks, references=references, warnings=warnings, notes=footnotes + endnotes
    )


def _plain(note: str) -> str:
    return " ".join(text for _, text in _parts(parse(" ".join(note.split()))[0], citing=True))


def _line_ends(removed: re.Match[str]) -> str:
    """What replaces removed text, so that warnings give the file's own line numbers."""
    return "\n" * removed[0].count("\n")


def _field(front_matter: str, name: str) -> str:
    match = re.search(rf"^{name}:[ |>-]*(.*(?:\n[ \t]+.*)*)", front_matter, re.MULTILINE)
    return match[1].strip().strip("\"'") if match else ""


def _parts(tokens: list[Token], citing: bool) -> list[Part]:
    """The headings with their levels, and the paragraphs at level 0."""
    parts = []
    for place, (opening, token) in enumerate(pairwise([Token("start", "", 0), *tokens])):
        if token.type == "html_block" and not _LAYOUT.match(token.content.lstrip()):
            parts.append((0, token.content))
        elif token.type in ("html_block", "code_block"):
            # A paragraph may be indented, stand inside a <div>, or follow a comment directly.
            text = html.unescape(_NOT_TEXT.sub("", token.content)).strip()
            parts += [(0, one) for one in text.split("\n\n") if reads_as_text(one)]
        elif opening.type == "heading_open":
            parts.append((int(opening.tag[1]), re.sub(r" \{[#.-].*\}$", "", _text(token))))
        elif opening.type == "paragraph_open":
            text = _text(token, citing).strip()
            if re.fullmatch(r"\*\*[^*]+\*\*", token.content) and could_be_heading(text):
                parts.append((UNSTYLED, text))
            else:
                is_item = place > 1 and tokens[place - 2].type == "list_item_open"
                parts.append((0, f"• {text}" if is_item else text))
    return [(level, text) for level, text in parts if text]


def _text(inline: Token, citing: bool = False) -> str:
    pieces, raised = [""], False
    tokens = inline.children or []
    for place, token in enumerate(tokens):
        if token.type == "html_inline" and token.content in ("<sup>", "</sup>"):
            raised = token.content == "<sup>"
        elif token.type == "html_inline":
            if re.match(r"<br\b", token.content):
                pieces.append(" ")
            elif not re.match(r"<(!--|/?(span|a|sub)\b)", token.content):
                pieces.append(token.content)  # "<s>" and "<unk>" are words in this field
        elif token.type.endswith("break"):
            pieces.append("\n")
        elif token.type != "image" and token.content:
            after = "".join(one.content for one in tokens[place + 2 : place + 3])
            shown = (
                superscript(pieces[-1], token.content, after, citing) if raised else token.content
            )
            pieces.append(shown)
    return with_typed_marks("".join(pieces)) if citing else "".join(pieces)
