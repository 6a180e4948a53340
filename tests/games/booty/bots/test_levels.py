import subprocess
import sys
from random import Random

import pytest
from support.booty import position, random_steps

import alehouse
from alehouse.games.booty.bots.medium import WIN, Evaluator
from alehouse.games.booty.bots.threats import pairs_in, threats_on
from alehouse.games.booty.bots.turns import plans
from alehouse.games.booty.rules.cards import minus

# Lining up a, b and c wins one coin from the rival. Lining up d, e and f wins two.
CHOICE = """
    . . . . . .
    . . . o o .
    . . . . . o
    . . . . . .
    o o . . . .
    . . o . . .
"""


def turn_by(level, state, seed=1):
    bot = alehouse.bot(level, state.game, seed)
    while state.actor == 0:
        state = state.play(bot.choose(state.view(0)))
    return state


@pytest.mark.parametrize("level", ["medium", "best"])
def test_the_cost_of_burying_is_counted(level):
    state = position(
        CHOICE, hand="1 6 6 6 6", other="2 2 2 3 3", booty=(6, 8), turn=9, turn_limit=9
    )
    assert turn_by(level, state).table.booty[1] <= 6


@pytest.mark.parametrize("level", ["medium", "best"])
def test_a_win_is_taken(level):
    assert turn_by(level, position(CHOICE, booty=(13, 1))).winners == (0,)


def test_medium_knows_that_a_loss_of_three_ruins_a_booty_of_two():
    state = position(CHOICE, jolly_rogers="a1,b2,c1,d6,e5,f6")
    danger, coins = Evaluator(state.view(0), Random(1)).danger, state.table.coins
    assert (danger(coins, None, booty=3), danger(coins, None, booty=2)) == (3, WIN)


def test_easy_takes_a_plunder_that_one_card_makes():
    state = position(CHOICE).play("play 3 c4")
    assert turn_by("easy", state).table.booty[0] > 7


@pytest.mark.parametrize(
    ("level", "rival"), [("easy", "random"), ("medium", "easy"), ("best", "medium")]
)
def test_each_level_beats_the_one_below(level, rival):
    game = alehouse.load("booty", rules={"turn_limit": 30})
    bots = [alehouse.bot(level, game, 1), alehouse.bot(rival, game, 2)]
    assert alehouse.Match(game).run(bots, Random(3)).state.winners == (0,)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"diagonals": True, "sword": "seven", "rows": 7},
        {"rows": 7, "jolly_rogers": "a1,b2,c1,d7,e6,f7"},
    ],
)
def test_threats_are_those_found_by_trying_every_turn(rules):
    found = 0
    for step in random_steps(5, turn_limit=40, coins=30, **rules):
        state = step.before
        if state.table.phase != "play" or (view := state.view(state.actor)).plays_left != 2:
            continue
        grid, victim, costing = state.game.grid, 1 - state.actor, [0, 0, 0]
        for plan in plans(view, view.moves()):
            for loss in range(grid.owed(grid.runs(plan.coins))[victim]):
                costing[loss] |= pairs_in(minus(view.hand, *plan.kept))
        threats = threats_on(grid).against(victim, state.table.coins, state.table.pirate)
        one, two, three = (pairs & pairs_in(view.hand) for pairs in threats)
        assert one == costing[0]
        # Runs are seen three columns at a time, so some that span more are undercounted.
        assert two == (two & costing[1] if grid.diagonals else costing[1])
        assert three == (costing[2] if "jolly_rogers" in rules else 0)
        found += bool(one)
    assert found > 10


def test_best_is_ready_once_prepared(monkeypatch, tmp_path):
    game = alehouse.load("booty")
    alehouse.bots.prepare("best", game)
    turn_by("best", position(CHOICE))
    monkeypatch.setenv("ALEHOUSE_CACHE", str(tmp_path))
    assert not alehouse.bots.ready("best", game)
    alehouse.bots.prepare("best", game)
    assert alehouse.bots.ready("best", game)


def test_only_thinking_as_best_imports_the_compiler():
    script = """
import sys, random, alehouse
game = alehouse.load("booty", rules={"turn_limit": 2})
alehouse.bot("best", game), alehouse.bots.ready("best", game)
alehouse.Match(game).run([alehouse.bot("medium", game)] * 2, random.Random(1))
sys.exit("numba" in sys.modules or "numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
