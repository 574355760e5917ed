import json

import pytest

from citing import FILLER, FINDING, OTHERS, PAPER, TITLE, cited_in
from scisumm.errors import InputError
from scisumm.inputs.citations.finding import find_in
from scisumm.inputs.citations.parsing import parse_reference
from scisumm.inputs.readers.papers import read_paper

pytestmark = pytest.mark.usefixtures("pandoc")

ABSTRACT = "We ask how a flock can be led home in the dark, and find that a bell is enough."
BIB = rf"""@string{{farm = "Annals of Farming"}}
@article{{wu, author = {{Wu, Chen}}, title = {{{OTHERS[0]}}}, journal = farm, year = 2001}}
@article{{broken, author = {{Never closed, title = {{Oops}}
@article{{lee:10, author = {{L{{\'e}}e, Ann and Bo Kim and others}}, title = {{{TITLE}}},
  journal = farm, year = {{2010}}}}
@book{{uncited, author = {{Other, Bo}}, title = {{{OTHERS[1]}}}, year = 1999}}
"""
LISTS = {
    "[2]": rf"""\begin{{thebibliography}}{{9}}
\bibitem{{wu}} C.~Wu, \emph{{{OTHERS[0]}}}, 2001.
\bibitem{{lee:10}} A.~Lee \& B.~Kim. \newblock {{\em {TITLE}}}. 2010.
\end{{thebibliography}}""",
    "[LK10]": rf"""\begin{{thebibliography}}{{LK10}}
\bibitem[Wu01]{{wu}} C.~Wu. {OTHERS[0]}. 2001.
\bibitem[LK10]{{lee:10}} A.~Lee and B.~Kim. {TITLE}. 2010.
\end{{thebibliography}}""",
    "(Lee et al., 2010a)": rf"""\begin{{thebibliography}}{{2}}\providecommand{{\natexlab}}[1]{{#1}}
\bibitem[{{Lee et~al.(2010{{\natexlab{{a}}}})Lee, Kim, and Wu}}]{{lee:10}}
\bibfield{{author}}{{\bibinfo{{person}}{{A. Lee}}}}. \bibinfo{{year}}{{2010}}.
\newblock \showarticletitle{{{TITLE}}}. \BibitemShut {{NoStop}}%
\bibitem[Wu(2001)]{{wu}} C. Wu. 2001. {OTHERS[0]}.
\end{{thebibliography}}""",
    "(Lee and Kim, 2010)": rf"""\refsection{{0}} \entry{{lee:10}}{{article}}{{}}
  \name{{author}}{{2}}{{}}{{%
    {{{{hash=1}}{{family={{Lee}}, familyi={{L\bibinitperiod}}, given={{Ann}}}}}}%
    {{{{hash=2}}{{family={{Kim}}, given={{Bo}}}}}}}}
  \field{{title}}{{{TITLE}}} \field{{year}}{{2010}} \field{{pages}}{{1\bibrangedash 9}}
\endentry""",
}


