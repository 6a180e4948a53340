import json
import re
from contextlib import ExitStack

import pytest
from support.players import secret_in
from support.server import client_of, listen, refusal, serve, update

from alehouse.players import service
from alehouse.web.players import pages
from alehouse.web.server.settings import Limits
from alehouse.web.table import live


@pytest.fixture
def browse(server):
    """Makes a browser that has its cookie."""
    with ExitStack() as stack:

        def make(at=server):
            client = stack.enter_context(client_of(at.url, headers={"x-requested-with": "form"}))
            client.get("/me/add")
            return client

        yield make


def sit(host, *guests, game="pig"):
    """The address of a table at which the host is Anna."""
    form = {"name": "Anna", "players": "2", "seat": ["me", "human"]}
    table = host.post(f"/games/{game}/new", data=form).json()["go"]
    for guest in guests:
        guest.post(f"{table}/join", json={"name": "Ben"}).raise_for_status()
    return table


def add(new, to):
    return new.post("/me/add", data={"code": secret_in(to.post("/me/code"))})


def revocations(client):
    return re.findall(r"/me/devices/\w+/revoke", client.get("/me").text)


def test_a_chosen_name_is_offered_everywhere_and_stays_text(browse):
    anna, ben = browse(), browse()
    sit(anna)
    assert 'value="Anna"' in anna.get("/me").text
    joined, other = (ben.post("/clubs", data={"name": name}).json()["go"] for name in "AB")
    anna.post(f"{joined}/arrive", data={"name": "Annie"})
    assert 'value="Annie"' in anna.get("/me").text
    assert anna.post("/me/name", data={"name": " "}).json()["field"] == "name"
    assert anna.post("/me/name", data={"name": "<Ann>"}).json() == {}
    for address in ("/", "/me", "/games/pig/new", "/games/race/companion", sit(ben), other):
        assert "&lt;Ann&gt;" in anna.get(address).text, address
    assert "&lt;Ann&gt;" in ben.get(joined).text
    anna.post(f"{other}/arrive", data={"name": "Nan"})
    assert 'value="&lt;Ann&gt;"' in anna.get("/me").text


def test_a_browser_with_games_is_asked_before_it_becomes_someone(browse):
    anna, blank, other = browse(), browse(), browse()
    table, own = sit(anna), sit(other)
    assert add(blank, to=anna).json() == {"go": "/me"}
    assert table in blank.get("/").text
    form = {"token": secret_in(anna.post("/me/recovery"))}
    assert form["token"] not in anna.get("/me").text
    assert "Anna" in add(other, to=anna).json()["show"]
    assert "Anna" in other.post("/me/recover", data=form).json()["show"]
    assert own not in anna.get("/").text
    other.post("/me/recover", data=form | {"sure": "true"})
    assert own in anna.get("/").text
    assert other.post("/me/recover", data=form).json() == {"go": "/me"}
    assert other.post(revocations(other)[-1]).json() == {"go": "/me"}
    assert own not in other.get("/").text


def test_guessing_is_bounded_and_cookies_are_needed(tmp_path, browse):
    with serve(tmp_path, limits=Limits(codes=10)) as server:
        anna, guesser = browse(server), browse(server)
        assert refusal(guesser.post("/me/add", data={"code": "ABCD-EFGH"})) == (404, "bad_code")
        assert refusal(guesser.post("/me/recover", data={"token": "\0"})) == (404, "bad_link")
        assert refusal(add(guesser, to=anna)) == (429, "too_many")
        anna.cookies.clear()
        assert refusal(anna.post("/me/code", headers={"origin": server.url})) == (401, "no_cookies")


def test_a_history_is_paged_and_links_only_to_tables_that_are_kept(tmp_path, browse, monkeypatch):
    monkeypatch.setattr(pages, "PER_PAGE", 2)
    with serve(tmp_path) as server:
        anna, ben = browse(server), browse(server)
        gone, older, newer = tables = [sit(anna, ben) for _table in range(3)]
        for table in tables:
            ben.post(f"{table}/resign", json={"sure": True, "seat": 1}).raise_for_status()
        store = server.config.app.state.tables.store
        store.delete(gone[3:], store.load(gone[3:]).version)
        first, last = (anna.get("/me/games", params={"page": page}).text for page in (-1, 99))
        assert re.findall(r"/t/\w+", first) == [newer, older]
        assert ("?page=2" in first, "?page=1" in last, gone in last) == (True, True, False)
        assert last.count("an opponent resigned") == 1
        assert ben.get("/me/results.csv").text.count("you resigned") == 3
        assert ben.get("/me/games.zip").content.startswith(b"PK")


def test_a_review_that_was_open_and_the_home_page_lose_a_removed_name(browse):
    anna, ben = browse(), browse()
    table = sit(anna)
    ben.post(f"{table}/join", json={"name": "Guest"})
    ben.post(f"{table}/resign", json={"sure": True, "seat": 1})
    pages = ("/", "/me", f"{table}/review/frame?at=0")
    assert all("Anna" in ben.get(page).text for page in pages)
    assert "has been removed" in anna.get(anna.post("/me/name/remove").json()["go"]).text
    assert not any("Anna" in ben.get(page).text for page in pages)
    assert "Pull up a chair." in anna.get("/").text


def test_a_revoked_device_stops_seeing_its_hand_on_any_server(
    tmp_path, database, browse, monkeypatch
):
    monkeypatch.setattr(live, "BEAT", 0.05)
    monkeypatch.setattr(service, "GLANCE", 0.05)
    with (
        serve(tmp_path, database=database, seed=1) as one,
        serve(tmp_path, database=database) as two,
    ):
        laptop, phone = browse(one), browse(two)
        table = sit(laptop, browse(one), game="booty")
        add(phone, to=laptop)
        cookie = {"cookie": "; ".join(f"{k}={v}" for k, v in phone.cookies.items())}
        with listen(two.url, table, cookie) as socket:
            seated = update(socket)
            assert not seated["watching"]
            assert "data-move" in json.dumps(seated["frames"])
            laptop.post(revocations(laptop)[1])
            assert update(socket)["watching"]
        polled = phone.get(f"{table}/updates", params=seated["cursor"]).json()
        assert polled["watching"]
        assert "data-move" not in json.dumps(polled["frames"])
