import json
import re

import pytest

from scisumm.errors import InputError
from scisumm.reporting.folders import CHECKOUT
from scisumm.study.reproduction import mirrors
from scisumm.systems.mannheim.features import ALL_FEATURES
from scisumm.workspace.declarations import Allowed
from scisumm.workspace.parameters import Parameter, notebooks, parse_changes
from scisumm.workspace.runner.plan import Plan

STUDY = notebooks()
PARAMETERS = [parameter for notebook in STUDY for parameter in notebook.parameters]


def test_each_parameter_has_one_notebook_a_meaning_and_a_use():
    assert len({p.name for p in PARAMETERS}) == len(PARAMETERS)
    for notebook in STUDY:
        for p in notebook.parameters:
            assert len(p.meaning) > 20
            assert len(re.findall(rf"\b{p.name}\b", notebook.code)) > 1
            assert p.parse(json.dumps(p.quick).strip('"')) == p.quick


def test_every_notebook_and_parameter_is_declared_with_the_value_in_its_cell():
    for notebook in STUDY:
        declared = {name: one.default for name, one in notebook.declared.parameters.items()}
        assert repr(declared) == repr({p.name: p.default for p in notebook.parameters})
        assert all(need < notebook.name for need in notebook.needs)
    assert tuple(STUDY[2].declared.parameters["ranker_features"].choices) == ALL_FEATURES


def test_rewording_a_comment_lets_no_bad_value_through(tmp_path):
    source = STUDY[4].path.read_text().replace("The mean WMS", "From 0 to 9. The mean WMS")
    (tmp_path / STUDY[4].path.name).write_text(source)
    with pytest.raises(InputError, match="From 0 to 1"):
        parse_changes([("threshold", "6")], notebooks(tmp_path))


def test_a_user_s_own_parameters():
    assert Allowed([0, 0.5]).checked("weights", [0, 0.5]) == [0, 0.5]
    with pytest.raises(InputError, match="At most 1"):
        Allowed(0.5, max=1).checked("share", 6)
    with pytest.raises(InputError, match="Change it in 11_mine"):
        Parameter("x", None, "", "11_mine").parse("3")


def test_a_bad_value_saved_in_a_notebook_is_refused(sample, tmp_path):
    source = STUDY[4].path.read_text().replace("threshold = 0.85", "threshold = 6")
    (tmp_path / STUDY[4].path.name).write_text(source)
    with pytest.raises(InputError, match=r"05_task2_summaries.ipynb: threshold: 6 is out of range"):
        Plan(sample).values(notebooks(tmp_path)[0])


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("neural", "false", False),
        ("neural", "True", True),
        ("threshold", "1", 1.0),
        ("layers", "[50, 20]", [50, 20]),
        ("ranker_features", "['uo', \"vss\"]", ["uo", "vss"]),
        ("ranker_features", "position_ratio,uo", ["position_ratio", "uo"]),
    ],
)
def test_values_get_their_parameter_s_type(name, text, value):
    assert repr(parse_changes([(name, text)], STUDY)) == repr({name: value})


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("treshold", "0.7", "Did you mean 'threshold'"),
        ("threshold", "0,7", "not a number"),
        ("threshold", "nan", "From 0 to 1"),
        ("bags", "2.5", "not a whole number"),
        ("folds", "1", "At least 2"),
        ("neural", "maybe", "true or false"),
        ("ranker_features", "uo,wms", "Choose from: vss"),
        ("layers", "[]", "empty"),
        ("general_vectors", "GoogleNews.bin", "no file"),
        ("quick", "true", "--quick"),
    ],
)
def test_bad_values_are_refused(name, text, cause):
    with pytest.raises(InputError, match=cause):
        parse_changes([(name, text)], STUDY)


@pytest.mark.parametrize("name", ["domain_file", "general_vectors", "word2vec_file"])
def test_a_vector_file_is_checked_before_anything_runs(name, tmp_path):
    (path := tmp_path / "vectors.txt").write_text("just some notes\n")
    with pytest.raises(InputError, match="not word vectors"):
        parse_changes([(name, str(path))], STUDY)
    path.write_text("parser 1 2\n")
    assert parse_changes([(name, str(path))], STUDY) == {name: str(path)}


def as_if_real(sample, monkeypatch):
    monkeypatch.setattr(type(sample), "is_sample", False)
    monkeypatch.setattr("scisumm.workspace.runner.plan.differing_files", lambda _: [])


def test_only_the_default_run_writes_the_committed_results(sample, monkeypatch):
    assert Plan(sample).output(STUDY).root == CHECKOUT / "runs/sample"
    as_if_real(sample, monkeypatch)
    assert Plan(sample).output(STUDY).root == CHECKOUT
    assert Plan(sample, {"threshold": 0.7}).output(STUDY).root == CHECKOUT / "runs/threshold=0.7"
    monkeypatch.setenv("TAGME_TOKEN", "token")
    assert Plan(sample).output(STUDY).root == CHECKOUT / "runs/tagme"
    monkeypatch.setattr("scisumm.workspace.runner.plan.differing_files", lambda _: ["a.csv"])
    assert Plan(sample).output(STUDY).root == CHECKOUT / "runs/altered-corpus+tagme"


def test_a_value_saved_in_a_notebook_is_a_tweak_too(sample, tmp_path, monkeypatch):
    as_if_real(sample, monkeypatch)
    source = STUDY[4].path.read_text()
    (tmp_path / STUDY[4].path.name).write_text(
        source.replace("threshold = 0.85", "threshold = 0.7")
    )
    assert Plan(sample).output(notebooks(tmp_path)).root == CHECKOUT / "runs/threshold=0.7"
    (tmp_path / STUDY[4].path.name).write_text(
        source.replace("threshold = 0.85", "threshold = 7 / 10")
    )
    with pytest.raises(InputError, match="threshold = 7 / 10"):
        Plan(sample).output(notebooks(tmp_path))


def test_a_user_s_value_comes_before_the_quick_one(sample):
    values = Plan(sample, {"bags": 10}).values(STUDY[2])
    assert (values["bags"], values["trees"]) == (10, 50)


def test_source_notebooks_hold_no_output():
    for path in (CHECKOUT / "notebooks").rglob("*.ipynb"):
        if ".ipynb_checkpoints" not in path.parts:
            assert not any(cell.get("outputs") for cell in json.loads(path.read_text())["cells"]), (
                path
            )


def test_each_table_that_a_tweak_links_to_exists_and_names_parameters_of_its_lesson():
    for notebook in STUDY:
        for table, names in notebook.declared.tables.items():
            assert table in mirrors.TABLES
            assert {*names} <= notebook.declared.parameters.keys()
