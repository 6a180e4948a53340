"""A position is accepted if play can reach it, and refused with the reason if it can't occur."""

from itertools import product
from random import Random

import pytest
from support.position import decisions, entered, reread

import alehouse
from alehouse.core.errors import InputError
from alehouse.drawing.position import Unfinished
from alehouse.games.booty import Booty
from alehouse.games.booty.board import possible
from alehouse.games.booty.board.position import BootyPositionForm
from alehouse.games.booty.rules.tabletop import Tabletop

FIVE, FOUR, THREE = "hand=1,2,3,4,5", "plays=1&hand=1,2,3,4", "plays=0&hand=1,2,3"
HOUSES = [
    {},
    {"rows": 6, "columns": 8, "diagonals": True, "coins": 30, "turn_limit": 21},
    {"rows": 6, "columns": 4, "sword": "seven", "wasted_moves": True},
    {"rows": 14, "sword": "seven"},
    Booty.peoples_board(),
    {"rows": 6, "jolly_rogers": "a3,b3,c4,d2,e4,f5", "diagonals": True},
]


def copied(view, counting):
    """As its seat would enter it, with or without counting cards and turns."""
    seen, seat = view.to_json(), view.seat
    counts = {"turn": seen["turn"], "discards": seen["discards"], "known": seen["known"][1 - seat]}
    return reread(
        view.game,
        seat=seat,
        booty=(seen["booty"][seat], seen["booty"][1 - seat]),
        plays=seen["plays_left"],
        **{name: seen[name] for name in ("coins", "pirate", "hand")},
        **(counts if counting else {}),
    )


@pytest.mark.parametrize("rules", HOUSES)
@pytest.mark.parametrize(("level", "games", "limit"), [("easy", 1, 150), ("random", 8, 28)])
def test_every_position_from_play_is_accepted_with_the_same_moves(rules, level, games, limit):
    game = alehouse.load("booty", 2, rules)
    form = BootyPositionForm(game)
    for step in decisions(game, level, games, limit):
        real = step.before.view(step.before.actor)
        assert form.view(copied(real, counting=False)).moves() == real.moves()
        asked = copied(real, counting=True)
        view = form.view(asked)
        assert view.moves() == real.moves()
        theirs, ours = (each.to_json() | {"last_turn": None} for each in (real, view))
        assert ours == theirs
        if step.after.actor == real.seat:
            after = asked.edited(form.after(asked, step.after))
            assert form.view(after).moves() == step.after.moves()


