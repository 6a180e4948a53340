"""What a player does without travelling: taste, buy, toast, eat and rest."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from alehouse.core.events import Event
from alehouse.core.game import Move
from alehouse.games.race import beers, day
from alehouse.games.race.map import GRAND_PLACE, Numbers, Place
from alehouse.games.race.moves import BUY, EAT, REST, TASTE, Toast
from alehouse.games.race.pieces import Racer

if TYPE_CHECKING:
    from alehouse.games.race.state import RaceState


def moves(state: RaceState) -> list[Move]:
    racer, numbers, left = state.racer, state.game.numbers, state.time_left
    found: list[Move] = []
    if racer.place != GRAND_PLACE:
        if racer.place not in racer.tasted and numbers.taste_time <= left:
            found.append(TASTE)
        if racer.place not in racer.bought and numbers.buy_time <= left:
            found.append(BUY)
    if any(racer.backpack) and numbers.toast_time <= left:
        found += [Toast(seat, colour) for seat in company(state) for colour in drinkable(racer)]
    if racer.cheeses and numbers.cheese_time <= left:
        found.append(EAT)
    if numbers.rest_time <= left:
        found.append(REST)
    return found


def drinkable(racer: Racer) -> list[str]:
    return list(beers.by_colour(racer.backpack))


def company(state: RaceState) -> list[int]:
    """The players here and still in the day, with whom the mover has not toasted here."""
    here = state.racer.place
    return [
        seat
        for seat, other in enumerate(state.racers)
        if other.place == here and seat != state.mover and not other.asleep
        if _toast_with(state, seat) not in state.toasts
    ]


def strength(place: Place, numbers: Numbers) -> int:
    """The alcohol in a tasting."""
    return numbers.trappist_alcohol if place.trappist else numbers.taste_alcohol


def basket(state: RaceState) -> tuple[str, int, int]:
    """What a purchase here brings: its colour, the beers that fit, and cheeses."""
    game, place = state.game, state.game.map.by_number[state.racer.place]
    cheeses = game.numbers.buy_cheeses if place.cheese else 0
    return str(place.colour), min(game.purchase, game.room(state.racer)), cheeses


def act(state: RaceState, move: Move, events: list[Event]) -> RaceState:
    numbers = state.game.numbers
    if isinstance(move, Toast):
        return _toast(state, move, events)
    if move == TASTE:
        return _taste(state, events)
    if move == BUY:
        return _buy(state, events)
    if move == EAT:
        state = state.with_racer(replace(state.racer, cheeses=state.racer.cheeses - 1))
        return _sober(state, "ate", numbers.cheese_time, numbers.cheese_sobers, events)
    return _sober(state, "rested", numbers.rest_time, numbers.rest_sobers, events)


def drink(
    state: RaceState, racer: Racer, alcohol: int, told: Event, events: list[Event]
) -> RaceState:
    """Alcohol stops at the top of its track, and the drink that gets there ends the day."""
    top = state.game.numbers.max_alcohol
    level = min(top, racer.alcohol + alcohol)
    events.append(replace(told, facts=told.facts | {"alcohol": level}))
    state = state.with_racer(replace(racer, alcohol=level))
    return day.turn_in(state, events, "drunk") if alcohol and level == top else state


def _taste(state: RaceState, events: list[Event]) -> RaceState:
    racer, numbers = state.racer, state.game.numbers
    racer = replace(
        racer, time=racer.time + numbers.taste_time, tasted=racer.tasted | {racer.place}
    )
    told = Event("tasted", state.mover, {"place": racer.place, "points": numbers.taste_points})
    return drink(
        state, racer, strength(state.game.map.by_number[racer.place], numbers), told, events
    )


def _buy(state: RaceState, events: list[Event]) -> RaceState:
    racer = state.racer
    colour, count, cheeses = basket(state)
    facts = {"place": racer.place, "colour": colour, "beers": count, "cheeses": cheeses}
    events.append(Event("bought", state.mover, facts))
    racer = replace(
        racer,
        time=racer.time + state.game.numbers.buy_time,
        backpack=beers.plus(racer.backpack, beers.of(colour, count)),
        cheeses=racer.cheeses + cheeses,
        bought=racer.bought | {racer.place},
    )
    return state.with_racer(racer)


def _toast(state: RaceState, toast: Toast, events: list[Event]) -> RaceState:
    racer, other, numbers = state.racer, state.racers[toast.seat], state.game.numbers
    state = replace(state, toasts=state.toasts | {_toast_with(state, toast.seat)})
    state = state.with_racer(replace(other, toasted=other.toasted + 1), toast.seat)
    racer = replace(
        racer,
        time=racer.time + numbers.toast_time,
        backpack=beers.minus(racer.backpack, beers.of(toast.colour)),
        toasts=racer.toasts + 1,
    )
    facts = {
        "with": toast.seat,
        "colour": toast.colour,
        "points": numbers.toast_points,
        "their_points": numbers.toasted_points,
    }
    return drink(state, racer, numbers.toast_alcohol, Event("toasted", state.mover, facts), events)


def _toast_with(state: RaceState, seat: int) -> tuple[int, int, int]:
    return state.racer.place, min(seat, state.mover), max(seat, state.mover)


def _sober(state: RaceState, kind: str, time: int, by: int, events: list[Event]) -> RaceState:
    racer = state.racer
    racer = replace(racer, time=racer.time + time, alcohol=max(0, racer.alcohol - by))
    events.append(Event(kind, state.mover, {"alcohol": racer.alcohol}))
    return state.with_racer(racer)
