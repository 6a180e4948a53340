"""The solution is held to the real rules, and so are the bot, the judge and the card made of it."""

import os
import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace
from support.buccaneers import played, position

import alehouse
from alehouse import bots
from alehouse.bots import sweep
from alehouse.bots.judge import Judge
from alehouse.bots.solver import Solver
from alehouse.core.events import Voice
from alehouse.games.buccaneers import Buccaneers
from alehouse.games.buccaneers.bots import solutions, solver, turn_graph
from alehouse.games.buccaneers.bots.card import card, met, work_out
from alehouse.games.buccaneers.house_rules import BuccaneersRules
from alehouse.games.buccaneers.rules.island import Island

# Dice with few kinds of face are quick to make a graph of.
BOOTS = {"green": [3, 0, 3, 0], "blue": [0, 0, 6, 0], "red": [0, 2, 2, 2], "black": [0, 0, 0, 6]}
SAFE = {"green": [6, 0, 0, 0], "blue": [3, 0, 3, 0], "red": [0, 6, 0, 0], "black": [0, 0, 6, 0]}
BARREN = {"green": [0, 0, 0, 6], "blue": [0, 0, 0, 6], "red": [0, 0, 0, 6]}
HOUSES = {
    "default": {},
    "harsh": {"target": 3, "shields_score": False, "raid_collapses": True},
    "boots": {"target": 2, "raid_collapses": True, **BOOTS},
    "safe": {"target": 3, **SAFE},
}
THREE_BOOTS = "green:boot blue:boot red:boot"
TWO_SKULLS = "green:jug red:skull red:skull"


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ALEHOUSE_CACHE", str(tmp_path))


@pytest.fixture(params=HOUSES, scope="module")
def game(request):
    return alehouse.load("buccaneers", 2, HOUSES[request.param])


def best(state):
    return str(alehouse.bot("best", state.game).choose(state.view(state.actor)))


def test_the_shipped_solution_is_the_fixed_point_of_the_rules():
    game = alehouse.load("buccaneers")
    shipped = solutions.find(game)
    assert shipped, "run scripts/ship_solution.py"
    assert sweep.solve(solver.contest(game), most_sweeps=1, start=shipped.chances).residual < 1e-12
    assert shipped.chance(Island(), Island()) == pytest.approx(0.5771799, abs=1e-7)


def test_the_bellman_equation_holds_in_the_real_game(game):
    rater, rng, phases = Judge.of(game), Random(1), set()
    for _ in range(12):
        start = [Island(rng.randrange(game.rules.target), rng.randrange(4)) for _ in range(2)]
        state = replace(game.start(), islands=tuple(start), seat=rng.randrange(2))
        for _ in range(20):
            if state.actor is None:
                assert rater.standing(state)[state.winners[0]] == 1
                break
            if state.actor is alehouse.CHANCE:
                expected = sum(p * rater.standing(state.play(m))[0] for m, p in state.chances())
                moves = [move for move, _ in state.chances()]
                # Three boots are rare, and they are where the positions meet.
                moves += [move for move in moves if str(move).count("boot") == 3] * 8
            else:
                moves = state.moves()
                after = {move: rater.standing(state.play(move)) for move in moves}
                expected = max(after.values(), key=lambda chances: chances[state.actor])[0]
                advice = dict(rater.advise(state.view(state.actor)))
                mine = {move: chances[state.actor] for move, chances in after.items()}
                assert advice == pytest.approx(mine, abs=1e-11)
            assert rater.standing(state) == pytest.approx((expected, 1 - expected), abs=1e-12)
            phases.add(state.phase)
            state = state.play(rng.choice(moves))
    assert phases >= {"draw", "roll", "lock"}


def test_best_makes_no_error_and_luck_explains_the_result(game):
    rater, players = Judge.of(game), [alehouse.bot("best", game)] * 2
    assert rater.exact
    for seed in range(4):
        match, luck = alehouse.Match(game), 0
        for step in match.steps(players, Random(seed), limit=2000):
            if step.before.actor is alehouse.CHANCE:
                luck += rater.standing(step.after)[0] - rater.standing(step.before)[0]
            else:
                advice = dict(rater.advise(step.before.view(step.before.actor)))
                assert advice[step.move] == max(advice.values())
        assert match.over
        won = float(match.state.winners == (0,))
        assert rater.standing(game.start())[0] + luck == pytest.approx(won, abs=1e-10)


def test_best_takes_a_sure_win_at_once():
    state = played(position((0, 3), (0, 3), **HOUSES["safe"]), "green:jug green:jug green:jug")
    assert [chance for _, chance in Judge.of(state.game).advise(state.view(0))][:2] == [1, 1]
    assert best(state) == "stop"


def test_best_raids_with_boots_that_never_change_and_then_stops():
    state = played(position((0, 3), (1, 3), **HOUSES["boots"]), "blue:boot blue:boot blue:boot")
    match = alehouse.Match(state.game)
    match.state = state
    match.run([alehouse.bot("best", state.game), None], Random(1), limit=20)
    assert match.state.islands[1].score == 0
    assert "stop" in map(str, match.moves)


def test_a_game_that_hardly_ever_ends_is_solved_and_said_to_be_so():
    game = alehouse.load("buccaneers", 2, {"target": 5, **BARREN})
    found = Solver.of(game).solve(lambda sweeps, residual: None)
    assert found.first_seat_wins == pytest.approx(0.5, abs=1e-4)
    assert "hardly ever end" in found.note


