"""Why a move is refused, in the game's words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from alehouse.core.errors import IllegalMove
from alehouse.core.game import CHANCE, Move
from alehouse.core.text import counted, listing
from alehouse.games.race import beers, brewery, fares, prompts, travel, words
from alehouse.games.race import moves as m
from alehouse.games.race.dice_master import Dice
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.pieces import Stage, Trip

if TYPE_CHECKING:
    from alehouse.games.race.state import RaceState

_CHANCES = {
    Stage.MARKET: "two different colours must be drawn for the market first",
    Stage.DEAL: "an objective must be dealt now, from the unseen cards of its level",
}
_OUT_OF_TURN: dict[type[Move], str] = {
    m.Spend: "name the trip first, as in bike 12, and then the dice to spend on it",
    m.Pay: "there is nothing to pay for: name the ride first",
    m.Lower: "a colour is lowered only after paying for a taxi",
    m.Drink: "a beer from the backpack is drunk on public transport, or in a toast",
    m.Take: "a die is taken right after the trip that earns it",
    m.Gain: "name the dice first, as in exchange red:4, and then the beers",
}


def explain(state: RaceState, move: Move) -> str | None:
    """None where a list of the few legal moves says it best."""
    if state.actor is CHANCE:
        return _CHANCES.get(state.stage)
    if state.dice is None and isinstance(move, m.Spend | m.Take | m.Exchange | m.Gain):
        return "there are no dice in this game: Dice Master is off"
    try:
        return _action(state, move) if state.stage is Stage.ACT else _step(state, move)
    except IllegalMove as refusal:  # the expansions give their own reasons
        return str(refusal)


def _action(state: RaceState, move: Move) -> str:
    racer, numbers = state.racer, state.game.numbers
    here = state.game.place_name(racer.place)
    match move:
        case m.Go():
            return _trip(state, move)
        case m.Toast():
            return _toast(state, move)
        case m.Exchange(dice):
            return _exchange(state, dice)
        case m.TASTE | m.BUY if racer.place == GRAND_PLACE:
            return f"{here} is not a brewery: there is nothing to {move} here"
        case m.TASTE if racer.place in racer.tasted:
            return f"you have already tasted at {here}"
        case m.BUY if racer.place in racer.bought:
            return f"you have already bought at {here}"
        case m.EAT if not racer.cheeses:
            return "you have no cheese"
        case m.TASTE | m.BUY | m.REST:
            return _no_time(state, getattr(numbers, f"{move}_time"))
        case m.EAT:
            return _no_time(state, numbers.cheese_time)
        case m.PASS:
            return "there is nothing to pass on: rest to let time go by, or end your day"
    return _OUT_OF_TURN.get(type(move), f"'{move}' is for chance to decide")


def _no_time(state: RaceState, time: int) -> str:
    return f"that takes {time} TU, and your day has only {state.time_left} left"


def _trip(state: RaceState, go: m.Go) -> str:
    game, racer = state.game, state.racer
    if go.way not in game.ways:
        return {
            "taxi": "there are no taxis without the Beers Market: hitch, or bribe a driver",
            "bribe": "drivers take no bribes with the Beers Market: take a taxi",
        }.get(go.way, "nobody hitchhikes in this game: there are only taxis")
    here, exits = game.place_name(racer.place), game.map.exits[racer.place]
    if go.place == racer.place:
        return f"you are at {here} already"
    if go.place not in exits:
        near = listing((f"{game.place_name(place)} ({place})" for place in exits), "or")
        return f"no route leads straight there: from {here} you can go to {near}"
    if (time := game.departures[racer.place].get(go)) is None:
        return f"you can't get from {here} to {game.place_name(go.place)} {words.BY[go.way]}"
    if go.way == "bike" and not travel.can_cycle(state, state.mover):
        limit = game.numbers.too_drunk_to_cycle
        return f"you are too drunk to cycle: alcohol {racer.alcohol}, and it must be under {limit}"
    return _too_far(state, go.way, time)


def _too_far(state: RaceState, way: m.Way, time: int) -> str:
    if time > state.time_left:
        return _no_time(state, time)
    if not (market := state.market):
        owed = counted(time * state.game.numbers.bribe_beers, "beer")
        return f"the bribe is {owed}, and you have {sum(state.racer.backpack)}"
    prices = [f"{market.fare(colour, time)} {colour}" for colour in market.open_colours()]
    carried = words.beers(beers.by_colour(state.racer.backpack))
    return f"the fare is {listing(prices, 'or')}, and you have {carried}"


def _toast(state: RaceState, toast: m.Toast) -> str:
    if toast.seat not in range(len(state.racers)):
        return f"there is no player {toast.seat + 1}"
    other, who = state.racers[toast.seat], f"player {toast.seat + 1}"
    if toast.seat == state.mover:
        return f"you are {who}, and it takes two to toast"
    if other.place != state.racer.place:
        return f"{who} is not here, but at {state.game.place_name(other.place)}"
    if other.asleep:
        return f"{who} has ended the day"
    if toast.seat not in brewery.company(state):
        return f"you and {who} have already toasted here"
    if toast.colour not in brewery.drinkable(state.racer):
        return f"you have no {toast.colour} beer to toast with"
    return _no_time(state, state.game.numbers.toast_time)


def _check_handful(state: RaceState, dice: Dice) -> None:
    assert state.dice
    state.dice.used(state.mover, dice)
    state.game.dice_master.benefit(dice)


def _exchange(state: RaceState, dice: Dice) -> str:
    _check_handful(state, dice)
    return "your backpack is full, so those dice would buy nothing"


def _step(state: RaceState, move: Move) -> str:
    match state.stage, move, state.trip:
        case Stage.SPEND, m.Spend(dice), Trip() as trip:
            return _spend(state, trip, dice)
        case Stage.SPEND, m.PASS, Trip() as trip:
            return f"you need dice for this trip: {_too_far(state, trip.way, trip.listed)}"
        case Stage.PAY, m.Pay(paid), Trip() as trip:
            return _payment(state, trip, paid)
        case Stage.LOWER, m.Lower(colour), Trip() as trip if state.market:
            state.market.after_fare(trip.paid, colour)
        case Stage.DRINK, m.Drink(colour), _:
            return f"you have no {colour} beer"
        case Stage.TAKE, m.Take(), Trip() as trip:
            return f"the only die that you may take is {trip.die}"
        case Stage.LINGER, m.Exchange(dice), _:
            return _exchange(state, dice)
        case Stage.GAIN, m.Gain(), _:
            return f"those dice don't buy that: play {listing(state.moves(), 'or')}"
    return f"there is something to settle first. {prompts.prompt(state)} Play {_some(state)}"


def _some(state: RaceState) -> str:
    legal = state.moves()
    return listing(legal, "or") if len(legal) <= 6 else f"a move such as {legal[0]}"


def _spend(state: RaceState, trip: Trip, dice: Dice) -> str:
    _check_handful(state, dice)
    master, transport = state.game.dice_master, m.FOR_DICE[trip.way]
    if (time := master.trip_time(dice, transport, trip.listed)) is not None:
        return f"even with those dice {_too_far(state, trip.way, time)}"
    if master.benefit(dice).points:
        return "one die of each colour is exchanged for points, not for a trip"
    if colour := master.colour_of(transport):
        return f"a trip {words.BY[trip.way]} takes a {colour} die, or two identical dice"
    return "the taxi has no colour: only two identical dice pay for it"


def _payment(state: RaceState, trip: Trip, paid: beers.Beers) -> str:
    counts, backpack = beers.by_colour(paid), beers.by_colour(state.racer.backpack)
    if market := state.market:
        if len(counts) != 1:
            return "a fare is paid all in one colour"
        (colour,) = counts
        fare = words.beers({colour: market.fare(colour, trip.time)})
        return market.refusal(colour, trip.time, backpack.get(colour, 0)) or f"the fare is {fare}"
    if any(count > backpack.get(colour, 0) for colour, count in counts.items()):
        return f"you have only {words.beers(backpack)}"
    if sum(fares.payments(state, trip)[0].beers) < trip.owed:
        return "hand over a bribe of this size one beer at a time"
    return f"the driver wants {counted(trip.owed, 'beer')}"
