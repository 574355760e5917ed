"""Files of citances."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citing import read_citances
from scisumm.corpus.splits import SAMPLE
from scisumm.errors import InputError
from scisumm.inputs.readers import tables

BOTH = [("A", "It’s fast, too [1]."), ("B", "We use it.")]


@pytest.fixture
def write(tmp_path):
    def written(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return written


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'citing_paper,text\r\nA,"It’s fast,\r\ntoo [1]."\r\n,\r\nB,We use it.\r\n'),
        ("a.csv", "sep=;\nText ;Citing Paper;\nIt’s fast, too [1].;A;\nWe use it.;B;\n"),
        ("a.csv", 'My list,\n\nciting_paper, text\nA, "It’s fast, too [1]."\nB, We use it.'),
        ("a.tsv", "citing_paper\ttext\rA\tIt’s fast, too [1].\rB\tWe use it.\r"),
        ("a.txt", "citing_paper\ttext\nA\tIt’s fast, too [1].\nB\tWe use it.\n"),
        ("a.csv", 'Citing Article,Citation Text\nA.xml,"<S>It’s fast, too [1].</S>"\nB,We use it.'),
    ],
)
def test_tables_as_spreadsheets_save_them(write, name, text, encoding):
    assert [(c.citing_paper, c.text) for c in read_citances(write(name, text, encoding))] == BOTH


# A cell with both line ends and separators can look like several rows, and is then refused.
TEXTS = st.text('ab ,;"\t|') | st.text('ab "\n|').filter(lambda text: " \n" not in text)
CELLS = TEXTS.map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_is_read_back(records, delimiter):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
    writer.writerows([("text", "citing_paper", "marker"), *records])
    citances = tables.read_table(file.getvalue(), tables.find_header(file.getvalue()), "a.csv")
    assert [(c.text, c.citing_paper, c.marker) for c in citances] == records


def test_one_a_line(write):
    lines = ["[1] reads speech, text, and images.", '"Odd" <b>tags</b> &amp; all stay.'] * 2
    assert [c.text for c in read_citances(write("a.txt", "\n\n".join(lines)))] == lines


def test_unquoted_text(write):
    assert read_citances(write("a.csv", "text\nIt is fast, too."))[0].text == "It is fast, too."
    assert read_citances(write("a.tsv", 'id\ttext\n1\t"Fast" it is.'))[0].text == '"Fast" it is.'


@pytest.mark.parametrize(
    ("path", "count", "paper", "opening"),
    [
        ("Training-Set-2018/S17-0001/annotation/S17-0001.ann.txt", 6, "X17-1001", "We tag the"),
        ("Test-Set-2018/S18-0001/annotation/S18-0001.csv", 8, "X18-1001", "We filter arcs"),
    ],
)
def test_the_tasks_own_files(path, count, paper, opening):
    citances = read_citances(SAMPLE / "data" / path)
    assert (len(citances), citances[0].citing_paper) == (count, paper)
    assert citances[0].text.startswith(opening)
    assert "2020" in citances[0].marker


def test_a_saved_reply(write):
    entries = [{"contexts": [text], "citingPaper": {"title": paper}} for paper, text in BOTH]
    entries.insert(1, {"contexts": None, "citingPaper": {"title": None}})
    for reply in ({"offset": 0, "data": entries}, [{"data": [one]} for one in entries], entries):
        citances = read_citances(write("a.json", json.dumps(reply)))
        assert [(c.citing_paper, c.text) for c in citances] == BOTH


def test_the_real_csv_and_reply_agree(shared):
    table, reply = (
        read_citances(shared / "formats" / n) for n in ("citances.csv", "citations.json")
    )
    assert [c.text for c in table] == [c.text for c in reply]
    assert (len(reply), len({c.citing_paper for c in reply})) == (8, 5)
    assert "scientific" in table[2].text


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "\n\n", "no citances"),
        ("a.csv", "citing_paper,text\nA,\n", "no citances"),
        ("a.csv", "paper,sentence\nA,We use it.\n", "no column named 'text'.*paper,sentence"),
        ("a.csv", "citing_paper,text\nA,Fast, too.\n", "line 2 has 3 cells"),
        ("a.csv", 'citing_paper,text\nA,Fast.\nB,"Open\nC,Lost.\n', "line 3 .*unclosed quote"),
        ("a.csv", "text,text\nOne,Two\n", "two columns"),
        ("a.json", '{"data": [', "broken JSON"),
        ("a.json", '{"data": []}', "no citances"),
        ("a.json", '{"title": "A"}', "not a Semantic Scholar"),
        ("a.json", '{"error": "Paper not found"}', "Paper not found"),
        ("a.json", '{"data": [{"citingPaper": {}}]}', "fields=contexts"),
        ("a.json", '{"data": [{"citedPaper": {}}]}', "references"),
        ("a.json", '{"data": [{"contexts": [3]}]}', "citation 1"),
        ("a.xlsx", "PK", "Save it as CSV"),
        ("a.pdf", "%PDF-1.4", "swapped"),
        ("a.xml", "<TEI/>", "swapped"),
    ],
)
def test_bad_citances(write, name, text, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_citances(write(name, text))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '[{"citing_paper_id": "A", "raw_text": "x", "clean_text": "One [1]."}, '
         '{"citing_paper_id": "B", "raw_text": "Two [1].", "clean_text": ""}]'),
        ("a.csv", "Text,\n\ntext,citing_paper\nOne [1].,A\nTwo [1].,B\n"),
        ("a.txt", "Who wrote it, and in which year\tText\nA\tOne [1].\nB\tTwo [1].\n"),
    ],
)  # fmt: skip
def test_further_forms_of_a_list(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert [citance.text for citance in read_citances(tmp_path / name)] == ["One [1].", "Two [1]."]


def test_a_citance_that_names_columns_is_no_header(tmp_path):
    (tmp_path / "a.txt").write_text(
        "One [1].\nFor each citing paper they keep a year, text, and id\n"
    )
    assert len(read_citances(tmp_path / "a.txt")) == 2


@pytest.mark.parametrize("mark", "\t,;")
@pytest.mark.parametrize(
    "rows",
    [
        'id|text\nA|"One.\nB|Two.\nC|3 of them"',
        'text|id\n"One.|A\n\nTwo"|B',
        'text|id\n"One.|A\nTwo.\nThree"|C',
        'id| text\nA| "One.\nB| Two.\nC| Three"',
        'text\n"One.\nTwo.\nThree"',
    ],
)
def test_stray_quotes_join_no_rows(write, mark, rows):
    with pytest.raises(InputError, match="quote on line 2 is closed only on line 4"):
        read_citances(write("a.csv", rows.replace("|", mark)))


@pytest.mark.parametrize("mark", "\t,;")
@pytest.mark.parametrize("row", ['text|id\n"{}"|A', 'id|text\nA|"{}"', 'id|text|year\nA|"{}"|2020'])
def test_a_cell_may_have_several_lines(write, mark, row):
    table = row.replace("|", mark).format("Fast, small [1,2];\nand, too [3,4].")
    (citance,) = read_citances(write("a.csv", table))
    assert citance.text == "Fast, small [1,2]; and, too [3,4]."


@pytest.mark.parametrize("name", ["a.txt", "a.json"])
@pytest.mark.parametrize("indent", [None, 1])
def test_a_json_list_of_strings(write, name, indent):
    listed = json.dumps(["Müller’s [1].\n", None, "Two [1]."], indent=indent)
    assert [c.text for c in read_citances(write(name, listed))] == ["Müller’s [1].", "Two [1]."]


def test_a_list_as_python_prints_it_is_not_one_citance(write):
    with pytest.raises(InputError, match=r"broken JSON.*line 1"):
        read_citances(write("a.txt", str(["One [1].", "Two [1]."])))


def test_a_long_title_repeated_for_each_context(write):
    entry = {"contexts": ["One."] * 1000, "citingPaper": {"title": "x" * 60_000}}
    with pytest.raises(InputError, match="too large"):
        read_citances(write("a.json", json.dumps([entry])))


@pytest.mark.parametrize(
    "text",
    [
        "```\nOne [1].\nTwo [1].\n```\n",
        '```json\n["One [1].", "Two [1]."]\n```',
        "```csv\ntext\nOne [1].\nTwo [1].\n```",
        'text,id\n"One_x000D_\n[1].",A\nTwo [1].,B',
        "One\0 [1].\nTwo [1].",
    ],
)
def test_what_other_programs_leave_behind_is_dropped(write, text):
    assert [one.text for one in read_citances(write("a.txt", text))] == ["One [1].", "Two [1]."]
