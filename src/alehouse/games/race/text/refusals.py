"""Why a move is refused, in the game's words."""

from typing import assert_never

from alehouse.core.game import Move
from alehouse.core.text import counted
from alehouse.games.race.rules import beers, refusals
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import fares
from alehouse.games.race.rules.refusals import Refusal
from alehouse.games.race.rules.state import RaceState
from alehouse.games.race.text import prompts, words
from alehouse.language import listing

_OUT_OF_TURN: dict[type[Move], str] = {
    m.Spend: "name the trip first, as in bike 12, and then the dice to spend on it",
    m.Pay: "there is nothing to pay for: name the ride first",
    m.Lower: "a colour is lowered only after paying for a taxi",
    m.Drink: "a beer from the backpack is drunk on public transport, or in a toast",
    m.Take: "a die is taken right after the trip that earns it",
    m.Gain: "name the dice first, as in exchange red:4, and then the beers",
}
_WAY_IS_OFF = {
    "taxi": "there are no taxis without the Beers Market: hitch, or bribe a driver",
    "bribe": "drivers take no bribes with the Beers Market: take a taxi",
}


def explain(state: RaceState, refusal: Refusal) -> str:
    match refusal:
        case refusals.NoTime(needed):
            return f"that takes {needed} TU, and your day has only {state.time_left} left"
        case refusals.NoFare(time):
            return _no_fare(state, time)
        case refusals.NoTrip():
            return _no_trip(state, refusal)
        case refusals.NoToast():
            return _no_toast(state, refusal)
        case refusals.TooFewDice(spent, obstacle):
            why = explain(state, obstacle)
            return f"even with those dice {why}" if spent else f"you need dice for this trip: {why}"
        case refusals.WrongPayment():
            return _wrong_payment(state, refusal)
        case refusals.OutOfTurn(m.PASS):
            return "there is nothing to pass on: rest to let time go by, or end your day"
        case refusals.OutOfTurn(move):
            return _OUT_OF_TURN.get(type(move), f"'{move}' is for chance to decide")
        case refusals.NoBeer(colour):
            return f"you have no {colour} beer"
    return _bare(state, refusal)


def _bare(state: RaceState, refusal: refusals.Bare) -> str:
    game, here = state.game, state.game.map.name_of(state.racer.place)
    match refusal:
        case "nothing_to_taste":
            return f"{here} is not a brewery: there is nothing to taste here"
        case "nothing_to_buy":
            return f"{here} is not a brewery: there is nothing to buy here"
        case "tasted":
            return f"you have already tasted at {here}"
        case "bought":
            return f"you have already bought at {here}"
        case "no_cheese":
            return "you have no cheese"
        case "too_drunk":
            level, limit = state.racer.alcohol, game.numbers.too_drunk_to_cycle
            return f"you are too drunk to cycle: alcohol {level}, and it must be under {limit}"
        case "no_dice":
            return "there are no dice in this game: Dice Master is off"
        case "backpack_full":
            return "your backpack is full, so those dice would buy nothing"
        case "a_set":
            return "one die of each colour is exchanged for points, not for a trip"
        case "wrong_dice":
            assert state.trip
            if colour := game.dice_master.colour_of(m.FOR_DICE[way := state.trip.way]):
                return f"a trip {words.BY[way]} takes a {colour} die, or two identical dice"
            return "the taxi has no colour: only two identical dice pay for it"
        case "wrong_die":
            assert state.trip
            return f"the only die that you may take is {state.trip.die}"
        case "wrong_beers":
            return f"those dice don't buy that: play {listing(state.moves(), 'or')}"
        case "market_first":
            return "two different colours must be drawn for the market first"
        case "deal_first":
            return "an objective must be dealt now, from the unseen cards of its level"
        case "unsettled":
            legal = state.moves()
            some = listing(legal, "or") if len(legal) <= 6 else f"a move such as {legal[0]}"
            return f"there is something to settle first. {prompts.prompt(state)} Play {some}"
    assert_never(refusal)


def _no_trip(state: RaceState, refusal: refusals.NoTrip) -> str:
    go, here, name = refusal.go, state.racer.place, state.game.map.name_of
    match refusal.why:
        case "way_is_off":
            return _WAY_IS_OFF.get(go.way, "nobody hitchhikes in this game: there are only taxis")
        case "here":
            return f"you are at {name(here)} already"
        case "no_route":
            near = listing((f"{name(n)} ({n})" for n in state.game.map.exits[here]), "or")
            return f"no route leads straight there: from {name(here)} you can go to {near}"
        case "not_that_way":
            return f"you can't get from {name(here)} to {name(go.place)} {words.BY[go.way]}"
        case "taken":
            return f"a rival is at {name(go.place)}, and in the first round all go different ways"


def _no_fare(state: RaceState, time: int) -> str:
    if not (market := state.market):
        owed = counted(fares.bribe(state, time), "beer")
        return f"the bribe is {owed}, and you have {sum(state.racer.backpack)}"
    prices = [f"{market.fare(colour, time)} {colour}" for colour in market.open_colours()]
    carried = words.beers(beers.by_colour(state.racer.backpack))
    return f"the fare is {listing(prices, 'or')}, and you have {carried}"


def _no_toast(state: RaceState, refusal: refusals.NoToast) -> str:
    seat, number = refusal.toast.seat, refusal.toast.seat + 1
    match refusal.why:
        case "nobody":
            return f"there is no player {number}"
        case "oneself":
            return f"you are player {number}, and it takes two to toast"
        case "elsewhere":
            there = state.game.map.name_of(state.racers[seat].place)
            return f"player {number} is not here, but at {there}"
        case "asleep":
            return f"player {number} has ended the day"
        case "done":
            return f"you and player {number} have already toasted here"
        case "no_beer":
            return f"you have no {refusal.toast.colour} beer to toast with"


def _wrong_payment(state: RaceState, refusal: refusals.WrongPayment) -> str:
    assert state.trip
    match refusal.why:
        case "mixed":
            return "a fare is paid all in one colour"
        case "not_the_fare":
            assert state.market
            (colour,) = beers.by_colour(refusal.paid)
            return (
                f"the fare is {words.beers({colour: state.market.fare(colour, state.trip.time)})}"
            )
        case "not_held":
            return f"you have only {words.beers(beers.by_colour(state.racer.backpack))}"
        case "one_by_one":
            return "hand over a bribe of this size one beer at a time"
        case "not_the_bribe":
            return f"the driver wants {counted(state.trip.owed, 'beer')}"
