"""Beers Market: what a taxi costs, and how paying for it moves the prices.

It knows nothing of the base game, so it also serves beside the real box.
"""

from functools import lru_cache
from itertools import combinations
from typing import Final, Literal, Self, get_args

from msgspec import Struct

from alehouse.core.errors import IllegalMove, InputError, unknown
from alehouse.games.race.expansions import wording
from alehouse.language import _

Colour = Literal["black", "yellow", "red", "brown"]
COLOURS: Final[tuple[str, ...]] = get_args(Colour)
CHEAPEST: Final = 1
SATURATED: Final = 4
TOTAL: Final = 10
OPENINGS: Final = tuple(combinations(COLOURS, 2))
"""The two colours that start on 3. Each pair is as likely as any other."""


class Market(Struct, frozen=True):
    """The four blocks on the board: how many beers of each colour buy one TU."""

    levels: tuple[int, ...]
    """In the order of `COLOURS`."""

    def __post_init__(self) -> None:
        on_the_scale = all(CHEAPEST <= level <= SATURATED for level in self.levels)
        if len(self.levels) != len(COLOURS) or not on_the_scale or sum(self.levels) != TOTAL:
            raise InputError("a market has four levels from 1 to 4, which add up to 10")

    @classmethod
    def opening(cls, first: str, second: str) -> Self:
        """The set-up: the two colours that were drawn stand on 3, the others on 2."""
        drawn = {_column(first), _column(second)}
        if len(drawn) == 1:
            raise IllegalMove(_("two different colours start on 3"))
        return cls(tuple(3 if column in drawn else 2 for column in range(len(COLOURS))))

    def level(self, colour: str) -> int:
        return self.levels[_column(colour)]

    def fare(self, colour: str, time: int) -> int:
        """The beers of one colour that a ride of so many TU costs."""
        return self.level(colour) * time

    def refusal(self, colour: str, time: int, held: int) -> str | None:
        """Why someone who holds so many beers of a colour can't pay with it, if they can't."""
        if time and self.level(colour) == SATURATED:
            return _(
                "the market is saturated with {colour} beer: it can't pay until it is lowered",
                colour=wording.colour(colour),
            )
        if held < (fare := self.fare(colour, time)):
            beers = wording.beers_of(colour, fare)
            return _("the fare is {beers}, and you have {held}", beers=beers, held=held)
        return None

    def open_colours(self) -> tuple[str, ...]:
        """The colours that can pay: those that have not saturated the market."""
        return tuple(colour for colour in COLOURS if self.level(colour) < SATURATED)

    @lru_cache(maxsize=4096)  # noqa: B019 (a market is four numbers)
    def longest_ride(self, stock: tuple[int, ...]) -> int:
        """The most TU that a stock of beers pays for, all in one colour."""
        prices = zip(stock, self.levels, strict=True)
        return max([held // level for held, level in prices if level < SATURATED])

    def lowerable(self, paid: str) -> tuple[str, ...]:
        """The colours that may go down after a fare. There is always one."""
        return tuple(other for other in COLOURS if other != paid and self.level(other) > CHEAPEST)

    def risen(self, colour: str) -> int:
        """A colour's level once it has paid a fare."""
        return self.level(colour) + 1

    def fallen(self, colour: str) -> int:
        return self.level(colour) - 1

    def after_fare(self, paid: str, lowered: str) -> Self:
        """The colour that paid goes up a step, and another of the player's choice comes down."""
        if refusal := self.refusal(paid, 1, held=SATURATED):
            raise IllegalMove(refusal)
        if lowered == paid:
            raise IllegalMove(
                _(
                    "{colour} paid the fare and goes up: lower another colour",
                    colour=wording.colour(paid),
                )
            )
        if self.level(lowered) == CHEAPEST:
            raise IllegalMove(
                _("{colour} is on 1 and can't go lower", colour=wording.colour(lowered))
            )
        levels = list(self.levels)
        levels[_column(paid)], levels[_column(lowered)] = self.risen(paid), self.fallen(lowered)
        return type(self)(tuple(levels))

    def to_json(self) -> dict[str, int]:
        return dict(zip(COLOURS, self.levels, strict=True))


def purchase(usual: int = 3, *, taxi_only: bool = False, three_beers: bool = False) -> int:
    """The beers in a purchase: one more where there are only taxis, unless the table says 3."""
    return usual + (taxi_only and not three_beers)


def _column(colour: str) -> int:
    if colour not in COLOURS:
        raise unknown("colour of beer", colour, COLOURS)
    return COLOURS.index(colour)
