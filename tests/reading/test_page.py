"""The page in real browsers, at a desktop's and a phone's size."""

import base64
import csv
import json
from dataclasses import replace

import pypdfium2
import pytest

from browsers import DRIVERS, SIZES, eventually, started
from readings import crowd, flock, long, small
from scisumm.corpus.model import Citance, Prediction, Span

Keys = pytest.importorskip("selenium.webdriver").Keys


@SIZES
def test_the_first_screen_gives_the_answer(page, show, width):
    show(flock(), width)
    assert page.texts("#most-cited b") == ["3 citances from 2 papers", "2 citances from 2 papers"]
    assert page.texts("#most-cited p.aside")[0] == "By Müller (2019); Other (2021)"
    assert "4 of 9 citing papers" in page.one(".coverage").text
    assert page.one("#when [role=img]").accessible_name == "2019: 2, 2020: 0, 2021: 1, 2022: 1"
    seen = [".coverage", "#most-cited b", "#where a", *["#summary .prose"] * (width > 400)]
    assert all(map(page.is_in_view, seen))
    assert page.run("return document.documentElement.scrollWidth") <= width


@SIZES
def test_a_passage_shows_its_citances_and_back_and_reload_keep_the_place(page, show, width):
    show(flock(), width)
    page.one("#most-cited a").click()
    for _ in range(2):
        eventually(lambda: page.is_in_view("#s150"))
        assert all(map(page.is_in_view, ["#panel h3", "#bar a"]))
        assert page.texts("#panel .by") == ["Müller", "Müller", "Other"]
        page.driver.refresh()
    assert page.texts("#panel li:first-child mark") == ["Small", "networks", "count", "sheep"]
    assert page.texts("#panel a.by") == ["Müller", "Müller"]  # the third's link is a script
    page.driver.back()
    eventually(lambda: page.is_in_view("#most-cited b") and not page.texts("#panel li"))
    page.driver.forward()
    eventually(lambda: page.is_in_view("#s150") and page.texts("#panel li"))


PLACE = "return [Math.round(scrollY), Math.round(document.querySelector('#panel').scrollTop)]"


@SIZES
def test_back_returns_to_a_late_card_of_the_panel(page, show, width):
    show(crowd(), width)
    page.click("#most-cited a")
    page.click("[data-do=showMoreHere]")
    link = "#panel [data-number='30'] a[href='#s40']"
    page.run("arguments[0].scrollIntoView({block: 'nearest'})", page.one(link))
    place = pytest.approx(page.run(PLACE), abs=8)  # Firefox may round a pixel away at each reload
    page.one(link).click()
    for again in page.driver.forward, None:
        eventually(lambda: page.is_in_view("#s40") and page.has_focus("#s40"))
        assert page.is_in_view("#panel [data-number='30'][aria-current] .said")
        page.driver.back()
        for _ in range(2):
            eventually(lambda: page.has_focus(link) and page.run(PLACE) == place)
            assert (page.numbers("#panel"), page.is_in_view(link)) == ([*range(1, 41)], True)
            assert page.texts("#panel [aria-current] .by") == ["Lee et al. 2015"]
            page.driver.refresh()
        if again:
            again()


def test_leaving_an_entry_before_its_first_frame_keeps_its_place(page, show):
    show(crowd())
    page.click("#most-cited a")
    page.run("scrollBy(0, 300)")
    place = page.run(PLACE)
    page.run("document.querySelector(`#panel a[href='#s40']`).click()")
    page.run("window.requestAnimationFrame = () => {}")  # as in a busy or hidden tab
    page.driver.back()
    eventually(lambda: page.run(PLACE) == place)
    page.run("scrollBy(0, -300)")  # as the browser does, to show the address's sentence
    page.driver.forward()
    eventually(lambda: page.has_focus("#s40"))
    page.driver.back()
    eventually(lambda: not page.has_focus("#s40"))
    assert page.run(PLACE) == pytest.approx(place, abs=2)


def test_back_returns_to_the_list_though_the_sentence_was_chosen_already(page, show):
    show(crowd())
    page.click("#most-cited a")
    page.click("#more")
    page.click(link := "#list [data-number='35'] a[href='#s150']")
    page.driver.back()
    eventually(lambda: page.has_focus(link) and page.is_in_view(link))


def test_weak_and_unmatched_citances_look_different(page, show):
    show(flock())
    cards = [page.one(f"#list [data-number='{number}']") for number in (1, 4, 5)]
    assert len({card.value_of_css_property("border-left-style") for card in cards}) == 3
    assert page.texts("#list .facts b") == ["weak", "no match"]


