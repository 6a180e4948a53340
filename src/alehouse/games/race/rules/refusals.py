"""Why a move is refused. Each rule gives its own reasons, and `text.refusals` words them."""

from typing import Literal

from msgspec import Struct

from alehouse.core.game import Move
from alehouse.games.race.expansions.dice_master import Dice
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.beers import Beers


class NoTime(Struct, frozen=True):
    needed: int


class NoFare(Struct, frozen=True):
    """The backpack doesn't pay for a ride of so many TU."""

    time: int


class NoTrip(Struct, frozen=True):
    go: m.Go
    why: Literal["way_is_off", "here", "no_route", "not_that_way", "taken"]


class NoToast(Struct, frozen=True):
    toast: m.Toast
    why: Literal["nobody", "oneself", "elsewhere", "asleep", "done", "no_beer"]


class TooFewDice(Struct, frozen=True):
    spent: Dice
    obstacle: "Refusal"


class WrongPayment(Struct, frozen=True):
    paid: Beers
    why: Literal["mixed", "not_the_fare", "not_held", "one_by_one", "not_the_bribe"]


class OutOfTurn(Struct, frozen=True):
    """A move of another step than a turn's own choice."""

    move: Move


class NoBeer(Struct, frozen=True):
    colour: str


AtABrewery = Literal["nothing_to_taste", "nothing_to_buy", "tasted", "bought", "no_cheese"]
OfDice = Literal["no_dice", "backpack_full", "a_set", "wrong_dice", "wrong_die", "wrong_beers"]
Bare = AtABrewery | OfDice | Literal["too_drunk", "market_first", "deal_first", "unsettled"]
"""The state says all the rest."""
Refusal = NoTime | NoFare | NoTrip | NoToast | TooFewDice | WrongPayment | OutOfTurn | NoBeer | Bare
