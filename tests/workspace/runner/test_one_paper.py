import nbformat
import pytest

from scisumm.workspace.parameters import Notebook
from scisumm.workspace.runner.one_paper import building_cells

BUILDING = ["import math", "study = Study()", "size = 2", "stages = {'a': Stage(size)}"]


def kept(cells, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    nbformat.write(notebook, tmp_path / "01_a.ipynb")
    (tmp_path / "copy").mkdir()
    copy = building_cells(Notebook(tmp_path / "01_a.ipynb"), tmp_path / "copy")
    return [source for _, source, _ in copy.cells]


@pytest.mark.parametrize(
    "edit",
    [
        "stages = {}",
        "stages['a'] = Other(math.pi)",
        "stages['a'].size = 3",
        "stages.update(b=Other())",
        "del stages['a']",
        "setattr(stages['a'], 'size', 3)",
        "%time\nif size:\n    stages |= {'b': Other()}",
    ],
)
def test_any_cell_that_changes_a_handed_object_runs_and_no_experiment_does(edit, tmp_path):
    experiments = ["scores = slow(stages)", "study.table(scores)", "[size for size in scores]"]
    cells = [*BUILDING, *experiments, edit, "study.finish(stages=stages)"]
    assert kept(cells, tmp_path) == [*BUILDING["math" not in edit :], *cells[-2:]]


def test_of_an_experiment_s_cell_only_an_import_that_is_needed_runs(tmp_path):
    cells = ["study = Study()", "import math\nimport os\nslow(os)", "study.finish(size=math.pi)"]
    assert kept(cells, tmp_path) == [cells[0], "import math", cells[2]]
