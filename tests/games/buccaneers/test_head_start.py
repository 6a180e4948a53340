"""A head start changes where a game begins, and nothing else."""

import hashlib
import json

import msgspec
import pytest
from support.buccaneers import played
from support.position import entered

import alehouse
from alehouse import bots
from alehouse.bots.judge import Judge
from alehouse.bots.solver import Solver
from alehouse.cli.options import load_game
from alehouse.core.parts.encoding import Encoding
from alehouse.games.buccaneers.bots import card, solutions
from alehouse.games.buccaneers.bots.solutions import Solution

BUST = "red:skull red:skull black:skull"
EVEN = {
    2: [0, 1],
    3: [0, 1, 2],
    4: [0, 1, 1, 2],
    5: [0, 0, 1, 1, 2],
    6: [0, 0, 1, 1, 2, 2],
}


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ALEHOUSE_CACHE", str(tmp_path))


def load(head_start, players=2, **rules):
    return alehouse.load("buccaneers", players, {"head_start": head_start, **rules})


def scores(state):
    return state.view(None).to_json()["scores"]


@pytest.mark.parametrize(
    ("given", "start"),
    [
        ("0,1", [0, 1, 0]),
        ([2, 0, 9, 4], [2, 0, 9]),
        (3, [3, 0, 0]),
        ("none", [0, 0, 0]),
        ("", [0, 0, 0]),
    ],
)
def test_seats_start_with_their_points(given, start):
    game = load(given, 3)
    assert scores(game.start()) == start
    assert bool(game.rules.changed()) == any(start)


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ("0,5", "below the target of 5, and 5 is not"),
        ("0,-1", "item 2: .*0"),
        ("0,one", "whole number"),
        ([0, 1.5], "whole number"),
        ([0, True], "such as 0,1"),
        ({"first": 1}, "such as 0,1"),
    ],
)
def test_a_wrong_head_start_is_refused(given, reason):
    with pytest.raises(alehouse.InputError, match=reason) as refusal:
        load(given, target=5)
    assert refusal.value.field == "head_start"


def test_a_collapse_takes_the_head_start_too():
    state = played(load("4,2").start(), *[BUST] * 5)
    assert scores(state) == [0, 2]


@pytest.mark.parametrize(("points", "chance"), [(1, 0.5075), (2, 0.4329), (3, 0.3556)])
def test_the_shipped_solution_gives_the_strategy_pages_figures(points, chance):
    game = load([0, points])
    found = Solver.of(game).solve(lambda sweeps, residual: pytest.fail("it was solved again"))
    assert found.first_seat_wins == pytest.approx(chance, abs=5e-5)
    assert Judge.of(game).standing(game.start())[0] == found.first_seat_wins


def test_a_solution_that_the_first_release_cached_serves_every_start(tmp_path):
    faces = {
        "green": [3, 1, 1, 1],
        "blue": [1, 3, 1, 1],
        "red": [1, 1, 2, 2],
        "black": [1, 1, 1, 3],
    }
    rules = {"target": 2, **faces, "shields_score": True, "raid_collapses": False}
    about = "1 1 " + json.dumps(rules, separators=(",", ":"))
    kept = Solution(2, [0.5] * 64, 1, 1, 0.0, True)
    path = tmp_path / "buccaneers" / f"{hashlib.sha256(about.encode()).hexdigest()[:24]}.solution"
    path.parent.mkdir()
    path.write_bytes(solutions.sealed(about, msgspec.msgpack.encode(kept)))
    for game in (load(None, target=2), load("0,1", 4, target=2)):
        assert bots.ready("best", game)
        assert solutions.find(game) == kept


def test_the_card_is_that_of_the_printed_start(monkeypatch):
    monkeypatch.setattr(card, "work_out", lambda game, decisions: game)
    assert card.card(load("0,1")) == card.card(load(None))
    assert card.card(load("0,1", 3, target=2)) == load(None, target=2)


def test_a_position_and_an_observation_begin_from_it():
    asked = entered("buccaneers", "scores=5&roll=red:jug,red:jug,blue:jug", 3, head_start="0,1,2")
    assert scores(asked.state) == [5, 1, 2]
    level, ahead = (Encoding.of(g).observe(g.start().view(0)) for g in (load(None), load("0,1")))
    assert [b - a for a, b in zip(level, ahead, strict=True) if a != b] == [pytest.approx(0.1)]


@pytest.mark.parametrize("players", EVEN)
def test_the_preset_goes_by_the_number_of_players(players):
    game = load_game("buccaneers", players, None, None, "even")
    assert scores(game.start()) == EVEN[players]
    assert game.rules.target == (12 if players == 6 else 10)
