"""Markdown as HTML that needs no network. Formulas become MathML, which browsers draw."""

import re
from collections.abc import Sequence
from html import escape
from importlib.metadata import version

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from scisumm.cache.steps import cached
from scisumm.text.escaping import css_string

_RENDERERS = [version(name) for name in ("latex2mathml", "markdown-it-py", "pygments")]
# Where a link in a notebook or in docs/ leads in the report.
_IN_REPORT = {
    r"results/README\.md#": "appendix.html#",
    r"results/README\.md": "index.html",
    r"results/": "",
    r"(?:docs/)?([\w-]+)\.md": r"docs/\1.html",
    r"(?:notebooks/)?((?:exercises/)?\w+)\.ipynb#appendix": r"\1_appendix.html",
    r"(?:notebooks/)?((?:exercises/)?\w+)\.ipynb": r"\1.html",
}
_FORMULA = re.compile(r"(?s)`[^`]*`|(\$\$?)(.+?)\1")


def code_colours() -> str:
    light, dark = (HtmlFormatter(style=name) for name in ("xcode", "github-dark"))
    rules = ["\n".join(one.get_token_style_defs("pre code")) for one in (light, dark)]
    return f"{rules[0]}\n@media screen and (prefers-color-scheme: dark) {{\n{rules[1]}\n}}\n"


def python_code(source: str) -> str:
    return f"<pre><code>{highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))}</code></pre>"


def _fenced(source: str, language: str, _: str) -> str:
    return python_code(source) if language == "python" else ""


_MARKDOWN = MarkdownIt("commonmark", {"highlight": _fenced}).enable("table")


def anchor(heading: str) -> str:
    """The id that GitHub gives a heading, so that one link serves there and in the report."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def title(markdown: str) -> str:
    return found[1] if (found := re.search(r"(?m)^# (.+)", markdown)) else ""


def _in_report(target: str) -> str:
    for start, place in _IN_REPORT.items():
        if found := re.match(rf"(?:\.\./)*{start}", target):
            return found.expand(place) + target[found.end() :]
    return target


def typeset(sources: Sequence[tuple[str, str]]) -> list[str]:
    """Each (kind, source) as HTML. The kind is a cell's type, "output", or "manual" for docs/."""
    return _typeset(sources, _RENDERERS)


@cached
def _typeset(sources: Sequence[tuple[str, str]], _versions: list[str]) -> list[str]:
    """Cached, since a tweak changes a lesson's outputs but not its text."""
    return [
        python_code(text) if kind == "code" else as_html(text, formulas=kind == "markdown")
        for kind, text in sources
    ]


def as_html(markdown: str, formulas: bool = False) -> str:
    found: list[str] = []

    def set_aside(match: re.Match) -> str:
        if not match[1]:
            return match[0]
        block = match[1] == "$$"
        mathml = convert(match[2], display="block" if block else "inline")
        found.append(f'<span class="formula">{mathml}</span>' if block else mathml)
        return f"FORMULA{len(found) - 1}HERE"

    tokens = _MARKDOWN.parse(_FORMULA.sub(set_aside, markdown) if formulas else markdown)
    headings: list[str] = []
    for token, inner in zip(tokens, [*tokens[1:], None], strict=False):
        if token.type == "heading_open" and inner:
            token.attrSet("id", anchor(inner.content))
        elif token.type == "table_open":
            token.attrSet("class", "wide")
            headings, cells = [], 0
        elif token.type == "th_open" and inner:
            headings.append(re.sub(r"[`*\\]", "", inner.content))
        elif token.type == "td_open":
            label = css_string(headings[cells % len(headings)])
            token.attrSet("style", f"{token.attrGet('style') or ''};--label:{label}")
            cells += 1
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("href", _in_report(str(child.attrGet("href"))))
            elif child.type == "image":
                child.attrSet("src", f"docs/{child.attrGet('src')}")
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return re.sub(r"FORMULA(\d+)HERE", lambda m: found[int(m[1])], html) if found else html


def plain(text: str) -> str:
    """What a cell printed, without a terminal's colours."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    return f"<pre>{escape(text)}</pre>"
