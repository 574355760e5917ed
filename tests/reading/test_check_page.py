"""The page of `scisumm check` in real browsers."""

import csv
import io

import pytest

import manuscripts as made
import scisumm
from browsers import DRIVERS, SIZES, started

Keys = pytest.importorskip("selenium.webdriver").Keys


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    return scisumm.check(*made.write(tmp_path_factory.mktemp("check")))


def listed(page):
    cards = "[...document.querySelectorAll('#list > li:not([hidden])')]"
    return page.run(f"return {cards}.map(card => Number(card.dataset.number))")


def table(page):
    return list(csv.DictReader(io.StringIO(page.download("saveTable").read_text("utf-8-sig"))))


@SIZES
def test_the_least_supported_come_first_with_their_marks(page, show, checked, width):
    show(checked, width)
    supports = [row["support"] or 2 for row in checked.to_list()]
    assert listed(page) == sorted(range(1, 7), key=lambda n: supports[n - 1])
    assert listed(page)[0] == 3 and page.is_in_view("#c3 .figures b")
    assert page.one("#c3 .figures b").text.endswith("not found")
    assert not page.one("#c3 blockquote").is_displayed()
    assert page.texts("#c2 .citing .absent") == ["912"]
    assert page.texts("#c1 blockquote:first-of-type mark") == [
        *("convolutional", "network", "counted", "386", "sheep", "pasture")
    ]
    assert page.texts("#c1 .context")[0] == made.BEFORE
    assert "goats" in " ".join(page.texts("#c4 .other"))
    assert "broken.pdf" in page.one("#unpaired").text
    assert page.run("return document.documentElement.scrollWidth") <= width


def test_order_filter_ticks_and_export(page, show, checked):
    show(checked)
    page.choose("sort", "as in the manuscript")
    assert listed(page) == [1, 2, 3, 4, 5, 6]
    page.click("#c1 input")
    page.tab_to("#c2 input")
    page.press(Keys.SPACE)
    page.driver.refresh()
    assert (listed(page)[0], page.one("#progress").text) == (1, "2 of 6 read")
    assert "sheep" not in page.run("return JSON.stringify(localStorage)")
    rows, expected = table(page), list(csv.DictReader(io.StringIO(checked.to_csv())))
    assert [row.pop("read") for row in rows] == ["yes"] * 2 + ["no"] * 4
    assert rows == [row | {"source": row["source"].rpartition("/")[2]} for row in expected]
    for choice, numbers in {
        "not ticked yet": [3, 4, 5, 6],
        "claim not found": [3],
        "without a source": [6],
        "a number is not in the source": [2],
    }.items():
        page.choose("show", choice)
        assert listed(page) == numbers
    assert [row["text"] for row in table(page)] == [made.CHANGED]


def test_a_revised_manuscript_keeps_the_ticks_of_unchanged_claims(page, show, checked, tmp_path):
    show(checked)
    page.click("#c1 input")
    page.click("#c2 input")
    revised = made.manuscript([made.CHANGED.replace("912", "380"), made.TRUE])
    scisumm.check(*made.write(tmp_path, revised)).save_html(tmp_path / "page.html")
    page.driver.refresh()
    assert [page.one(f"#c{n} input").is_selected() for n in (1, 2)] == [False, True]


def test_markup_stays_text_and_nothing_is_loaded(page, show, tmp_path):
    markup = "=1+1 </script><img src=x> {{ 1 }} counted sheep"
    escaped = markup.replace("<", r"\<")
    draft, sources = made.write(tmp_path, made.manuscript([f"{escaped} [1]."], title=escaped))
    (sources / "sheep.xml").rename(sources / "<img src=y>.xml")
    show(scisumm.check(draft, sources))
    assert markup in page.driver.title and page.one("#c1 .prose").text == f"{markup} [1]."
    assert (len(page.texts("script")), page.texts("img")) == (2, [])
    assert page.run("return performance.getEntriesByType('resource').length") == 0
    assert table(page)[0]["text"] == f"'{markup} [1]."


def test_in_a_notebook_ticks_work_without_storage(page, checked, tmp_path):
    (tmp_path / "cell.html").write_text(f"<meta charset=utf-8>{checked._repr_html_()}")
    page.open(tmp_path / "cell.html")
    page.driver.switch_to.frame(0)
    page.click("#c3 input")
    assert page.one("#progress").text == "1 of 6 read"
    assert "keeps no ticks" in page.one("#status").text


@SIZES
def test_accessibility(page, show, checked, width):
    for _ in page.colour_schemes():
        show(checked, width)
        page.click("#c1 input")
        page.run("scrollTo(0, 0)")
        assert page.violations() == []


@pytest.mark.parametrize("name", DRIVERS)
def test_without_the_script(name, checked, tmp_path):
    checked.save_html(tmp_path / "page.html")
    page = started(name, tmp_path, scripts=False)
    try:
        page.driver.get((tmp_path / "page.html").as_uri())
        assert page.texts("#list .prose")[0] == made.INVENTED
        assert not page.one("#order").is_displayed()
    finally:
        page.driver.quit()
