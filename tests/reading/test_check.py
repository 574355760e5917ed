"""Checking a manuscript's citations against a folder of sources."""

import csv
import json
import re
import socket
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

import manuscripts as made
import scisumm
from citing import FILLER
from manuscripts import BOTH, CHANGED, ENTRIES, INVENTED, SHEEP, TRUE, UNSOURCED, manuscript
from scisumm.inputs.readers.pandoc import program
from scisumm.reading.check.marks import marked_citation, marked_passage
from scisumm.systems.support.claims import claim
from typesetting import flowed


@pytest.fixture
def files(tmp_path):
    return made.write(tmp_path)


def paired(checked):
    return {one.entry.label: one.source.label for one in checked.references if one.source}


def test_a_row_for_each_citation_of_each_work(files, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It used the network."))
    rows = scisumm.check(*files).to_list()
    sheep, goats = (str(files[1] / name) for name in ("sheep.xml", "goats.xml"))
    assert [(row["text"], row["marker"], row["reference"], row["source"]) for row in rows] == [
        *((text, "[1]", ENTRIES[0], sheep) for text in (TRUE, CHANGED, INVENTED, BOTH)),
        (BOTH, "[2]", ENTRIES[1], goats),
        (UNSOURCED, "[3]", ENTRIES[2], None),
    ]
    true, changed, invented, first, second, unsourced = rows
    assert (true["passages"][0], true["not_in_source"]) == (made.COUNTED, [])
    assert (changed["passages"][0], changed["not_in_source"]) == (made.COUNTED, ["912"])
    assert (invented["passages"], invented["status"]) == ([], "not found")
    assert 0 < invented["support"] < changed["support"] < true["support"] < 1
    assert (unsourced["passages"], unsourced["support"]) == ([], None)
    assert "goats" not in first["clause"] and "sheep" not in second["clause"]
    assert (second["passages"][0], second["not_in_source"]) == (made.CLIMBED, [])


def test_what_could_not_be_paired(files):
    lists = scisumm.check(*files).lists()
    assert {heading: [name for name, _ in items] for heading, items in lists.items()} == {
        "References without a source": [f"[3] {ENTRIES[2]}"],
        "References that no sentence cites": [f"[4] {ENTRIES[3]}"],
        "Files that nothing cites": ["hens.xml:", "wool.xml:"],
        "Files that could not be read": ["broken.pdf:"],
    }


def test_the_command_gives_the_same_in_every_form(files, command):
    status, out, err = command("check", files[0], "--json", files[1], "--csv", "a.csv")
    rows = json.loads(out)
    assert (status, rows) == (0, scisumm.check(*files).to_list())
    assert "broken.pdf: unreadable: not a PDF" in err and "hens.xml" in err
    with (files[0].parent / "a.csv").open(encoding="utf-8-sig") as file:
        table = list(csv.DictReader(file))
    assert [list(row) for row in table] == [list(row) for row in rows]
    assert [row["support"] for row in table] == [str(row["support"] or "") for row in rows]
    assert table[1]["not_in_source"] == "912"


def test_the_terminal_starts_with_the_least_supported_and_judges_nothing(files, command):
    out = " ".join(command("check", *files)[1].split())
    assert f"1. {INVENTED}" in out and "not in the source: 912" in out
    page = re.sub(r"(?s)<(style|script)\b.*?</\1>", "", scisumm.check(*files).to_html())
    assert not re.search(r"(?i)correct|wrong", out + page)
    assert str(files[1]) not in scisumm.check(*files).to_html()


@pytest.mark.parametrize("suffix", ["docx", "tex", "html"])
def test_other_formats_give_the_same(suffix, files, pandoc):
    other = files[0].with_suffix(f".{suffix}")
    options = ["-s", "--shift-heading-level-by=-1", "-o", other]
    subprocess.run([program.find(), files[0], *options], check=True)
    assert scisumm.check(other, files[1]).to_list() == scisumm.check(*files).to_list()


def test_a_list_by_author_and_year(tmp_path):
    text = (
        "# A review\n\n## Introduction\n\nLee and Kim (2010) counted 386 sheep with a "
        "convolutional network, while Ito (2011) saw goats climb basalt cliffs.\n\n"
        f"## References\n\nIto, C. (2011). {made.GOATS}. Ann Farm, 10, 20-29.\n\n"
        f"Lee, A., & Kim, B. (2010). {SHEEP}. Ann Farm, 9, 1-9.\n"
    )
    lee, ito = scisumm.check(*made.write(tmp_path, text)).to_list()
    assert (lee["passages"][0], ito["passages"][0]) == (made.COUNTED, made.CLIMBED)
    assert "goats" not in lee["clause"] and "sheep" not in ito["clause"]


def test_citations_in_footnotes(tmp_path):
    text = (
        "# A review\n\n## Introduction\n\nA network counted 386 sheep.[^1] It missed few sheep.[^2]"
        f" Geese are herded.[^3]\n\n[^1]: Anna Lee, “{SHEEP},” Annals of Farming 9 (2010): 1.\n\n"
        "[^2]: Ibid., 4.\n\n[^3]: Dan Nash, “Dogs that herd the geese of northern marshes,” "
        "Annals of Farming 11 (2012): 30.\n"
    )
    rows = scisumm.check(*made.write(tmp_path, text)).to_list()
    found = [(row["marker"], row["source"] and row["source"][-9:]) for row in rows]
    assert found == [("note 1", "sheep.xml"), ("note 2", "sheep.xml"), ("note 3", None)]


def test_of_two_files_of_one_paper_the_whole_one_is_used(files):
    (files[1] / "abstract.md").write_text(f"# {SHEEP}\n\nA. Lee\n\n## Abstract\n\n{FILLER}\n")
    checked = scisumm.check(*files)
    assert paired(checked)["1"] == "sheep.xml"
    assert checked.unused[0].remark == "Its reference is paired with sheep.xml."
    (files[1] / "sheep.xml").unlink()
    assert "Only the abstract" in scisumm.check(*files).references[0].source.remark


def test_a_file_whose_title_is_misread_is_paired_by_its_opening_or_its_name(files):
    head = [("The Annals of Farming and of Rural Life", "B", 22), (SHEEP, "", 11), "Anna Lee"]
    pdf = flowed(*head, ("Introduction", "B", 12), f"{made.BODIES[SHEEP]} " * 3)
    (files[1] / "sheep.xml").unlink()
    (files[1] / "scan.pdf").write_bytes(pdf)
    (files[1] / "Ref_03.txt").write_text(f"Collies herd geese across marshes. {FILLER}")
    (files[1] / "goats.xml").rename(files[1] / "ref1.xml")  # what a file says outranks its name
    checked = scisumm.check(*files)
    assert paired(checked) == {"1": "scan.pdf", "2": "ref1.xml", "3": "Ref_03.txt", "4": "wool.xml"}
    assert "name alone" in checked.references[2].source.remark


def test_a_comment_on_a_paper_is_not_its_source(files):
    (files[1] / "sheep.xml").unlink()
    (files[1] / "comment.md").write_text(
        f"# A reply on some recent claims\n\nBo Other\n\n## Text\n\nLee, in {SHEEP}, errs. {FILLER}"
    )
    assert "1" not in paired(scisumm.check(*files))


def test_the_manuscript_and_its_page_may_lie_among_the_sources(files, command):
    folder = files[0].parent
    (folder / "copy.md").write_text(manuscript())
    for _ in range(2):
        assert command("check", files[0], folder, "--html", "check.html")[0] == 0
    checked = scisumm.check(files[0], folder)
    assert [one.label for one in checked.unused] == ["hens.xml", "wool.xml"]


def test_the_result_does_not_depend_on_the_workers(files, monkeypatch):
    alone = scisumm.check(*files).to_html()
    monkeypatch.setenv("SCISUMM_JOBS", "2")
    assert scisumm.check(*files).to_html() == alone


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["draft.md"], "draft.md: no sources are given"),
        (["draft.md", "suorces"], "suorces: no such file or folder"),
        (["draft.md", "empty"], "empty: a folder without papers"),
        (["draft.md", "draft.md"], "draft.md: this is the manuscript"),
        (["sources", "draft.md"], "sources: a folder. Give the manuscript first"),
        (["sources/hens.xml", "sources"], "hens.xml: no reference list was found"),
        (["silent.md", "sources"], "silent.md: no sentence was found that cites"),
        (["draft.md", "sources", "--csv", "draft.md"], "would overwrite this input"),
        (["draft.md", "sources", "--model", "x"], "x: no such model"),
    ],
)
def test_bad_input_gets_one_message(arguments, cause, files, command):
    (files[0].parent / "empty").mkdir()
    (files[0].parent / "silent.md").write_text(manuscript([FILLER]))
    status, out, err = command("check", *arguments)
    assert (status, out, err.count("\n")) == (1, "", 1) and cause in err


