"""The race's moves, and their notation."""

from typing import Final, Literal

from alehouse.core.game import Move
from alehouse.games.race.expansions.dice_master import TAXI, Dice, Die, names
from alehouse.games.race.map import Transport
from alehouse.games.race.rules.beers import Beers, by_colour

Way = Literal["bike", "train", "hitch", "taxi", "bribe"]
"""A way to travel. `train` is any public transport."""

TRANSPORT: Final[dict[Way, Transport]] = {
    "bike": "bicycle",
    "train": "public_transport",
    "hitch": "hitchhiking",
    "taxi": "hitchhiking",
    "bribe": "hitchhiking",
}
"""Which of a route's times each way takes."""
FOR_DICE: Final[dict[Way, str]] = {**TRANSPORT, "taxi": TAXI}
"""Each way as Dice Master sees it: a bribed ride is hitchhiking, and a taxi is not."""


class Go(Move, frozen=True):
    way: Way
    place: int

    def __str__(self) -> str:
        return f"{self.way} {self.place}"


class Plain(Move, frozen=True):
    """A move that is all said in its name."""

    name: str

    def __str__(self) -> str:
        return self.name


TASTE: Final = Plain("taste")
BUY: Final = Plain("buy")
EAT: Final = Plain("eat")
REST: Final = Plain("rest")
END: Final = Plain("end")
PASS: Final = Plain("pass")
"""Declines what a step offers: dice for a trip, a drink, a die, or a last exchange."""
ON_TIME: Final = Plain("on time")
LATE: Final = Plain("late")
LIFT: Final = Plain("lift")
NO_LIFT: Final = Plain("no lift")


class Toast(Move, frozen=True):
    seat: int
    colour: str

    def __str__(self) -> str:
        return f"toast {self.seat + 1} {self.colour}"  # people count players from 1


class Spend(Move, frozen=True):
    """Dice for the trip that has just been named."""

    dice: Dice

    def __str__(self) -> str:
        return " ".join(["spend", *names(self.dice)])


class Pay(Move, frozen=True):
    """A fare or a bribe."""

    beers: Beers

    def __str__(self) -> str:
        return f"pay {_counts(self.beers)}"


class Lower(Move, frozen=True):
    colour: str

    def __str__(self) -> str:
        return f"lower {self.colour}"


class Drink(Move, frozen=True):
    colour: str

    def __str__(self) -> str:
        return f"drink {self.colour}"


class Take(Move, frozen=True):
    die: Die

    def __str__(self) -> str:
        return f"take {self.die}"


class Exchange(Move, frozen=True):
    """Dice for beers or for points."""

    dice: Dice

    def __str__(self) -> str:
        return " ".join(["exchange", *names(self.dice)])


class Gain(Move, frozen=True):
    """The mix of beers that the exchanged dice buy."""

    beers: Beers

    def __str__(self) -> str:
        return f"gain {_counts(self.beers)}"


class OpenMarket(Move, frozen=True):
    """Chance draws the two colours that start on 3."""

    colours: tuple[str, str]

    def __str__(self) -> str:
        return " ".join(["market", *self.colours])


class Roll(Move, frozen=True):
    die: Die

    def __str__(self) -> str:
        return f"roll {self.die}"


class Deal(Move, frozen=True):
    """Chance turns up an objective, by its place in the map's list of them."""

    card: int

    def __str__(self) -> str:
        return f"deal {self.card + 1}"


class First(Move, frozen=True):
    """Chance draws who sets off first."""

    seat: int

    def __str__(self) -> str:
        return f"first {self.seat + 1}"


def _counts(beers: Beers) -> str:
    return " ".join(f"{count} {colour}" for colour, count in by_colour(beers).items())
