import ast
from pathlib import Path

import pytest
from msgspec.structs import replace
from support.race import dice

from alehouse import IllegalMove, InputError
from alehouse.games.race.expansions import dice_master, market, wording
from alehouse.games.race.expansions.dice_master import DiceMaster, DicePool, Die, Kind, X

BLACK = Kind("black", "hitchhiking", 3, (3, 3, 3, X, X, X))
YELLOW = Kind("yellow", "public_transport", 4, (1, 2, 2, 3, 3, 4))
RED = Kind("red", "bicycle", 5, (1, 2, 3, 4, 5, 6))
MASTER = DiceMaster((BLACK, YELLOW, RED))
POOL = DicePool(dice("black:3 red:3 yellow:2"), (), ((), ()), ())


def test_set_up_lays_the_black_dice_on_three_and_rolls_nine():
    pool = MASTER.set_up(2)
    assert pool.board == dice("black:3 black:3 black:3")
    assert pool.unrolled == ("yellow",) * 4 + ("red",) * 5
    assert MASTER.odds("yellow")[Die("yellow", 2)] == pytest.approx(1 / 3)


def test_printed_example_georgette_hitchhikes_three_tu_and_takes_a_black_three():
    die = MASTER.earned(POOL, "hitchhiking", listed=3, cost=3, breweries=(28, 15))
    assert die == Die("black", 3)
    after = POOL.taken(0, die)
    assert after.to_json() == {
        "board": ["red:3", "yellow:2"],
        "aside": [],
        "held": [["black:3"], []],
    }
    assert after.points(0) == 3


@pytest.mark.parametrize(
    ("options", "transport", "listed", "cost", "ends", "die"),
    [
        ({}, "bicycle", 3, 3, (1, 2), "red:3"),
        ({}, "bicycle", 3, 1, (1, 2), "red:3"),
        ({}, "bicycle", 3, 0, (1, 2), "None"),
        ({}, "bicycle", 2, 2, (1, 2), "None"),
        ({}, "bicycle", 3, 3, (1,), "None"),
        ({}, "public_transport", 2, 2, (1, 2), "yellow:2"),
        ({}, "hitchhiking", 3, 3, (1, 2), "None"),
        ({"black_route": "any"}, "hitchhiking", 3, 3, (1, 2), "black:3"),
        ({"black_route": "any"}, "hitchhiking", 2, 2, (15, 28), "None"),
        ({}, "taxi", 3, 3, (15, 28), "None"),
        ({"taxi_only": True}, "taxi", 3, 3, (15, 28), "black:3"),
    ],
)
def test_which_die_a_trip_earns(options, transport, listed, cost, ends, die):
    assert str(replace(MASTER, **options).earned(POOL, transport, listed, cost, ends)) == die


@pytest.mark.parametrize(
    ("handful", "times"),
    [
        ("red:4", [3, None, None, None]),
        ("black:x", [None, None, 3, None]),
        ("red:4 yellow:2", [2, 2, None, None]),
        ("red:4 red:5", [2, None, None, None]),
        ("red:2 yellow:2", [0, 0, 0, 0]),
        ("black:x black:x", [0, 0, 0, 0]),
        ("black:3 red:3 yellow:3", [None] * 4),
    ],
)
def test_what_dice_make_of_a_trip_of_four_tu(handful, times):
    transports = ("bicycle", "public_transport", "hitchhiking", "taxi")
    assert [MASTER.trip_time(dice(handful), transport, 4) for transport in transports] == times


def test_a_trip_never_costs_less_than_nothing():
    assert MASTER.trip_time(dice("red:4 red:5"), "bicycle", 1) == 0


def test_beers_come_in_any_mix_of_the_dice_s_colours_as_far_as_they_fit():
    assert MASTER.beers(dice("red:4"), 12) == (("red",),)
    assert MASTER.beers(dice("red:4 yellow:2"), 12) == (
        ("red", "red"),
        ("red", "yellow"),
        ("yellow", "yellow"),
    )
    assert [mix.count("red") for mix in MASTER.beers(dice("red:2 yellow:2"), 12)] == [4, 3, 2, 1, 0]
    assert MASTER.beers(dice("red:2 red:2"), 3) == (("red",) * 3,)
    assert MASTER.beers(dice("red:2"), 0) == ()


def test_only_one_of_each_colour_scores_fifteen():
    assert MASTER.benefit(dice("black:3 red:1 yellow:2")).points == 15
    with pytest.raises(IllegalMove, match="three different colours"):
        MASTER.benefit(dice("red:3 red:1 yellow:2"))
    assert [len(d) for d in MASTER.exchanges(dice("black:3 red:1 red:1 yellow:2"))] == [
        1,
        1,
        1,
        2,
        2,
        2,
        2,
        3,
    ]


@pytest.mark.parametrize(
    ("identical", "free"),
    [
        ("value", [True, False, True]),
        ("colour", [False, True, True]),
        ("both", [False, False, True]),
    ],
)
def test_what_identical_means(identical, free):
    pairs = ["red:2 yellow:2", "red:2 red:5", "red:2 red:2"]
    master = replace(MASTER, identical=identical)
    assert [master.benefit(dice(pair)).free_trip for pair in pairs] == free


def test_used_dice_return_black_on_three_and_the_others_rolled():
    pool = DicePool((), (), (dice("black:x red:4"),), ()).used(0, dice("black:x red:4"))
    assert pool == DicePool(dice("black:3"), (), ((),), ("red",))
    assert pool.rolled(Die("red", 6)) == DicePool(dice("black:3 red:6"), (), ((),), ())
    with pytest.raises(IllegalMove, match="no red:4 in your hand"):
        pool.used(0, dice("red:4"))
    with pytest.raises(IllegalMove, match="no yellow die"):
        pool.rolled(Die("yellow", 1))


def test_a_rolled_black_x_waits_aside_for_a_failed_hitchhike():
    master = replace(MASTER, rolled_black=True)
    pool = master.set_up(2)
    assert (len(pool.unrolled), master.consolation(pool)) == (12, None)
    pool = pool.rolled(Die("black", X)).rolled(Die("black", 3))
    assert (pool.board, master.consolation(pool)) == (dice("black:3"), Die("black", X))
    assert pool.taken(1, Die("black", X)).aside == ()


def test_an_owner_s_own_colours_and_faces():
    master = DiceMaster((BLACK, YELLOW, Kind("blue", "bicycle", 5, (2, 4, 8))))
    pool = master.set_up(2).rolled(Die("blue", 8))
    assert master.earned(pool, "bicycle", 8, 8, (3, 4)) == Die.parse("Blue:8")
    with pytest.raises(InputError, match="three different colours"):
        DiceMaster((BLACK, RED, RED))
    with pytest.raises(InputError, match="taxi_only"):
        DiceMaster(MASTER.kinds, rolled_black=True, taxi_only=True)


@pytest.mark.parametrize("module", [dice_master, market, wording])
def test_an_expansion_knows_nothing_of_the_base_game(module):
    tree = ast.parse(Path(module.__file__).read_text(encoding="utf-8"))
    sources = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    games = {source for source in sources if source.startswith("alehouse.games")}
    assert games <= {"alehouse.games.race.expansions"}
