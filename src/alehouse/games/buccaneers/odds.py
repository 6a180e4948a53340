"""What the next roll may bring, worked out from the rules of a turn."""

from collections.abc import Iterator
from functools import lru_cache

from alehouse.games.buccaneers.dice import SKULL, Sides, only
from alehouse.games.buccaneers.turn import Turn


def next_rolls(turn: Turn, sides: tuple[Sides, ...]) -> Iterator[tuple[Turn, float]]:
    """Each way that the dice can lie after drawing and rolling, with its probability."""
    # With three dice in hand the only draw is of nothing.
    for draw, drawn in turn.draws():
        held = turn.draw(draw)
        for roll, rolled in held.rolls(sides):
            yield held.roll(roll), drawn * rolled


def bust_risk(turn: Turn, sides: tuple[Sides, ...]) -> float:
    """The probability that the next roll is a bust, once the player has locked."""
    return _bust_risk(Turn(turn.jug, turn.hand, (), only(turn.locked, SKULL)), sides)


@lru_cache(maxsize=16_384)
def _bust_risk(turn: Turn, sides: tuple[Sides, ...]) -> float:
    return sum(probability for rolled, probability in next_rolls(turn, sides) if rolled.bust)
