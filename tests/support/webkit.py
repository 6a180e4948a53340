"""Pages in WebKitGTK, the engine of Safari and of every browser on an iPhone.

Playwright can drive only its own build of WebKit, so this is Selenium with the system's.
"""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from PIL import ImageChops, ImageGrab
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait
from support.browser import DOUBLE

PHONE, DESKTOP = (447, 700), (1280, 800)
"""Sizes of the page. WebKitGTK's window is never narrower than this phone."""

_NO_GRAPHICS_CARD = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
}
_WATCH = """
    localStorage["alehouse.pace"] = 0;
    window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
_SEEN = """(selector, text) => [...document.querySelectorAll(selector)].filter((each) =>
    each.getClientRects().length && each.checkVisibility({ visibilityProperty: true })
    && `${each.getAttribute("aria-label")} ${each.textContent}`
        .replace(/\\s+/g, " ").includes(text))"""
_IN_VIEW = """(elements) => elements.flatMap((each) => {
    const { left, top, right, bottom, width, height } = each.getBoundingClientRect();
    const over = document.elementFromPoint(left + width / 2, top + height / 2);
    const box = [left, top, right, bottom].map(Math.round);
    const clear = width >= 4 && height >= 4 && each.closest("section, main").contains(over);
    return clear ? [[each.outerHTML.slice(0, 80), box]] : [];
})"""
_MIDDLE = """(controls) => {
    for (const control of controls) {
        control.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = control.getBoundingClientRect();
        const middle = [x + width / 2, y + height / 2].map(Math.round);
        if (control.contains(document.elementFromPoint(...middle))) return middle;
    }
}"""
_SET_OPACITY = """
    for (const each of document.querySelectorAll(arguments[0])) each.style.opacity = arguments[1];
"""
_AFTER_PAINTING = "requestAnimationFrame(() => requestAnimationFrame(() => arguments[0]()))"


@contextmanager
def _screen():
    """The name of an X display that nobody else has."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def launch(home):
    """A `WebKit` that keeps its settings and caches in the folder `home`."""
    settings = home / "gtk-3.0" / "settings.ini"
    settings.parent.mkdir(exist_ok=True)
    settings.write_text("[Settings]\ngtk-enable-animations=false\n")  # prefers-reduced-motion
    folders = {f"XDG_{kind}_HOME": str(home) for kind in ("CONFIG", "CACHE", "DATA")}
    with _screen() as display:
        environment = os.environ | _NO_GRAPHICS_CARD | folders
        environment |= {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield WebKit(driver, display)


@pytest.fixture(scope="module")
def webkit(tmp_path_factory):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("the WebKit tests need Debian's webkit2gtk-driver and xvfb, or their like")
    with launch(tmp_path_factory.mktemp("webkit")) as browser:
        yield browser


class WebKit:
    def __init__(self, driver, display):
        self.driver, self._display = driver, display
        self.run = driver.execute_script
        self._tapped = 0.0

    def until(self, condition, about=""):
        """Wait for a true result. What is looked at may be redrawn, or its page may go."""
        waiting = WebDriverWait(self.driver, 60, 0.03, [WebDriverException])
        return waiting.until(lambda _: condition(), about)

    def open(self, url, size=PHONE):
        if tuple(self.run("return [innerWidth, innerHeight]")) != size:
            self.driver.set_window_size(size[0], size[1] + self._toolbar())
        self.leave()
        self.driver.get(url)
        self.arrive()
        return self

    def leave(self):
        """Check that the page had no errors."""
        assert not self.run("return window.faults?.splice(0)")

    def arrive(self):
        """Wait for a new page, as the driver doesn't, and watch it for errors."""
        self.until(lambda: self.run("return !window.faults && document.readyState == 'complete'"))
        self.run(_WATCH)

    def all(self, selector, text=""):
        """The elements that can be seen, and that have some words in their text or label."""
        return self._of_all("(all) => all", selector, text)

    def find(self, selector, text=""):
        return self.until(lambda: self.all(selector, text), f"there is no {selector} {text}")[0]

    def tap(self, selector, text=""):
        """Click the middle of a control, late enough not to be the rest of a double tap."""
        time.sleep(max(0, self._tapped + DOUBLE / 1000 - time.monotonic()))
        about = f"there is no {selector} {text} to tap"
        # The driver's own click refuses some controls within an SVG.
        mouse = ActionBuilder(self.driver, duration=0)
        middle = self.until(lambda: self._of_all(_MIDDLE, selector, text), about)
        mouse.pointer_action.move_to_location(*middle).click()
        mouse.perform()
        self._tapped = time.monotonic()

    def screenshot(self):
        """The page as it is on the screen. The driver's own screenshot of a large page hangs."""
        self.driver.execute_async_script(_AFTER_PAINTING)
        width, height = self.run("return [innerWidth, innerHeight]")
        top = self._toolbar()
        return ImageGrab.grab((0, top, width, top + height), xdisplay=self._display)

    def check_art(self, selector, at_least):
        """So many of these are in view, and each changes the pixels where it stands."""
        missing = None

        def drawn():
            nonlocal missing
            shown, boxes = self.screenshot(), self._of_all(_IN_VIEW, selector)
            self.run(_SET_OPACITY, selector, "0")
            change = ImageChops.difference(shown, self.screenshot()).convert("L")
            self.run(_SET_OPACITY, selector, "")
            missing = [name for name, box in boxes if _share_lit(change.crop(box)) < 0.1]
            return len(boxes) >= at_least and not missing

        # The screen may be a frame or two behind the page.
        assert any(drawn() for _ in range(5)), f"{selector}: too few, or not drawn: {missing}"

    def _of_all(self, function, selector, text=""):
        return self.run(f"return ({function})(({_SEEN})(...arguments))", selector, text)

    def _toolbar(self):
        return self.driver.get_window_size()["height"] - self.run("return innerHeight")


def _share_lit(picture):
    return sum(picture.histogram()[8:]) / (picture.width * picture.height)
