"""Correcting spans on the page, in real browsers."""

import json
import random
from dataclasses import replace

import pytest

from browsers import SIZES, eventually
from readings import crowd, flock
from scisumm.corpus.datasets import jsonl
from scisumm.corpus.model import Citance, Paper, Prediction, Sentence, Span, Topic
from scisumm.reading.result import Reading

Keys = pytest.importorskip("selenium.webdriver").Keys


@SIZES
def test_a_span_is_corrected_by_keyboard_and_is_training_data(page, show, command, width):
    show(flock(), width)
    page.press(Keys.PAGE_DOWN)
    eventually(lambda: page.run("return scrollY") > 300)
    page.tab_to("#most-cited a")
    page.press(Keys.ENTER)
    page.tab_to(".count")
    page.press(Keys.ENTER)
    page.tab_to("#panel [data-do=startCorrecting]")
    page.press(Keys.ENTER, Keys.SPACE)
    page.tab_to(".pick[value='151']")
    page.press(Keys.SPACE, Keys.ENTER)
    eventually(lambda: page.shaded() == ["s2", "s150", "s151"])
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
        assert [one for one in page.shaded() if one == "s7"] == expected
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


def checked(path):
    citances = json.loads(path.read_text())["citances"]
    return {number: one["span"] for number, one in enumerate(citances, 1) if one["checked"]}


@SIZES
def test_ticked_sentences_are_listed_and_save_is_in_sight(page, show, width):
    show(crowd(), width)
    page.click("#list [data-number='1'] button")
    assert page.texts("#ticked a") == ["Sentence 150 · Results", "Sentence 40 · Methods"]
    seen = "#s150", "#asked", "#ticked li:last-child .prose", "[data-do=saveCorrection]"
    assert all(map(page.is_in_view, seen))
    assert page.run("return document.documentElement.scrollWidth") <= width
    page.press(Keys.TAB, Keys.ENTER)
    assert page.has_focus("#ticked")
    page.one("[aria-label='Remove sentence 40']").click()
    assert not page.one(".pick[value='40']").is_selected()
    page.one("#s151").click()
    assert page.texts("#ticked .prose")[1:] == ["This is sentence 151 of many."]
    page.press(Keys.ENTER)
    path = page.download("saveChecked")
    assert checked(path) == {1: [150, 151]}
    (gold,) = jsonl.read(path).split.gold.values()
    assert [(label.citance, label.sids) for label in gold.annotations] == [(0, (150, 151))]


def test_unsaved_ticks_hold_up_the_next_correction_and_the_download(page, show):
    show(flock())
    for number in 1, 5:  # the first has no new tick, so it gives way
        page.click(f"#list [data-number='{number}'] button")
    page.click("#s7")
    page.click("#list [data-number='4'] button")
    assert (page.is_in_view("#unsaved"), page.texts("#asked .from")) == (True, ["Fourth"])
    page.press(Keys.ENTER)
    assert page.texts("#asked .from") == ["Third"]
    page.click("#s8")
    page.click("[data-do=saveChecked]")
    assert page.is_in_view("#unsaved")
    assert checked(page.download("saveCorrection")) == {4: [2, 8], 5: [7]}


def test_citing_no_sentence_is_downloaded_and_read_back(page, show):
    show(flock())
    page.click("#list [data-number='3'] button")
    page.one("[data-do=untickAll]").click()
    page.press(Keys.ENTER)
    citances = json.loads(page.download("saveChecked").read_text())["citances"]
    assert [one.get("matched") for one in citances] == [None, None, False, None, None]
    page.click("#list [data-number='1'] button")
    page.press(Keys.ENTER)
    notes = jsonl.read(page.download("saveChecked")).notes
    assert ("labels (1)" in notes[0], "3 of 5 citances have no span" in notes[1]) == (True, True)


def test_two_tabs_share_their_corrections(page, show, tmp_path):
    show(flock())
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.open(tmp_path / "page.html")
    page.click("#list [data-number='4'] button")
    page.press(Keys.ENTER)
    page.driver.close()
    page.driver.switch_to.window(first)
    eventually(lambda: page.texts("#list .checked .by") == ["Third"])
    assert checked(page.download("saveChecked")) == {4: [2]}


