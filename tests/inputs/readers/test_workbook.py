"""Citances in Excel's own files."""

import zipfile

import openpyxl
import pytest

from citing import read_citances
from scisumm.errors import InputError
from scisumm.files import limits

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
STRINGS = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"


def workbook(path, text, rows):
    """A column "text" whose cells in these rows share one string, as Excel stores repeats."""
    openpyxl.Workbook().save(path)
    with zipfile.ZipFile(path) as empty:
        parts = {name: empty.read(name).decode() for name in empty.namelist()}
    cells = "".join(f'<row r="{n}"><c t="s"><v>{int(n > 1)}</v></c></row>' for n in [1, *rows])
    sheet = f'<worksheet xmlns="{MAIN}"><sheetData>{cells}</sheetData></worksheet>'
    strings = f'<sst xmlns="{MAIN}"><si><t>text</t></si><si><t>{text}</t></si></sst>'
    kind = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{STRINGS}"/></Types>'
    parts |= {"xl/worksheets/sheet1.xml": sheet, "xl/sharedStrings.xml": strings}
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace("</Types>", kind)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the next sheet"])
    sheet = book.create_sheet("Found")
    for row in (
        ["Citations of ours"],
        [],
        ["Citing paper", "Text", "Year"],
        [7, "One,\ntwo.", 2015],
    ):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    (citance,) = read_citances(tmp_path / "a.xlsx")
    assert (citance.citing_paper, citance.text, citance.year) == ("7", "One, two.", 2015)


def test_escaped_control_characters(tmp_path):
    path = workbook(tmp_path / "a.xlsx", "One,_x000D_\ntwo_x000B_three.", [2])
    assert [citance.text for citance in read_citances(path)] == ["One, two three."]


@pytest.mark.parametrize("text", ["sheep" * 6000, " " * 30_000 + "."], ids=["letters", "spaces"])
def test_the_limit_is_on_the_text_that_is_read(tmp_path, text):
    with pytest.raises(InputError, match=r"a\.xlsx: too large.*50 MB of text"):
        read_citances(workbook(tmp_path / "a.xlsx", text, range(2, 2000)))


def test_a_row_with_a_huge_number(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 1000)
    with pytest.raises(InputError, match="1,000 rows"):
        read_citances(workbook(tmp_path / "a.xlsx", "One.", [10**12]))
