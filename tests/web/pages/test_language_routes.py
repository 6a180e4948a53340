"""Each request is answered in its own reader's language."""

import re
from pathlib import Path

import pytest
from support.languages import english_in, read_out
from support.server import client_of, listen, serve, sit_down, update

import alehouse
from alehouse import web
from alehouse.core.catalogue import find, game_names
from alehouse.lab import glance, words
from alehouse.language import PSEUDO, speaking
from alehouse.web.http import wording
from alehouse.web.http.guard import LARGEST_BODY
from alehouse.web.server.settings import Limits


def reading(language):
    return {"accept-language": language, "accept": "text/html"}


def language_of(response):
    return re.search('<html lang="(.*?)"', response.text)[1]


def test_a_choice_outweighs_the_browser_but_not_for_programs(client):
    client.headers.update(reading("de, nl-BE;q=0.8"))
    home = client.get("/")
    assert language_of(home) == "nl"
    assert "Accept-Language, Cookie" in home.headers["vary"]
    assert "Language" not in client.get("/static/alehouse.css").headers.get("vary", "")
    chosen = client.post("/language", data={"language": "fr"})
    assert "Max-Age=34560000" in chosen.headers["set-cookie"]
    assert language_of(client.get("/")) == "fr"
    assert "Il n’y a rien à cette adresse." in client.get("/nothing").text
    assert client.get("/api/nothing").json()["message"] == "there is nothing at this address"


def test_without_scripts_the_switch_returns_to_its_page(client):
    page = client.get("/games/booty/new?a=b%20c").text
    assert 'name="back" value="/games/booty/new"' in page
    page = client.get("/games/booty?a=b%20c").text
    back = re.search('name="back" value="(.*?)"', page)[1]
    answer = client.post("/language", data={"language": "nl", "back": back})
    assert (answer.status_code, answer.headers["location"]) == (303, "/games/booty?a=b%20c")


@pytest.mark.parametrize("back", ["//pub.test", "/\\pub.test", "/\t/pub.test", "http://pub.test"])
def test_the_switch_leads_to_no_other_site(client, back):
    assert (
        client.post("/language", data={"language": "nl", "back": back}).headers["location"] == "/"
    )


def test_the_switch_refuses_what_it_cannot_remember(server, client):
    cookieless = client.post("/language", data={"language": "nl"}, headers={"origin": server.url})
    assert cookieless.json()["code"] == "no_cookies"
    assert client.post("/language", data={"language": "xx"}).status_code == 422
    assert "alehouse_language" not in client.cookies


def test_each_language_names_itself_and_a_new_one_needs_no_code(monkeypatch):
    assert wording.own_names() == {"en": "English", "fr": "Français", "nl": "Nederlands"}
    monkeypatch.setattr(wording, "languages", lambda: ("en", "pt_BR"))
    assert wording.own_names.__wrapped__() == {"en": "English", "pt-BR": "pt-BR"}


def test_the_scripts_say_just_what_their_page_brings():
    scripts = Path(web.__file__).parent.glob("static/*/*.js")
    said = {text for js in scripts for text in re.findall(r'\b_\("(.*?)"', js.read_text("utf-8"))}
    assert said == set(wording.SCRIPTS_SAY)


@pytest.mark.parametrize("path", ["/nothing", "/"])
def test_a_page_leaves_no_english(client, path):
    texts = read_out(client.get(path, headers=reading(PSEUDO)).text)
    games = map(find, game_names())
    theirs = [text for game in games for text in (game.blurb, game.credit, game.caveat) if text]
    assert not english_in(texts, allowed=[*wording.own_names().values(), *theirs])


def test_an_untranslated_game_is_marked_as_english(client):
    for game, marked in (("pig", True), ("buccaneers", False)):
        table = sit_down(client, game)[0].replace("/api/tables", "/t")
        page = client.get(table, headers=reading("nl")).text
        assert bool(re.search('<div id="board"[^>]* lang="en"', page)) == marked


def test_each_socket_at_a_table_has_its_own_language(server, client):
    url, _seats = sit_down(client, "buccaneers")
    for language, invite in (("nl", "Terugkijken"), ("fr", "Revoir"), ("en", "Replay")):
        with listen(server.url, url, reading(language)) as socket:
            assert invite in read_out(update(socket)["page"]["table-actions"])


def test_the_guard_and_the_limits_refuse_in_the_readers_language(tmp_path):
    with serve(tmp_path, limits=Limits(tables=1)) as server, client_of(server.url) as client:
        client.headers["accept-language"] = "fr"
        large = client.post("/records", content=bytes(LARGEST_BODY + 1)).json()["message"]
        assert large == "c’est trop volumineux\xa0: le maximum est de 4 Mo"
        refused = [client.post("/games/pig/play") for _ in range(2)][-1].json()["message"]
        assert refused == "trop de tables depuis ce réseau\xa0: réessaie dans 60 minutes"


@pytest.mark.parametrize("game", ["buccaneers", "booty", "race"])
def test_one_run_of_the_lab_is_worded_for_each_reader(game, monkeypatch):
    monkeypatch.setattr(glance, "MOVES", 1)
    usual = alehouse.load(game)
    results = glance.glance(usual, usual)
    with speaking(PSEUDO):
        labels = map(words.label, results.variants[0].figures)
        assert not english_in(
            [*labels, words.sketch(results.variants[0]), *words.warnings(results)]
        )
    with speaking("fr"):
        wins = results.variants[0].figures[0]
        assert words.label(wins) == "Victoires par place (Place 1)"
        assert words.amount(wins).endswith("\xa0%")
