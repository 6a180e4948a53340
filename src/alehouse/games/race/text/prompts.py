"""What a player is asked, and what each answer would do."""

from alehouse.core.events import Voice
from alehouse.core.game import Move
from alehouse.core.text import counted
from alehouse.games.race.expansions.dice_master import HELD_POINTS, Dice, Die
from alehouse.games.race.expansions.market import SATURATED
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, beers, day
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import brewery, exchange, fares, travel
from alehouse.games.race.rules.state import RaceState, Stage, Trip
from alehouse.games.race.text import words
from alehouse.language import listing

_WAYS = {
    "bike": "Cycle",
    "train": "Public transport",
    "hitch": "Hitchhike",
    "taxi": "Taxi",
    "bribe": "Bribe a driver",
}


def prompt(state: RaceState) -> str:
    name = state.game.map.name_of
    match state.stage, state.trip:
        case Stage.ACT, _ if day.yet_to_set_off(state):
            if travel.taken_places(state, state.mover):
                return "First round: one move each, and all go different ways. Where to?"
            return "First round: one move each. Where to?"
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
        case Stage.DRINK, Trip(die=Die()):
            return "Drink a beer on board, before the die?"
        case Stage.DRINK, _:
            return "Drink a beer on board?"
        case Stage.TAKE, Trip(die=Die() as die):
            return f"Take {words.dice([die])} from the dice board?"
        case Stage.GAIN, _:
            return f"Which beers for {words.dice(state.exchanging)}?"
        case Stage.LINGER, _:
            return "Exchange dice before your turn passes?"
    return "The race is over." if state.actor is None else "Chance decides."


def describe(state: RaceState, move: Move, voice: Voice) -> str:
    trip = state.trip
    match move:
        case m.Go(way, place):
            versions = travel.versions(state, travel.plan(state, move))
            return f"{_WAYS[way]} to {state.game.map.name_of(place)}: {terms(state, versions)}"
        case m.TASTE:
            return f"Taste: {effect(state, move)}"
        case m.BUY:
            return f"Buy {words.basket(*brewery.basket(state))}: {effect(state, move)}"
        case m.Toast(seat, colour):
            return f"Toast {voice.whom(seat)} with a {colour} beer: {effect(state, move)}"
        case m.EAT:
            return f"Eat a cheese: {effect(state, move)}"
        case m.REST:
            return f"Rest: {effect(state, move)}"
        case m.END:
            return _end(state)
        case m.Spend(dice) if trip:
            trip = travel.with_dice(state, trip, dice)
            return f"Spend {words.dice(dice)}: {'a free trip' if trip.free else f'{trip.time} TU'}"
        case m.Pay(paid):
            return _pay(state, paid)
        case m.Lower(colour) if state.market:
            return f"Lower {colour} to {state.market.fallen(colour)}"
        case m.Drink(colour):
            return f"Drink a {colour} beer: {effect(state, move)}"
        case m.Take(die):
            return f"Take {words.dice([die])}: spend it later, or keep it for {HELD_POINTS} points"
        case m.Exchange(dice):
            label = f"Exchange {words.dice(dice)} for {brought_by(state, dice)}"
            mixed = len(exchange.gains(state, dice)) > 1
            return f"{label}, {listing((die.colour for die in dice), 'or')}" if mixed else label
        case m.Gain(mix):
            return f"Take {words.beers(beers.by_colour(mix))}"
        case m.PASS if trip and state.stage is Stage.SPEND:
            return f"Keep your dice: {trip.listed} TU"
        case m.PASS:
            declined = {Stage.DRINK: "Don't drink", Stage.TAKE: "Leave the die"}
            return declined.get(state.stage, "Keep your dice")
    return str(move)


def terms(state: RaceState, versions: list[Trip]) -> str:
    """What a legal trip costs, risks and earns, such as `2 TU, late 1 in 6, earns a yellow 2`."""
    game, (*others, trip) = state.game, versions
    if trip.dice and others:
        return f"{trip.listed} TU, only with dice"
    notes = [f"{trip.time} TU" + (f" by spending {words.dice(trip.dice)}" if trip.dice else "")]
    if trip.way in game.road_odds and not trip.free:
        notes.append(words.risk(game.numbers, trip.way))
    elif trip.way == "taxi" and trip.time:
        prices = (beers.by_colour(pay.beers) for pay in fares.payments(state, trip))
        notes.append(listing(map(words.beers, prices), "or"))
    elif trip.way == "bribe" and trip.time:
        notes.append(counted(fares.bribe(state, trip.time), "beer"))
    if die := travel.die_earned(state, trip):
        notes.append(f"earns {words.dice([die])}")
    return ", ".join(notes)


def effect(state: RaceState, move: Move) -> str:
    """What an action that is no trip costs and does, such as `1 TU, +4 points, alcohol 3`."""
    time, change, points = brewery.effect(state, move)
    level, passes_out, too_drunk = alcohol.after(state, change)
    if move == m.BUY:
        return f"{time} TU"
    if move in (m.EAT, m.REST):
        return f"{time} TU, " + (
            f"alcohol {level}" if state.racer.alcohol else "though you are sober"
        )
    text = "" if isinstance(move, m.Drink) else f"{time} TU, "
    text += f"+{counted(points, 'point')}, alcohol {level}"
    if passes_out:
        return f"{text}, which ends your day"
    grounded = too_drunk and alcohol.can_cycle(state, state.mover)
    return f"{text}, too much to cycle" if grounded else text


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
    level = state.market.risen(colour)
    return f"{text}: {colour} goes up to {level}{', saturated' * (level == SATURATED)}"


def brought_by(state: RaceState, dice: Dice) -> str:
    if points := state.game.dice_master.benefit(dice).points:
        return f"{points} points"
    first, *others = exchange.gains(state, dice)
    return (
        counted(sum(first.beers), "beer") if others else words.beers(beers.by_colour(first.beers))
    )
