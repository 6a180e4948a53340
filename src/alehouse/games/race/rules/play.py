"""Which rule each move belongs to, and all that lies on the table as the JSON of a view."""

from typing import Any

from msgspec.structs import replace

from alehouse.core.errors import IllegalMove
from alehouse.core.game import Move, Odds
from alehouse.games.race.expansions.dice_master import names
from alehouse.games.race.expansions.market import COLOURS, OPENINGS
from alehouse.games.race.map import TRANSPORTS
from alehouse.games.race.rules import beers, day, objectives, refusals, scoring
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import brewery, exchange, fares, travel
from alehouse.games.race.rules.events import Log
from alehouse.games.race.rules.state import Racer, RaceState, Stage, Trip

_OPENINGS: Odds = tuple((m.OpenMarket(pair), 1 / len(OPENINGS)) for pair in OPENINGS)


class PlayableState(RaceState, frozen=True):
    """It stands above the rules, which know a state only as a `RaceState`."""

    @property
    def winners(self) -> tuple[int, ...]:
        return scoring.winners(self) if self.actor is None else ()

    def _standings(self) -> list[tuple[int, int]]:
        return scoring.standings(self)

    def _moves(self) -> tuple[Move, ...]:
        if self.stage is Stage.ACT:
            return (*brewery.moves(self), *travel.trips(self), *self.exchanges, m.END)
        match self.stage, self.trip:
            case Stage.SPEND, Trip() as trip:
                return travel.spends(self, trip)
            case Stage.PAY, Trip() as trip:
                return fares.payments(self, trip)
            case Stage.LOWER, Trip() as trip:
                return fares.lowerings(self, trip)
            case Stage.DRINK, _:
                return (*map(m.Drink, beers.by_colour(self.racer.backpack)), m.PASS)
            case Stage.TAKE, Trip(die=die) if die:
                return m.Take(die), m.PASS
            case Stage.GAIN, _:
                return exchange.gains(self, self.exchanging)
        return (*self.exchanges, m.PASS)

    def _chances(self) -> Odds:
        if self.trip:
            return self.game.road_odds[self.trip.way]
        if self.stage is Stage.ROLL and self.dice:
            return self.game.roll_odds[self.dice.unrolled[0]]
        if self.stage is Stage.LOT:
            return self.game.lot_odds
        return _OPENINGS if self.stage is Stage.MARKET else objectives.deals(self)

    def _allows(self, move: Move) -> bool:
        # Asking about the one move is much quicker than listing all.
        if self.stage is Stage.ACT:
            if type(move) is m.Go:
                return not travel.refusal(self, move)
            return move in self.exchanges if type(move) is m.Exchange else not self._refusal(move)
        if isinstance(move, m.Deal):
            return self.stage is Stage.DEAL and move.card in objectives.to_deal(self)
        return super()._allows(move)

    def _apply(self, move: Move, events: Log) -> RaceState:
        if self.trip:
            return travel.go_on(self, self.trip, move, events)
        match move:
            case m.Go():
                return travel.declare(self, move, events)
            case m.Roll(die):
                return exchange.roll(self, die, events)
            case m.Deal(card):
                return day.carry_on(objectives.deal(self, card, events), events)
            case m.First(seat):
                return day.draw_lot(self, seat, events)
            case m.OpenMarket(colours):
                return day.carry_on(fares.open_market(self, colours, events), events)
            case m.Exchange(dice):
                return exchange.hand_in(self, dice, events)
            case m.Gain(mix):
                return exchange.gain(self, self.exchanging, mix, events)
            case m.PASS:
                return day.carry_on(replace(self, took_die=False), events)
            case m.END:
                return day.after_action(day.turn_in(self, events), events)
        return day.after_action(brewery.act(self, move, events), events)

    def _why_not(self, move: Move) -> str:
        try:
            refusal = self._refusal(move)
        except IllegalMove as error:  # the expansions give their own reasons
            return str(error)
        return self.game.explain(self, refusal) if refusal else super()._why_not(move)

    def _refusal(self, move: Move) -> refusals.Refusal | None:
        """None also where a list of the few legal moves says it best."""
        match self.stage, move:
            case Stage.ACT, m.TASTE | m.BUY | m.EAT | m.REST | m.Toast():
                return brewery.refusal(self, move)
            case Stage.ACT, m.Go() as go:
                return travel.refusal(self, go)
            case (Stage.ACT, m.END) | (Stage.ROLL | Stage.LOT | Stage.ROAD, _):
                return None
            case Stage.MARKET, _:
                return "market_first"
            case Stage.DEAL, _:
                return "deal_first"
            case _, m.Spend() | m.Take() | m.Exchange() | m.Gain() if not self.dice:
                return "no_dice"
            case Stage.ACT | Stage.LINGER, m.Exchange(dice):
                return exchange.refusal(self, dice)
            case Stage.ACT, _:
                return refusals.OutOfTurn(move)
            case Stage.GAIN, m.Gain():
                return "wrong_beers"
        return travel.step_refusal(self, self.trip, move) if self.trip else "unsettled"

    def _table(self) -> dict[str, Any]:
        seats = range(len(self.racers))
        return {
            "stage": self.stage.value,
            "day": self.day + 1,
            "days": list(self.game.days),
            "mover": self.mover,
            "first": self.first,
            "scores": [scoring.score(self, seat) for seat in seats],
            "breakdowns": [scoring.breakdown(self, seat) for seat in seats],
            "racers": [_racer(racer) for racer in self.racers],
            "backpacks": [dict(zip(COLOURS, racer.backpack, strict=True)) for racer in self.racers],
            "market": self.market.to_json() if self.market else None,
            "dice": self.dice.to_json() if self.dice else None,
            "objectives": {
                "open": [_card(self, card) for card in objectives.open_cards(self)],
                "next": [_card(self, card) for card in objectives.next_cards(self)],
                "final": [_card(self, card) for card in self.cards.final],
                "deck": len(self.cards.deck),
            },
            "toasts": [{"place": place, "seats": pair} for place, *pair in sorted(self.toasts)],
            "trip": _trip(self.trip) if self.trip else None,
            "exchanging": names(self.exchanging),
        }


def _racer(racer: Racer) -> dict[str, Any]:
    as_they_are = ("place", "time", "asleep", "alcohol", "cheeses", "coasters", "toasts")
    breweries = ("visited", "tasted", "bought", "bottles")
    return {
        **{name: getattr(racer, name) for name in as_they_are},
        **{name: sorted(getattr(racer, name)) for name in breweries},
        "trips": dict(zip(TRANSPORTS, racer.trips, strict=True)),
        "cards": [card + 1 for card in racer.cards],
    }


def _card(state: RaceState, card: int) -> dict[str, Any]:
    game, objective = state.game, state.game.map.objectives[card]
    return {
        "card": card + 1,
        "name": objective.name,
        "text": objectives.text(game, card),
        "points": objectives.points(game, card),
        "progress": [list(objectives.progress(game, racer, card)) for racer in state.racers],
    }


def _trip(trip: Trip) -> dict[str, Any]:
    return {
        "way": trip.way,
        "from": trip.start,
        "to": trip.goal,
        "time": trip.time,
        "dice": names(trip.dice),
        "paid": trip.paid or None,
        "owed": trip.owed,
        "die": str(trip.die) if trip.die else None,
    }