def test_the_shading_follows_the_filter_which_survives_a_reload(page, show):
    show(flock())
    assert page.shaded() == ["s2", "s150"]
    page.one("[name=query]").send_keys("SHEEP muller")
    page.driver.refresh()
    assert (page.shaded(), page.texts(".count"), page.texts("#filtered a")) == (
        ["s150"],
        ["2 citances"],
        ["2 of 5"],
    )
    page.click("[data-do=toggleFilters]")
    cases = [
        ("paper", "Müller (2019)", "12"),
        ("status", "weak", "4"),
        ("facet", "result", "23"),
        ("from", "2021", "34"),
    ]
    for name, label, passing in [*cases, ("to", "2010", "5"), ("section", "Discussion", "2")]:
        page.click("[data-do=clearFilters]")
        page.choose(name, label)
        assert sorted(page.numbers("#list")) == list(map(int, passing))


SEARCH = """
const box = document.querySelector("[name=query]");
box.value = arguments[0];
box.dispatchEvent(new Event("input"));
return [...document.querySelectorAll("#list .found")].map((mark) => mark.textContent);
"""


def test_the_search_finds_whole_words_and_phrases_and_marks_them(page, show):
    citances = (
        Citance("Tagging sheep is hard.", "Ng et al. 2018", year=2018),
        Citance("Sheep-tagging is harder (Lee et al., 2018).", "Ng et al. 2020", year=2020),
        Citance("As Ng et al. (2018a) show, ﬁelds vary.", "Wang et al. 2018", year=2018),
        Citance("Tags fall off.", "Ng et al., Counting ewes", year=2018),
        Citance("Nothing grazes.", "王小明", year=2001),
    )
    spans = (Span((150,)),) * 5
    topic, prediction = replace(flock().topic, citances=citances), Prediction(spans, ((),) * 5)
    show(replace(flock(), topic=topic, prediction=prediction, unmatched=frozenset(), reasons=()))
    cases = {
        "Ng et al. 2018": ([1, 3, 4], ["Ng et al. 2018", "Ng et al. (2018a", "Ng et al", "2018"]),
        "hard": ([1], ["hard"]),
        "tag": ([], []),
        "tag* 2018": ([1, 2, 4], ["2018", "Tagging", "tagging", "2018", "2018", "Tags"]),
        '"sheep tagging"': ([2], ["Sheep-tagging"]),
        "“tagging sheep” NG": ([1], ["Ng", "Tagging sheep"]),
        '"sheep is': ([1], ["sheep is"]),
        "fields": ([3], ["ﬁelds"]),
        "小明": ([5], ["小明"]),
        '( "" *': ([1, 2, 3, 4, 5], []),
    }
    for query, (numbers, marks) in cases.items():
        assert (query, page.run(SEARCH, query), page.numbers("#list")) == (query, marks, numbers)
    assert page.texts("#list .from")[::3] == ["Ng et al. 2018", "Ng et al., Counting ewes 2018"]
    named = "By Ng et al. 2018; Ng et al. 2020; Wang et al. 2018; and 2 more"
    assert page.texts("#most-cited p.aside") == [named]


def test_sorting_grouping_and_paging(page, show):
    show(flock())
    page.choose("group", "citing paper")
    page.choose("sort", "newest")
    assert [text.split()[0] for text in page.texts("#list h3")] == [
        "Third",
        "Other",
        "Müller",
        "Fourth",
    ]
    topic = replace(flock().topic, citances=tuple(Citance(f"No. {n}") for n in range(100)))
    show(
        replace(
            flock(),
            topic=topic,
            prediction=Prediction((Span((2,)),) * 100, ((),) * 100),
            reasons=(),
        )
    )
    assert (len(page.texts("#list li")), page.one("#more").text) == (24, "Show more (76 left)")
    page.click("#more")
    assert (len(page.texts("#list li")), page.has_focus("#list li:nth-child(25)")) == (100, True)


def pasted(page):
    from selenium.webdriver import ActionChains

    page.run(
        "const box = document.createElement('textarea'); document.body.append(box); box.focus()"
    )
    ActionChains(page.driver).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    return page.run("const box = document.activeElement; box.remove(); return box.value")


def test_what_is_taken_away(page, show):
    show(reading := flock())
    assert page.download("saveTable").read_bytes() == reading.to_csv().encode("utf-8-sig")
    assert page.download("saveSummary").read_text().strip() == reading.summary
    page.click("[data-do=copySummary]")
    assert pasted(page).strip() == reading.summary
    page.click("[data-do=copyTable]")
    assert pasted(page).splitlines()[1].split("\t")[:3] == ["1", "Müller", "2019"]


def test_the_table_follows_the_sort_and_the_groups(page, show):
    show(flock())
    page.choose("sort", "newest")
    for group, numbers in ("passage", [1, 2, 4, 3, 5]), ("nothing", [4, 3, 1, 2, 5]):
        page.choose("group", group)
        rows = csv.DictReader(page.download("saveTable").read_text("utf-8-sig").splitlines())
        assert [int(row["number"]) for row in rows] == page.numbers("#list") == numbers
    page.click("[data-do=copyTable]")
    assert [row[0] for row in pasted(page).splitlines()[1:]] == list("43125")


