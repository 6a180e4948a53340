"""What the tests know about Beer Buccaneers."""

from itertools import product

from hypothesis import strategies as st
from msgspec.structs import replace

import alehouse
from alehouse.games.buccaneers.rules.events import EVENTS as EVENTS
from alehouse.games.buccaneers.rules.island import Island

NINE_DICE = sorted(["green"] * 3 + ["blue"] * 3 + ["red"] * 2 + ["black"])
ANY_SIDES = [list(sides) for sides in product(range(7), repeat=4) if sum(sides) == 6]

RULES = st.fixed_dictionaries(
    {"target": st.integers(1, 4)},
    optional={
        # Green dice that often score keep a game short, whatever the others show.
        "green": st.sampled_from([sides for sides in ANY_SIDES if sides[0] >= 3]),
        "blue": st.sampled_from(ANY_SIDES),
        "red": st.sampled_from(ANY_SIDES),
        "black": st.sampled_from(ANY_SIDES),
        "shields_score": st.booleans(),
        "raid_collapses": st.booleans(),
    },
)


def conserved(state):
    table = state.view(None).to_json()
    dice = table["jug"] + table["hand"] + table["showing"] + table["locked"]
    assert sorted(die.partition(":")[0] for die in dice) == NINE_DICE
    assert len(table["scores"]) == len(table["ramparts"]) == state.game.players
    assert all(0 <= standing <= 3 for standing in table["ramparts"])
    for seat, score in enumerate(table["scores"]):
        assert score >= 0
        assert (score >= state.game.rules.target) == (seat in state.winners)


def position(*islands, **rules):
    """Seat 0's turn is about to start. Each seat is given as (score, ramparts standing)."""
    game = alehouse.load("buccaneers", len(islands) or 2, rules)
    return replace(game.start(), islands=tuple(Island(*i) for i in islands or [(), ()]))


def throw(state, dice):
    """Draw what it takes, and roll these dice."""
    colours = [die.partition(":")[0] for die in dice.split()]
    for colour in state.view(None).to_json()["hand"]:
        colours.remove(colour)
    if colours:
        state = state.play("draw " + " ".join(colours))
    return state.play("roll " + dice)


def played(state, *steps):
    """The state after some steps, each a player's move or three dice to throw."""
    for step in steps:
        state = throw(state, step) if ":" in step.split()[0] else state.play(step)
    return state
