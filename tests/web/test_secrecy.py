"""Two games of Booty that differ only in Bob's hand must look the same to everyone else."""

import re
from contextlib import ExitStack
from random import Random

import pytest
from support.server import client_of, listen, serve, update

import alehouse
from alehouse.games.booty.rules.moves import Play
from alehouse.web.http.auth import COOKIE

RULES = {"turn_limit": 5}
DEVICES = {name: {"cookie": f"{COOKIE}={name[0] * 43}"} for name in ("anna", "bob", "watcher")}


def script(kept, drawn_last):
    """Bob plays only his ones and twos, so three of his cards and his last draw stay unseen."""
    deal = [3, 3, 4, 4, 5, 1, 2, *kept, "sword", 3]
    return [f"card {card}" for card in (*deal, 1, 2, 1, 2, 4, 5, drawn_last, 1)]


def moves():
    """(ply, seat, move) up to the last turn, which is left unplayed."""
    state, rng = alehouse.load("booty", rules=RULES).start(), Random(1)
    cards, ply, made = script((6, 6, 6), 6), 0, []
    while cards:
        if state.actor is alehouse.CHANCE:
            move = cards.pop(0)
        else:
            legal = state.moves()
            open_cards = [m for m in legal if not isinstance(m, Play) or m.card in (1, 2)]
            made.append(
                (ply, state.actor, move := str(rng.choice(open_cards if state.actor else legal)))
            )
        state, ply = state.play(move), ply + 1
    return made


def all_sent(folder, chance):
    """For each device: every answer with its headers, and every message of its socket."""
    sent = {name: [] for name in DEVICES}
    with serve(folder, chance=chance) as server, client_of(server.url) as client, ExitStack() as es:

        def ask(name, path, /, **body):
            client.cookies.clear()
            method = "POST" if body else "GET"
            answer = client.request(method, path, json=body or None, headers=DEVICES[name])
            headers = [header for header in answer.headers.multi_items() if header[0] != "date"]
            if "content-encoding" in answer.headers:  # one id squeezes better than another
                headers = [header for header in headers if header[0] != "content-length"]
            sent[name].append(f"{answer.status_code} {headers} {answer.text}")
            return answer

        body = {"game": "booty", "seats": ["human"] * 2, "rules": RULES, "hints": False}
        table_id = client.post("/api/tables", json=body).json()["id"]
        api, page = f"/api/tables/{table_id}", f"/t/{table_id}"
        for name in ("anna", "bob"):
            ask(name, f"{page}/join", name=name).raise_for_status()
        sockets = {name: es.enter_context(listen(server.url, api, DEVICES[name])) for name in sent}

        def look(ply):
            for name, socket in sockets.items():
                sent[name].append(str(update(socket)))
                for path in (api, f"{page}/updates?seat=1", f"{page}/detail?pick=card:6&seat=1"):
                    ask(name, path)
                if name != "bob":  # a refusal must not tell whether a card is held
                    ask(name, f"{api}/moves", ply=ply, move="sword a1")

        for ply, seat, move in moves():
            look(ply)
            ask(("anna", "bob")[seat], f"{api}/moves", ply=ply, move=move).raise_for_status()
        look(ply := client.get(api).json()["ply"])
        for name in sent:
            frames = [f"{page}/replay/frame?at={at}" for at in range(ply + 1)]
            others = (f"{api}/record", f"{api}/hint", f"{page}/review", f"{page}/review/report")
            for path in ("/", page, f"{page}/replay", f"{page}/updates?since=0", *others, *frames):
                ask(name, path)
    ids_and_times = rf"{table_id}|just now|\d+ minutes? ago"
    return {name: [re.sub(ids_and_times, "", text) for text in sent[name]] for name in sent}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    scripts = script((6, 6, 6), 6), script((5, "sword", "sword"), 3)
    return [all_sent(tmp_path_factory.mktemp("data"), chance) for chance in scripts]


@pytest.mark.parametrize("name", ["anna", "watcher"])
def test_all_that_is_sent_to_the_other_seat_and_a_spectator_is_the_same(games, name):
    for one, other in zip(games[0][name], games[1][name], strict=True):
        assert one == other
    assert len(games[0][name]) > 100


def test_the_hands_owner_is_sent_something_else(games):
    assert games[0]["bob"] != games[1]["bob"]
