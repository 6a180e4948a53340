"""Dice Master: dice that are earned by travelling, and exchanged for time, beer or points.

It knows nothing of the base game or its map, so it also serves beside the real box. `DiceMaster`
is the rules for one set of dice, and `DicePool` is where those dice lie.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from typing import Final, Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.errors import IllegalMove, InputError
from alehouse.core.text import quoted
from alehouse.games.race.expansions import wording
from alehouse.language import N_, _, listing

X: Final = 0
"""The face of a black die that shows a cross."""
BLACK: Final = "black"
HITCHHIKING: Final = "hitchhiking"
TAXI: Final = "taxi"
SET_POINTS: Final = 15
HELD_POINTS: Final = 3


class Die(NamedTuple):
    colour: str
    face: int

    def __str__(self) -> str:
        return f"{self.colour}:{self.face or 'x'}"

    @property
    def shows(self) -> str:
        return str(self.face or "X")

    @classmethod
    def parse(cls, text: str) -> Self:
        """The die written as `red:4` or `black:x`."""
        colour, _colon, face = text.strip().lower().partition(":")
        number = face.isdecimal() and len(face) <= 2 and int(face)
        if not colour.isalpha() or not (number or face == "x"):
            raise IllegalMove(
                _("{typed} is not a die: write one as red:4 or black:x", typed=quoted(text))
            )
        return cls(colour, number or X)


Dice = tuple[Die, ...]
"""Always sorted, so that the same dice compare equal."""

BLACK_THREE: Final = Die(BLACK, 3)


class Kind(Struct, frozen=True):
    """The dice of one colour."""

    colour: str
    transport: str
    count: int
    faces: tuple[int, ...]


class Benefit(Struct, frozen=True):
    """What some dice are worth. A player has the shorter trip or the beers, never both."""

    discount: int = 0
    free_trip: bool = False
    beers: int = 0
    points: int = 0


ONE_DIE: Final = Benefit(discount=1, beers=1)
TWO_DIFFERENT: Final = Benefit(discount=2, beers=2)
TWO_IDENTICAL: Final = Benefit(free_trip=True, beers=4)
ONE_OF_EACH: Final = Benefit(points=SET_POINTS)


class DicePool(Struct, frozen=True):
    """Where every die is."""

    board: Dice
    aside: Dice
    """Black dice that show X, waiting for a hitchhike to fail."""
    held: tuple[Dice, ...]
    """By seat."""
    unrolled: tuple[str, ...]
    """The colours of the dice that must be rolled before play goes on, the next one first."""

    def rolled(self, die: Die) -> Self:
        """A rolled die goes on the board, or aside if it shows X."""
        if die.colour not in self.unrolled:
            raise IllegalMove(
                _("no {colour} die is to be rolled", colour=wording.colour(die.colour))
            )
        waiting = list(self.unrolled)
        waiting.remove(die.colour)
        if die.face == X:
            return replace(self, aside=_plus(self.aside, [die]), unrolled=tuple(waiting))
        return replace(self, board=_plus(self.board, [die]), unrolled=tuple(waiting))

    def taken(self, seat: int, die: Die) -> Self:
        """A player puts a die next to their personal board."""
        held = self._holding(seat, _plus(self.held[seat], [die]))
        if die.face == X:
            aside = _minus(self.aside, [die], N_("there is no {die} set aside"))
            return replace(self, held=held, aside=aside)
        board = _minus(self.board, [die], N_("there is no {die} on the board"))
        return replace(self, held=held, board=board)

    def used(self, seat: int, dice: Dice) -> Self:
        """Used dice go back: a black one showing 3, the others to be rolled again."""
        kept = _minus(self.held[seat], dice, N_("there is no {die} in your hand"))
        return replace(
            self,
            held=self._holding(seat, kept),
            board=_plus(self.board, [BLACK_THREE for die in dice if die.colour == BLACK]),
            unrolled=self.unrolled + tuple(die.colour for die in dice if die.colour != BLACK),
        )

    def points(self, seat: int) -> int:
        """What a player's dice score if the game ends now."""
        return HELD_POINTS * len(self.held[seat])

    def to_json(self) -> dict[str, object]:
        return {
            "board": names(self.board),
            "aside": names(self.aside),
            "held": [names(dice) for dice in self.held],
        }

    def _holding(self, seat: int, dice: Dice) -> tuple[Dice, ...]:
        return (*self.held[:seat], dice, *self.held[seat + 1 :])


