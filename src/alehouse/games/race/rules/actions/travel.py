"""A trip from start to finish: dice, payment, luck, arrival, a drink, and the die it earns.

Each step calls the next, and stops only where the player has a choice or chance has a say.
"""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.caches import weak_cache
from alehouse.core.game import CHANCE, Move
from alehouse.games.race.expansions.dice_master import Dice, DiceMaster, Die, names
from alehouse.games.race.map import GRAND_PLACE, TRANSPORTS
from alehouse.games.race.rules import alcohol, beers, day, refusals
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import brewery, exchange, fares
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.refusals import Refusal
from alehouse.games.race.rules.state import RaceState, Stage, Trip

_ANY_TRIP = 1000  # more TU than any route takes


class _Means(Struct, frozen=True):
    """What the mover has to travel with, dice apart."""

    time: int
    ride: int
    """The TU that their beers pay for."""
    cycling: bool

    def obstacle(self, way: m.Way, time: int) -> Refusal | None:
        """A trip must fit in the day, a ride must be paid for, and a cyclist be sober enough."""
        if way == "bike" and not self.cycling:
            return "too_drunk"
        if time > self.time:
            return refusals.NoTime(time)
        return refusals.NoFare(time) if way in fares.PAID_WAYS and time > self.ride else None


def _means(state: RaceState) -> _Means:
    # No more than any trip can use, so that `_within_reach` is asked the same more often.
    racer, time = state.racer, min(state.time_left, state.game.longest_route)
    ride = min(time, fares.longest_ride(state, racer.backpack)) if any(racer.backpack) else 0
    return _Means(time, ride, alcohol.can_cycle(state, state.mover))


def trips(state: RaceState) -> tuple[m.Go, ...]:
    found = _within_reach(state.game, state.racer.place, _means(state), state.held)
    taken = taken_places(state, state.mover)
    return tuple([go for go in found if go.place not in taken]) if taken else found


def taken_places(state: RaceState, seat: int) -> frozenset[int]:
    """In the first round of an even start nobody follows a rival, unless no other way is left."""
    if seat not in day.yet_to_set_off(state):
        return frozenset()
    taken = frozenset(racer.place for racer in state.racers)
    ways_out = _within_reach(state.game, GRAND_PLACE, _means(replace(state, mover=seat)), ())
    return taken if any(go.place not in taken for go in ways_out) else frozenset()


def refusal(state: RaceState, go: m.Go) -> Refusal | None:
    """A trip follows one route, by a way that it has. What dice would put right is no obstacle."""
    game, here = state.game, state.racer.place
    if listed := game.departures[here].get(go):
        if go.place in taken_places(state, state.mover):
            return refusals.NoTrip(go, "taken")
        obstacle = _means(state).obstacle(go.way, listed)
        return None if obstacle and go in trips(state) else obstacle
    if go.way not in game.ways:
        return refusals.NoTrip(go, "way_is_off")
    if go.place == here:
        return refusals.NoTrip(go, "here")
    return refusals.NoTrip(go, "not_that_way" if go.place in game.map.exits[here] else "no_route")


@weak_cache(16_384)
def _within_reach(game: RaceBase, place: int, means: _Means, held: Dice) -> tuple[m.Go, ...]:
    saved, listed = _most_saved(game.dice_master, held), game.departures[place]
    return tuple([go for go in listed if not means.obstacle(go.way, listed[go] - saved[go.way])])


@lru_cache(maxsize=4096)
def _most_saved(master: DiceMaster, held: Dice) -> dict[m.Way, int]:
    """The most TU that some of these dice take off a trip by each way."""

    def saved(transport: str) -> int:
        times = (master.trip_time(dice, transport, _ANY_TRIP) for dice in master.exchanges(held))
        return max((_ANY_TRIP - time for time in times if time is not None), default=0)

    return {way: saved(transport) for way, transport in m.FOR_DICE.items()}


def plan(state: RaceState, go: m.Go) -> Trip:
    here = state.racer.place
    listed = state.game.departures[here][go]
    return Trip(go.way, here, go.place, listed, listed)


def spends(state: RaceState, trip: Trip) -> tuple[Move, ...]:
    """The dice that bring a trip within reach, and `pass` if it is so without any."""
    means, held = _means(state), state.held
    handfuls = (*state.game.dice_master.exchanges(held), ()) if held else ((),)
    fitting = [dice for dice in handfuls if not _dice_refusal(state, means, trip, dice)]
    return tuple([m.Spend(dice) if dice else m.PASS for dice in fitting])


def _dice_refusal(state: RaceState, means: _Means, trip: Trip, dice: Dice) -> Refusal | None:
    master = state.game.dice_master
    time = master.trip_time(dice, m.FOR_DICE[trip.way], trip.listed) if dice else trip.listed
    if time is None:
        return "a_set" if master.benefit(dice).points else "wrong_dice"
    obstacle = means.obstacle(trip.way, time)
    return refusals.TooFewDice(dice, obstacle) if obstacle else None


def step_refusal(state: RaceState, trip: Trip, move: Move) -> Refusal | None:
    """For a move that is not among the choices of a trip under way."""
    match state.stage, move:
        case Stage.SPEND, m.Spend(dice):
            exchange.check_handful(state, dice)
            return _dice_refusal(state, _means(state), trip, dice)
        case Stage.SPEND, m.PASS:
            return _dice_refusal(state, _means(state), trip, ())
        case Stage.PAY, m.Pay(paid):
            return fares.refusal(state, trip, paid)
        case Stage.LOWER, m.Lower(colour):
            fares.move_market(state, trip, colour, [])  # the market refuses it
        case Stage.DRINK, m.Drink(colour):
            return refusals.NoBeer(colour)
        case Stage.TAKE, m.Take():
            return "wrong_die"
    return "unsettled"


