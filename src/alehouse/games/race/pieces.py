"""What a state of the race is made of."""

import enum

from msgspec import Struct

from alehouse.games.race import beers
from alehouse.games.race.dice_master import Dice, Die
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.moves import Way


class Stage(enum.StrEnum):
    """What is being decided. A step with only one outcome for the player is left out."""

    ACT = "act"
    SPEND = "spend"
    PAY = "pay"
    LOWER = "lower"
    DRINK = "drink"
    TAKE = "take"
    GAIN = "gain"
    LINGER = "linger"
    """A last exchange after taking a die, before the turn passes."""
    MARKET = "market"
    ROLL = "roll"
    DEAL = "deal"
    ROAD = "road"
    """Chance decides whether the train is late, or whether a car stops."""
    OVER = "over"


class Racer(Struct, frozen=True):
    """One player's pawn and personal board. Points are worked out from these, in `scoring`."""

    place: int = GRAND_PLACE
    time: int = 0
    """TU into the day; past its end after a delay."""
    asleep: bool = False
    """Out of the day."""
    alcohol: int = 0
    backpack: beers.Beers = beers.NONE
    cheeses: int = 0
    visited: frozenset[int] = frozenset()
    tasted: frozenset[int] = frozenset()
    bought: frozenset[int] = frozenset()
    bottles: frozenset[int] = frozenset()
    """The breweries that this player was first to reach."""
    coasters: int = 0
    trips: tuple[int, ...] = (0, 0, 0)
    """Those that arrived, in the order of `TRANSPORTS`."""
    toasts: int = 0
    toasted: int = 0
    drinks: int = 0
    """Beers drunk on public transport."""
    cards: tuple[int, ...] = ()
    dice_sets: int = 0
    souvenirs: int = 0
    """The points that bottles and coasters have scored so far."""


class Trip(Struct, frozen=True):
    """A trip between being named and being over."""

    way: Way
    start: int
    goal: int
    listed: int
    time: int
    """TU after any discount, before any delay."""
    dice: Dice = ()
    """Spent on it. They stay in the player's hand until it is over."""
    free: bool = False
    owed: int = 0
    """Beers of a bribe that are still to be handed over."""
    paid: str = ""
    """The colour that paid the fare."""
    die: Die | None = None
    """The die that it offers."""


class Cards(Struct, frozen=True):
    """The objectives on the table, each by its place in the map's list."""

    row: tuple[int, ...] = ()
    """The day's cards: the open ones, and behind them those that come next."""
    final: tuple[int, ...] = ()
    deck: tuple[int, ...] = ()
    """The day's cards that are still unseen, in no order: chance deals them."""
