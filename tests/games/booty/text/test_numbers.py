"""Every number that is promised or told is the one that the rules give."""

import re
from random import Random

import pytest
from support.booty import EVENTS, after, position

import alehouse
from alehouse.drawing.board import Scene
from alehouse.games.booty import Booty
from alehouse.games.booty.board import BootyBoard
from alehouse.games.booty.rules import events

BOARDS = [
    {},
    Booty.peoples_board(),
    {"rows": 7, "jolly_rogers": "a1,b2,c1,d7,e6,f7"},
    {"rows": 6, "columns": 4, "jolly_rogers": "a5,b2,c3,d4", "wasted_moves": True},
    {"rows": 6, "columns": 8, "jolly_rogers": "a3,b1,c2,d2,e6,f4,g5,h5", "diagonals": True},
]
SQUARES = re.compile(r"[a-h]\d+")


def spots(parts):
    """Each landing's markup, by its move."""
    landings = parts["booty-targets"].split('class="booty-landing')[1:]
    return {re.search('data-move="(.*?)"', landing)[1]: str(landing) for landing in landings}


def check_promise(step, label, spot):
    """Hold a second card's label and spot to what it did, and say what kind of move it was."""
    seat, happened = step.before.actor, list(map(EVENTS.read, step.events))
    shown = re.findall(r">([+\d]+)</text>", spot)
    payers = sorted(map(int, re.findall(r"booty-payer seat-(\d)", spot)))
    assert f'aria-label="{label}"' in spot
    plunder = next((event for event in happened if isinstance(event, events.Plundered)), None)
    if not plunder:
        assert ("plunder" in label, shown, payers) == (False, [], [])
        return "slide"
    assert f"plunder {len(plunder.squares)} coins" in label
    assert ("win" in label) == ("i-crown" in spot) == (step.after.winners == (seat,))
    if "win" in label:
        return "win"
    gain = step.after.table.booty[seat] - step.before.table.booty[seat]
    graves = {e.seat: e.squares for e in happened if isinstance(e, events.Buried)}
    assert f"to gain {gain or 'nothing'}:" in label
    assert shown == [f"+{gain}" if gain else "0"]
    assert payers == [payer for payer in sorted(graves) for _ in graves[payer]]
    rivals, _, own = label.partition(": ")[2].replace("your ", "").partition("you ")
    assert SQUARES.findall(rivals) == graves.get(1 - seat, [])
    assert SQUARES.findall(own) == graves.get(seat, [])
    return gain


def test_spots_labels_and_tips_agree_with_what_then_happens_over_whole_games():
    seen, costs = set(), set()
    for seed, board in enumerate(BOARDS * 2):
        game = alehouse.load("booty", rules={"coins": 7, "turn_limit": 24, **board})
        bots = [alehouse.bot("easy", game, seed + seat) for seat in (0, 1)]
        earlier = game.opening.booty
        for step in alehouse.Match(game).steps(bots, Random(seed)):
            state, seat = step.before, step.before.actor
            if seat is alehouse.CHANCE or not (view := state.view(seat)).plays_left:
                continue
            voice = alehouse.Voice(you=seat)
            parts = BootyBoard(game).draw(Scene(view, voice, moves=view.moves())).parts
            if view.plays_left == 2:
                lost = max(earlier[seat] - state.table.booty[seat], 0)
                told = re.findall(r"cost you (\d+)", parts["booty-tip"])
                assert told == [str(lost)] * bool(lost)
                earlier, costs = state.table.booty, costs | {lost}
                continue
            marks = spots(parts)
            for move in view.moves():
                label = game.describe(view, move, voice)
                seen.add(check_promise(state.step(move), label, marks[str(move)]))
    assert seen >= {"slide", "win", 0, 1, 2, 3}
    assert costs >= {0, 1, 2, 3}


@pytest.mark.parametrize("board", [*BOARDS, {"rows": 6, "jolly_rogers": "a6,b5,c6,d1,e2,f1"}])
def test_the_guide_has_the_tables_board_and_an_example_that_can_be_played_on_it(board):
    game = alehouse.load("booty", rules=board)
    guide, grid = " ".join(game.how_to_play().split()), game.grid
    assert f"{grid.columns} columns" in guide
    assert f"{grid.rows} rows" in guide
    assert f"starts at {game.opening.booty[0]}." in guide
    sides = re.search(r"Jolly Rogers are on (\w\d.*?), and the second's on (.*?)\.", guide).groups()
    for seat, side in enumerate(sides):
        homes = [str(home) for home in grid.jolly_rogers if grid.owner(home.column) == seat]
        assert SQUARES.findall(side) == homes

    first = "abcdefgh".index(re.search(r"\| \| (\w) ", guide)[1])
    rows = [(6, 1)[column % 2] for column in range(grid.columns)]
    rows[first : first + 3] = 4, 2, 5
    lines = [" ".join(".o"[at == row] for at in rows) for row in range(grid.rows, 0, -1)]
    start = position("\n".join(lines), **board)
    one, two = re.findall("`(play .*?)`", guide)
    step = after(start, one).step(two)
    plundered, own, rivals = (event.facts["squares"] for event in step.events[1:])
    told = re.search(
        r"You plunder (.*?)\. You bury (.*?), and your rival (.*?)\. You are (\d)", guide
    )
    assert [SQUARES.findall(part) for part in told.groups()[:3]] == [plundered, own, rivals]
    assert int(told[4]) == step.after.table.booty[0] - start.table.booty[0]


@pytest.mark.parametrize(
    ("rules", "words", "usual"),
    [
        ({"coins": 5}, "**House rule.** Each player has 5", "Each player has 10"),
        ({"rows": 13}, "**House rule.** The board has", "and 9 rows"),
        ({"sword": "seven"}, "**House rule.** Seven", "Any number from 1 to 6"),
        ({"wasted_moves": True}, "**House rule.** Yes", "it must shift its coin"),
        ({"diagonals": True}, "diagonal", "side by side in a row, and"),
        ({"turn_limit": 25}, "once turn 25 has", None),
    ],
)
def test_the_guide_tells_a_house_rule_only_where_it_holds(rules, words, usual):
    plain, housed = (
        " ".join(alehouse.load("booty", rules=given).how_to_play().split()) for given in ({}, rules)
    )
    assert (words in plain, words in housed) == (False, True)
    assert not usual or (usual in plain, usual in housed) == (True, False)
