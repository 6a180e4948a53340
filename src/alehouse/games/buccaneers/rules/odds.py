"""What the next roll may bring, worked out from the rules of a turn."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from alehouse.games.buccaneers.house_rules import Sides
from alehouse.games.buccaneers.rules.dice import JUG, SHIELD, SKULL, Colours, count
from alehouse.games.buccaneers.rules.turn import Turn, busts

CERTAIN = 1 - 1e-9
"""A higher probability falls short of 1 only by rounding."""


class Haul(NamedTuple):
    """The faces of a roll, whatever their colours. The rest are boots."""

    jugs: int
    shields: int
    skulls: int


def hauls(turn: Turn, sides: tuple[Sides, ...]) -> tuple[tuple[Haul, float], ...]:
    """What drawing and rolling may bring, with probabilities, once the player has locked."""
    return _hauls(turn.jug, turn.hand, sides)


def bust_risk(turn: Turn, sides: tuple[Sides, ...]) -> float:
    """The probability that the next roll is a bust, once the player has locked."""
    return _bust_risk(turn.jug, turn.hand, turn.skulls, sides)


@lru_cache(maxsize=4096)
def _bust_risk(jug: Colours, hand: Colours, skulls: int, sides: tuple[Sides, ...]) -> float:
    return sum(chance for haul, chance in _hauls(jug, hand, sides) if busts(skulls + haul.skulls))


@lru_cache(maxsize=4096)
def _hauls(jug: Colours, hand: Colours, sides: tuple[Sides, ...]) -> tuple[tuple[Haul, float], ...]:
    turn, odds = Turn(jug, hand), defaultdict[Haul, float](float)
    if turn.must_draw:
        for draw, drawn in turn.draws():
            for haul, rolled in _hauls((), turn.draw(draw).hand, sides):
                odds[haul] += drawn * rolled
    else:
        for roll, rolled in turn.rolls(sides):
            odds[Haul(*(count(roll.dice, face) for face in (JUG, SHIELD, SKULL)))] += rolled
    return tuple(odds.items())