@pytest.mark.parametrize(
    ("query", "rules", "reason"),
    [
        (f"{FIVE}&coins=a10", {}, "a coin is on a10, but the board ends at f9"),
        (f"{FIVE}&pirate=e2", {"columns": 4}, "the pirate is on e2, but the board ends at d9"),
        (f"{FIVE}&coins=a2,a5", {}, "a column has one coin, so they can't be on a2 and a5"),
        (f"{FIVE}&booty=7,8", {}, "the booties add up to 14, not 15"),
        (f"{FIVE}&booty=14", {}, "there are two booties"),
        ("hand=sword,sword&known=sword,sword", {}, "only 3 sword arms, and here are 4"),
        ("hand=4,4,4&discards=4,4", {}, "only 4 cards numbered 4, and here are 5"),
        ("hand=4,4,4&played=4,4", {}, "only 4 cards numbered 4, and here are 5"),
        ("known=1,2,3,4,5,6", {}, "your rival holds 5 cards, not 6"),
        (f"{FIVE}&plays=1", {}, "with one card played a hand has 4 cards, not 5"),
        (f"{FIVE}&discards=1,2,3", {}, "the discards are an even number"),
        (f"{FOUR}&discards=1,2", {}, "the discards are an odd number"),
        (f"{FIVE}&discards=" + "1,2,3,4,5,6," * 3, {}, "the deck would have run out"),
        (f"{FIVE}&discards=6,6&turn=1", {}, "the two cards that settled who starts"),
        (f"{FIVE}&coins=a4,b4,c4", {}, "the run on a4, b4 and c4 would have been plundered"),
        (f"{THREE}&coins=a2,b3,c4", {"diagonals": True}, "would have been plundered"),
        (f"{FIVE}&coins=b4,c1,d1,e1", {}, "the run on c1, d1 and e1 would"),
        (f"{FOUR}&coins=a4,b4,c4,d6,e6,f6", {}, "one card can't have lined up"),
        (f"{FOUR}&coins=a4,b4,c4,d4,e4&pirate=c4", {}, "one card can't have lined up"),
        (f"{FIVE}&turn=1&pirate=c5", {}, "the pirate stays off the board"),
        (f"{FIVE}&turn=2&coins=a9,b3", {}, "it takes 3 cards or more"),
        (f"{FOUR}&turn=1", {}, "the first card of the game must have moved a coin"),
        (f"{FIVE}&turn=2&booty=8,6", {}, "your booty can't have grown to 8 by turn 2"),
        (f"{FIVE}&turn=3&booty=3,11&seat=1", {}, "your rival's booty can't have grown to 11"),
        (f"{FIVE}&turn=61", {"turn_limit": 60}, "the game ends with turn 60"),
        (f"{FIVE}&booty=14,0", {"turn_limit": 3}, "the game ends with turn 3"),
        (f"{THREE}&turn=60", {"turn_limit": 60}, "the last turn ends before the pirate moves"),
        ("hand=9", {}, "'9' is not a card"),
        ("pirate=sea", {}, "'sea' is not a square"),
    ],
)
def test_what_cannot_occur_is_refused_with_the_reason(query, rules, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        entered("booty", query, **rules)
    assert not isinstance(refusal.value, Unfinished)


@pytest.mark.parametrize("query", [f"{FIVE}&coins=d1", f"{FOUR}&coins=a4,b4,c4,d4,e4"])
def test_a_run_may_be_left_by_burying_or_made_by_the_first_card(query):
    view = entered("booty", query)
    assert view.game.grid.runs(view.table.coins)


def test_a_short_hand_is_only_unfinished():
    with pytest.raises(Unfinished, match=r"tap 2 more cards for your hand$"):
        entered("booty", "hand=1,2,3")


@pytest.mark.parametrize("rules", HOUSES[::2])
def test_following_a_turn_keeps_played_cards_out_of_the_deck_and_never_turns_the_clock_back(rules):
    game = alehouse.load("booty", 2, rules)
    form = BootyPositionForm(game)
    for step in decisions(game, "easy", 1, 150):
        real = step.before.view(step.before.actor)
        if real.plays_left == 2:
            asked = copied(real, counting=False)
            first, played = form.view(asked), []
        if step.after.actor == real.seat:
            state = form.view(asked).sample(Random(0)).play(step.move)
            asked = reread(game, **asked.edited(form.after(asked, state)).model_dump())
            view, played = form.view(asked), sorted([*played, step.move.card])
            assert (view.table.turn, view.deck_size) == (first.table.turn, first.deck_size)
            assert list(view.table.discards) == played


def test_played_cards_join_the_discards_and_go_with_a_shuffle():
    view = entered("booty", f"{FIVE}&played=6,6&discards=2,3&turn=3")
    assert view.table.discards == (2, 3, 6, 6)
    form = BootyPositionForm(view.game)
    for played, kept in (("1,2,3,4,5,6,6,6", 8), ("1,2,3,4,5,5,5,6,6,6", 0)):
        asked = form.blank().edited({"plays": 0, "hand": "1,2,3", "played": played, "turn": 9})
        state = form.view(asked).sample(Random(0)).play("pirate stay")
        after = asked.edited(form.after(asked, state))
        assert (len(after.played), after.turn) == (kept, 11)


@pytest.mark.parametrize("flags", [None, "a2,b2,c5,d5", "a4,b3,c3,d6"])
@pytest.mark.parametrize("diagonals", [False, True])
def test_the_boards_that_are_accepted_are_just_those_that_a_turn_can_leave(flags, diagonals):
    rules = {"rows": 6, "columns": 4, "jolly_rogers": flags, "diagonals": diagonals}
    grid = alehouse.load("booty", 2, rules).grid
    every = set(product(range(grid.rows), repeat=grid.columns))
    left = {grid.bury(coins, grid.runs(coins)) for coins in every}
    for coins in every - left:
        with pytest.raises(InputError, match="would have been plundered"):
            possible.check_runs(grid, Tabletop(coins, (8, 8)), 2, ())
    for coins in left:
        possible.check_runs(grid, Tabletop(coins, (8, 8)), 2, ())
