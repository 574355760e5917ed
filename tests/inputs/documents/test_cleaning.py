"""Words that a line's end has broken."""

import pytest

from scisumm.inputs.documents.cleaning import mend_hyphens, vocabulary


@pytest.mark.parametrize(
    ("broken", "elsewhere", "mended"),
    [
        ("litera-\nture", "", "literature"),
        ("co-\nauthor", "a co-author", "co-author"),
        ("hand-\nwritten", "written by hand", "hand-written"),
        ("data-\nbase", "the data base, or database", "database"),
        ("CoNLL-\n2003", "", "CoNLL-2003"),
        ("pre-\nand post-editing", "", "pre-\nand post-editing"),
    ],
)
def test_hyphens(broken, elsewhere, mended):
    assert mend_hyphens(broken, vocabulary(f"{elsewhere} {broken}")) == mended
