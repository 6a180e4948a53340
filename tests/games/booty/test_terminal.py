import re
from io import StringIO

import pytest
from rich.console import Console
from support.booty import after, position, random_steps

from alehouse import IllegalMove, Voice
from alehouse.games.booty.terminal import BootyTerminal

BOARD = """
    . . . . . o
    . . . . . .
    . . . o . .
    . . . . . .
    o @ . . . .
    . . o . o .
"""
NAMES = ("[red]Anna", "Bartholomew the Terrible of Tortuga")


def shown(part, view, counting=True):
    console = Console(file=StringIO(), width=200)
    terminal = BootyTerminal(view.game)
    terminal.counting = counting
    console.print(part(terminal, view, Voice(NAMES, view.seat)))
    return [line.rstrip() for line in console.file.getvalue().splitlines()]


def read(state, typed):
    return state.read(BootyTerminal(state.game).shorthand(state.view(0), typed))


def test_the_board_is_legible_without_colour():
    text = "\n".join(
        shown(BootyTerminal.draw, position(BOARD, turn_limit=60).play("play 1 d3").view(1))
    )
    assert " 4 │ ·   ·   ·   ○   ·   · │" in text
    assert " 2 │ ●  [●]  ·   ·   ·   · │" in text
    assert "[red]Anna: d4→d3" in text
    for words in ("60 turns left", "[red]Anna  booty 7", "[?] [?] [?] [?]", "[1] [2] [3] [5] [6]"):
        assert words in text


@pytest.mark.parametrize("rules", [{"coins": 3}, {"rows": 14, "columns": 8, "coins": 30}])
def test_it_fits_a_terminal_and_the_menu_numbers_the_moves(rules):
    for step in random_steps(2, turn_limit=12, **rules)[::2]:
        state = step.after
        view = state.view(state.actor if state.moves() else None)
        lines = shown(BootyTerminal.draw, view)
        assert len(lines) <= 22
        choices = shown(BootyTerminal.menu, view) if view.acting else []
        assert max(map(len, lines + choices)) <= 80
        numbered = re.findall(r"(?<![\d-])(\d+):([a-h]\d+|stay)", " ".join(choices))
        assert bool(numbered) == view.acting
        for number, square in numbered:
            assert str(view.moves()[int(number) - 1]).endswith(f" {square}")


def test_the_menu_points_out_plunder():
    lines = shown(BootyTerminal.menu, position(BOARD).play("play 4 f2").view(0))
    assert (
        "Slide c1 to c2 with a 1, and plunder 3 coins to gain 1: "
        "your rival pays for b6, and you for a1 and c1"
    ) in " ".join(line.strip() for line in lines)


def test_jolly_rogers_are_drawn_and_listed_wherever_they_stand():
    text = "\n".join(
        shown(BootyTerminal.draw, position(BOARD, jolly_rogers="a3,b2,c5,d1,e4,f6").view(0))
    )
    for words in (
        "╭─────────▼───────▼───▼─╮",
        " 5 │ ·   ·   ▼   ·   ·   · │",
        " 3 │ ▲   ·   ·   ·   ·   · │",
        "╰─▲───▲───────▲─────────╯",
        "Jolly Rogers on c5, e4 and f6",
        "Jolly Rogers on a3, b2 and d1",
    ):
        assert words in text


def test_the_rivals_cards_are_shown_only_when_counting():
    views = (step.after.view(0) for step in random_steps(1, turn_limit=20, coins=30))
    view = next(view for view in views if len(view.known()[1]) == 5)
    on, off = ("\n".join(shown(BootyTerminal.draw, view, flag)) for flag in (True, False))
    assert (on.count("[?]"), off.count("[?]")) == (0, 5)
    assert ("counting" in on, "counting" in off) == (True, False)
    assert len(re.findall(r"\[(\d|sword)\]", off)) == len(view.hand)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2 c3", "play 2 c3"),
        ("2c3", "play 2 c3"),
        ("c3 2", "play 2 c3"),
        ("c3", "play 2 c3"),
        ("c1-c3", "play 2 c3"),
        ("c1 to c3", "play 2 c3"),
        ("c6", "play sword c6"),
        ("s c3", "play sword c3"),
        ("sc3", "play sword c3"),
        ("sword arm c3", "play sword c3"),
        ("play sword c3", "play sword c3"),
    ],
)
def test_shorthand_for_a_card(typed, meant):
    state = position(BOARD)
    assert str(read(state, typed)) == meant


@pytest.mark.parametrize(
    ("typed", "meant"), [("c3", "c3"), ("pirate c3", "c3"), ("stay", "stay"), ("b2", "stay")]
)
def test_shorthand_for_the_pirate(typed, meant):
    state = after(position(BOARD), "play 1 e2", "play 2 e4")
    assert str(read(state, typed)) == f"pirate {meant}"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("d6", "type '2 d6', '3 d6' or '4 d6'"),
        ("c6", "none of your cards takes the coin on c1 to c6"),
        ("b4", "under the pirate"),
        ("a2 c2", "a coin keeps to its column"),
        ("h4", "off the board"),
        ("stay", "play two cards before"),
        ("avast", "is not a move"),
    ],
)
def test_shorthand_that_cannot_be_played_says_why(typed, reason):
    state = position(BOARD, hand="1 2 3 4 4")
    with pytest.raises(IllegalMove, match=reason):
        read(state, typed)
