"""An owner's map is drawn once, off the event loop, and leaves memory with its tables."""

import asyncio
import gc
import weakref
from random import Random

from support.race import village
from support.server import listen, sit_down, update

import alehouse
from alehouse.core.match import draw
from alehouse.drawing.board import Board, Scene
from alehouse.games.race.board.map import chart


def shown(name, **rules):
    """Show a few steps of a race on a map of its own, and give its game and chart, weakly."""
    game, rng = alehouse.load("race", rules={"map": village() | {"name": name}, **rules}), Random(1)
    board, state, steps = Board.of(game), game.start(), 0
    board.still()
    while steps < 3:
        if moves := state.moves():
            scene, steps = Scene(state.view(state.actor), alehouse.Voice(), (), moves), steps + 1
            board.draw(scene)
            board.detail(scene, "place:2")
        state = state.play(moves[0] if moves else draw(state, rng))
    return weakref.ref(game), weakref.ref(chart.chart_of(game))


def test_other_house_rules_share_a_maps_chart():
    assert shown("shared")[1]() is shown("shared", days=[9])[1]() is not None


def test_no_cache_keeps_a_map_long_after_its_game_has_gone():
    first = shown("first")
    for number in range(16):
        shown(f"later {number}")
    gc.collect()
    assert [kept() for kept in first] == [None, None]


def test_a_server_draws_a_new_map_once_and_not_on_its_event_loop(server, client, monkeypatch):
    on_the_loop, lay_out = [], chart.geometry_of

    def noting(board):
        on_the_loop.append(asyncio._get_running_loop() is not None)
        return lay_out(board)

    monkeypatch.setattr(chart, "geometry_of", noting)
    for first_view in ("page", "socket"):
        url, _ = sit_down(client, "race", rules={"map": village() | {"name": first_view}})
        if first_view == "socket":
            with listen(server.url, url) as socket:
                assert update(socket)["frames"]
        assert 'id="race-roads"' in client.get(url.replace("/api/tables", "/t")).text
    assert on_the_loop == [False, False]
