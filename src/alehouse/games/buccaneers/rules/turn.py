"""The dice within one turn: where they are, the odds, and the choices. No scores, no ramparts."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations, product
from math import prod
from typing import Literal, NamedTuple

from msgspec import Struct

from alehouse.games.buccaneers.house_rules import SIDES, Sides
from alehouse.games.buccaneers.rules.dice import (
    ALL_DICE,
    BOOT,
    DIE,
    HAND,
    JUG,
    SHIELD,
    SKULL,
    Colours,
    Dice,
    Face,
    colours,
    count,
    joined,
    lockable,
    only,
    without,
)
from alehouse.games.buccaneers.rules.moves import Draw, Lock, Roll
from alehouse.games.buccaneers.rules.refusals import CannotLeave, MustStop, WrongDraw

SKULLS_TO_BUST = 3
SHIELDS_TO_REPAIR = 3

Draws = tuple[tuple[Draw, float], ...]
Rolls = tuple[tuple[Roll, float], ...]


class ToFree(NamedTuple):
    """The fewest dice that must be left unlocked, so that the player may roll again."""

    shields: int
    others: int
    """Jugs or more shields, to make three dice."""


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
        return busts(count(self.locked, SKULL))

    @property
    def shielded(self) -> bool:
        return repairs(count(self.locked, SHIELD))

    @property
    def three_boots(self) -> bool:
        return count(self.showing, BOOT) == HAND

    @property
    def must_draw(self) -> bool:
        return len(self.hand) < HAND

    @property
    def must_stop(self) -> Literal["shields", "dice"] | None:
        """What ends the turn, if anything, once the player has locked what they will."""
        return _must_stop(self.shields, len(self.hand) + len(self.jug))

    @property
    def way_on(self) -> Lock | None:
        """The way to roll again that leaves the fewest dice, if there is any."""
        return next((choice for choice in self.choices() if choice.again), None)

    def to_free(self, leave: Dice = ()) -> ToFree | None:
        """What it takes to roll again besides leaving these dice, if anything will do."""
        ways = [way.leave for way in self.choices() if way.again and not without(leave, way.leave)]
        if not ways:
            return None
        shields = min(count(way, SHIELD) for way in ways) - count(leave, SHIELD)
        return ToFree(shields, len(ways[0]) - len(leave) - shields)

    def draws(self) -> Draws:
        """Draw blind until three dice are in hand."""
        return _draws(self.jug, HAND - len(self.hand))

    def refuses_draw(self, move: Draw) -> WrongDraw | None:
        wanted = HAND - len(self.hand)
        if move in _drawable(self.jug, wanted):
            return None
        return WrongDraw("colours" if len(move.colours) == wanted else "count", wanted, self.jug)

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

    def refuses_lock(self, move: Lock) -> CannotLeave | MustStop | None:
        """Only a jug or shield of this roll can be left, and a locked die stays locked."""
        for die in move.leave:
            if die.face in (SKULL, BOOT):
                return CannotLeave("skull" if die.face is SKULL else "boot", die)
        for die in without(move.leave, self.showing):
            showing = self.showing.count(die)
            return CannotLeave("locked" if die in self.locked else "not showing", die, showing)
        if move.again and (end := self.lock(move.leave).must_stop):
            return MustStop(end, self.way_on)
        return None

    def lock(self, leave: Dice = ()) -> "Turn":
        """Lock the jugs and shields showing, but for `leave`. The rest go back in hand."""
        locking, hand = split(self.showing, leave)
        return Turn(self.jug, hand, (), joined(self.locked, locking))


def busts(skulls: int) -> bool:
    return skulls >= SKULLS_TO_BUST


def repairs(shields: int) -> bool:
    """Whether so many locked shields end the turn and raise a rampart."""
    return shields >= SHIELDS_TO_REPAIR


def _must_stop(shields: int, unlocked: int) -> Literal["shields", "dice"] | None:
    if repairs(shields):
        return "shields"
    return "dice" if unlocked < HAND else None


# The same few dice come up over and over, so what follows from them is worked out once.


@cache
def split(showing: Dice, leave: Dice) -> tuple[Dice, Colours]:
    """The dice that lock, and the colours of those that don't."""
    locking = without(lockable(showing), leave)
    return locking, colours(without(showing, locking))


@cache
def _drawn(jug: Colours, hand: Colours, move: Draw) -> tuple[Colours, Colours]:
    return without(jug, move.colours), tuple(sorted(hand + move.colours))


@cache
def _rolled(move: Roll) -> tuple[Dice, Dice]:
    return only(move.dice, SKULL), only(move.dice, JUG, SHIELD, BOOT)


@cache
def _drawable(jug: Colours, wanted: int) -> frozenset[Draw]:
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


def leaves(dice: Dice) -> list[Dice]:
    """Each set of dice that can be left from a roll, the smallest first. Two alike are one."""
    every = (leave for size in range(HAND + 1) for leave in combinations(lockable(dice), size))
    return list(dict.fromkeys(every))


@cache
def _choices(showing: Dice, shields: int, in_jug: int) -> tuple[Lock, ...]:
    choices = []
    for leave in leaves(showing):
        locking, hand = split(showing, leave)
        choices.append(Lock(False, leave))
        if not _must_stop(shields + count(locking, SHIELD), len(hand) + in_jug):
            choices.append(Lock(True, leave))
    return tuple(choices)
