"""Why a move is refused, in the game's words. Notation is English, so it comes as a value."""

from typing import assert_never

from alehouse.core.game import Move
from alehouse.games.race.rules import beers, refusals
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import fares
from alehouse.games.race.rules.refusals import Refusal
from alehouse.games.race.rules.state import RaceState
from alehouse.games.race.text import prompts, words
from alehouse.language import N_, _, listing

_OUT_OF_TURN: dict[type[Move], str] = {
    m.Spend: N_("name the trip first, as in {trip}, and then the dice to spend on it"),
    m.Pay: N_("there is nothing to pay for: name the ride first"),
    m.Lower: N_("a colour is lowered only after paying for a taxi"),
    m.Drink: N_("a beer from the backpack is drunk on public transport, or in a toast"),
    m.Take: N_("a die is taken right after the trip that earns it"),
    m.Gain: N_("name the dice first, as in {exchange}, and then the beers"),
}
_WAY_IS_OFF = {
    "taxi": N_("there are no taxis without the Beers Market: hitch, or bribe a driver"),
    "bribe": N_("drivers take no bribes with the Beers Market: take a taxi"),
    "hitch": N_("nobody hitchhikes in this game: there are only taxis"),
}
_DIE_NEEDED = {
    "black": N_("a trip {by_way} takes a black die, or two identical dice"),
    "yellow": N_("a trip {by_way} takes a yellow die, or two identical dice"),
    "red": N_("a trip {by_way} takes a red die, or two identical dice"),
    "brown": N_("a trip {by_way} takes a brown die, or two identical dice"),
}


def explain(state: RaceState, refusal: Refusal) -> str:
    match refusal:
        case refusals.NoTime(needed):
            return _(
                "that takes {time} TU, and your day has only {left} left",
                time=needed,
                left=state.time_left,
            )
        case refusals.NoFare(time):
            return _no_fare(state, time)
        case refusals.NoTrip():
            return _no_trip(state, refusal)
        case refusals.NoToast():
            return _no_toast(state, refusal)
        case refusals.TooFewDice(spent, obstacle):
            if spent:
                return _("even with those dice {why}", why=explain(state, obstacle))
            return _("you need dice for this trip: {why}", why=explain(state, obstacle))
        case refusals.WrongPayment():
            return _wrong_payment(state, refusal)
        case refusals.OutOfTurn(m.PASS):
            return _("there is nothing to pass on: rest to let time go by, or end your day")
        case refusals.OutOfTurn(move):
            message = _OUT_OF_TURN.get(type(move), N_("'{move}' is for chance to decide"))
            return _(message, move=move, trip="bike 12", exchange="exchange red:4")
        case refusals.NoBeer(colour):
            return _("you have no {beer}", beer=words.kind_of_beer(colour))
    return _bare(state, refusal)


def _bare(state: RaceState, refusal: refusals.Bare) -> str:
    game, here = state.game, state.game.map.name_of(state.racer.place)
    match refusal:
        case "nothing_to_taste":
            return _("{place} is not a brewery: there is nothing to taste here", place=here)
        case "nothing_to_buy":
            return _("{place} is not a brewery: there is nothing to buy here", place=here)
        case "tasted":
            return _("you have already tasted at {place}", place=here)
        case "bought":
            return _("you have already bought at {place}", place=here)
        case "no_cheese":
            return _("you have no cheese")
        case "too_drunk":
            return _(
                "you are too drunk to cycle: alcohol {level}, and it must be under {limit}",
                level=state.racer.alcohol,
                limit=game.numbers.too_drunk_to_cycle,
            )
        case "no_dice":
            return _("there are no dice in this game: Dice Master is off")
        case "backpack_full":
            return _("your backpack is full, so those dice would buy nothing")
        case "a_set":
            return _("one die of each colour is exchanged for points, not for a trip")
        case "wrong_dice":
            assert state.trip
            if colour := game.dice_master.colour_of(m.FOR_DICE[way := state.trip.way]):
                return _(_DIE_NEEDED[colour], by_way=words.by(way))
            return _("the taxi has no colour: only two identical dice pay for it")
        case "wrong_die":
            assert state.trip
            return _("the only die that you may take is {die}", die=state.trip.die)
        case "wrong_beers":
            return _("those dice don't buy that: play {moves}", moves=listing(state.moves(), "or"))
        case "market_first":
            return _("two different colours must be drawn for the market first")
        case "deal_first":
            return _("an objective must be dealt now, from the unseen cards of its level")
        case "unsettled":
            return _unsettled(state)
    assert_never(refusal)


