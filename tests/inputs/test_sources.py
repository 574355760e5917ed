"""Names that are neither a file nor an identifier."""

import pytest

from citing import PAPER

LONG = "?" * 300


@pytest.mark.parametrize(
    "arguments",
    [
        ["summarize", LONG],
        ["summarize", "paper.xml", LONG],
        ["summarize", f"10.1234/{LONG}"],
        ["summarize", "paper.xml", f"s2:{LONG}"],
        ["citances", LONG],
        ["citances", "paper.xml", LONG],
        ["batch", LONG, "--out", "site"],
    ],
    ids=lambda arguments: " ".join(arguments).replace(LONG, "LONG"),
)
def test_a_very_long_name_gets_one_message_that_shows_it(command, tmp_path, arguments):
    (tmp_path / "paper.xml").write_text(PAPER)
    status, out, err = command(*arguments)
    assert (status, out, len(err.splitlines())) == (1, "", 1)
    assert ("?" * 40 in err, "Errno" in err) == (True, False)
