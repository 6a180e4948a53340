"""A trip from start to finish: dice, payment, luck, arrival, a drink, and the die it earns.

Each step calls the next, and stops only where the player has a choice or chance has a say.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from alehouse.core.events import Event
from alehouse.core.game import CHANCE, Move
from alehouse.games.race import beers, brewery, day, exchange, fares
from alehouse.games.race import moves as m
from alehouse.games.race.dice_master import Dice, DiceMaster, Die, names
from alehouse.games.race.map import GRAND_PLACE, TRANSPORTS
from alehouse.games.race.pieces import Stage, Trip

if TYPE_CHECKING:
    from alehouse.games.race.game import Race
    from alehouse.games.race.state import RaceState

_ANY_TRIP = 1000  # more TU than any route takes


def trips(state: RaceState) -> tuple[m.Go, ...]:
    game = state.game
    time = min(state.time_left, game.longest_route)
    ride = min(time, fares.longest_ride(state))
    return game.trips(state.racer.place, time, ride, can_cycle(state, state.mover), state.held)


def within_reach(
    game: Race, place: int, time: int, ride: int, cycling: bool, held: Dice
) -> tuple[m.Go, ...]:
    """The trips that fit in some time, or in a ride that beer pays for, with the help of dice."""
    saved = _most_saved(game.dice_master, held)
    return tuple(
        go
        for go, listed in game.departures[place].items()
        if listed - saved[go.way] <= (ride if go.way in fares.PAID_WAYS else time)
        if cycling or go.way != "bike"
    )


@lru_cache(maxsize=4096)
def _most_saved(master: DiceMaster, held: Dice) -> dict[m.Way, int]:
    """The most TU that some of these dice take off a trip by each way."""

    def saved(transport: str) -> int:
        times = (master.trip_time(dice, transport, _ANY_TRIP) for dice in master.exchanges(held))
        return max((_ANY_TRIP - time for time in times if time is not None), default=0)

    return {way: saved(transport) for way, transport in m.FOR_DICE.items()}


def can_cycle(state: RaceState, seat: int) -> bool:
    return state.racers[seat].alcohol < state.game.numbers.too_drunk_to_cycle


def budget(state: RaceState, way: m.Way) -> int:
    """The most TU that a trip may cost: what is left of the day, and what the beers pay for."""
    left = state.time_left
    return min(left, fares.longest_ride(state)) if way in fares.PAID_WAYS else left


def plan(state: RaceState, go: m.Go) -> Trip:
    here = state.racer.place
    listed = state.game.departures[here][go]
    return Trip(go.way, here, go.place, listed, listed)


def spends(state: RaceState, trip: Trip) -> tuple[Move, ...]:
    """The dice that bring a trip within reach, and `pass` if it is so without any."""
    master, most, found = state.game.dice_master, budget(state, trip.way), list[Move]()
    for dice in master.exchanges(state.held) if state.held else ():
        time = master.trip_time(dice, m.FOR_DICE[trip.way], trip.listed)
        if time is not None and time <= most:
            found.append(m.Spend(dice))
    return (*found, m.PASS) if trip.listed <= most else tuple(found)


def with_dice(state: RaceState, trip: Trip, dice: Dice) -> Trip:
    master = state.game.dice_master
    time = master.trip_time(dice, m.FOR_DICE[trip.way], trip.listed)
    assert time is not None
    return replace(trip, dice=dice, time=time, free=master.benefit(dice).free_trip)


def die_earned(state: RaceState, trip: Trip) -> Die | None:
    """The die on the board that this trip offers when it arrives."""
    if not state.dice:
        return None
    ends, transport = {trip.start, trip.goal} - {GRAND_PLACE}, m.FOR_DICE[trip.way]
    return state.game.dice_master.earned(state.dice, transport, trip.listed, trip.time, ends)


def declare(state: RaceState, go: m.Go, events: list[Event]) -> RaceState:
    trip = plan(state, go)
    if not state.held:
        return _hail(state, trip, events)
    return _ask(state, Stage.SPEND, trip, spends(state, trip), events)


def go_on(state: RaceState, trip: Trip, move: Move, events: list[Event]) -> RaceState:
    """The next step of a trip that is under way."""
    match move:
        case m.NO_LIFT:
            return _stranded(state, trip, events)
        case m.LATE:
            return _arrive(state, trip, state.game.numbers.late_time, events)
        case m.LIFT | m.ON_TIME:
            return _arrive(state, trip, 0, events)
        case m.Spend(dice):
            return _hail(state, with_dice(state, trip, dice), events)
        case m.Pay(paid):
            return _pay(state, trip, paid, events)
        case m.Lower(colour):
            return _set_off(fares.move_market(state, trip, colour, events), trip, events)
        case m.Drink(colour):
            return _offer_die(_drink_on_board(state, colour, events), trip, events)
        case m.Take(die):
            return _finish(exchange.take(state, die, events), trip, events)
    declined = {Stage.SPEND: _hail, Stage.DRINK: _offer_die, Stage.TAKE: _finish}
    return declined[state.stage](state, trip, events)


def _ask(
    state: RaceState, stage: Stage, trip: Trip, choices: tuple[Move, ...], events: list[Event]
) -> RaceState:
    state = state.asking(stage, trip)
    return state if len(choices) > 1 else go_on(state, trip, choices[0], events)


def _hail(state: RaceState, trip: Trip, events: list[Event]) -> RaceState:
    """A fare or a bribe is for the time after the discount. Nothing to pay moves no market."""
    if trip.way not in fares.PAID_WAYS or trip.time == 0:
        return _set_off(state, trip, events)
    if trip.way == "bribe":
        trip = replace(trip, owed=trip.time * state.game.numbers.bribe_beers)
    return _ask(state, Stage.PAY, trip, fares.payments(state, trip), events)


def _pay(state: RaceState, trip: Trip, paid: beers.Beers, events: list[Event]) -> RaceState:
    state = fares.pay(state, trip, paid, events)
    if trip.way == "taxi":
        (colour,) = beers.by_colour(paid)
        trip = replace(trip, paid=colour)
        return _ask(state, Stage.LOWER, trip, fares.lowerings(state, trip), events)
    trip = replace(trip, owed=trip.owed - sum(paid))
    if trip.owed:
        return _ask(state, Stage.PAY, trip, fares.payments(state, trip), events)
    return _set_off(state, trip, events)


def _set_off(state: RaceState, trip: Trip, events: list[Event]) -> RaceState:
    """A train may be late and a hitchhike may fail, unless the trip is free."""
    if trip.way in state.game.road_odds and not trip.free:
        return replace(state, actor=CHANCE, stage=Stage.ROAD, trip=trip)
    return _arrive(state, trip, 0, events)


def _stranded(state: RaceState, trip: Trip, events: list[Event]) -> RaceState:
    """No car stops. The player stays, loses time, keeps their dice, and may take an X."""
    lost = state.game.numbers.failed_hitchhike_time
    events.append(
        Event("stranded", state.mover, {"from": trip.start, "to": trip.goal, "time": lost})
    )
    state = state.with_racer(replace(state.racer, time=state.racer.time + lost))
    die = state.game.dice_master.consolation(state.dice) if state.dice else None
    return _offer_die(state, replace(trip, dice=(), die=die), events)


def _arrive(state: RaceState, trip: Trip, delay: int, events: list[Event]) -> RaceState:
    racer, numbers, time = state.racer, state.game.numbers, trip.time + delay
    stretches = time // numbers.bicycle_sobers_every if trip.way == "bike" else 0
    sobered = min(racer.alcohol, stretches * numbers.bicycle_sobers)
    counts = list(racer.trips)
    counts[TRANSPORTS.index(m.TRANSPORT[trip.way])] += 1
    racer = replace(
        racer,
        place=trip.goal,
        time=racer.time + time,
        alcohol=racer.alcohol - sobered,
        trips=tuple(counts),
    )
    facts = {"way": trip.way, "from": trip.start, "to": trip.goal, "time": time, "delay": delay}
    effects = {"dice": names(trip.dice), "sobered": sobered}
    events.append(Event("travelled", state.mover, {**facts, **effects}))
    state = _visit(state.with_racer(racer), events)
    trip = replace(trip, die=die_earned(state, trip))
    if trip.way == "train" and any(racer.backpack):
        return state.asking(Stage.DRINK, trip)
    return _offer_die(state, trip, events)


def _visit(state: RaceState, events: list[Event]) -> RaceState:
    """The first player to reach a brewery takes its bottle, and its coaster if it has one."""
    racer, place = state.racer, state.racer.place
    if place == GRAND_PLACE or place in racer.visited:
        return state
    racer = replace(racer, visited=racer.visited | {place})
    if not any(place in other.bottles for other in state.racers):
        coaster = place in state.game.specials
        racer = replace(racer, bottles=racer.bottles | {place}, coasters=racer.coasters + coaster)
        events.append(Event("collected", state.mover, {"place": place, "coaster": coaster}))
    return state.with_racer(racer)


def _drink_on_board(state: RaceState, colour: str, events: list[Event]) -> RaceState:
    racer, numbers = state.racer, state.game.numbers
    backpack = beers.minus(racer.backpack, beers.of(colour))
    racer = replace(racer, backpack=backpack, drinks=racer.drinks + 1)
    told = Event("drank", state.mover, {"colour": colour, "points": numbers.on_board_points})
    return brewery.drink(state, racer, numbers.on_board_alcohol, told, events)


def _offer_die(state: RaceState, trip: Trip, events: list[Event]) -> RaceState:
    return state.asking(Stage.TAKE, trip) if trip.die else _finish(state, trip, events)


def _finish(state: RaceState, trip: Trip, events: list[Event]) -> RaceState:
    """Only now do the dice that were spent go back, so a trip can't earn its own die again."""
    if trip.dice:
        state = exchange.give_back(state, trip.dice, events)
    return day.after_action(replace(state, trip=None), events)
