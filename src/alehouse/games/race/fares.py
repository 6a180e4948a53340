"""Paying for a ride in beer: the taxi's fare on the Beers Market, or a bribe without it."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from alehouse.core.events import Event
from alehouse.games.race import beers
from alehouse.games.race.market import COLOURS, Market
from alehouse.games.race.moves import Lower, Pay
from alehouse.games.race.pieces import Trip

if TYPE_CHECKING:
    from alehouse.games.race.state import RaceState

PAID_WAYS = ("taxi", "bribe")
MOST_MIXES = 60
"""A bribe that could be mixed in more ways than this is handed over a beer at a time."""


def open_market(state: RaceState, colours: tuple[str, str], events: list[Event]) -> RaceState:
    market = Market.opening(*colours)
    events.append(Event("priced", None, {"market": market.to_json()}))
    return replace(state, market=market)


def longest_ride(state: RaceState) -> int:
    """The most TU that the mover's beers pay for."""
    backpack = state.racer.backpack
    if state.market and any(backpack):
        return state.market.longest_ride(backpack)
    return sum(backpack) // state.game.numbers.bribe_beers


def payments(state: RaceState, trip: Trip) -> tuple[Pay, ...]:
    """A fare is all in one colour. A bribe is in any."""
    backpack = state.racer.backpack
    if market := state.market:
        return tuple(
            Pay(beers.of(colour, market.fare(colour, trip.time)))
            for colour, held in zip(COLOURS, backpack, strict=True)
            if held and not market.refusal(colour, trip.time, held)
        )
    mixes = list(islice(beers.mixes(backpack, trip.owed), MOST_MIXES + 1))
    return tuple(map(Pay, mixes if len(mixes) <= MOST_MIXES else beers.mixes(backpack, 1)))


def pay(state: RaceState, trip: Trip, paid: beers.Beers, events: list[Event]) -> RaceState:
    events.append(Event("paid", state.mover, {"way": trip.way, "beers": beers.by_colour(paid)}))
    return state.with_racer(replace(state.racer, backpack=beers.minus(state.racer.backpack, paid)))


def lowerings(state: RaceState, trip: Trip) -> tuple[Lower, ...]:
    assert state.market
    return tuple(map(Lower, state.market.lowerable(trip.paid)))


def move_market(state: RaceState, trip: Trip, lowered: str, events: list[Event]) -> RaceState:
    """Both blocks move at once, so that the levels never stop adding up to 10."""
    assert state.market
    market = state.market.after_fare(trip.paid, lowered)
    facts = {"raised": trip.paid, "lowered": lowered, "market": market.to_json()}
    events.append(Event("traded", state.mover, facts))
    return replace(state, market=market)
