"""Every page and whole games in the pseudo-language at 360 px, and one table in three languages."""

import re
from random import Random

import pytest
from playwright.sync_api import expect
from support.browser import RESTING
from support.languages import PSEUDO_BROWSER, english_in, misfits, on_page
from support.server import bearer, serve
from support.tapping import tap_any

import alehouse
from scripts.translations.catalogues import translations
from scripts.translations.compiling import SOURCE, forms

SHORT = {"buccaneers": {"target": 4}, "booty": {"turn_limit": 6}, "race": {"days": [8, 8]}}
PLACES = [place.name for place in alehouse.load("race").map.places]
ALLOWED = ["Anna", "Ben", "A4", "Letter", "Chrome", "Linux", *PLACES]


@pytest.fixture
def server(tmp_path):
    """One for each test, so that its dice are always the same."""
    with serve(tmp_path, seed=3) as running:
        yield running


class Proofreader:
    """Collects all that is wrong with a visitor's pages, so that one run tells of it all."""

    def __init__(self, visitor):
        self.page, self.faults = visitor.page, set()

    def read(self):
        self.page.evaluate("document.fonts.ready")
        texts = on_page(self.page, but=".prose")  # a guide is translated as a whole
        self.faults |= {*english_in(texts, ALLOWED), *misfits(self.page)}

    def open(self, url, ready="body"):
        self.page.goto(url)
        self.page.wait_for_selector(ready, state="attached")
        self.page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        self.read()

    def tap(self, selector, ready):
        """Read the sheet that a control opens."""
        self.page.locator(selector).first.dispatch_event("click")
        self.page.wait_for_selector(ready)
        self.read()
        self.page.keyboard.press("Escape")


@pytest.mark.parametrize("game", SHORT)
def test_a_whole_game_with_its_sheets_replay_and_review(visit, server, client, game):
    anna, rng = visit(**PSEUDO_BROWSER), Random(1)
    anna.sit(server, game, ["human", "human"], rules=SHORT[game])
    table = f"/api/tables/{anna.url.rpartition('/')[2]}"
    ben = bearer(client.post(f"{table}/seats", json={"name": "Ben"}).json()["token"])

    def next_state():
        """Ben plays by the seed, where a bot would make each run another game."""
        while (seen := client.get(table, headers=ben).json())["moves"]:
            move = {"ply": seen["ply"], "move": rng.choice(seen["moves"])}
            client.post(f"{table}/moves", json=move, headers=ben)
        state = anna.wait(*RESTING, "theirs")
        return next_state() if state == "theirs" else state

    reader = Proofreader(anna)
    next_state()
    for sheet in ("menu", "rules", "story"):
        reader.tap(f'[data-sheet="table-{sheet}"]', f"#table-{sheet}")
    for action in ("resign", "invite"):
        reader.tap(f'[data-action="{action}"]', "#table-question h2")
    asked = False
    while (state := next_state()) != "over":
        reader.read()
        if state == "yours" and not asked:
            asked = True
            anna.page.set_default_timeout(300_000)  # the coach may have to compile
            reader.tap("#table-ask", "[data-advised]")
        tap_any(anna, rng)
    anna.page.wait_for_selector(".table-verdict")
    reader.read()
    reader.open(f"{anna.url}/replay", "#board[data-ply]")
    reader.open(f"{anna.url}/review", '[data-review="done"]')
    anna.page.locator("[data-at]").first.click()
    anna.page.wait_for_selector("#review-note *")
    reader.read()
    reader.open(server.url)
    assert not reader.faults, "\n".join(sorted(reader.faults))


def test_every_other_page(visit, server, client):
    anna = visit(**PSEUDO_BROWSER).open(server, server.url)
    reader = Proofreader(anna)
    reader.read()
    for game in SHORT:
        for page in ("", "/new", "/puzzles"):
            reader.open(f"{server.url}/games/{game}{page}")
    reader.open(f"{server.url}/puzzles")
    for game in ("buccaneers", "booty"):
        reader.open(f"{server.url}/games/{game}/position", "#position[data-state]")

    table = client.post("/api/tables", json={"game": "race", "seats": ["human"] * 3}).json()
    reader.open(f"{server.url}/t/{table['id']}", "#lobby-join")
    anna.sit(server, "booty", ["human"] * 2).page.wait_for_selector("#lobby-invite")
    reader.read()
    anna.sit(server, "booty", ["human"] * 2, names=("Anna", "Ben")).wait("covered")
    reader.read()

    reader.open(f"{server.url}/games/race/companion")
    for field, name in zip(anna.page.locator("[name=name]").all(), ("Anna", "Ben"), strict=False):
        field.fill(name)
    anna.page.locator("form .primary").click()
    rng = Random(1)
    for _ in range(60):
        anna.wait("yours")
        reader.read()
        tap_any(anna, rng)

    anna.expect_error("404")
    reader.open(f"{server.url}/t/nothing")
    assert not reader.faults, "\n".join(sorted(reader.faults))


