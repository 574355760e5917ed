import shutil
import subprocess

import pandas as pd
import pytest

from scisumm.reporting import formats, markup
from scisumm.reporting.folders import CHECKOUT
from scisumm.reporting.words import worded

FRAME = pd.DataFrame({"=row": ["+ idea", "a|b <i>"], "F1": [-0.0001, None], "n": [-1, 2]})


def test_a_label_is_no_formula_but_a_negative_number_stays_a_number():
    assert formats.as_csv(FRAME) == "'=row,F1,n\n'+ idea,-0.0001,-1\na|b <i>,,2\n"


def test_a_markdown_table_renders_with_its_text_intact():
    html = markup.as_html(formats.as_markdown(FRAME))
    cells = pd.Series(html.split("<td")[1:]).str.extract(r">(.*)</td>")[0].tolist()
    assert cells == ["+ idea", "0.000", "-1", "a|b &lt;i&gt;", "", "2"]


def test_a_heading_cannot_leave_the_table_s_style():
    html = formats.as_html(pd.DataFrame({"'}</style><script>": [1]}), "<script>")
    assert "<script>" not in html
    assert html == formats.as_html(pd.DataFrame({"'}</style><script>": [1]}), "<script>")


def test_names_from_the_code_are_spelt_out():
    frame = worded(pd.DataFrame({"rouge_l": ["uo alone", "duo"]}, ["wms_general (stand-in)", 3]))
    assert frame.to_dict() == {
        "ROUGE-L": {"WMS of general vectors (stand-in)": "unigram overlap alone", 3: "duo"}
    }


def test_formulas_become_mathml_but_not_inside_code():
    html = markup.as_html("`$a$` and $a_1 * b_2 * c$", formulas=True)
    assert "<code>$a$</code>" in html
    assert html.count("<msub>") == 2


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_every_committed_table_compiles_and_fits_its_page(tmp_path):
    tables = [path.read_text() for path in sorted(CHECKOUT.glob("results/latex/*.tex"))]
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    body = r"\clearpage".join([formats.as_latex(FRAME, "odd", "50% & more"), *tables])
    (tmp_path / "all.tex").write_text(rf"{preamble}{body}\end{{document}}")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert f"({len(tables) + 1} pages" in log
    assert "Overfull" not in log
    assert "Float too large" not in log


@pytest.mark.parametrize("write", [formats.as_text, formats.as_markdown])
def test_a_tiny_p_value_is_never_shown_as_zero(write):
    shown = write(pd.DataFrame({"p": [0.0001], "p (Holm)": [0.0009], "F1": [0.0001]}))
    assert (shown.count("0.001"), shown.count("0.000")) == (2, 1)
