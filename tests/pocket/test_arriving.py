"""How a site's versions get onto a device, and what is said when one can't."""

import json
import re
import shutil
from random import Random

import pytest
from playwright.sync_api import expect
from support.pocket import HAS_ALL, STARTING, arrive, end_the_worker, hosting, until
from support.tapping import tap_any

from alehouse.pocket.site import build as building

CHECK = "navigator.serviceWorker.getRegistration().then((known) => known.update()).then(() => 1)"
SETTLED = "navigator.serviceWorker.getRegistration().then((known) => !known.installing)"
WAITING = "navigator.serviceWorker.getRegistration().then((known) => Boolean(known.waiting))"
INK = "getComputedStyle(document.documentElement).getPropertyValue('--ink')"


@pytest.fixture
def host(site, tmp_path):
    with hosting(shutil.copytree(site, tmp_path / "site")) as running:
        yield running


def file_of(host, part):
    (script,) = host.folder.glob("version-*/build.js")
    parts = json.loads(re.search(r"\.\.\.(\{.*\}),", script.read_text())[1])["parts"]
    return script.with_name(parts[part]["file"])


def test_a_game_is_kept_from_a_broken_first_visit_to_the_next_version(
    visit, host, tmp_path, monkeypatch
):
    """One story, as each start of Python takes seconds."""
    # A part that is damaged on its way is refused, and the rest isn't fetched again.
    whole = (part := file_of(host, "libraries")).read_bytes()
    part.write_bytes(whole[:-1])
    anna = visit().open(host, host.url)
    page = anna.page
    expect(page.get_by_text("Not all of Alehouse has arrived")).to_be_visible(timeout=STARTING)
    part.write_bytes(whole)

    # A first game doesn't wait for the engine.
    host.withheld = {file_of(host, "engine").name}
    anna.press("Try again")
    arrive(anna)
    page.locator(".offer form[action$='buccaneers/play'] button").click()
    while anna.wait() != "yours":
        tap_any(anna, Random(1))
    table, ply = page.url, anna.board.get_attribute("data-ply")
    anna.expect_error("503")
    anna.press("Hint")
    expect(page.locator("#table-notice")).to_contain_text("coach has yet to arrive")
    host.withheld = set()
    page.reload()
    until(page, HAS_ALL)
    while anna.wait() != "yours":
        tap_any(anna, Random(1))
    anna.press("Hint")
    page.wait_for_selector("[data-advised]")

    # The next build is not taken while a part of it is missing,
    static = shutil.copytree(building.STATIC, tmp_path / "static")
    styles = (static / "alehouse.css").read_text().replace("--ink: #2a1c12", "--ink: #2a1c13")
    (static / "alehouse.css").write_text(styles)
    monkeypatch.setattr(building, "STATIC", static)
    building.build(host.folder)
    host.withheld, host.asked = {file_of(host, "static").name}, []
    page.evaluate(CHECK)
    until(page, SETTLED)
    assert not page.evaluate(WAITING)

    # and then waits for as long as the game is open, in any tab.
    host.withheld = set()
    page.evaluate(CHECK)
    until(page, WAITING)
    assert {path.rpartition("/")[2] for path in host.asked if path.endswith(".part")} == {
        file_of(host, "static").name
    }
    host.online = False
    other = anna.context.new_page()
    other.goto(table)
    anna.open(host, host.url).press("Update")
    expect(page.locator(".pocket-toast")).to_contain_text("other tabs")
    assert other.evaluate(INK) == page.evaluate(INK) == "#2a1c12"
    other.close()

    with page.expect_event("load"):
        anna.press("Update")
    arrive(anna)
    assert page.evaluate(INK) == "#2a1c13"
    page.locator(".my-games a").click()
    expect(anna.board).to_have_attribute("data-ply", ply)
    assert len(page.evaluate("caches.keys()")) == 1

    # A launch shows the home page, with that game, before Python has started.
    until(
        page,
        f"caches.match('{host.url}').then(async (home) => /my-games/.test(await home?.text()))",
    )
    page.goto("about:blank")
    end_the_worker(anna)
    assert 'class="my-games"' in page.goto(host.url).text()


@pytest.mark.parametrize(
    ("lacking", "locale", "said"),
    [
        (
            "delete Navigator.prototype.serviceWorker",
            "nl-BE",
            "In deze browser werkt Alehouse niet",
        ),
        ("delete window.DecompressionStream", "fr-BE", "ne fonctionne pas dans ce navigateur"),
        ("delete window.WebAssembly", "de-DE", "This browser can't run Alehouse"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_so(visit, host, lacking, locale, said):
    anna = visit(locale=locale)
    anna.context.add_init_script(lacking)
    expect(anna.open(host, host.url).page.get_by_text(said)).to_be_visible()
    expect(anna.page.locator("progress")).to_be_hidden()
    assert not [path for path in host.asked if "version-" in path]


def test_an_address_without_https_is_named_as_the_cause(visit, host):
    anna = visit().open(host, host.url.replace("127.0.0.1", "pub.test"))
    expect(anna.page.get_by_text("begins with https")).to_be_visible()


def test_a_host_that_forbids_webassembly_is_no_silent_hang(visit, host):
    host.policy = "script-src 'self'"
    anna = visit().open(host, host.url)
    expect(anna.page.locator("#detail")).to_contain_text("WebAssembly", timeout=STARTING)
