"""All that lies on the table, as the JSON of a view."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from alehouse.games.race import objectives, scoring
from alehouse.games.race.dice_master import names
from alehouse.games.race.map import COLOURS, TRANSPORTS
from alehouse.games.race.pieces import Racer, Trip

if TYPE_CHECKING:
    from alehouse.games.race.state import RaceState


def to_json(state: RaceState) -> dict[str, Any]:
    seats = range(len(state.racers))
    return {
        "stage": state.stage.value,
        "day": state.day + 1,
        "days": list(state.game.days),
        "mover": state.mover,
        "scores": [scoring.score(state, seat) for seat in seats],
        "breakdowns": [scoring.breakdown(state, seat) for seat in seats],
        "racers": [_racer(racer) for racer in state.racers],
        "backpacks": [dict(zip(COLOURS, racer.backpack, strict=True)) for racer in state.racers],
        "market": state.market.to_json() if state.market else None,
        "dice": state.dice.to_json() if state.dice else None,
        "objectives": {
            "open": [_card(state, card) for card in objectives.open_cards(state)],
            "next": [_card(state, card) for card in objectives.next_cards(state)],
            "final": [_card(state, card) for card in state.cards.final],
            "deck": len(state.cards.deck),
        },
        "toasts": [{"place": place, "seats": pair} for place, *pair in sorted(state.toasts)],
        "trip": _trip(state.trip) if state.trip else None,
        "exchanging": names(state.exchanging),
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
