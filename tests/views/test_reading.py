"""A reading as data, as text, and in a real browser."""

import json
import shutil
import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scisumm.corpus.model import (
    Annotation,
    Citance,
    Gold,
    Paper,
    Prediction,
    Sentence,
    Span,
    Summary,
    Topic,
)
from scisumm.errors import InputError
from scisumm.views.reading import Reading


def small(text="We count sheep."):
    sentences = (Sentence(0, text, "Title"), Sentence(5, text, text, 1, 1))
    topic = Topic(Paper("P", text, (), sentences), (Citance(text, text), Citance("Other.")))
    spans = (Span((np.int64(5),), np.float32(0.25)), Span(()))
    return Reading(topic, Prediction(spans, (("aim",), ()), Summary((text,), (5,))), note=text)


def long(note=""):
    """Longer than any window. Sentence 290 is cited 29 times, and sentence 2 once."""
    sentences = tuple(
        Sentence(n, f"This is sentence {n} of many.", "Body", 1) for n in range(1, 300)
    )
    topic = Topic(Paper("P", "Long", (), sentences), tuple(Citance(f"No. {n}") for n in range(30)))
    spans = (*[Span((290,), 0.5)] * 29, Span((2,)))
    summary = Summary(("Far down.", "From nowhere."), (290, None))
    gold = Gold((Annotation(0, (290,)), Annotation(0, (7, 290)), Annotation(29, (7,), ("aim",))))
    return Reading(topic, Prediction(spans, (("method",),) * 30, summary), gold, note)


def test_json():
    text = "We count sheep."
    assert json.loads(json.dumps(small().to_dict())) == {
        "title": text,
        "sentences": [
            {"id": 0, "section": "Title", "text": text},
            {"id": 5, "section": text, "text": text},
        ],
        "citances": [
            {
                "text": text,
                "citing_paper": text,
                "span": [5],
                "confidence": 0.25,
                "facets": ["aim"],
                "matched": True,
            },
            {
                "text": "Other.",
                "citing_paper": "",
                "span": [],
                "confidence": None,
                "facets": [],
                "matched": True,
            },
        ],
        "summary": text,
    }


def test_text_gives_the_summary_then_each_citance():
    text = str(long())
    parts = [
        "Far down.",
        "1. No. 0",
        "[290, Body] This is",
        "confidence 50%; facet: method",
        "30. No.",
    ]
    assert sorted(parts, key=text.index) == parts
    assert text.endswith("of many.\n        facet: method")


@given(st.text(st.characters() | st.sampled_from("\x1b\x07\x9b\r\u202e"), max_size=300))
def test_text_is_wrapped_and_free_of_control_characters(text):
    for line in small(text).to_text(width=60).split("\n"):
        assert len(line) <= 60
        assert "\u202e" not in line
        assert not {"Cc", "Cs"} & set(map(unicodedata.category, line))


def test_an_empty_summary():
    reading = replace(small(), prediction=replace(small().prediction, summary=Summary()))
    assert reading.summary == ""
    assert "(empty)" in reading.to_text()
    assert "The summary is empty." in reading.to_html()


def test_html_repeats_exactly():
    assert long()._repr_html_() == long()._repr_html_()


def test_mismatches_and_unwritable_files_are_named(tmp_path):
    with pytest.raises(InputError, match="2 citances, but the prediction has 30 spans"):
        Reading(small().topic, long().prediction)
    with pytest.raises(InputError, match="cannot be written"):
        small().save_html(tmp_path)


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("needs chromium on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1200, "height": 800}, offline=True)
    yield page
    page.close()


def show(page, reading, folder):
    reading.save_html(folder / "page.html")
    page.goto((folder / "page.html").as_uri())


def is_in_view(locator):
    return locator.evaluate(
        """element => {
            const box = element.getClientRects()[0];
            return element.contains(document.elementFromPoint(box.left + 3, box.top + 8));
        }"""
    )


def follow_links(scope):
    assert not is_in_view(scope.locator("#s290"))
    scope.locator("#summary a").click()
    assert is_in_view(scope.locator("#s290"))
    scope.locator("#paper a[href='#c29']").click()
    assert is_in_view(scope.locator("#c29"))
    scope.locator("#c30 a[href='#s2']").click()
    assert is_in_view(scope.locator("#s2"))


@pytest.mark.parametrize("width", [1200, 340])
def test_links_lead_both_ways(page, tmp_path, width):
    page.set_viewport_size({"width": width, "height": 700})
    show(page, long(note="x" * 200), tmp_path)
    follow_links(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_more_citances_give_a_darker_shade_that_the_legend_explains(page, tmp_path):
    def colour(locator):
        return locator.evaluate("element => getComputedStyle(element).backgroundColor")

    show(page, long(), tmp_path)
    never, once, often = (colour(page.locator(f"#s{sid}")) for sid in (1, 2, 290))
    assert never == "rgba(0, 0, 0, 0)"
    assert int(often[4:].split(",")[0]) < int(once[4:].split(",")[0])
    legend = {swatch.inner_text(): colour(swatch) for swatch in page.locator(".swatch").all()}
    assert list(legend) == ["0", "1–2", "3–5", "6–12", "13–29"]
    assert (legend["1–2"], legend["13–29"]) == (once, often)


def test_gold_stands_against_the_prediction(page, tmp_path):
    show(page, long(), tmp_path)
    verdicts = [page.locator(f"#c{number} .verdict").inner_text() for number in (1, 2, 30)]
    assert verdicts == ["✓ hit", "no gold", "✗ miss"]
    assert page.locator("#c1 small").all_inner_texts() == [
        "Predicted and gold: Sentence 290 · Body",
        "Gold (1 of 2): Sentence 7 · Body",
    ]
    assert page.locator("#paper .annotated").evaluate_all("e => e.map(s => s.id)") == ["s7", "s290"]


def test_markup_stays_text_and_nothing_is_loaded(page, tmp_path):
    markup = """</title></iframe>"'><script>document.title=1</script><img src=x> &amp; {{ 1 }}"""
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    show(page, small(markup), tmp_path)
    assert (page.title(), len(requests)) == (markup, 1)
    assert page.locator("script, img").count() == 0
    assert page.locator("#s5").inner_text() == markup
    page.set_content(small(markup)._repr_html_())
    assert page.frame_locator("iframe").locator("#c1 > p").inner_text() == markup


@pytest.mark.parametrize("width", [1200, 500])
def test_two_readings_in_an_exported_notebook(page, tmp_path, width):
    nbconvert, nbformat = pytest.importorskip("nbconvert"), pytest.importorskip("nbformat")
    output = nbformat.v4.new_output("display_data", {"text/html": long()._repr_html_()})
    cells = [nbformat.v4.new_code_cell("reading", outputs=[output]) for _ in range(2)]
    # Without addresses, the export asks for none of its usual scripts.
    exporter = nbconvert.HTMLExporter(mathjax_url="", require_js_url="", mermaid_js_url="")
    exported, _ = exporter.from_notebook_node(nbformat.v4.new_notebook(cells=cells))
    (tmp_path / "notebook.html").write_text(exported, "utf-8")
    page.set_viewport_size({"width": width, "height": 1600})
    page.goto((tmp_path / "notebook.html").as_uri())
    first, second = (frame.content_frame for frame in page.locator("iframe").all())
    follow_links(second)
    assert is_in_view(first.locator("#summary h2"))
    assert page.url.endswith("notebook.html")
    assert [frame.bounding_box()["height"] for frame in page.locator("iframe").all()] == [640, 640]
