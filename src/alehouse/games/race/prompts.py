"""What a player is asked, and what each answer would do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from alehouse.core.events import Voice
from alehouse.core.game import Move
from alehouse.core.text import counted, listing
from alehouse.games.race import beers, brewery, day, exchange, fares, travel, words
from alehouse.games.race import moves as m
from alehouse.games.race.dice_master import HELD_POINTS, Dice
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.market import SATURATED
from alehouse.games.race.pieces import Stage, Trip

if TYPE_CHECKING:
    from alehouse.games.race.state import RaceState

_WAYS = {
    "bike": "Cycle",
    "train": "Public transport",
    "hitch": "Hitchhike",
    "taxi": "Taxi",
    "bribe": "Bribe a driver",
}


def prompt(state: RaceState) -> str:
    name = state.game.place_name
    match state.stage, state.trip:
        case Stage.ACT, _:
            return f"At {name(state.racer.place)}, with {state.time_left} TU left today. What now?"
        case Stage.SPEND, Trip() as trip:
            return f"Spend dice on the trip to {name(trip.goal)}?"
        case Stage.PAY, Trip() as trip if trip.owed:
            return f"The driver wants {counted(trip.owed, 'beer')}. Which?"
        case Stage.PAY, Trip() as trip:
            return f"Which beer pays for the taxi to {name(trip.goal)}?"
        case Stage.LOWER, Trip() as trip:
            return f"{trip.paid.capitalize()} goes up on the market. Which colour comes down?"
        case Stage.DRINK, _:
            return "Drink a beer on board?"
        case Stage.TAKE, Trip() as trip:
            return f"Take {words.dice([trip.die])} from the dice board?"
        case Stage.GAIN, _:
            return f"Which beers for {words.dice(state.exchanging)}?"
        case Stage.LINGER, _:
            return "Exchange dice before your turn passes?"
    return "The race is over." if state.actor is None else "Chance decides."


def describe(state: RaceState, move: Move, voice: Voice) -> str:
    numbers, trip = state.game.numbers, state.trip
    match move:
        case m.Go():
            return _go(state, move)
        case m.TASTE:
            alcohol = brewery.strength(state.game.map.by_number[state.racer.place], numbers)
            return f"Taste: {numbers.taste_time} TU, {_drink(state, numbers.taste_points, alcohol)}"
        case m.BUY:
            colour, count, cheeses = brewery.basket(state)
            cheese = f" and {counted(cheeses, 'cheese')}" if cheeses else ""
            return f"Buy {words.beers({colour: count})}{cheese}: {numbers.buy_time} TU"
        case m.Toast(seat, colour):
            effect = _drink(state, numbers.toast_points, numbers.toast_alcohol)
            return (
                f"Toast {voice.whom(seat)} with a {colour} beer: {numbers.toast_time} TU, {effect}"
            )
        case m.EAT:
            return f"Eat a cheese: {_sober(state, numbers.cheese_time, numbers.cheese_sobers)}"
        case m.REST:
            return f"Rest: {_sober(state, numbers.rest_time, numbers.rest_sobers)}"
        case m.END:
            return _end(state)
        case m.Spend(dice) if trip:
            trip = travel.with_dice(state, trip, dice)
            return f"Spend {words.dice(dice)}: {'a free trip' if trip.free else f'{trip.time} TU'}"
        case m.Pay(paid):
            return _pay(state, paid)
        case m.Lower(colour) if state.market:
            return f"Lower {colour} to {state.market.level(colour) - 1}"
        case m.Drink(colour):
            effect = _drink(state, numbers.on_board_points, numbers.on_board_alcohol)
            return f"Drink a {colour} beer: {effect}"
        case m.Take(die):
            return f"Take {words.dice([die])}: spend it later, or keep it for {HELD_POINTS} points"
        case m.Exchange(dice):
            return f"Exchange {words.dice(dice)} for {_bought_by(state, dice)}"
        case m.Gain(mix):
            return f"Take {words.beers(beers.by_colour(mix))}"
        case m.PASS if trip and state.stage is Stage.SPEND:
            return f"Keep your dice: {trip.listed} TU"
        case m.PASS:
            declined = {Stage.DRINK: "Don't drink", Stage.TAKE: "Leave the die"}
            return declined.get(state.stage, "Keep your dice")
    return str(move)


def terms(state: RaceState, go: m.Go) -> str:
    """What a legal trip costs, risks and earns, such as `2 TU, late 1 in 6, earns a yellow 2`."""
    game, trip = state.game, travel.plan(state, go)
    spends = travel.spends(state, trip)
    if m.PASS not in spends:
        if len(spends) == 1 and isinstance(spends[0], m.Spend):
            trip = travel.with_dice(state, trip, spends[0].dice)
        else:
            return f"{trip.listed} TU, only with dice"
    notes = [f"{trip.time} TU" + (f" by spending {words.dice(trip.dice)}" if trip.dice else "")]
    if go.way == "train" and not trip.free:
        notes.append("late {} in {}".format(*game.numbers.late_odds))
    elif go.way == "hitch" and not trip.free:
        notes.append("works {} in {}".format(*game.numbers.hitchhike_odds))
    elif go.way == "taxi" and trip.time:
        prices = (beers.by_colour(pay.beers) for pay in fares.payments(state, trip))
        notes.append(listing(map(words.beers, prices), "or"))
    elif go.way == "bribe" and trip.time:
        notes.append(counted(trip.time * game.numbers.bribe_beers, "beer"))
    if die := travel.die_earned(state, trip):
        notes.append(f"earns {words.dice([die])}")
    return ", ".join(notes)


def _go(state: RaceState, go: m.Go) -> str:
    return f"{_WAYS[go.way]} to {state.game.place_name(go.place)}: {terms(state, go)}"


def _drink(state: RaceState, points: int, alcohol: int) -> str:
    numbers, before = state.game.numbers, state.racer.alcohol
    level = min(numbers.max_alcohol, before + alcohol)
    text = f"+{counted(points, 'point')}, alcohol {level}"
    if alcohol and level == numbers.max_alcohol:
        return f"{text}, which ends your day"
    return f"{text}, too much to cycle" if before < numbers.too_drunk_to_cycle <= level else text


def _sober(state: RaceState, time: int, by: int) -> str:
    alcohol = state.racer.alcohol
    return f"{time} TU, " + (
        f"alcohol {max(0, alcohol - by)}" if alcohol else "though you are sober"
    )


def _end(state: RaceState) -> str:
    unused = f"{state.time_left} TU unused"
    if not day.is_last(state):
        return f"End your day here, with {unused}"
    if state.racer.place == GRAND_PLACE:
        return f"Finish the race, with {unused}"
    return f"Give up on getting home: −{counted(state.game.numbers.late_penalty, 'point')}"


def _pay(state: RaceState, paid: beers.Beers) -> str:
    counts = beers.by_colour(paid)
    text = f"Pay {words.beers(counts)}"
    if not state.market:
        return text
    (colour,) = counts
    level = state.market.level(colour) + 1
    return f"{text}: {colour} goes up to {level}{', saturated' * (level == SATURATED)}"


def _bought_by(state: RaceState, dice: Dice) -> str:
    if points := state.game.dice_master.benefit(dice).points:
        return f"{points} points"
    first, *others = exchange.gains(state, dice)
    if not others:
        return words.beers(beers.by_colour(first.beers))
    return f"{counted(sum(first.beers), 'beer')}, {listing((die.colour for die in dice), 'or')}"
