"""A study of two notebooks of a few lines, for tests of the runner and of work by hand."""

import nbformat

from scisumm.workspace.parameters import notebooks

OPENING = "from scisumm.workspace.study import Study\nstudy = Study('{}', corpus, out, quick)"
FIRST = "# How many.\nsize = 1", "study.finish(size=size)"
SECOND = (
    "# Added to it.\nextra = 0",
    """
import pandas as pd
from scisumm.scoring.scores import Scores
from scisumm.text.rouge import Overlap
(first,) = map(study.handed, ["01_first"])
hits = first.size + extra
assert hits < 10, "too many"
study.table("hits", pd.DataFrame({"name": ["<b>&_%"], "hits": [hits]}), "Hits.")
study.keep("cv", {"hits": Scores.of("micro", [(p, p, Overlap(hits, 10, 10)) for p in "abcdefg"])})
study.finish()
""",
)
DECLARATIONS = """
[01_first]
parameters.size = { default = 1, min = 1, max = 8 }

[02_second]
needs = ["01_first"]
cross_validates = true
parameters.extra = { default = 0 }
"""


def write_notebook(folder, name, parameters, code):
    common = "corpus, out, quick, seed = 'sample', '', None, 0\n"
    cells = [
        nbformat.v4.new_markdown_cell(f"# Lesson {name}\n\n**Why?**"),
        nbformat.v4.new_code_cell(common + parameters, metadata={"tags": ["parameters"]}),
        nbformat.v4.new_code_cell(OPENING.format(name)),
        nbformat.v4.new_markdown_cell("## A stage\n\n$x^2$"),
        nbformat.v4.new_code_cell(code),
    ]
    kernel = {"name": "missing", "display_name": "", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, folder / f"{name}.ipynb")


def write_study(folder):
    folder.mkdir(exist_ok=True)
    write_notebook(folder, "01_first", *FIRST)
    write_notebook(folder, "02_second", *SECOND)
    (folder / "study.toml").write_text(DECLARATIONS)
    return notebooks(folder)
