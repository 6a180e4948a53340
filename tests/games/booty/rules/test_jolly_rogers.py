"""The house rule that places the Jolly Rogers."""

from itertools import product

import pytest
from support.booty import after, flags_on, looks_like, position

import alehouse
from alehouse import InputError
from alehouse.games.booty.game import Booty
from alehouse.games.booty.house_rules import BootyRules
from alehouse.games.booty.research.encoding import BootyEncoding

BOARD = {"rows": 7, "jolly_rogers": "a1,b2,c6,d3,e5,f7"}


@pytest.mark.parametrize(
    "given",
    ["a1,b2,c6,d3,e5,f7", "F7 e5 d3; c6, b2, A1", ["f7", " A1", "c6", "b2", "e5", "d3"]],
)
def test_squares_are_read_in_any_order_and_listed_by_column(given):
    game = alehouse.load("booty", rules={"rows": 7, "jolly_rogers": given})
    seen, squares = game.start().view(None).to_json(), ["a1", "b2", "c6", "d3", "e5", "f7"]
    assert (seen["jolly_rogers"], seen["coins"], seen["booty"]) == (squares, squares, [7, 7])
    assert [game.grid.owner(column) for column in range(6)] == [0, 0, 1, 0, 1, 1]
    assert game == alehouse.load("booty", rules=game.rules.changed())


@pytest.mark.parametrize("given", [None, "none", "", []])
def test_with_none_they_alternate(given):
    assert alehouse.load("booty", rules={"jolly_rogers": given}) == alehouse.load("booty")


@pytest.mark.parametrize(
    ("squares", "more", "cause"),
    [
        ("a1,b2,c1,d7,e6,f8", {}, "f8 is off the board, which runs from a1 to f7"),
        ("a1,b2,c1,d7,e6,g7", {}, "g7 is off the board"),
        ("a1,b2,c1,d7,e6,f7", {"columns": 4}, "e6 is off the board, which runs from a1 to d7"),
        ("a1,b2,c4,d7,e6,f7", {}, "c4 is on the middle row"),
        ("a1,b2,c1,d7,e6", {}, "column f has none"),
        ("a1,a2,c1,d7,e6,f7", {}, "column a has 2"),
        ("a1,a1,b2,c1,d7,e6,f7", {}, "column a has 2"),
        ("a1,b2,c1,d2,e6,f7", {}, "one side has 4 and the other 2"),
        ("a1,b2,c1,d6,e6,f6", {}, "the coins on d6, e6 and f6 would start in a run"),
        ("a1,b2,c3,d7,e6,f7", {"diagonals": True}, "a1, b2 and c3 would start in a run"),
        ("a0,b2,c1,d7,e6,f7", {}, "'a0' is not a square"),
        ("a1,b2,c1,d7,e6,7f", {}, "'7f' is not a square"),
        ("a1,b2,c1,d7,e6,f²", {}, "is not a square"),
        ([1, 2, 1, 7, 6, 7], {}, "jolly_rogers"),
    ],
)
def test_a_board_that_the_rules_forbid_is_refused(squares, more, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        alehouse.load("booty", rules={"rows": 7, "jolly_rogers": squares, **more})
    assert refusal.value.field.startswith("jolly_rogers")


@pytest.mark.parametrize(("rows", "diagonals"), [(6, False), (6, True), (7, True)])
def test_just_the_even_boards_without_a_run_are_allowed(rows, diagonals):
    rules = {"rows": rows, "columns": 4, "diagonals": diagonals}
    runs = alehouse.load("booty", rules=rules).grid.runs
    for coins in product(range(rows), repeat=4):
        near, far = sum(row < rows // 2 for row in coins), sum(row >= rows / 2 for row in coins)
        try:
            allowed = BootyRules.read({**rules, "jolly_rogers": flags_on(r + 1 for r in coins)})
        except InputError:
            allowed = None
        assert bool(allowed) == (near == far == 2 and not runs(coins)), coins


@pytest.mark.parametrize(
    ("flags", "booty", "buried"),
    [
        ("a1,b2,c1,d6,e5,f6", (7, 7), (0, 1, 0)),
        ("a6,b2,c1,d6,e5,f1", (8, 6), (5, 1, 0)),
        ("a6,b5,c4,d1,e2,f1", (10, 4), (5, 4, 3)),
    ],
)
def test_a_plunder_costs_those_whose_jolly_rogers_it_empties(flags, booty, buried):
    picture = """
        . . . . . .
        . . . . . o
        . . . o . .
        o o . . . .
        . . . . o .
        . . o . . .
    """
    table = after(position(picture, jolly_rogers=flags), "play 1 f6", "play 2 c3").table
    assert (table.booty, table.coins[:3]) == (booty, buried)


def test_a_run_that_burying_makes_is_left_for_the_rival():
    picture = """
        . . . . . o
        . . . . . .
        o o . . . .
        . . . . . .
        . . o . . .
        . . . o o .
    """
    state = position(picture, jolly_rogers="a5,b6,c1,d2,e1,f6")
    looks_like(
        after(state, "play 1 f5", "play 2 c4"),
        """
        . o . . . .
        o . . . . o
        . . . . . .
        . . . . . .
        . . . . . .
        . . o o o .
        """,
    )


def test_an_encoding_has_one_layout_for_all_boards_of_a_size():
    plain, placed = (alehouse.load("booty", rules=rules) for rules in ({"rows": 7}, BOARD))
    assert BootyEncoding(plain).actions() == BootyEncoding(placed).actions()
    first, second = (BootyEncoding(game).observe(game.start().view(0)) for game in (plain, placed))
    assert sum(a != b for a, b in zip(first, second, strict=True)) == 2 * len("bcde")


@pytest.mark.parametrize("name", Booty.presets)
def test_the_presets_keep_the_board_that_they_were_made_for(name):
    rules = Booty.preselect(Booty.table_rules, Booty.presets[name].rules)
    grid, usual = alehouse.load("booty", rules=rules).grid, alehouse.load("booty").grid
    assert (grid.rows, grid.jolly_rogers) == (usual.rows, usual.jolly_rogers)


def test_a_player_who_owes_nothing_is_not_said_to_bury():
    picture = """
        . . . . . .
        . . . . . .
        . . . o o .
        . . . . . .
        o . . . . o
        . o . . . .
        . . o . . .
        """
    state = position(picture, jolly_rogers="a3,b2,c3,d5,e6,f5").play("play 1 a4")
    buried = [event for event in state.step("play 2 f5").events if event.kind == "buried"]
    said = [state.game.word(event, alehouse.Voice(("Ann", "Bo"), 0)) for event in buried]
    assert said == ["", "Bo buried 3 coins on d5, e6 and f5, leaving 4."]
