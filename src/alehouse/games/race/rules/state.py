"""A moment of the race, and what it is made of."""

import enum
from abc import abstractmethod
from functools import lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.game import Move, OpenView, State, View
from alehouse.games.race.expansions.dice_master import Dice, DiceMaster, DicePool, Die
from alehouse.games.race.expansions.market import Market
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import beers
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.events import Log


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
    LOT = "lot"
    """Chance draws who sets off first in an even start."""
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

    def with_beers(self, more: beers.Beers) -> Self:
        return replace(self, backpack=beers.plus(self.backpack, more))

    def without_beers(self, fewer: beers.Beers) -> Self:
        return replace(self, backpack=beers.minus(self.backpack, fewer))


class Trip(Struct, frozen=True):
    """A trip between being named and being over."""

    way: m.Way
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


class RaceState(State, frozen=True):
    game: RaceBase
    stage: Stage
    racers: tuple[Racer, ...]
    cards: Cards
    dice: DicePool | None
    market: Market | None = None
    day: int = 0
    """From 0."""
    mover: int = 0
    """Whose turn it is, also while chance acts."""
    first: int | None = 0
    """The seat that the order of play starts from. None until an even start has drawn it."""
    trip: Trip | None = None
    exchanging: Dice = ()
    """The dice whose beers are being chosen."""
    took_die: bool = False
    """Whether the mover may still exchange, even though the turn is to pass."""
    toasts: frozenset[tuple[int, int, int]] = frozenset()
    """Each as its place, the lower seat and the higher seat."""

    @property
    def racer(self) -> Racer:
        return self.racers[self.mover]

    @property
    def order(self) -> tuple[int, ...]:
        """The seats, as they take turns among equals."""
        return self.game.orders[self.first or 0]

    @property
    def time_left(self) -> int:
        """The TU that remain of the mover's day."""
        return self.game.days[self.day] - self.racers[self.mover].time

    @property
    def held(self) -> Dice:
        """The mover's dice."""
        return self.dice.held[self.mover] if self.dice else ()

    @property
    def room(self) -> int:
        """The beers that still fit in the mover's backpack."""
        return self.game.numbers.backpack - sum(self.racer.backpack)

    @property
    def exchanges(self) -> tuple[m.Exchange, ...]:
        """Those that would bring the mover something."""
        held = self.held
        return _exchanges(self.game.dice_master, held, self.room > 0) if held else ()

    @property
    def bottles_taken(self) -> frozenset[int]:
        """The breweries that somebody has reached."""
        return frozenset[int]().union(*[racer.bottles for racer in self.racers])

    def have_toasted(self, place: int, one: int, other: int) -> bool:
        return (place, min(one, other), max(one, other)) in self.toasts

    def with_racer(self, racer: Racer, seat: int | None = None) -> Self:
        """The state with the mover, or another seat, changed."""
        racers = list(self.racers)
        racers[self.mover if seat is None else seat] = racer
        return replace(self, racers=tuple(racers))

    def asking(self, stage: Stage, trip: Trip | None = None) -> Self:
        """The state in which the mover has this to decide."""
        return replace(self, actor=self.mover, stage=stage, trip=trip)

    @abstractmethod
    def _apply(self, move: Move, events: Log) -> "RaceState": ...


def state_of(view: View) -> RaceState:
    """The race has no secrets, so a view holds the whole state."""
    assert isinstance(view, OpenView)
    assert isinstance(view.state, RaceState)
    return view.state


@lru_cache(maxsize=4096)
def _exchanges(master: DiceMaster, held: Dice, has_room: bool) -> tuple[m.Exchange, ...]:
    handfuls = master.exchanges(held)
    return tuple(m.Exchange(dice) for dice in handfuls if master.brings_anything(dice, has_room))