class DiceMaster(Struct, frozen=True, cache_hash=True):
    """The rules, for one box of dice and one table's options."""

    kinds: tuple[Kind, ...]
    rolled_black: bool = False
    identical: Literal["value", "colour", "both"] = "value"
    black_route: Literal["named", "any"] = "named"
    named_route: frozenset[int] = frozenset({15, 28})
    taxi_only: bool = False
    """Beers Market's option. The taxi then stands in for hitchhiking."""

    def __post_init__(self) -> None:
        if self.rolled_black and self.taxi_only:
            raise InputError("rolled_black needs a hitchhike that can fail, and taxi_only has none")
        if len({kind.colour for kind in self.kinds}) != 3 or len(self.kinds) != 3:
            raise InputError("Dice Master takes dice of three different colours")
        if self.colour_of(HITCHHIKING) != BLACK:
            raise InputError("the dice for hitchhiking are the black ones")

    def set_up(self, players: int) -> DicePool:
        """The black dice lie showing 3, unless the table rolls them too. The rest are rolled."""
        colours = [kind.colour for kind in self.kinds for _die in range(kind.count)]
        placed = () if self.rolled_black else (BLACK_THREE,) * colours.count(BLACK)
        unrolled = tuple(colour for colour in colours if self.rolled_black or colour != BLACK)
        return DicePool(placed, (), ((),) * players, unrolled)

    def odds(self, colour: str) -> dict[Die, float]:
        """How a die of one colour may land."""
        faces = [face for kind in self.kinds if kind.colour == colour for face in kind.faces]
        return {Die(colour, face): faces.count(face) / len(faces) for face in sorted(set(faces))}

    def colour_of(self, transport: str) -> str | None:
        """The colour that a transport earns and spends. The taxi has none of its own."""
        if transport == TAXI and self.taxi_only:
            transport = HITCHHIKING
        for kind in self.kinds:
            if kind.transport == transport:
                return kind.colour
        return None

    def earned(
        self, pool: DicePool, transport: str, listed: int, cost: int, breweries: Iterable[int]
    ) -> Die | None:
        """The die on the board that a trip lets its traveller take, if there is one.

        `listed` is the route's time and `cost` that time after any discount. `breweries` are
        those at the route's ends, so only one on the way to or from the Grand-Place.
        """
        colour, ends = self.colour_of(transport), frozenset(breweries)
        if colour is None or len(ends) != 2 or cost == 0:
            return None
        if colour == BLACK and self.black_route == "named" and ends != self.named_route:
            return None
        return die if (die := Die(colour, listed)) in pool.board else None

    def consolation(self, pool: DicePool) -> Die | None:
        """The X that a player whose hitchhike failed may take, while any lies aside."""
        return pool.aside[0] if pool.aside else None

    def benefit(self, dice: Dice) -> Benefit:
        """What these dice are exchanged for."""
        match dice:
            case [_]:
                return ONE_DIE
            case [first, second]:
                return TWO_IDENTICAL if self._alike(first, second) else TWO_DIFFERENT
            case [first, second, third] if len({first.colour, second.colour, third.colour}) == 3:
                return ONE_OF_EACH
        raise IllegalMove(_("exchange one die, two dice, or three dice of three different colours"))

    @lru_cache(maxsize=4096)  # noqa: B019 (it is small, and the same for most games)
    def exchanges(self, held: Dice) -> tuple[Dice, ...]:
        """Every different handful that has a benefit: single dice, pairs, then one of each."""
        by_colour = [[die for die in held if die.colour == kind.colour] for kind in self.kinds]
        sets = (tuple(sorted(dice)) for dice in product(*by_colour))
        return tuple(dict.fromkeys([*combinations(held, 1), *combinations(held, 2), *sets]))

    def brings_anything(self, dice: Dice, has_room: bool) -> bool:
        """Dice that buy beers bring nothing to a full backpack."""
        return bool(self.benefit(dice).points) or has_room

    @lru_cache(maxsize=4096)  # noqa: B019
    def trip_time(self, dice: Dice, transport: str, listed: int) -> int | None:
        """The TU that a trip costs with these dice, or None if they don't apply to it."""
        benefit = self.benefit(dice)
        if benefit.free_trip:
            return 0
        if benefit.discount and self.colour_of(transport) in [die.colour for die in dice]:
            return max(0, listed - benefit.discount)
        return None

    def beers(self, dice: Dice, room: int) -> tuple[tuple[str, ...], ...]:
        """Every mix of the dice's colours that they buy, less the beers that wouldn't fit."""
        count = min(self.benefit(dice).beers, room)
        colours = dict.fromkeys(die.colour for die in dice)
        return tuple(combinations_with_replacement(colours, count)) if count > 0 else ()

    def _alike(self, first: Die, second: Die) -> bool:
        if self.identical == "value":
            return first.face == second.face
        return first.colour == second.colour if self.identical == "colour" else first == second


def names(dice: Dice) -> list[str]:
    return [str(die) for die in dice]


def in_words(dice: Iterable[Die]) -> str:
    """`a red 4 and a black X`."""
    return listing(wording.a_die(die.colour, die.shows) for die in dice)


def _plus(dice: Dice, more: Iterable[Die]) -> Dice:
    return tuple(sorted([*dice, *more]))


def _minus(dice: Dice, gone: Iterable[Die], lacking: str) -> Dice:
    """Only from a hand do several dice go at once."""
    left = list(dice)
    for die in gone:
        if die not in left:
            cause = N_("there is no other {die} in your hand") if die in dice else lacking
            raise IllegalMove(_(cause, die=die))
        left.remove(die)
    return tuple(left)