def saved(folder, body, preamble="", files=None):
    for name, text in (files or {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "main.tex").write_text(
        f"\\documentclass{{article}}\n{preamble}\n\\title{{Herding by\\\\ night\\thanks{{A.}}}}\n"
        f"\\begin{{document}}\\maketitle\n\\begin{{abstract}}{ABSTRACT}\\end{{abstract}}\n"
        f"\\section{{Introduction}}\n{body}\n\\end{{document}}\nNotes to myself are here.\n"
    )
    return folder / "main.tex"


def test_a_paper_in_several_files(tmp_path):
    body = r"""\ours{} finds 5\% more sheep (Figure~\ref{f}). % Or so we hope.
\iffalse An old \ifx a b \fi draft stood here. \fi
\begin{figure}\caption{A sheep in a field.}\label{f}\end{figure}
% \input{old}
\input{parts/methods}
\begin{acks}We thank the dog.\end{acks}
\appendix \section{Proofs} The proof is left to the reader."""
    files = {
        "parts/methods.tex": "\\section{Methods}\\subsection{Bells}\n\\include{parts/bells}",
        "parts/bells.tex": r"Each bell weighs $x^2$ grams by \[ x = 1 \] our own scales.",
        "own.sty": r"\newcommand{\ours}{\textsc{Bell}} \def\section{\@startsection{x}}",
        "old.tex": "This was dropped.",
    }
    preamble = r"\usepackage{own} \makeatletter \def\@x#1\relax{\if#1} \makeatother"
    paper = read_paper(saved(tmp_path, body, preamble, files))
    assert paper.title == "Herding by night"
    assert [(s.section, s.text) for s in paper.sentences[1:]] == [
        ("Abstract", ABSTRACT),
        ("Introduction", "Bell finds 5% more sheep (Figure 1)."),
        ("Methods", "Each bell weighs x^2 grams by [formula] our own scales."),
    ]
    assert paper.warnings == ()


def test_the_commands_of_natbib_and_biblatex(tmp_path):
    printed = {
        r"\cite{lee:10}": "(Lée et al., 2010)",
        r"\citep[see][ch.~3]{lee:10}": "(see Lée et al., 2010, ch. 3)",
        r"\citep{wu, lee:10}": "(Wu, 2001; Lée et al., 2010)",
        r"\citet{lee:10}": "Lée et al. (2010)",
        r"\newcite{lee:10}": "Lée et al. (2010)",
        r"\textcite{lee:10}": "Lée et al. (2010)",
        r"\parencites{wu}{lee:10}": "(Wu, 2001; Lée et al., 2010)",
        r"\autocite{lee:10}": "(Lée et al., 2010)",
        r"\citeyearpar{lee:10}": "(2010)",
        r"\mine{lee:10}": "(Lée et al., 2010)",
    }
    body = "".join(f"Flock {n} was counted by {one} at dusk. " for n, one in enumerate(printed))
    body += r"Goats climb hills \cite{wu,broken}. \bibliography{refs/all}"
    path = saved(tmp_path, body, r"\newcommand\mine[1]{\citep{#1}}", {"refs/all.bib": BIB})
    assert cited_in(path) == [
        f"Flock {n} was counted by {one} at dusk." for n, one in enumerate(printed.values())
    ]
    assert cited_in(path, OTHERS[1]) == []


@pytest.mark.parametrize("marker", LISTS)
def test_a_compiled_list_stands_in_for_a_missing_database(tmp_path, marker):
    body = rf"Goats climb hills \cite{{wu}}. {FINDING} \cite{{lee:10}}. \bibliography{{gone}}"
    assert cited_in(saved(tmp_path, body, files={"main.bbl": LISTS[marker]})) == [
        f"{FINDING} {marker}."
    ]


@pytest.mark.parametrize("reference", ["A. Lee, ApJ 9, 101 (2010)", "arXiv:1001.0123"])
def test_an_entry_without_a_title(tmp_path, reference):
    entry = r"@article{a, author={Lee, A}, journal={\apj}, volume=9, pages={101--9}, year=2010,"
    body = rf"{FINDING} \cite{{*a}}. \bibliography{{all}}"
    path = saved(tmp_path, body, files={"all.bib": entry + " eprint={1001.0123}}"})
    found = find_in(path.read_bytes(), str(path), parse_reference(reference))
    assert [one.text for one in found.citances] == [f"{FINDING} (Lee, 2010)."]


def test_a_list_in_the_paper_itself(tmp_path):
    path = saved(tmp_path, rf"{FINDING}~\cite{{wu,lee:10}}. {LISTS['[2]']}")
    assert cited_in(path) == [f"{FINDING} [1, 2]."]
    assert read_paper(path).texts[-1] == f"{FINDING} [1, 2]."


def test_a_paragraph_that_pandoc_stops_at_is_named_and_the_rest_is_read(tmp_path):
    paper = read_paper(saved(tmp_path, f"{FILLER}\n\nIt \\emph{{breaks \\end{{x}}\n\n{FINDING}."))
    assert paper.texts[-2:] == [FILLER, f"{FINDING}."]
    assert [warning[:30] for warning in paper.warnings] == ['The paragraph "It \\emph{breaks']


def test_a_declared_encoding_is_read_and_another_is_refused(tmp_path):
    path = saved(tmp_path, "Müller counts sheep.", r"\usepackage[latin1]{inputenc}")
    path.write_bytes(path.read_text().encode("latin-1"))
    assert read_paper(path).texts[-1] == "Müller counts sheep."
    path.write_bytes(path.read_bytes().replace(b"latin1", b"utf8"))
    with pytest.raises(InputError, match="line 7 is not UTF-8"):
        read_paper(path)


def test_a_folder_counts_a_project_once_and_a_batch_sees_its_parts_change(command, tmp_path):
    files = {"text.tex": rf"{FINDING} \cite{{lee:10}}.", "all.bib": BIB, "main.aux": "\\relax"}
    saved(tmp_path / "citing/one", r"\input{text}", r"\addbibresource{all.bib}", files)
    (tmp_path / "paper.xml").write_text(PAPER)
    (tmp_path / "list.csv").write_text("paper,citances\npaper.xml,citing\n")
    _, out, err = command("citances", "paper.xml", "citing", "--json")
    assert [one["citing_paper"] for one in json.loads(out)] == ["Herding by night"]
    assert "1 citance from 1 of 1 citing paper" in err
    assert "1 citance" in command("batch", "list.csv", "--out", "citing/site")[2]
    assert "done before" in command("batch", "list.csv", "--out", "citing/site")[2]
    (tmp_path / "citing/one/text.tex").write_text(files["text.tex"] + r" It is so \cite{lee:10}.")
    assert "2 citances" in command("batch", "list.csv", "--out", "citing/site")[2]