def _unsettled(state: RaceState) -> str:
    legal, asked = state.moves(), prompts.prompt(state)
    if len(legal) > 6:
        return _(
            "there is something to settle first. {question} Play a move such as {move}",
            question=asked,
            move=legal[0],
        )
    return _(
        "there is something to settle first. {question} Play {moves}",
        question=asked,
        moves=listing(legal, "or"),
    )


def _no_trip(state: RaceState, refusal: refusals.NoTrip) -> str:
    go, here, name = refusal.go, state.racer.place, state.game.map.name_of
    match refusal.why:
        case "way_is_off":
            return _(_WAY_IS_OFF[go.way])
        case "here":
            return _("you are at {place} already", place=name(here))
        case "no_route":
            return _(
                "no route leads straight there: from {place} you can go to {places}",
                place=name(here),
                places=listing((f"{name(n)} ({n})" for n in state.game.map.exits[here]), "or"),
            )
        case "not_that_way":
            return _(
                "you can't get from {place} to {goal} {by_way}",
                place=name(here),
                goal=name(go.place),
                by_way=words.by(go.way),
            )
        case "taken":
            return _(
                "a rival is at {place}, and in the first round all go different ways",
                place=name(go.place),
            )


def _no_fare(state: RaceState, time: int) -> str:
    backpack = state.racer.backpack
    if not (market := state.market):
        owed = words.any_beers(fares.bribe(state, time))
        return _("the bribe is {beers}, and you have {count}", beers=owed, count=sum(backpack))
    prices = listing(
        (words.short_beers(colour, market.fare(colour, time)) for colour in market.open_colours()),
        "or",
    )
    if not (carried := beers.by_colour(backpack)):
        return _("the fare is {prices}, and you have no beer", prices=prices)
    return _(
        "the fare is {prices}, and you have {beers}", prices=prices, beers=words.beers(carried)
    )


def _no_toast(state: RaceState, refusal: refusals.NoToast) -> str:
    seat, number = refusal.toast.seat, refusal.toast.seat + 1
    match refusal.why:
        case "nobody":
            return _("there is no player {number}", number=number)
        case "oneself":
            return _("you are player {number}, and it takes two to toast", number=number)
        case "elsewhere":
            there = state.game.map.name_of(state.racers[seat].place)
            return _("player {number} is not here, but at {place}", number=number, place=there)
        case "asleep":
            return _("player {number} has ended the day", number=number)
        case "done":
            return _("you and player {number} have already toasted here", number=number)
        case "no_beer":
            beer = words.kind_of_beer(refusal.toast.colour)
            return _("you have no {beer} to toast with", beer=beer)


def _wrong_payment(state: RaceState, refusal: refusals.WrongPayment) -> str:
    assert state.trip
    match refusal.why:
        case "mixed":
            return _("a fare is paid all in one colour")
        case "not_the_fare":
            assert state.market
            (colour,) = beers.by_colour(refusal.paid)
            fare = state.market.fare(colour, state.trip.time)
            return _("the fare is {beers}", beers=words.beers_of(colour, fare))
        case "not_held":
            carried = beers.by_colour(state.racer.backpack)
            return _("you have only {beers}", beers=words.beers(carried))
        case "one_by_one":
            return _("hand over a bribe of this size one beer at a time")
        case "not_the_bribe":
            return _("the driver wants {beers}", beers=words.any_beers(state.trip.owed))
