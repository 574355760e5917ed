"""PDFs typeset here from known sentences, and one real paper against GROBID's reading of it."""

import re
import textwrap
from dataclasses import dataclass

import pytest

from scisumm.errors import InputError
from scisumm.inputs.readers.papers import read_paper
from typesetting import drawn, pdf

TITLE = "Counting Sheep with Very Small Networks of Neurons"
ABSTRACT = [
    "We count the sheep in photographs of open fields with a very small network.",
    "It is as accurate as a network that is a hundred times larger and slower.",
]
COLOURS = ["white", "black", "brown", "grey", "spotted", "muddy", "shorn", "woolly"]
PLACES = {"Introduction": "hill", "Flock Model": "river", "Results": "barn", "Discussion": "gate"}
SECTIONS = {
    heading: [
        f"The {first} sheep beside the {place} was mistaken for a {second} one in the morning."
        for first in COLOURS[:4]
        for second in COLOURS[4:]
    ]
    for heading, place in PLACES.items()
}


@dataclass
class Layout:
    columns: int = 1
    heading: str = "{number} {text}"
    heading_type: tuple[str, int] = ("B", 12)
    abstract_label: str = "heading"
    leading: int = 12
    row_by_row: bool = False
    line_numbers: bool = False

    def lines(self):
        """(cells, font, size) for each line, and None for a blank one."""

        def paragraph(text, font="R", size=10):
            return [([line], font, size) for line in textwrap.wrap(text, 100 // self.columns)]

        def heading(text):
            return [None, ([text], *self.heading_type), None]

        yield from heading("Abstract") if self.abstract_label == "heading" else ()
        label = "Abstract. " if self.abstract_label == "run-in" else ""
        yield from paragraph(label + " ".join(ABSTRACT), size=10 if label == "" else 9)
        yield from [None, *paragraph("Keywords: sheep, counting, small networks.", size=9)]
        for number, (text, sentences) in enumerate(SECTIONS.items(), 1):
            roman = ["I", "II", "III", "IV"][number - 1]
            names = {"number": number, "roman": roman, "text": text, "upper": text.upper()}
            yield from heading(self.heading.format(**names))
            marked = " ".join(sentences[:8]).replace("morning.", "morning.^3,4^", 1)
            yield from paragraph(marked.replace(" sheep ", " sheep^12^ ", 1))
            yield None
            yield from [([name, "81.5", "quite good"], "R", 10) for name in ("Tiny", "Huge")]
            yield from [None, *paragraph(f"Table {number}: Scores of the two networks.")]
            yield from [None, (["Further Mistakes"], "I", 10), None]
            yield from paragraph(" ".join(sentences[8:]))
        yield from heading("References")
        yield from paragraph(
            "Sample A. 2020. A study of the sheep that live on the hills. In print."
        )

    def typeset(self):
        lines, rows, pages = list(self.lines()), 500 // self.leading, []
        for start in range(0, len(lines), rows * self.columns):
            placed = []
            for place, line in enumerate(lines[start : start + rows * self.columns]):
                x, y = 72 + 240 * (place // rows), 640 - self.leading * (place % rows)
                for cell, text in enumerate(line[0] if line else ()):
                    if self.line_numbers and not cell:
                        count = sum(map(bool, lines[: start + place])) + 1
                        placed.append((40, y, str(count)))
                    placed.append((x + 60 * cell, y, text, *line[1:]))
            if self.row_by_row:
                placed.sort(key=lambda item: -item[1])
            placed.append((72, 100, "^1^A footnote says that goats were left out of it.", "R", 8))
            placed += [
                (72, 760, "The Annals of Farming, volume nine"),
                (300, 50, str(len(pages) + 1)),
            ]
            if not pages:
                placed[:0] = [(90, 710, TITLE, "B", 17), (200, 685, "Sample Author", "B", 12)]
            stamp = "BT /R 20 Tf 0 1 -1 0 25 300 Tm (arXiv:0000.00000v1 a stamp at the side) Tj ET"
            pages.append("\n".join([*(drawn(*item) for item in placed), stamp]))
        return pdf(pages)


LAYOUTS = {
    "one column": Layout(),
    "two columns": Layout(columns=2),
    "columns drawn row by row": Layout(columns=2, row_by_row=True),
    "unnumbered": Layout(columns=2, heading="{text}"),
    "capitals in body type": Layout(heading="{upper}", heading_type=("R", 10)),
    "roman numerals": Layout(columns=2, heading="{roman}. {upper}", heading_type=("R", 10)),
    "bold at body size": Layout(heading="{number}. {text}", heading_type=("B", 10)),
    "run-in abstract": Layout(abstract_label="run-in"),
    "unlabelled abstract": Layout(abstract_label=""),
    "manuscript": Layout(leading=22, line_numbers=True),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_exactly_the_running_text_is_read(tmp_path, layout):
    (path := tmp_path / "sheep.pdf").write_bytes(LAYOUTS[layout].typeset())
    paper = read_paper(path)
    expected = [("title", TITLE), *(("abstract", text) for text in ABSTRACT)]
    expected += [(name.lower(), text) for name, texts in SECTIONS.items() for text in texts]
    assert [(s.section.lower(), s.text) for s in paper.sentences] == expected
    assert [s.sid for s in paper.sentences] == list(range(len(expected)))
    assert paper.sentences[-1].section_index == 4


SCAN = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q"
LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (pdf([""]), "empty or scanned"),
        (pdf([SCAN]), "empty or scanned"),
        (pdf([SCAN + " " + drawn(72, 20, "Scanned by a library")] * 4), "empty or scanned"),
        (pdf([]), "no pages"),
        (pdf([drawn(72, 700, "A secret.")], LOCK), "encrypted"),
        (b"%PDF-1.4\n1 0 obj", "damaged"),
        (b"<html>Please sign in</html>", "not a PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_pdf_without_text_is_refused(tmp_path, data, cause):
    (path := tmp_path / "bad.pdf").write_bytes(data)
    with pytest.raises(InputError, match=f"bad.pdf: .*{cause}"):
        read_paper(path)


def test_too_many_pages_are_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.delattr("scisumm.inputs.pdf.reader.page_lines")
    (path := tmp_path / "long.pdf").write_bytes(pdf([drawn(72, 700, "A page.")] * 3000))
    with pytest.raises(InputError, match="3,000 pages exceed the limit of 1,000"):
        read_paper(path)


def test_a_real_pdf_agrees_with_its_tei(shared):
    papers = [read_paper(shared / "formats" / f"N18-3011.{end}") for end in ("pdf", "tei.xml")]
    for paper in papers:
        assert paper.title == "Construction of the Literature Graph in Semantic Scholar"
        body = [sentence for sentence in paper.sentences if sentence.section_index]
        assert {s.section_number for s in body} == {1, 2, 3, 4, 5, 6}
        assert (body[0].section, body[-1].section) == ("Introduction", "Conclusion and Future Work")
        assert body[0].text.startswith("The goal of")
        assert body[-1].text.endswith("other resources.")
    assert len(papers[0].abstract) == 4
    assert not re.search(r"Proceedings|Table \d:|Figure \d:|https?:", " ".join(papers[0].texts))
    ours, grobid = ({re.sub("[^a-z]", "", text.lower()) for text in p.texts} for p in papers)
    assert len(ours & grobid) / len(ours) > 0.92
    assert len(ours & grobid) / len(grobid) > 0.88


def test_a_page_that_draws_its_right_column_first(tmp_path):
    sentences = SECTIONS["Introduction"]
    lines = textwrap.wrap(" ".join(sentences), 55)
    left, right = lines[: len(lines) // 2], lines[len(lines) // 2 :]
    page = [drawn(72, 740, TITLE, "B", 16)]
    page += [drawn(320, 680 - 12 * n, line) for n, line in enumerate(right)]
    page += [drawn(72, 700, "1 Introduction", "B", 12)]
    page += [drawn(72, 680 - 12 * n, line) for n, line in enumerate(left)]
    (tmp_path / "a.pdf").write_bytes(pdf(["\n".join(page)]))
    assert read_paper(tmp_path / "a.pdf").texts == [TITLE, *sentences]
