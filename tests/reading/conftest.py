import pytest

from browsers import DRIVERS, started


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