def test_corrections_that_an_earlier_release_stored_are_found(page, show):
    show(flock())
    stored = {"Third\nDogs are clever.": [8, 7], "Other\nGeese and sheep are herded.": []}
    # This page hears nothing of its own write, so the download must look for itself.
    page.run("localStorage.setItem('scisumm-8d751561', arguments[0])", json.dumps(stored))
    page.click("#vouch")
    assert checked(page.download("saveAll")) == {1: [150], 2: [150], 3: [], 4: [8, 7], 5: []}


def test_corrections_that_the_browser_refuses_to_store_can_be_downloaded(page, show):
    asks = "return !dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    show(flock())
    page.run("Storage.prototype.setItem = () => { throw new Error('full'); }")
    for number in 1, 4:
        page.click(f"#list [data-number='{number}'] button")
        page.press(Keys.ENTER)
    assert ("Not kept" in page.one("#status").text, page.run(asks)) == (True, True)
    assert (checked(page.download("saveChecked")), page.run(asks)) == ({1: [150], 4: [2]}, False)


def drawn(seed):
    """A paper of nine sections, some of its sentences garbled, with citances that often tie."""
    draw = random.Random(seed)
    texts = "The flock grazes on the high field number {}.", "x{} = ; ( ) = 2 + y ;"
    sentences = tuple(
        Sentence(n, texts[n % 5 == 0].format(n), f"Part {n // 3}", n // 3) for n in range(27)
    )
    citances, spans = [], []
    for n in range(draw.choice([12, 60])):
        year = draw.choice([None, draw.randint(1980, 2024), 2020])
        paper = draw.choice(["", f"Lee {year}", "Ng", "Cho", "Abe", "Roy"])
        citances.append(Citance(f"{draw.choice(['Ewes', 'Ewes', 'Rams'])} {n}.", paper, year=year))
        sids = tuple(draw.sample(range(27), draw.randint(0, 3)))
        votes = tuple((sid, draw.choice([0.1, 0.2, 0.3, draw.random()])) for sid in sids)
        spans.append(Span(sids, draw.choice([0.5, 0.501, draw.random()]), votes))
    topic = Topic(Paper("P", "Sheep", (), sentences), tuple(citances))
    return Reading(topic, Prediction(tuple(spans), ((),) * len(spans)), unmatched=frozenset({0, 5}))


# The overview that the script has drawn, and the one in the HTML that is given.
OVERVIEWS = """
const written = new DOMParser().parseFromString(arguments[0], "text/html");
const text = (one) => one.textContent.replace(/\\s/g, "");
const facts = (one) => [
  one.getAttribute("href"), one.title, one.ariaLabel, one.dataset.count,
  Math.round(parseFloat(one.style.width || one.style.height || 0) * 10) / 10,
];
return [document, written].map((root) =>
  [...root.querySelectorAll("#most-cited li, #most-cited > p, #overview figure")]
    .filter((part) => !part.hidden)
    .map((part) => [text(part), ...[...part.querySelectorAll("*")].map(facts)]));
"""


@pytest.mark.parametrize("seed", range(4))
def test_the_overview_follows_the_filter_and_the_corrections_as_python_would(page, show, seed):
    show(reading := drawn(seed))
    shown, written = page.run(OVERVIEWS, reading.to_html())
    assert shown == written
    citances, spans = reading.topic.citances, list(reading.prediction.spans)
    corrections = {0: (7,), 1: (), 2: (26, 5)}
    stored = {f"{citances[i].citing_paper}\n{citances[i].text}": s for i, s in corrections.items()}
    key = json.loads(page.one("#settings").get_attribute("textContent"))["digest"]
    page.run("localStorage.setItem(...arguments)", f"scisumm-{key}", json.dumps(stored))
    page.driver.refresh()
    page.one("[name=query]").send_keys("ewes")
    for index, sids in corrections.items():
        spans[index] = Span(sids, 1.0)
    kept = [index for index, one in enumerate(citances) if "Ewes" in one.text]
    expected = Reading(
        replace(reading.topic, citances=tuple(citances[i] for i in kept)),
        Prediction(tuple(spans[i] for i in kept), ((),) * len(kept)),
        unmatched=frozenset(place for place, index in enumerate(kept) if index in (1, 5)),
    )
    narrowed, written = page.run(OVERVIEWS, expected.to_html())
    assert narrowed == written != shown
