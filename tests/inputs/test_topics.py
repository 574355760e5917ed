"""Pairing a paper with its citances."""

import pytest

from scisumm.corpus.splits import SAMPLE
from scisumm.errors import InputError
from scisumm.inputs.topics import read_topic

PAPER, CITANCES = SAMPLE / "example/paper.md", SAMPLE / "example/citances.csv"


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return written


def test_a_topic_from_files_or_strings():
    topic = read_topic(PAPER, CITANCES)
    assert (len(topic.paper.sentences), len(topic.citances)) == (25, 8)
    assert [c.text for c in read_topic(str(PAPER), ["A  b.", " ", "C."]).citances] == ["A b.", "C."]
    with pytest.raises(InputError, match="item 2 is float"):
        read_topic(PAPER, ["A b.", float("nan")])


def test_swapped_arguments(write):
    lines = write(
        "lines.txt", "".join(f"We use their tool (Sample, 20{n}).\n" for n in range(10, 20))
    )
    prose = write("prose.txt", "Sheep\nWe count sheep.\nThey move a lot.\nDogs help us.\n")
    pairs = [(CITANCES, PAPER), (lines, PAPER), (lines, prose), ("s2:1", PAPER), (["A b."], PAPER)]
    for paper, citances in pairs:
        with pytest.raises(InputError, match="swapped"):
            read_topic(paper, citances)
    assert len(read_topic(prose, lines).citances) == 10


def test_missing_files_and_folders(tmp_path):
    for path, cause in ((tmp_path / "gone.txt", "gone.txt: no such file"), (tmp_path, "a folder")):
        for arguments in ((path, CITANCES), (PAPER, path)):
            with pytest.raises(InputError, match=cause):
                read_topic(*arguments)


def test_limits(write):
    with (large := write("large.txt", "")).open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(InputError, match=r"large\.txt: too large.*50 MB"):
        read_topic(large, CITANCES)
    paper = write("long.txt", "Sheep\n\n" + "We count the sheep. " * 999)
    assert len(read_topic(paper, ["We use it."] * 5000).paper.sentences) == 1000
    with pytest.raises(InputError, match="5,000,000 sentence-citance pairs"):
        read_topic(paper, ["We use it."] * 5001)


@pytest.mark.parametrize(
    "arguments",
    [
        ["summarize", "loop.pdf", CITANCES],
        ["summarize", PAPER, "loop.pdf"],
        ["summarize", PAPER, "loop.pdf/below.csv"],
        ["citances", PAPER, "loop.pdf"],
        ["citances", "--title", "Sheep", "loop.pdf", "loop.pdf/a.pdf"],
        ["batch", "loop.pdf", "--out", "site"],
        ["score", "loop.pdf"],
        ["score", "run", "--corpus", "loop.pdf"],
    ],
)
def test_a_link_that_loops_gets_one_message(command, tmp_path, arguments):
    (tmp_path / "loop.pdf").symlink_to("loop.pdf")
    status, out, err = command(*arguments)
    assert (status, out, err.count("\n"), "loop.pdf" in err) == (1, "", 1, True)
