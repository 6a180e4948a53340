"""The nine dice. Colours and faces sort in the order in which they are written."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class _Named(IntEnum):
    def __str__(self) -> str:
        return self._name_.lower()


class Colour(_Named):
    GREEN, BLUE, RED, BLACK = range(4)


class Face(_Named):
    JUG, SHIELD, BOOT, SKULL = range(4)


GREEN, BLUE, RED, BLACK = Colour
JUG, SHIELD, BOOT, SKULL = Face


class Die(NamedTuple):
    """A die with a face up."""

    colour: Colour
    face: Face

    def __str__(self) -> str:
        return f"{self.colour}:{self.face}"


DIE = {(colour, face): Die(colour, face) for colour in Colour for face in Face}
"""One object for each, since dice that are the same object compare fastest."""

# Both are kept sorted, so that the same dice are always the same value.
Colours = tuple[Colour, ...]
Dice = tuple[Die, ...]

ALL_DICE: Colours = (GREEN, GREEN, GREEN, BLUE, BLUE, BLUE, RED, RED, BLACK)
HAND = 3


@cache
def count(dice: Dice, face: Face) -> int:
    return sum(die.face is face for die in dice)


@cache
def only(dice: Dice, *faces: Face) -> Dice:
    return tuple(die for die in dice if die.face in faces)


def lockable(dice: Dice) -> Dice:
    """Those that a player may lock or leave. Skulls lock by themselves, and boots never do."""
    return only(dice, JUG, SHIELD)


def colours(dice: Dice) -> Colours:
    return tuple(die.colour for die in dice)


def joined(dice: Dice, more: Dice) -> Dice:
    return tuple(sorted(dice + more)) if dice and more else dice or more


def without(whole: tuple[T, ...], part: Iterable[T]) -> tuple[T, ...]:
    """What remains when each of `part` is taken away once, as far as it is there."""
    rest = list(whole)
    for item in part:
        if item in rest:
            rest.remove(item)
    return tuple(rest)


def written(dice: Dice | Colours) -> list[str]:
    """Dice in notation, which is also how JSON holds them."""
    return [*_written(dice)] if dice else []


@lru_cache(maxsize=8192)  # bounded, since a refused move can name any dice
def _written(dice: Dice | Colours) -> tuple[str, ...]:
    return tuple(map(str, dice))
