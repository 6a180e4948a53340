"""What the rules need of the game: its house rules, and the odds that follow from them."""

from abc import abstractmethod
from functools import cached_property
from itertools import combinations

from alehouse.core.game import Game
from alehouse.games.buccaneers.house_rules import BuccaneersRules, Sides
from alehouse.games.buccaneers.rules.dice import ALL_DICE, HAND, Colours, Dice
from alehouse.games.buccaneers.rules.island import Island
from alehouse.games.buccaneers.rules.moves import Roll
from alehouse.games.buccaneers.rules.refusals import NoSuchFace, Refusal
from alehouse.games.buccaneers.rules.turn import Rolls, Turn


class BuccaneersBase(Game):
    rules: BuccaneersRules

    @cached_property
    def sides(self) -> tuple[Sides, ...]:
        return self.rules.sides

    @cached_property
    def starting_islands(self) -> tuple[Island, ...]:
        return tuple(map(Island, self.rules.starting_scores(self.players)))

    @cached_property
    def rolls(self) -> dict[Colours, Rolls]:
        """The odds of every hand."""
        return {hand: Turn(hand=hand).rolls(self.sides) for hand in combinations(ALL_DICE, HAND)}

    @cached_property
    def hands(self) -> dict[Roll, Colours]:
        """Every roll that these dice can make, with the hand that makes it."""
        return {roll: hand for hand, rolls in self.rolls.items() for roll, _ in rolls}

    def refuses_faces(self, dice: Dice) -> NoSuchFace | None:
        return next((NoSuchFace(die) for die in dice if not self.sides[die.colour][die.face]), None)

    @abstractmethod
    def word_refusal(self, refusal: Refusal) -> str: ...