def test_a_clubs_pages_and_a_players_own(visit, server, client):
    anna = visit(**PSEUDO_BROWSER).open(server, f"{server.url}/me")
    reader, page = Proofreader(anna), anna.page
    page.locator("#club-name").fill("Anna")
    page.keyboard.press("Enter")
    page.wait_for_selector("#join")
    club, api = page.url, page.url.replace("/c/", "/api/clubs/")
    reader.read()
    page.locator("#name").fill("Anna")
    page.keyboard.press("Enter")
    ben = bearer(client.post(f"{api}/members", json={"name": "Ben"}).json()["token"])
    page.locator("#play").select_option("booty/")
    page.locator("[name=turn_days]").select_option("3", force=True)
    page.locator("#start:enabled").click()
    page.wait_for_url("**/t/*")
    table = page.url.replace("/t/", "/api/tables/")
    anna.wait(*RESTING, "theirs")
    reader.read()
    for path in ("", "/screen"):
        reader.open(club + path)
    reader.open(server.url)
    client.post(f"{table}/resign", headers=ben).raise_for_status()
    reader.open(table.replace("/api/tables/", "/t/"), ".table-verdict")
    game = f"/games/{table[-12:]}"
    for path in ("", "/season", "/members", "/result", "/claim", "/rules/booty", game):
        reader.open(club + path)
    for path in ("", "/games", "/add"):
        reader.open(f"{server.url}/me{path}")
    assert not reader.faults, "\n".join(sorted(reader.faults))


def words(texts):
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"\{\w+|<[^>]*>", " ", " ".join(texts)).lower()))


def vocabularies():
    """Each language's words, from its catalogues and guides."""
    found = {}
    for language in ("nl", "fr"):
        messages = translations(SOURCE, language).values()
        found["en"] = words(form for message in messages for form in forms(message.id))
        found[language] = words(form for message in messages for form in forms(message.string))
    for language, guide in (("en", "guide.md"), ("nl", "guide.nl.md"), ("fr", "guide.fr.md")):
        guides = (path.read_text("utf-8") for path in SOURCE.rglob(guide))
        found[language] |= words(re.sub(r"\{%.*?%\}|`.*?`", "", text) for text in guides)
    return found


def test_three_browsers_in_three_languages_play_one_table(visit, server, client):
    body = {"game": "buccaneers", "seats": [*["human"] * 3, "easy"], "rules": {"target": 4}}
    url = f"{server.url}/t/{client.post('/api/tables', json=body).json()['id']}"
    players, rng = {}, Random(1)
    for name, locale in (("Anna", "nl-BE"), ("Émile", "fr-BE"), ("Cleo", "en-GB")):
        players[locale[:2]] = visitor = visit(locale=locale).open(server, url)
        visitor.page.locator("#lobby-name").fill(name)
        visitor.page.keyboard.press("Enter")
        expect(visitor.page.locator("#lobby-join")).to_have_count(0)

    read = {language: set() for language in players}
    while (states := [p.wait("yours", "waits", "theirs", "over") for p in players.values()]) != [
        "over"
    ] * 3:
        for (language, visitor), state in zip(players.items(), states, strict=True):
            read[language] |= set(on_page(visitor.page))
            if state in ("yours", "waits"):
                tap_any(visitor, rng)

    known, names = vocabularies(), words(["Alehouse Beer Buccaneers"])
    for language, visitor in players.items():
        expect(visitor.page.locator("html")).to_have_attribute("lang", language)
        seen = words([*read[language], *on_page(visitor.page)]) - names
        assert len(seen & known[language]) > 200
        assert not seen & set().union(*known.values()) - known[language]
    marked = players["nl"].page.locator("#table-log [translate=no]").all_text_contents()
    assert set(marked) == {"Émile", "Cleo", "Makkelijke bot"}
    bots = ["Makkelijke bot", "Bot facile", "Easy bot"]
    for visitor, bot in zip(players.values(), bots, strict=True):
        expect(visitor.page.locator("#table-seats")).to_contain_text(bot)
