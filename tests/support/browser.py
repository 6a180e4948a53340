"""The table page in the system's Chromium.

    def test_a_roll(visit, tmp_path):
        with serve(tmp_path, chance=["die 6"]) as server:
            anna = visit().sit(server, "pig", ["human", "random"])
            anna.wait("yours")
            anna.play("hold")

A locator's `click` and `tap` are deliberate, and so never the rest of a double tap. For one of
those, see `Visitor.double_tap`.

A test fails if its page logs an error or asks another host for anything. Outside pytest:

    with launch() as browser, serve(folder) as server:
        anna = Visitor(browser, DESKTOP).sit(server, "pig", ["human", "random"])
"""

import re
import shutil
import time
from contextlib import ExitStack, contextmanager
from unittest.mock import patch
from urllib.parse import urlsplit

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, Locator, expect, sync_playwright

from alehouse.web.http.auth import COOKIE

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}

INSECURE_HOST = "pub.test"
"""Leads to loopback, but isn't a secure context. A server needs it in `allowed_hosts`."""

RESTING = ("yours", "waits", "covered", "over")
"""The values of #board's data-state in which nothing more happens until someone acts.

The others are `lobby`, `showing`, `forced`, `sending` and `theirs`.
"""

DOUBLE = 550
"""Milliseconds after which a tap in the same place is surely a new one."""

_SINCE_TAPPED_HERE = """control => {
    const tap = JSON.parse(sessionStorage.getItem("alehouse.tap"));
    if (!tap) return Infinity;
    const { left, right, top, bottom, width } = control.getBoundingClientRect();
    const settled = width && top >= 0 && bottom <= innerHeight
        && control.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    const away = Math.max(left - tap.x, tap.x - right, top - tap.y, tap.y - bottom);
    return settled && away > 80 ? Infinity : Date.now() - tap.at;
}"""

# The headless shell has no browser around its pages, and so takes half the time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)


expect.set_options(timeout=15_000)


def _deliberate(name):
    """Have a locator's way of tapping wait, as a person does, where the last tap has just been."""
    act = getattr(Locator, name)

    def deliberately(locator, **options):
        try:
            since = locator.evaluate(_SINCE_TAPPED_HERE, timeout=DOUBLE)
        except Error:  # it isn't there yet, or its page is going
            since = 0
        if since < DOUBLE:
            locator.page.wait_for_timeout(DOUBLE - since)
        return act(locator, **options)

    return patch.object(Locator, name, deliberately)


@contextmanager
def launch():
    rules = f"MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*"
    flags = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]
    with sync_playwright() as playwright, ExitStack() as patches:
        for name in ("click", "tap", "check", "uncheck"):
            patches.enter_context(_deliberate(name))
        browser = playwright.chromium.launch(
            executable_path=_CHROMIUM, args=[*flags, f"--host-resolver-rules={rules}"]
        )
        yield browser
        browser.close()


def need_chromium():
    if _CHROMIUM is None:
        pytest.skip("the browser tests need Chromium, which is not installed")
    return _CHROMIUM


@pytest.fixture(scope="module")
def chromium():
    """One browser for a module. No longer, as Playwright's event loop would block other tests'."""
    need_chromium()
    with launch() as browser:
        yield browser


@pytest.fixture
def visit(chromium):
    """Makes a `Visitor`, and afterwards checks that its pages had no faults."""
    visitors = []

    def make(device=PHONE, **options):
        visitors.append(Visitor(chromium, device, **options))
        return visitors[-1]

    yield make
    faults = [fault for visitor in visitors for fault in visitor.faults]
    for visitor in visitors:
        visitor.context.close()
    assert not faults