def test_summarize_in_the_wrong_direction_suggests_check(files, command):
    assert "run: scisumm check draft.md sources\n" in command("summarize", "draft.md", "sources")[2]
    assert "scisumm check" in command("summarize", "sources", "draft.md")[2]
    assert "scisumm check" not in command("summarize", "draft.md", "sources/hens.xml")[2]


def test_summarize_gives_support_apart_from_confidence(files):
    reading = scisumm.summarize(files[1] / "sheep.xml", [TRUE, CHANGED, INVENTED])
    true, changed, invented = reading.to_dict()["citances"]
    checked = scisumm.check(*files).to_list()
    assert [one["support"] for one in (true, changed, invented)] == [
        row["support"] for row in checked[:3]
    ]
    assert (true["found"], changed["not_in_source"], invented["found"]) == (True, ["912"], False)
    cells = [row["support"] for row in csv.DictReader(reading.to_csv().splitlines())]
    assert cells == [f"{one['support']:.2f}" for one in (true, changed, invented)]
    for view in reading.to_text(200), reading.to_html():
        assert re.search(r"confidence \d+% in the place", view)
        assert re.search(r"upport \d+% for the claim.* not in the paper: .*912", view)


@given(st.text(max_size=40), st.text(max_size=40))
def test_marks_keep_every_letter_in_its_place(before, after):
    sentence = f"{before} [1] {after} [2]"
    own = len(before) + 1, len(before) + 4
    held = claim(sentence, [own], [(len(sentence) - 3, len(sentence))])
    for pieces in marked_citation(held, None), marked_passage(sentence, held):
        shown = "".join(text for text, _ in pieces)
        assert all(a == b or b == " " for a, b in zip(sentence, shown, strict=True))


def test_real_papers(shared, tmp_path):
    twins = shared / "twins"
    entry = "Rastogi S, Kalra A, Gupta V, et al. BMC Genomics. 2015;16:413."
    claims = [f"The genome of holy basil has about {size} Mb [1]." for size in (386, 912)]
    claims.append("In a randomised trial, tulsi cured pancreatic cancer in most patients [1].")
    (tmp_path / "m.md").write_text(manuscript(claims, [entry, *ENTRIES]))
    for source in twins.glob("PMC4445982.*"):
        checked = scisumm.check(tmp_path / "m.md", source)
        true, changed, invented = checked.to_list()
        assert "386 Mb" in true["passages"][0] and "386 Mb" in " ".join(changed["passages"])
        assert (true["not_in_source"], changed["not_in_source"]) == ([], ["912 Mb"])
        assert (invented["status"], checked.references[0].source.remark) == ("not found", "")
    as_pdf, as_xml = (scisumm.check(one, source) for one in sorted(twins.glob("PMC5914031.*")))
    assert len(as_pdf.least_supported_first) == len(as_xml.least_supported_first) == 4
