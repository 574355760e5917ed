"""The page in real browsers, at a desktop's and a phone's size."""

import base64
import json
from dataclasses import replace

import pypdfium2
import pytest

from browsers import DRIVERS, Page, eventually, launch
from readings import flock, long, small
from scisumm.corpus.datasets import jsonl
from scisumm.corpus.model import Citance, Prediction, Span
from scisumm.reporting.folders import CHECKOUT

Keys = pytest.importorskip("selenium.webdriver").Keys
SIZES = pytest.mark.parametrize("width", [1280, 360])


def started(name, folder, scripts=True):
    if (driver := launch(name, folder, scripts)) is None:
        pytest.skip(f"needs {name} and {DRIVERS[name]} on PATH")
    return Page(driver, folder)


@pytest.fixture(scope="module", params=DRIVERS)
def page(request, tmp_path_factory):
    page = started(request.param, tmp_path_factory.mktemp("downloads"))
    yield page
    page.driver.quit()


@pytest.fixture
def show(page, tmp_path):
    def open_page(reading, width=1280):
        reading.save_html(tmp_path / "page.html")
        page.open(tmp_path / "page.html", width)
        # Chromium gives all local files one storage.
        page.run("localStorage.clear(); sessionStorage.clear()")
        page.driver.refresh()

    return open_page


def shaded(page):
    return page.run(
        "return [...document.querySelectorAll('article [class*=shade]')].map(s => s.id)"
    )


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


def test_weak_and_unmatched_citances_look_different(page, show):
    show(flock())
    cards = [page.one(f"#list [data-number='{number}']") for number in (1, 4, 5)]
    assert len({card.value_of_css_property("border-left-style") for card in cards}) == 3
    assert page.texts("#list .facts b") == ["weak", "no match"]


def test_the_shading_follows_the_filter_which_survives_a_reload(page, show):
    show(flock())
    assert shaded(page) == ["s2", "s150"]
    page.one("[name=query]").send_keys("SHEEP muller")
    page.driver.refresh()
    assert (shaded(page), page.texts(".count"), page.texts("#filtered a")) == (
        ["s150"],
        ["2 citances"],
        ["2 of 5"],
    )
    page.click("[data-do=toggleFilters]")
    cases = [("status", "weak", "4"), ("facet", "result", "23"), ("from", "2021", "34")]
    for name, label, passing in [*cases, ("to", "2010", "5"), ("section", "Discussion", "2")]:
        page.click("[data-do=clearFilters]")
        page.choose(name, label)
        numbers = page.run(
            "return [...document.querySelectorAll('#list li')].map(c => c.dataset.number)"
        )
        assert sorted(numbers) == list(passing)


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


def tab_to(page, selector):
    for _ in range(30):
        page.press(Keys.TAB)
        if page.has_focus(selector):
            return
    pytest.fail(f"Tab does not reach {selector}")


@SIZES
def test_a_span_is_corrected_by_keyboard_and_is_training_data(page, show, command, width):
    show(flock(), width)
    page.press(Keys.PAGE_DOWN)
    eventually(lambda: page.run("return scrollY") > 300)
    tab_to(page, "#most-cited a")
    page.press(Keys.ENTER)
    tab_to(page, ".count")
    page.press(Keys.ENTER)
    tab_to(page, "#panel [data-do=startCorrecting]")
    page.press(Keys.ENTER, Keys.SPACE)
    tab_to(page, ".pick[value='151']")
    page.press(Keys.SPACE, Keys.ENTER)
    eventually(lambda: shaded(page) == ["s2", "s150", "s151"])
    page.press(Keys.ESCAPE)
    assert page.has_focus("#s150 + .count")
    page.driver.refresh()
    expected = {"saveChecked": [(151,)], "saveAll": [(151,), (150,), (2, 150), (2,)]}
    assert not page.one("[data-do=saveAll]").is_enabled()
    page.click("#vouch")
    for action, spans in expected.items():
        (gold,) = jsonl.read(path := page.download(action)).split.gold.values()
        assert ([a.sids for a in gold.annotations], gold.labels("task1b")) == (spans, False)
    assert command("evaluate", "--system", "bm25", "--data", path)[0] == 0
    assert command("train", "--data", path, "--out", "model.json")[0] == 0


def test_a_correction_by_mouse_can_be_cancelled_and_undone(page, show):
    show(flock())
    correct = "#list [data-number='5'] button"
    for ending, expected in ("closePanel", []), ("saveCorrection", ["s7"]), ("undoCorrection", []):
        page.click(correct)
        page.click("#s7")
        page.one(f"#panel [data-do={ending}]").click()
        assert [one for one in shaded(page) if one == "s7"] == expected
        assert page.has_focus("#list [data-do=startCorrecting]")


def test_leaving_in_the_middle_of_a_correction_is_questioned(page, show):
    asks = "return !dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    show(flock())
    assert not page.run(asks)
    page.click("#list [data-number='5'] button")
    page.click("#s7")
    assert page.run(asks)
    page.one("#panel [data-do=saveCorrection]").click()
    assert not page.run(asks)


def test_checking_goes_from_the_weakest_to_the_next_and_outlasts_a_new_page(page, show, tmp_path):
    reading = flock()
    spans = (*reading.prediction.spans[:3], Span((150, 2), 0.1), Span((9,), 0.01))
    show(reading := replace(reading, prediction=replace(reading.prediction, spans=spans)))
    page.choose("sort", "least confident")
    page.click("#list [data-number='4'] button")
    page.press(Keys.ENTER)
    eventually(lambda: page.has_focus("[data-number='3'] button"))
    topic = replace(reading.topic, citances=reading.topic.citances[3:4])
    fewer = replace(reading, topic=topic, prediction=Prediction((Span((9,)),), (("aim",),)))
    replace(fewer, unmatched=frozenset(), reasons=()).save_html(tmp_path / "page.html")
    page.driver.refresh()
    assert (page.texts("#list .facts a"), page.texts("#list .facts em")) == (["150", "2"], ["aim"])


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
    if not (axe := CHECKOUT / "node_modules/axe-core/axe.min.js").exists():
        pytest.skip("needs axe: run npm ci")
    check = "axe.run().then(r => arguments[0](r.violations.map(v => [v.id, v.nodes[0].html])))"
    for scheme in ["dark", "light"] if page.driver.name == "chrome" else [None]:
        if scheme:
            media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
            page.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        show(flock(), width)
        background = page.one("body").value_of_css_property("background-color")
        assert ("255, 255" in background) == (scheme != "dark")
        page.run(axe.read_text())
        page.click("[data-do=toggleFilters]")
        for step in "#most-cited a", "#panel [data-do=startCorrecting]":
            page.click(step)
            page.run("scrollTo(0, 0)")
            assert page.driver.execute_async_script(check) == []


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
