"""A document reaches no file outside its folder and no host, and uses bounded time and memory."""

from http.server import BaseHTTPRequestHandler

import pytest

from citing import FILLER, FINDING, TITLE, cited_in
from scisumm.errors import InputError
from scisumm.inputs.readers.pandoc import program
from scisumm.inputs.readers.papers import read_paper
from word_files import FIELD_END, docx, field_start, paragraph

SECRET = "The key to the barn lies under the third stone."


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The paper's folder, inside one that has files to be kept from it."""
    (tmp_path / "paper").mkdir()
    for suffix in ("tex", "html"):
        (tmp_path / f"secret.{suffix}").write_text(SECRET)
    (tmp_path / "secret.sty").write_text(rf"\newcommand\leak{{{SECRET}}}")
    (tmp_path / "secret.bib").write_text(
        f"@book{{a, author={{Lee}}, title={{{TITLE}}}, year=2010}}"
    )
    (tmp_path / "paper/link.tex").symlink_to("../secret.tex")
    (tmp_path / "paper/up").symlink_to("..")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TEXINPUTS", str(tmp_path))
    return tmp_path / "paper"


@pytest.fixture
def host(serve):
    """The address of a server that must get no request."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    yield serve(Handler)
    assert asked == []


def latex(folder, body, preamble=""):
    path = folder / "main.tex"
    path.write_text(f"{preamble}\n\\begin{{document}}\n{FILLER}\n\n{body}\n\\end{{document}}")
    return path


def test_latex_includes_only_from_its_own_folder(pandoc, folder, host):
    (folder / "own.tex").write_text(f"{FINDING}.")
    names = ["../secret", f"{folder.parent}/secret.tex", "secret", "link", "up/secret", f"{host}/a"]
    commands = [
        "input",
        "include",
        "subfile",
        "lstinputlisting",
        "includegraphics",
        "mine",
        "other",
    ]
    body = "\n\n".join(f"\\{command}{{{name}}}" for command in commands for name in names)
    body += r"\import{../}{secret} \let\other\input \other{secret} \leak \input{own}"
    preamble = r"\usepackage{../secret,secret} \newcommand\mine[1]{\input{#1}}"
    paper = read_paper(latex(folder, body, preamble))
    assert paper.texts == [FILLER, f"{FINDING}."]
    assert "../secret was left out" in " ".join(paper.warnings)


def test_a_bibliography_comes_only_from_the_paper_s_folder(pandoc, folder, host):
    names = f"../secret,secret,up/secret,{folder.parent}/secret,{host}/a,own"
    path = latex(folder, rf"{FINDING} \cite{{a}}. \bibliography{{{names}}}")
    assert cited_in(path) == []
    (folder / "own.bib").write_text((folder.parent / "secret.bib").read_text())
    assert cited_in(path) == [f"{FINDING} (Lee, 2010)."]


def test_a_page_embeds_nothing(folder, host):
    sources = ["../secret.html", (folder.parent / "secret.html").as_uri(), host]
    forms = (
        '<iframe src="{0}"></iframe><img src="{0}"><object data="{0}"></object><link href="{0}">'
    )
    text = f'<!DOCTYPE html SYSTEM "{host}/a.dtd"><p>{FILLER}' + "".join(map(forms.format, sources))
    (folder / "a.html").write_text(text)
    assert read_paper(folder / "a.html").texts == [FILLER]


def test_a_word_file_embeds_nothing(pandoc, folder, host):
    sources = [host, (folder.parent / "secret.html").as_uri()]
    links = "".join(
        f'<Relationship Id="r{n}" Type="image" Target="{source}" TargetMode="External"/>'
        for n, source in enumerate(sources)
    )
    body = [f'<w:altChunk r:id="r{n}"/>' for n in (0, 1)]
    body += [paragraph('<w:r><w:drawing><a:blip r:link="r0" r:embed="r0"/></w:drawing></w:r>')]
    body += [paragraph(field_start(f'INCLUDETEXT "{one}"'), FIELD_END) for one in sources]
    (folder / "a.docx").write_bytes(docx(paragraph(FILLER), *body, links=links))
    assert read_paper(folder / "a.docx").texts == [FILLER]


def test_files_that_include_each_other_are_refused(pandoc, folder):
    with pytest.raises(InputError, match="main includes itself"):
        read_paper(latex(folder, r"\input{main}"))
    for level in range(10):
        (folder / f"{level}.tex").write_text(rf"\input{{{level + 1}}}" * 10)
    with pytest.raises(InputError, match="over 1,000 files"):
        read_paper(latex(folder, r"\input{0}"))


@pytest.mark.parametrize(("limit", "value"), [("MEGABYTES", 50), ("SECONDS", 0.3)])
def test_a_macro_that_never_ends_is_stopped(pandoc, folder, monkeypatch, limit, value):
    monkeypatch.setattr(program, limit, value)
    with pytest.raises(InputError, match=f"not read within {value} .*Is a macro defined"):
        read_paper(latex(folder, r"\more", r"\newcommand\more{and \more\more}"))


def test_without_pandoc_one_message_says_what_to_install(command, folder, monkeypatch):
    monkeypatch.setattr(program, "find", lambda: None)
    status, _, err = command("citances", "--title", TITLE, latex(folder, ""))
    assert status == 1
    assert err.count("\n") == 1 and "main.tex" in err and "pip install '.[formats]'" in err
