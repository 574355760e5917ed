"""A user's file gives the right text, or a message with the line."""

import pytest

from scisumm.errors import InputError
from scisumm.files.opening import as_text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("Müller’s Aβ", encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        ("", "utf-8-sig"),
    ],
)
def test_what_is_certain_is_read_without_a_word(capsys, text, encoding):
    assert as_text(text.encode(encoding), "a.txt") == text
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "encoding"), [("Müller", "cp1252"), ("Dvořák", "cp1250"), ("Ким", "cp1251")]
)
def test_a_code_page_is_refused_with_the_line(end, name, encoding):
    with pytest.raises(InputError, match=r"a\.txt: line 2 is not UTF-8. Save"):
        as_text(f"One.{end}{name}’s".encode(encoding), "a.txt")


@pytest.mark.parametrize(
    "data",
    [
        "Müller\n".encode() + "Café\n".encode("cp1252"),
        "One\r\nCafé\r\n".encode("cp1252") + b"Two\r\n" * 5000 + "Müller".encode(),
        "One\n山田らは、手法を提案した。".encode("shift_jis"),
    ],
    ids=["mixed", "mixed far apart", "Japanese"],
)
def test_what_would_be_garbled_is_refused(data):
    with pytest.raises(InputError, match=r"a\.txt: line 2 is not UTF-8"):
        as_text(data, "a.txt")
