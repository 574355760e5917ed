import pytest

from scisumm.reporting.folders import CHECKOUT


def test_the_slides_library_is_the_pinned_release():
    if not (package := CHECKOUT / "node_modules/reveal.js").is_dir():
        pytest.skip("needs reveal.js: run npm ci")
    for name in ("dist/reveal.js", "dist/reveal.css", "LICENSE"):
        copy = CHECKOUT / "src/scisumm/reporting/assets/reveal" / name.removeprefix("dist/")
        assert copy.read_bytes() == (package / name).read_bytes()
