"""The dice within one turn: where they are, the odds, and the choices. No scores, no ramparts."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations, product
from math import prod

from msgspec import Struct

from alehouse.core.game import Move
from alehouse.games.buccaneers.dice import (
    ALL_DICE,
    BOOT,
    DIE,
    HAND,
    JUG,
    SHIELD,
    SIDES,
    SKULL,
    Colours,
    Dice,
    Face,
    Sides,
    count,
    joined,
    only,
    without,
)
from alehouse.games.buccaneers.moves import Draw, Lock, Roll

SKULLS_TO_BUST = 3
SHIELDS_TO_REPAIR = 3

Draws = tuple[tuple[Draw, float], ...]
Rolls = tuple[tuple[Roll, float], ...]


class Turn(Struct, frozen=True, gc=False):
    """Each of the nine dice is in one of these four places. `Turn()` starts a turn."""

    jug: Colours = ALL_DICE
    hand: Colours = ()
    """Waiting to be rolled."""
    showing: Dice = ()
    """Just rolled, and not locked: jugs, shields and boots."""
    locked: Dice = ()

    @property
    def jugs(self) -> int:
        return count(self.locked, JUG)

    @property
    def shields(self) -> int:
        return count(self.locked, SHIELD)

    @property
    def skulls(self) -> int:
        return count(self.locked, SKULL)

    @property
    def bust(self) -> bool:
        return count(self.locked, SKULL) >= SKULLS_TO_BUST

    @property
    def shielded(self) -> bool:
        """Whether the shields that are locked end the turn and raise a rampart."""
        return count(self.locked, SHIELD) >= SHIELDS_TO_REPAIR

    @property
    def three_boots(self) -> bool:
        return count(self.showing, BOOT) == HAND

    @property
    def must_draw(self) -> bool:
        return len(self.hand) < HAND

    @property
    def can_roll(self) -> bool:
        """Whether the turn may go on, once the player has locked what they will."""
        return _can_roll(self.shields, len(self.hand) + len(self.jug))

    def draws(self) -> Draws:
        """Draw blind until three dice are in hand."""
        return _draws(self.jug, HAND - len(self.hand))

    def can_draw(self, move: Move) -> bool:
        return move in _drawable(self.jug, HAND - len(self.hand))

    def draw(self, move: Draw) -> "Turn":
        jug, hand = _drawn(self.jug, self.hand, move)
        return Turn(jug, hand, (), self.locked)

    def rolls(self, sides: tuple[Sides, ...]) -> Rolls:
        return _rolls(self.hand, sides)

    def roll(self, move: Roll) -> "Turn":
        """Skulls lock at once. The other dice wait for the player."""
        skulls, showing = _rolled(move)
        return Turn(self.jug, (), showing, joined(self.locked, skulls))

    def choices(self) -> tuple[Lock, ...]:
        """Every way to lock and then stop or roll again; those that leave the fewest first."""
        return _choices(self.showing, count(self.locked, SHIELD), len(self.jug))

    def lock(self, leave: Dice = ()) -> "Turn":
        """Lock the jugs and shields showing, but for `leave`. The rest go back in hand."""
        locking, hand = split(self.showing, leave)
        return Turn(self.jug, hand, (), joined(self.locked, locking))


def _can_roll(shields: int, unlocked: int) -> bool:
    return shields < SHIELDS_TO_REPAIR and unlocked >= HAND


# The same few dice come up over and over, so what follows from them is worked out once.


@cache
def split(showing: Dice, leave: Dice) -> tuple[Dice, Colours]:
    """The dice that lock, and the colours of those that don't. Boots are never locked."""
    locking = without(only(showing, JUG, SHIELD), leave)
    return locking, tuple(die.colour for die in without(showing, locking))


@cache
def _drawn(jug: Colours, hand: Colours, move: Draw) -> tuple[Colours, Colours]:
    return without(jug, move.colours), tuple(sorted(hand + move.colours))


@cache
def _rolled(move: Roll) -> tuple[Dice, Dice]:
    return only(move.dice, SKULL), only(move.dice, JUG, SHIELD, BOOT)


@cache
def _drawable(jug: Colours, wanted: int) -> frozenset[Move]:
    return frozenset(draw for draw, _ in _draws(jug, wanted))


@cache
def _draws(jug: Colours, wanted: int) -> Draws:
    ways = Counter(combinations(jug, wanted))
    return tuple((Draw(drawn), number / ways.total()) for drawn, number in ways.most_common())


@lru_cache(maxsize=1024)  # bounded, since players can make up any number of dice
def _rolls(hand: Colours, sides: tuple[Sides, ...]) -> Rolls:
    ways = Counter[Dice]()
    for faces in product(Face, repeat=HAND):
        dice = tuple(sorted(DIE[side] for side in zip(hand, faces, strict=True)))
        ways[dice] += prod(sides[colour][face] for colour, face in dice)
    return tuple((Roll(dice), number / SIDES**HAND) for dice, number in (+ways).most_common())


@cache
def _choices(showing: Dice, shields: int, in_jug: int) -> tuple[Lock, ...]:
    lockable, choices = only(showing, JUG, SHIELD), []
    leaves = (leave for size in range(HAND + 1) for leave in combinations(lockable, size))
    for leave in dict.fromkeys(leaves):
        locking, hand = split(showing, leave)
        choices.append(Lock(False, leave))
        if _can_roll(shields + count(locking, SHIELD), len(hand) + in_jug):
            choices.append(Lock(True, leave))
    return tuple(choices)
