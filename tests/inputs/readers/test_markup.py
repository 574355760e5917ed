"""The encodings and entities of XML."""

import pytest

from citing import jats
from scisumm.errors import InputError
from scisumm.inputs.readers.papers import paper_of


def article(title, declared):
    body = jats("TITLE", "Sheep sleep.", []).replace("TITLE", title)
    return f'<?xml version="1.0" encoding="{declared}"?>\n{body}'


@pytest.mark.parametrize(
    ("title", "declared", "real"),
    [
        ("Πρόβατα", "ISO-8859-7", "iso-8859-7"),
        ("数羊", "GBK", "gbk"),
        ("羊を数える", "Shift_JIS", "shift_jis"),
        ("数羊", "UTF-16", "utf-16"),
        ("数羊", "UTF-8", "utf-16"),  # as an editor saves it
    ],
)
def test_a_declared_encoding(capsys, title, declared, real):
    data = article(f"{title} &amp; &beta;", declared).encode(real)
    assert paper_of(data, "a.xml")[0].title == f"{title} & β"
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (article("Sheep", "wool"), "encoding: wool"),
        ('<!DOCTYPE TEI SYSTEM "a.dtd">\n<TEI>&wool;</TEI>', "'wool' not defined, line 2"),
        ("<TEI>" * 3000 + "</TEI>" * 3000, "depth|deeply"),
    ],
    ids=["encoding", "entity", "depth"],
)
def test_what_cannot_be_read_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        paper_of(text.encode(), "a.xml")
