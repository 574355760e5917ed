"""Chromium and Firefox, driven by Selenium."""

import shutil
import time

import pytest

from scisumm.reporting.folders import CHECKOUT

DRIVERS = {"chromium": "chromedriver", "firefox": "geckodriver"}
SIZES = pytest.mark.parametrize("width", [1280, 360])
# The dialog that warns of unsaved work can fail ChromeDriver's next command, so it is kept from
# opening: https://issues.chromium.org/issues/533493931. A test's own event still reaches the page.
LEAVE_WITHOUT_ASKING = """() => addEventListener(
    "beforeunload", (event) => event.isTrusted && event.stopImmediatePropagation()
)"""


def launch(name, downloads, scripts=True):
    """None without the browser's driver. Naming it keeps Selenium from fetching one."""
    from selenium import webdriver

    program = shutil.which(f"{name}-esr") or shutil.which(name)
    if not (program and (driver := shutil.which(DRIVERS[name]))):
        return None
    if name == "chromium":
        options, start, service = (
            webdriver.ChromeOptions(),
            webdriver.Chrome,
            webdriver.ChromeService,
        )
        options.add_argument("--no-sandbox")
        settings = {"download.default_directory": str(downloads)}
        settings["profile.default_content_setting_values.automatic_downloads"] = 1
        settings["profile.managed_default_content_settings.javascript"] = 1 if scripts else 2
        options.add_experimental_option("prefs", settings)
    else:
        options, start = webdriver.FirefoxOptions(), webdriver.Firefox
        service = webdriver.FirefoxService
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.alwaysOpenPanel", False)
        # As for users, each local file has its own storage. The driver would let them share one.
        options.set_preference("security.fileuri.strict_origin_policy", True)
        options.set_preference("javascript.enabled", scripts)
    options.add_argument("--headless")
    options.binary_location, options.enable_bidi = program, True
    browser = start(options=options, service=service(driver))
    browser.script.pin(LEAVE_WITHOUT_ASKING)
    return browser


def started(name, folder, scripts=True):
    if (driver := launch(name, folder, scripts)) is None:
        pytest.skip(f"needs {name} and {DRIVERS[name]} on PATH")
    return Page(driver, folder)


def eventually(condition):
    """For what a browser does in its own time. Returns the condition's value."""
    deadline = time.monotonic() + 20
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


class Page:
    def __init__(self, driver, downloads):
        self.driver, self.downloads, self.run = driver, downloads, driver.execute_script

    def open(self, path, width=1280, height=800):
        self.driver.switch_to.default_content()
        size = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport=size
        )
        self.driver.get(path.as_uri())

    def one(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        return [one.text for one in self.driver.find_elements("css selector", selector)]

    def numbers(self, part):
        """The numbers of the citances whose cards the list or the panel shows."""
        cards = "[...document.querySelectorAll(arguments[0] + ' .cards > li')]"
        return self.run(f"return {cards}.map(card => Number(card.dataset.number))", part)

    def shaded(self):
        return self.run(
            "return [...document.querySelectorAll('article [class*=shade]')].map(s => s.id)"
        )

    def click(self, selector):
        # The driver would scroll it under the bar at the top.
        self.run("arguments[0].scrollIntoView({block: 'center'})", element := self.one(selector))
        element.click()

    def press(self, *keys):
        from selenium.webdriver import ActionChains

        ActionChains(self.driver).send_keys(*keys).perform()

    def tab_to(self, selector):
        from selenium.webdriver import Keys

        for _ in range(30):
            self.press(Keys.TAB)
            if self.has_focus(selector):
                return
        pytest.fail(f"Tab does not reach {selector}")

    def choose(self, name, label):
        from selenium.webdriver.support.select import Select

        Select(self.one(f"[name={name}]")).select_by_visible_text(label)

    def has_focus(self, selector):
        return self.run("return document.activeElement.matches(arguments[0])", selector)

    def is_in_view(self, selector):
        return self.run(
            """const box = arguments[0].getClientRects()[0];
            const top = box && document.elementFromPoint(box.left + 3, box.top + 8);
            return Boolean(top) && arguments[0].contains(top);""",
            self.one(selector),
        )

    def colour_schemes(self):
        """Switch to each scheme in turn. Firefox's driver cannot, so it yields None once."""
        for scheme in ["dark", "light"] if self.driver.name == "chrome" else [None]:
            if scheme:
                media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
                self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
            yield scheme

    def violations(self):
        """The faults of accessibility that axe finds in the page as it stands."""
        if not (axe := CHECKOUT / "node_modules/axe-core/axe.min.js").exists():
            pytest.skip("needs axe: run npm ci")
        if not self.run("return 'axe' in window"):
            self.run(axe.read_text())
        return self.driver.execute_async_script(
            "axe.run().then(r => arguments[0](r.violations.map(v => [v.id, v.nodes[0].html])))"
        )

    def download(self, action):
        for path in self.downloads.iterdir():
            path.unlink()
        self.click(f"[data-do={action}]")

        def finished():
            found = list(self.downloads.iterdir())
            is_whole = len(found) == 1 and found[0].suffix in (".csv", ".jsonl", ".txt")
            return is_whole and found[0].stat().st_size and found[0]

        return eventually(finished)
