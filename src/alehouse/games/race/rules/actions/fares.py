"""Paying for a ride in beer: the taxi's fare on the Beers Market, or a bribe without it."""

from itertools import islice

from msgspec.structs import replace

from alehouse.core.errors import IllegalMove
from alehouse.games.race.expansions.market import COLOURS, Market
from alehouse.games.race.rules import beers, refusals
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.refusals import Refusal
from alehouse.games.race.rules.state import RaceState, Trip

PAID_WAYS = ("taxi", "bribe")
MOST_MIXES = 60
"""A bribe that could be mixed in more ways than this is handed over a beer at a time."""


def open_market(state: RaceState, colours: tuple[str, str], events: e.Log) -> RaceState:
    market = Market.opening(*colours)
    events.append(e.Priced(None, market.to_json()))
    return replace(state, market=market)


def bribe(state: RaceState, time: int) -> int:
    """The beers that buy a sure ride of so many TU."""
    return time * state.game.numbers.bribe_beers


def longest_ride(state: RaceState, backpack: beers.Beers) -> int:
    """The most TU that some beers pay for."""
    if state.market:
        return state.market.longest_ride(backpack)
    return sum(backpack) // bribe(state, 1)


def payments(state: RaceState, trip: Trip) -> tuple[m.Pay, ...]:
    backpack = state.racer.backpack
    if market := state.market:
        return tuple(
            m.Pay(beers.of(colour, market.fare(colour, trip.time)))
            for colour, held in zip(COLOURS, backpack, strict=True)
            if held and not market.refusal(colour, trip.time, held)
        )
    return tuple(map(m.Pay, beers.mixes(backpack, _instalment(backpack, trip.owed))))


def _instalment(backpack: beers.Beers, owed: int) -> int:
    """The beers of a bribe that are handed over at once."""
    mixes = list(islice(beers.mixes(backpack, owed), MOST_MIXES + 1))
    return owed if len(mixes) <= MOST_MIXES else 1


def refusal(state: RaceState, trip: Trip, paid: beers.Beers) -> Refusal | None:
    """A fare is all in one colour, which the market must accept. A bribe is in any."""
    counts, held = beers.by_colour(paid), beers.by_colour(state.racer.backpack)
    if market := state.market:
        if len(counts) != 1:
            return refusals.WrongPayment(paid, "mixed")
        (colour,) = counts
        if cause := market.refusal(colour, trip.time, held.get(colour, 0)):
            raise IllegalMove(cause)
        right = sum(paid) == market.fare(colour, trip.time)
        return None if right else refusals.WrongPayment(paid, "not_the_fare")
    if any(count > held.get(colour, 0) for colour, count in counts.items()):
        return refusals.WrongPayment(paid, "not_held")
    if sum(paid) != (due := _instalment(state.racer.backpack, trip.owed)):
        return refusals.WrongPayment(paid, "one_by_one" if due < trip.owed else "not_the_bribe")
    return None


def pay(state: RaceState, trip: Trip, paid: beers.Beers, events: e.Log) -> RaceState:
    events.append(e.Paid(state.mover, trip.way, beers.by_colour(paid)))
    return state.with_racer(state.racer.without_beers(paid))


def lowerings(state: RaceState, trip: Trip) -> tuple[m.Lower, ...]:
    assert state.market
    return tuple(map(m.Lower, state.market.lowerable(trip.paid)))


def move_market(state: RaceState, trip: Trip, lowered: str, events: e.Log) -> RaceState:
    """Both blocks move at once, so that the levels never stop adding up to 10."""
    assert state.market
    market = state.market.after_fare(trip.paid, lowered)
    events.append(e.Traded(state.mover, trip.paid, lowered, market.to_json()))
    return replace(state, market=market)
