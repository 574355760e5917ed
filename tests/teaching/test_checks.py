import numpy as np
import pytest

from scisumm.teaching import checks
from scisumm.teaching.feedback import NotYet, expect_number
from scisumm.teaching.marks import TASKS
from wrong_answers import IMPORTS, RIGHT, WRONG

CALLS = {name: call for tasks in TASKS.values() for name, call in tasks.items()}
# These are judged by their scores, which the sample's few papers cannot tell apart.
ON_THE_CORPUS = ("MyRanker", "my_facets", "hand_in_less")


@pytest.fixture
def check(request, tmp_path):
    def run(name, source):
        names = {"_checks": checks}
        if name in ON_THE_CORPUS:
            corpus = request.getfixturevalue("corpus")
            names |= {"corpus": corpus, "_corpus": lambda: corpus}
            names["train"] = corpus.split("train-2018")
        (path := tmp_path / "answer.py").write_text(IMPORTS + source)
        exec(compile(path.read_text(), path, "exec"), names)
        eval(f"_checks.{CALLS[name].format(name)}", names)

    return run


@pytest.mark.parametrize("name", CALLS)
def test_a_right_answer_passes(name, check, capsys):
    check(name, RIGHT[name])
    assert capsys.readouterr().out.startswith("Correct")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"), [(name, *wrong) for name in CALLS for wrong in WRONG[name]]
)
def test_a_wrong_answer_fails_with_its_reason(name, old, new, message, check):
    assert old in RIGHT[name]
    with pytest.raises(NotYet, match=message):
        check(name, RIGHT[name].replace(old, new))


def test_a_figure_is_never_refused_for_its_type_or_for_digits_that_do_not_show():
    for got in (0.6667, np.float32(2 / 3), np.array(2 / 3), np.array([[2 / 3]])):
        expect_number("A case", 2 / 3, lambda got=got: got)
    for got, message in {0.6665: "expected 0.6667, got 0.6665", "0.6667": "one number"}.items():
        with pytest.raises(NotYet, match=message):
            expect_number("A case", 2 / 3, lambda got=got: got)


def test_the_sample_will_do_to_try_a_ranker_and_to_catch_one_that_reads_the_gold(sample, capsys):
    names = {"train": sample.split("train-2018")}
    exec(IMPORTS + RIGHT["MyRanker"], names)
    checks.check_ranker(names["MyRanker"](), names["train"])
    assert "Correct" in capsys.readouterr().out
    exec(RIGHT["MyRanker"].replace(*WRONG["MyRanker"][0][:2]), names)
    with pytest.raises(NotYet, match="gold"):
        checks.check_ranker(names["MyRanker"](), names["train"])
