"""What players are told."""

import pytest
from support.buccaneers import played, position

from alehouse import Voice

ANNA = Voice(["Anna", "Bob"], you=0)
BOOTS = "green:boot blue:boot red:boot"


def told(state, move):
    return [event.text for event in state.step(move).told(0, ANNA) if event.text]


def labels(state):
    view = state.view(0)
    return [state.game.describe(view, move, ANNA) for move in view.moves()]


@pytest.mark.parametrize(
    ("ramparts", "price"),
    [
        (3, "One of your ramparts fell, leaving two."),
        (1, "The buccaneers overran your island and took 7 points! Three new ramparts went up."),
    ],
)
def test_a_bust_is_told_with_its_price(ramparts, price):
    state = position((7, ramparts), (0, 3))
    state = played(state, "green:jug green:jug black:skull", "again", "draw blue red red")
    assert told(state, "roll blue:jug red:skull red:skull") == [
        "You rolled a blue jug and two red skulls.",
        "Three skulls! You went bust and spilled 3 jugs.",
        price,
    ]


def test_a_raid_that_collapses_names_the_victim():
    state = played(position((0, 3), (8, 1), raid_collapses=True), BOOTS)
    assert labels(state) == ["Raid Bob, wiping out 8 points", "Spare everyone"]
    assert told(state, "raid 1") == [
        "Three boots! You kicked down Bob's last rampart.",
        "The buccaneers overran Bob's island and took 8 points! Three new ramparts went up.",
    ]


def test_a_stop_tells_the_points_the_repair_and_the_win():
    state = played(position((9, 1), (0, 3)), "green:jug blue:shield blue:shield", "again")
    state = played(state, "green:jug blue:shield red:boot")
    assert state.game.prompt(state.view(0)).startswith("Three shields: stop, or")
    assert told(state, "stop leave green:jug") == [
        "You left a green jug unlocked.",
        "You banked 1 point, making 10.",
        "Three shields! You raised a rampart, making two.",
        "You saved the beer and won with 10 points!",
    ]


def test_the_guides_example_is_labelled_with_its_points_and_its_risk():
    state = played(position(), "green:jug blue:boot red:skull", "again")
    state = played(state, "green:jug blue:jug black:skull")
    # One draw in four leaves the red die in the jug.
    risk = 1 - (5 / 6) ** 3 / 4 - (5 / 6) ** 2 * (4 / 6) * 3 / 4
    assert labels(state)[:2] == ["Stop and bank 3 points", f"Roll again ({risk:.0%} to bust)"]
    assert f"a {risk:.0%} chance" in state.game.how_to_play()


def test_more_players_and_a_higher_target_take_longer():
    six = position(*[()] * 6).game
    assert position(target=1).game.minutes() == 1
    assert position().game.minutes() < six.minutes() < position(target=30).game.minutes()
