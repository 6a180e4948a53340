"""A moment of the race, and which rule each of its moves belongs to."""

from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from alehouse.core.events import Event
from alehouse.core.game import Move, Odds, State
from alehouse.games.race import (
    brewery,
    day,
    exchange,
    fares,
    objectives,
    scoring,
    table,
    travel,
    why_not,
)
from alehouse.games.race import moves as m
from alehouse.games.race.dice_master import Dice, Pool
from alehouse.games.race.market import OPENINGS, Market
from alehouse.games.race.pieces import Cards, Racer, Stage, Trip

if TYPE_CHECKING:
    from alehouse.games.race.game import Race

_OPENINGS: Odds = tuple((m.OpenMarket(pair), 1 / len(OPENINGS)) for pair in OPENINGS)


class RaceState(State, frozen=True):
    game: "Race"
    stage: Stage
    racers: tuple[Racer, ...]
    cards: Cards
    dice: Pool | None
    market: Market | None = None
    day: int = 0
    """From 0."""
    mover: int = 0
    """Whose turn it is, also while chance acts."""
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
    def time_left(self) -> int:
        """The TU that remain of the mover's day."""
        return self.game.days[self.day] - self.racers[self.mover].time

    @property
    def held(self) -> Dice:
        """The mover's dice."""
        return self.dice.held[self.mover] if self.dice else ()

    @property
    def winners(self) -> tuple[int, ...]:
        return scoring.winners(self) if self.actor is None else ()

    def with_racer(self, racer: Racer, seat: int | None = None) -> Self:
        """The state with the mover, or another seat, changed."""
        racers = list(self.racers)
        racers[self.mover if seat is None else seat] = racer
        return replace(self, racers=tuple(racers))

    def asking(self, stage: Stage, trip: Trip | None = None) -> Self:
        """The state in which the mover has this to decide."""
        return replace(self, actor=self.mover, stage=stage, trip=trip)

    def _moves(self) -> tuple[Move, ...]:
        match self.stage, self.trip:
            case Stage.ACT, _:
                return (*brewery.moves(self), *travel.trips(self), *exchange.moves(self), m.END)
            case Stage.SPEND, Trip() as trip:
                return travel.spends(self, trip)
            case Stage.PAY, Trip() as trip:
                return fares.payments(self, trip)
            case Stage.LOWER, Trip() as trip:
                return fares.lowerings(self, trip)
            case Stage.DRINK, _:
                return (*map(m.Drink, brewery.drinkable(self.racer)), m.PASS)
            case Stage.TAKE, Trip(die=die) if die:
                return m.Take(die), m.PASS
            case Stage.GAIN, _:
                return exchange.gains(self, self.exchanging)
        return (*exchange.moves(self), m.PASS)

    def _chances(self) -> Odds:
        if self.trip:
            return self.game.road_odds[self.trip.way]
        if self.stage is Stage.ROLL and self.dice:
            return self.game.roll_odds[self.dice.unrolled[0]]
        return _OPENINGS if self.stage is Stage.MARKET else objectives.deals(self)

    def _allows(self, move: Move) -> bool:
        # Listing only the moves of the same kind is much quicker than listing all.
        if isinstance(move, m.Go):
            return self.stage is Stage.ACT and move in travel.trips(self)
        if isinstance(move, m.Deal):
            return self.stage is Stage.DEAL and move.card in objectives.to_deal(self)
        if self.stage is Stage.ACT:
            return move == m.END or move in brewery.moves(self) or move in exchange.moves(self)
        return super()._allows(move)

    def _apply(self, move: Move, events: list[Event]) -> "RaceState":
        if self.trip:
            return travel.go_on(self, self.trip, move, events)
        match move:
            case m.Go():
                return travel.declare(self, move, events)
            case m.Roll(die):
                return exchange.roll(self, die, events)
            case m.Deal(card):
                return day.carry_on(objectives.deal(self, card, events), events)
            case m.OpenMarket(colours):
                return day.carry_on(fares.open_market(self, colours, events), events)
            case m.Exchange(dice):
                return exchange.hand_in(self, dice, events)
            case m.Gain(beers):
                return exchange.gain(self, self.exchanging, beers, events)
            case m.PASS:
                return day.carry_on(replace(self, took_die=False), events)
            case m.END:
                return day.after_action(day.turn_in(self, events), events)
        return day.after_action(brewery.act(self, move, events), events)

    def _why_not(self, move: Move) -> str:
        return why_not.explain(self, move) or super()._why_not(move)

    def _table(self) -> dict[str, Any]:
        return table.to_json(self)