def versions(state: RaceState, trip: Trip) -> list[Trip]:
    """A trip with each handful of dice that it could be made with, and then with none if it can."""
    choices = spends(state, trip)
    return [with_dice(state, trip, s.dice) if isinstance(s, m.Spend) else trip for s in choices]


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


def declare(state: RaceState, go: m.Go, events: e.Log) -> RaceState:
    trip = plan(state, go)
    if not state.held:
        return _hail(state, trip, events)
    return _ask(state, Stage.SPEND, trip, spends(state, trip), events)


def go_on(state: RaceState, trip: Trip, move: Move, events: e.Log) -> RaceState:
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
        case m.Drink():
            return _offer_die(brewery.act(state, move, events), trip, events)
        case m.Take(die):
            return _finish(exchange.take(state, die, events), trip, events)
    return _DECLINED[state.stage](state, trip, events)


def _ask(
    state: RaceState, stage: Stage, trip: Trip, choices: tuple[Move, ...], events: e.Log
) -> RaceState:
    state = state.asking(stage, trip)
    return state if len(choices) > 1 else go_on(state, trip, choices[0], events)


def _hail(state: RaceState, trip: Trip, events: e.Log) -> RaceState:
    """A fare or a bribe is for the time after the discount. Nothing to pay moves no market."""
    if trip.way not in fares.PAID_WAYS or trip.time == 0:
        return _set_off(state, trip, events)
    if trip.way == "bribe":
        trip = replace(trip, owed=fares.bribe(state, trip.time))
    return _ask(state, Stage.PAY, trip, fares.payments(state, trip), events)


def _pay(state: RaceState, trip: Trip, paid: beers.Beers, events: e.Log) -> RaceState:
    state = fares.pay(state, trip, paid, events)
    if trip.way == "taxi":
        (colour,) = beers.by_colour(paid)
        trip = replace(trip, paid=colour)
        return _ask(state, Stage.LOWER, trip, fares.lowerings(state, trip), events)
    trip = replace(trip, owed=trip.owed - sum(paid))
    if trip.owed:
        return _ask(state, Stage.PAY, trip, fares.payments(state, trip), events)
    return _set_off(state, trip, events)


def _set_off(state: RaceState, trip: Trip, events: e.Log) -> RaceState:
    """A train may be late and a hitchhike may fail, unless the trip is free."""
    if trip.way in state.game.road_odds and not trip.free:
        return replace(state, actor=CHANCE, stage=Stage.ROAD, trip=trip)
    return _arrive(state, trip, 0, events)


def _stranded(state: RaceState, trip: Trip, events: e.Log) -> RaceState:
    """No car stops. The player stays, loses time, keeps their dice, and may take an X."""
    lost = state.game.numbers.failed_hitchhike_time
    events.append(e.Stranded(state.mover, trip.start, trip.goal, lost))
    state = state.with_racer(replace(state.racer, time=state.racer.time + lost))
    die = state.game.dice_master.consolation(state.dice) if state.dice else None
    return _offer_die(state, replace(trip, dice=(), die=die), events)


def _arrive(state: RaceState, trip: Trip, delay: int, events: e.Log) -> RaceState:
    seat, racer, time = state.mover, state.racer, trip.time + delay
    ridden_off = alcohol.ridden_off(state.game.numbers, trip.way, time)
    level = alcohol.after(state, -ridden_off).level if ridden_off else racer.alcohol
    dice, sobered = names(trip.dice), racer.alcohol - level
    events.append(e.Travelled(seat, trip.way, trip.start, trip.goal, time, delay, dice, sobered))
    made = list(racer.trips)
    made[TRANSPORTS.index(m.TRANSPORT[trip.way])] += 1
    racer = replace(
        racer, place=trip.goal, time=racer.time + time, alcohol=level, trips=tuple(made)
    )
    state = _visit(state.with_racer(racer), events)
    trip = replace(trip, die=die_earned(state, trip))
    if trip.way == "train" and any(racer.backpack):
        return state.asking(Stage.DRINK, trip)
    return _offer_die(state, trip, events)


def _visit(state: RaceState, events: e.Log) -> RaceState:
    """The first player to reach a brewery takes its bottle, and its coaster if it has one."""
    racer, place = state.racer, state.racer.place
    if place == GRAND_PLACE or place in racer.visited:
        return state
    racer = replace(racer, visited=racer.visited | {place})
    if place not in state.bottles_taken:
        coaster = place in state.game.specials
        racer = replace(racer, bottles=racer.bottles | {place}, coasters=racer.coasters + coaster)
        events.append(e.Collected(state.mover, place, coaster))
    return state.with_racer(racer)


def _offer_die(state: RaceState, trip: Trip, events: e.Log) -> RaceState:
    return state.asking(Stage.TAKE, trip) if trip.die else _finish(state, trip, events)


def _finish(state: RaceState, trip: Trip, events: e.Log) -> RaceState:
    """Only now do the dice that were spent go back, so a trip can't earn its own die again."""
    if trip.dice:
        state = exchange.give_back(state, trip.dice, events)
    return day.after_action(replace(state, trip=None) if state.trip else state, events)


_DECLINED = {Stage.SPEND: _hail, Stage.DRINK: _offer_die, Stage.TAKE: _finish}
"""The step that follows a `pass`."""