def test_a_selection_holds_no_labels(page, show):
    show(flock())
    select = "getSelection().selectAllChildren(arguments[0]); return getSelection().toString()"
    assert page.run(select, page.one("#summary")).split()[1:] == flock().summary.split()
    assert "citance" not in page.run(select, page.one("article"))


def test_more_citances_give_a_darker_shade_that_the_legend_explains(page, show):
    def colour(selector):
        return page.one(selector).value_of_css_property("background-color")

    show(long())
    assert page.texts(".swatch") == ["1–2", "3–5", "6–12", "13–29"]
    assert (colour("#s2"), colour("#s290")) == (colour(".swatch.shade1"), colour(".swatch.shade4"))
    assert len({colour("#s1"), colour("#s2"), colour("#s290")}) == 3


def test_gold_stands_against_the_prediction(page, show):
    show(long())
    page.click("#more")
    verdicts = [page.one(f"[data-number='{number}'] .verdict").text for number in (1, 2, 30)]
    assert verdicts == ["✓ hit", "no gold", "✗ miss"]
    assert page.texts("[data-number='1'] .gold a")[0] == "Gold (1 of 2): Sentence 7 · Body"
    assert page.texts("article .annotated") == [f"This is sentence {n} of many." for n in (7, 290)]


def test_markup_stays_text_and_nothing_is_loaded(page, show):
    markup = """</title></script>"'><script>document.title=1</script><img src=x> &amp; {{ 1 }}"""
    reading = small(markup)
    show(
        replace(
            reading, topic=replace(reading.topic, paper=replace(reading.topic.paper, id=markup))
        )
    )
    assert (page.driver.title, page.one("#s5").text, page.texts(".said")[0]) == (markup,) * 3
    assert (len(page.texts("script")), page.texts("img")) == (2, [])
    assert page.run("return performance.getEntriesByType('resource').length") == 0
    page.click("#vouch")
    assert json.loads(page.download("saveAll").read_text())["title"] == markup


@SIZES
def test_accessibility(page, show, width):
    for scheme in page.colour_schemes():
        show(flock(), width)
        background = page.one("body").value_of_css_property("background-color")
        assert ("255, 255" in background) == (scheme != "dark")
        page.click("[data-do=toggleFilters]")
        page.one("[name=query]").send_keys("sheep")
        for step in "#most-cited a", "#panel [data-do=startCorrecting]":
            page.click(step)
            page.run("scrollTo(0, 0)")
            assert page.violations() == []


@pytest.mark.parametrize("name", DRIVERS)
def test_without_the_script(name, tmp_path):
    flock().save_html(tmp_path / "page.html")
    page = started(name, tmp_path, scripts=False)
    try:
        page.driver.get((tmp_path / "page.html").as_uri())
        assert sorted(page.texts(".said")) == sorted(one.text for one in flock().topic.citances)
        assert not any(page.texts("button"))
        assert (page.texts("#g150 .by"), page.texts("#g150 .note a")) == (["Müller"] * 2, ["3"])
        assert page.one("#s150 + .count").get_attribute("href").endswith("#g150")
    finally:
        page.driver.quit()


def test_print_has_every_citance_and_numbers_the_sentences(page, show):
    topic = replace(flock().topic, citances=tuple(Citance(f"Citance no{n}x.") for n in range(60)))
    show(
        replace(
            flock(), topic=topic, prediction=Prediction((Span((2,)),) * 60, ((),) * 60), reasons=()
        )
    )
    printed = pypdfium2.PdfDocument(base64.b64decode(page.driver.print_page()))
    text = "".join("".join(one.get_textpage().get_text_bounded().split()) for one in printed)
    assert ("no59x" in text, "150Asmallnetwork" in text, "Correct" in text) == (True, True, False)
    assert len(printed) < 7


@SIZES
def test_two_readings_in_an_exported_notebook(page, tmp_path, width):
    nbconvert, nbformat = pytest.importorskip("nbconvert"), pytest.importorskip("nbformat")
    output = nbformat.v4.new_output("display_data", {"text/html": flock()._repr_html_()})
    cells = [nbformat.v4.new_code_cell("reading", outputs=[output]) for _ in range(2)]
    # Without addresses, the export asks for none of its usual scripts.
    exporter = nbconvert.HTMLExporter(mathjax_url="", require_js_url="", mermaid_js_url="")
    exported, _ = exporter.from_notebook_node(nbformat.v4.new_notebook(cells=cells))
    (tmp_path / "notebook.html").write_text(exported, "utf-8")
    page.open(tmp_path / "notebook.html", width, 1500)
    page.driver.switch_to.frame(1)
    page.one("#most-cited a").click()
    assert (page.is_in_view("#s150"), len(page.texts("#panel li"))) == (True, 3)
    page.driver.switch_to.default_content()
    assert (page.run("return scrollY"), page.driver.current_url[-13:]) == (0, "notebook.html")
    page.driver.switch_to.frame(0)
    assert page.is_in_view("#most-cited b")
    assert page.download("saveSummary").read_text().strip() == flock().summary