def middle(control):
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Visitor:
    """Someone with a browser of their own. Unless `paced`, nothing pauses and nothing glides."""

    def __init__(self, browser, device=PHONE, *, paced=False, **options):
        motion = "no-preference" if paced else "reduce"
        self.context = browser.new_context(**{**device, "reduced_motion": motion, **options})
        self.context.set_default_timeout(20_000)
        if not paced:
            self.context.add_init_script("try { localStorage['alehouse.pace'] = 0 } catch {}")
        self.page = self.context.new_page()
        self.board = self.page.locator("#board")
        self.url = None
        self._touch = {**device, **options}.get("has_touch", False)
        self._server = None
        self._faults, self._expected = [], []
        self.page.on("console", self._logged)
        self.page.on("pageerror", lambda error: self._faults.append(str(error)))
        self.page.on("request", self._requested)

    def _logged(self, message):
        # A test's server may stop before its pages are closed.
        if message.type == "error" and not (self._server and self._server.should_exit):
            self._faults.append(f"{message.text} ({message.location['url']})")

    def _requested(self, request):
        host = urlsplit(request.url).hostname
        if host and host != INSECURE_HOST and not host.startswith("127.0.0."):
            self._faults.append(f"asked another host for {request.url}")

    @property
    def faults(self):
        return [f for f in self._faults if not any(re.search(e, f) for e in self._expected)]

    def expect_error(self, pattern):
        """Allow console errors that a test brings about, such as a refusal's `422`."""
        self._expected.append(pattern)

    def sit(self, server, game, seats, *, rules=None, names=("Anna",), host=None):
        """Host a new table, seat `names` from this device in its first open seats, and open it."""
        body = {"game": game, "seats": seats, "rules": rules or {}}
        with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
            made = client.post("/api/tables", json=body).raise_for_status().json()
            token = {"authorization": f"Bearer {made['host_token']}"}
            for name in names:
                joining = {"name": name, "key": name}
                client.post(f"/t/{made['id']}/join", json=joining, headers=token).raise_for_status()
        home = server.url.replace("127.0.0.1", host) if host else server.url
        cookie = {"name": COOKIE, "value": made["host_token"], "url": f"{home}/"}
        if root := urlsplit(home).path:
            cookie |= {"url": None, "domain": urlsplit(home).hostname, "path": root}
        self.context.add_cookies([{key: value for key, value in cookie.items() if value}])
        return self.open(server, f"{home}/t/{made['id']}")

    def open(self, server, url):
        self._server, self.url = server, url
        self.page.goto(url)
        return self

    def join(self, name):
        """Take a seat in the lobby."""
        self.page.get_by_label("Your name").fill(name)
        self.press("Sit down")
        return self

    def wait(self, *states):
        """Wait until the page is in one of some states, by default `RESTING`, and say which."""
        wanted = ", ".join(f'#board[data-state="{state}"]' for state in states or RESTING)
        self.page.wait_for_selector(wanted, state="attached")
        return self.board.get_attribute("data-state")

    def play(self, move):
        """Tap the visible control of a move."""
        self.wait("yours")
        self.board.locator(f'[data-move="{move}"]:visible').first.click()

    def press(self, name):
        """Tap a button or link by its name, opening a phone's menu if that is where it is."""
        control = self.page.get_by_role("button", name=name, exact=True)
        control = control.or_(self.page.get_by_role("link", name=name, exact=True))
        in_menu = self.page.locator("#table-menu").get_by_text(name, exact=True)
        if not control.count() and in_menu.count():
            self.page.get_by_role("button", name="Players and settings").click()
        control.first.click()

    def double_tap(self, control, between=lambda: None, *, aside=0):
        """Tap a control twice, by finger or by mouse as the device has.

        The taps are stamped a fifth of a second apart, however long `between` waits for what the
        first brings. The second lands `aside` pixels to the right.
        """
        self.page.wait_for_timeout(DOUBLE)
        control.scroll_into_view_if_needed()
        session, when, point = self.context.new_cdp_session(self.page), time.time(), middle(control)
        self._tap(session, point, when, 1)
        between()
        self._tap(session, point | {"x": point["x"] + aside}, when + 0.2, 2)
        session.detach()

    def _tap(self, session, point, when, count):
        if self._touch:
            for kind, fingers in (("touchStart", [point]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": fingers, "timestamp": when}
                session.send("Input.dispatchTouchEvent", touch)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                click = {"type": kind, "button": "left", "clickCount": count, "timestamp": when}
                session.send("Input.dispatchMouseEvent", click | point)

    def log(self):
        return self.page.locator("#table-log li").all_text_contents()

    def check_access(self):
        """Nothing serious by axe, and no scrolling of the page itself."""
        found = Axe().run(self.page).response["violations"]
        serious = [
            (violation["id"], [node["html"][:160] for node in violation["nodes"][:3]])
            for violation in found
            if violation["impact"] in ("serious", "critical")
        ]
        assert not serious, serious
        size = self.page.viewport_size
        spread = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        width, height = self.page.evaluate(spread)
        assert width <= size["width"], "the page scrolls sideways"
        assert height <= size["height"] or not self.board.count(), "the table page scrolls"
