"""The drawing, the menu and what a person may type."""

import io
import re
from random import Random

import pytest
from rich.console import Console
from support.buccaneers import conserved, played, position

import alehouse
from alehouse.drawing.terminal import Terminal

VOICE = alehouse.Voice(["[bold]Anna", "Bob", "W" * 40, "海" * 40], you=0)
ROLLED = played(position((4, 1), (2, 3)), "green:jug green:shield blue:shield")
terminal = Terminal.of(ROLLED.game)


def shown(renderable):
    console = Console(file=io.StringIO(), width=80)
    console.print(renderable)
    return console.file.getvalue()


def test_the_drawing_shows_the_table_without_colour_and_names_as_typed():
    text = shown(terminal.draw(ROLLED.view(0), VOICE))
    assert re.search(r"▸ +\[bold]Anna +4 +●●●●○····· +█ _ _ exposed", text)
    assert "Your turn: 1 point at stake" in text
    assert re.search("green jug.*green shield.*blue shield", text)
    assert "1 green, 2 blue, 2 red, 1 black" in text


def test_a_bust_stays_on_show():
    state = played(position((4, 1), (2, 3)), "red:skull red:skull black:skull")
    text = shown(terminal.draw(state.view(1), alehouse.Voice(VOICE.names, you=1)))
    assert "[bold]Anna went bust and lost everything" in text
    assert "black skull" in text


def test_every_position_fits_and_the_menu_numbers_its_moves_as_the_full_list_does():
    game = alehouse.load("buccaneers", 6, {"target": 30})
    players = [alehouse.bot("easy", game, 1)] * 6
    for step in alehouse.Match(game).steps(players, Random(1), limit=90):
        conserved(step.after)
        view = step.after.view(step.after.seat)
        text = shown(Terminal.of(game).draw(view, VOICE))
        assert len(text.splitlines()) <= 22
        assert "Points" in text
        if moves := view.moves():
            entries = re.findall(r"(\d+)\) (.{,30})", shown(Terminal.of(game).menu(view, VOICE)))
            assert entries
            for number, label in entries:
                assert game.describe(view, moves[int(number) - 1], VOICE).startswith(label[:5])


@pytest.mark.parametrize(
    ("dice", "offered"),
    [
        ("green:jug blue:shield blue:shield", [0, 1, 5, 9]),
        ("green:jug green:jug blue:jug", [0, 1]),
    ],
)
def test_the_menu_leaves_out_moves_that_throw_jugs_away(dice, offered):
    state = played(position(), dice)
    text = shown(terminal.menu(state.view(0), VOICE))
    assert [int(number) - 1 for number in re.findall(r"(\d+)\) ", text)] == offered
    assert f"moves for {len(state.moves()) - len(offered)} more" in text


def test_the_menu_offers_both_the_rampart_and_the_jugs():
    start = position((4, 2), (0, 3), shields_score=False)
    rolls = "green:jug blue:shield blue:shield", "again", "red:shield red:boot green:boot"
    text = shown(terminal.menu(played(start, *rolls).view(0), VOICE))
    assert "Stop and raise a rampart" in text
    assert "Leave a red shield, stop and bank 1 point" in text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("S", "stop"),
        ("roll again", "again"),
        ("a blue", "again leave blue:shield"),
        ("bank leave the jug", "stop leave green:jug"),
        ("again leave blue shield and green:shield", "again leave green:shield blue:shield"),
    ],
)
def test_shorthand(typed, meant):
    assert str(ROLLED.read(terminal.shorthand(ROLLED.view(0), typed))) == meant


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("a shield", "which die to leave: green:shield or blue:shield"),
        ("a skull", "only a jug or shield of this roll"),
        ("stop leave", "name dice"),
        ("a red jug", "shows no red jug"),
        ("", "not a move"),
    ],
)
def test_shorthand_does_not_guess(typed, reason):
    with pytest.raises(alehouse.IllegalMove, match=reason):
        ROLLED.read(terminal.shorthand(ROLLED.view(0), typed))


def test_a_bare_raid_means_the_only_rival():
    state = played(position(), "green:boot blue:boot red:boot")
    assert terminal.shorthand(state.view(0), "raid") == "raid 1"