@pytest.mark.parametrize(
    "harm", [lambda data: b"", lambda data: data[:-9], lambda data: data[::-1]]
)
def test_a_damaged_cache_is_rebuilt(tmp_path, harm):
    game = alehouse.load("buccaneers", 3, {"target": 2, **BARREN})
    assert not bots.ready("best", game)
    bots.prepare("best", game)
    assert bots.ready("best", game)
    (file,) = tmp_path.rglob("*.solution")
    whole = solutions.find(game)
    file.write_bytes(harm(file.read_bytes()))
    assert not bots.ready("best", game)
    bots.prepare("best", game)
    assert solutions.find(game) == whole


def test_the_cache_keeps_only_the_latest(tmp_path, monkeypatch):
    monkeypatch.setattr(solutions, "MOST_KEPT", 2)
    games = [alehouse.load("buccaneers", 2, {"target": target, **BARREN}) for target in (1, 2, 3)]
    for game in games:
        for file in tmp_path.rglob("*.solution"):
            os.utime(file, (0, file.stat().st_mtime - 10))
        bots.prepare("best", game)
    assert [solutions.find(game) is not None for game in games] == [False, True, True]


def test_a_solution_belongs_to_the_revision_that_a_game_is_played_under(monkeypatch):
    monkeypatch.setattr(Buccaneers, "revision", 2)
    usual, barren = BuccaneersRules(), BuccaneersRules(target=1, **BARREN)
    assert bots.ready("best", Buccaneers.at_revision(1, 2, usual))
    assert not bots.ready("best", Buccaneers(2, usual))
    bots.prepare("best", Buccaneers.at_revision(1, 2, barren))
    assert bots.ready("best", Buccaneers.at_revision(1, 3, barren))
    assert not bots.ready("best", Buccaneers(2, barren))


def test_the_default_best_is_ready_at_once_and_needs_no_compiler():
    script = """
import random, sys, alehouse, alehouse.bots
game = alehouse.load("buccaneers", 3)
assert alehouse.bots.ready("best", game) and "numpy" not in sys.modules
alehouse.Match(game).run([alehouse.bot("best", game)] * 3, random.Random(1), 10)
assert "numpy" in sys.modules and "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_in_a_crowd_best_raids_where_it_hurts():
    assert best(played(position((3, 3), (1, 2), (8, 2), (2, 2)), THREE_BOOTS)) == "raid 2"
    assert best(played(position((3, 3), (7, 2), (7, 3)), THREE_BOOTS)) == "raid 1"


def test_in_a_crowd_best_gambles_only_when_a_leader_is_about_to_win():
    assert best(played(position((4, 2), (0, 3), (0, 3), (1, 3)), TWO_SKULLS)) == "stop"
    assert best(played(position((4, 2), (0, 3), (9, 3), (1, 3)), TWO_SKULLS)) == "again"


def test_in_a_crowd_the_chances_follow_the_seats_and_add_up():
    state = replace(position((0, 3), (8, 3), (2, 3), (5, 3)), seat=2)
    rater = Judge.of(state.game)
    chances = rater.standing(state)
    assert not rater.exact
    assert sum(chances) == pytest.approx(1)
    assert sorted(range(4), key=chances.__getitem__) == [0, 2, 3, 1]


def test_the_card_names_a_legal_move_under_any_rules_and_every_move_has_a_reason(game):
    rule, rater = card(game, decisions=100), Judge.of(game)
    for state in met(game, 100):
        assert rule.move(state) in state.moves()
        for move in state.moves():
            reason = rater.reason(state.view(state.actor), move, Voice())
            assert reason[0].isupper()
            assert reason.endswith(".")


def test_the_card_follows_the_dice():
    usual, safe = (
        work_out(alehouse.load("buccaneers"), decisions=100),
        card(alehouse.load("buccaneers", 2, HOUSES["safe"]), 50),
    )
    assert usual.stop_at[0][0] is None
    assert usual.stop_at[0][2] <= 2
    assert "green" in " ".join(usual.lines)
    assert {cell for row in safe.table[1:] for cell in row[2:]} == {"roll"}


def test_the_shipped_card_is_read_and_gives_up_little_by_the_shipped_solution(monkeypatch):
    game = alehouse.load("buccaneers")
    monkeypatch.setattr("alehouse.games.buccaneers.bots.card.work_out", None)
    shipped, rater, lost = card(game), Judge.of(game), 0
    for state in met(game, 300):
        chances = dict(rater.advise(state.view(state.actor)))
        lost += max(chances.values()) - chances[shipped.move(state)]
    assert lost / 300 < 0.002
    assert shipped.reroll == work_out(game, 100).reroll


def test_a_dice_graph_is_kept_for_the_next_process_unless_it_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("ALEHOUSE_CACHE", str(tmp_path))
    sides, path = BuccaneersRules(**SAFE).sides, tmp_path / "buccaneers.chart"
    made, whole = turn_graph._from_cache(sides), path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(turn_graph.DiceGraph, "__init__", None)
        assert turn_graph._from_cache(sides).graph.flat.odds.tolist() == [*made.graph.flat.odds]
    path.write_bytes(whole[:-9])
    assert len(turn_graph._from_cache(sides).graph) == len(made.graph)
    assert len(path.read_bytes()) == len(whole)
