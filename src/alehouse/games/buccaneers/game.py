"""Beer Buccaneers as a game of Alehouse."""

import math
from functools import cached_property
from itertools import combinations

from alehouse.core.events import Event, Voice
from alehouse.core.game import CHANCE, Game, Move, OpenView, Parts, View
from alehouse.core.rules import Preset
from alehouse.games.buccaneers import moves, words
from alehouse.games.buccaneers.dice import ALL_DICE, HAND, Colours, Sides
from alehouse.games.buccaneers.house_rules import BuccaneersRules
from alehouse.games.buccaneers.island import Island
from alehouse.games.buccaneers.state import BuccaneersState
from alehouse.games.buccaneers.turn import Rolls, Turn

SECONDS_A_DECISION = 12
"""Our estimate of drawing, rolling, reading the dice and choosing."""


def seen(view: View) -> BuccaneersState:
    """The state behind a view. Nothing in this game is hidden."""
    assert isinstance(view, OpenView)
    assert isinstance(view.state, BuccaneersState)
    return view.state


class Buccaneers(Game):
    name = "buccaneers"
    title = "Beer Buccaneers"
    blurb = "Roll for jugs of beer as long as you dare: three skulls, and the pirates break in."
    credit = "From the rulebook of Beer Buccaneers, which names no author."
    caveat = "The rulebook's pictures are lost, so the faces of the dice are our reconstruction."
    player_counts = range(2, 7)
    Rules = BuccaneersRules
    parts = Parts(
        bots="adapted:bots",
        coach="adapted:coach",
        board="adapted:board",
        terminal="adapted:terminal",
        kit="adapted:kit",
        measures="adapted:measures",
        encoding="adapted:encoding",
        position="adapted:position",
        solver="adapted:solver",
    )
    presets = {  # noqa: RUF012
        "quick": Preset("Quick game", "First to 5, in half the turns.", {"target": 5}),
        "fair": Preset(
            "Fairer start",
            "First to 15: longer, and going first counts for a little less.",
            {"target": 15},
        ),
    }
    rules: BuccaneersRules

    @cached_property
    def sides(self) -> tuple[Sides, ...]:
        return self.rules.sides

    @cached_property
    def rolls(self) -> dict[Colours, Rolls]:
        """The odds of every hand."""
        return {hand: Turn(hand=hand).rolls(self.sides) for hand in combinations(ALL_DICE, HAND)}

    @cached_property
    def hands(self) -> dict[Move, Colours]:
        """Every roll that these dice can make, with the hand that makes it."""
        return {roll: hand for hand, rolls in self.rolls.items() for roll, _ in rolls}

    def start(self) -> BuccaneersState:
        return BuccaneersState(self, CHANCE, 0, (Island(),) * self.players)

    def parse(self, notation: str) -> Move:
        return moves.parse(notation)

    def word(self, event: Event, voice: Voice) -> str:
        return words.word(event, voice)

    def prompt(self, view: View) -> str:
        return words.prompt(seen(view))

    def describe(self, view: View, move: Move, voice: Voice) -> str:
        return words.describe(seen(view), move, voice)

    def decisions(self) -> float:
        """About how many choices all the players make, as fitted to games among `medium` bots."""
        return (9.5 + 6.1 * self.players) * math.pow(self.rules.target / 10, 1.2)

    def minutes(self) -> int:
        return math.ceil(self.decisions() * SECONDS_A_DECISION / 60)
