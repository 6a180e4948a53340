"""What a player does without travelling: taste, buy, toast, drink on board, eat and rest."""

from typing import NamedTuple

from msgspec.structs import replace

from alehouse.core.game import Move
from alehouse.games.race.map import GRAND_PLACE, Numbers, Place
from alehouse.games.race.rules import alcohol, beers, day, refusals
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.refusals import Refusal
from alehouse.games.race.rules.state import RaceState


class Effect(NamedTuple):
    time: int
    alcohol: int = 0
    """Less than 0 if it sobers. `alcohol.after` says where that leaves the player."""
    points: int = 0


def effect(state: RaceState, move: Move) -> Effect:
    """What one of this file's actions costs and scores."""
    numbers, times = state.game.numbers, state.game.action_times
    match move:
        case m.TASTE:
            place = state.game.map.by_number[state.racer.place]
            return Effect(times[move], strength(place, numbers), numbers.taste_points)
        case m.BUY:
            return Effect(times[move])
        case m.EAT:
            return Effect(times[move], -numbers.cheese_sobers)
        case m.REST:
            return Effect(times[move], -numbers.rest_sobers)
        case m.Toast():
            return Effect(numbers.toast_time, numbers.toast_alcohol, numbers.toast_points)
        case m.Drink():
            return Effect(0, numbers.on_board_alcohol, numbers.on_board_points)
    raise ValueError(f"{move} is no such action")


def strength(place: Place, numbers: Numbers) -> int:
    """The alcohol in a tasting."""
    return numbers.trappist_alcohol if place.trappist else numbers.taste_alcohol


def basket(state: RaceState) -> tuple[str, int, int]:
    """What a purchase here brings: its colour, the beers that fit, and cheeses."""
    game, place = state.game, state.game.map.by_number[state.racer.place]
    cheeses = game.numbers.buy_cheeses if place.cheese else 0
    return str(place.colour), min(game.purchase, state.room), cheeses


def moves(state: RaceState) -> list[Move]:
    here, backpack = state.racer.place, state.racer.backpack
    toasts = [
        m.Toast(seat, colour)
        for seat, other in enumerate(state.racers)
        if other.place == here and seat != state.mover  # the others need not be asked
        for colour in beers.by_colour(backpack)
    ]
    return [move for move in (m.TASTE, m.BUY, *toasts, m.EAT, m.REST) if not refusal(state, move)]


def refusal(state: RaceState, move: Move) -> Refusal | None:
    """A player tastes once and buys once at each brewery. An action needs its TU to be left."""
    racer = state.racer
    match move:
        case m.TASTE if racer.place == GRAND_PLACE:
            return "nothing_to_taste"
        case m.TASTE if racer.place in racer.tasted:
            return "tasted"
        case m.BUY if racer.place == GRAND_PLACE:
            return "nothing_to_buy"
        case m.BUY if racer.place in racer.bought:
            return "bought"
        case m.EAT if not racer.cheeses:
            return "no_cheese"
    if type(move) is m.Toast and (refused := _toast_refusal(state, move)):
        return refused
    time = state.game.action_times.get(move, state.game.numbers.toast_time)
    return refusals.NoTime(time) if time > state.time_left else None


def _toast_refusal(state: RaceState, toast: m.Toast) -> Refusal | None:
    """It takes a beer, and another player here who is still in the day; once at each place."""
    if toast.seat not in range(len(state.racers)):
        return refusals.NoToast(toast, "nobody")
    racer, other = state.racer, state.racers[toast.seat]
    if toast.seat == state.mover:
        return refusals.NoToast(toast, "oneself")
    if other.place != racer.place:
        return refusals.NoToast(toast, "elsewhere")
    if other.asleep:
        return refusals.NoToast(toast, "asleep")
    if state.have_toasted(racer.place, state.mover, toast.seat):
        return refusals.NoToast(toast, "done")
    if toast.colour not in beers.by_colour(racer.backpack):
        return refusals.NoToast(toast, "no_beer")
    return None


def act(state: RaceState, move: Move, events: e.Log) -> RaceState:
    time, change, points = effect(state, move)
    level, passes_out, _ = alcohol.after(state, change)
    seat, racer = state.mover, state.racer
    here, racer = racer.place, replace(racer, time=racer.time + time, alcohol=level)
    match move:
        case m.TASTE:
            racer = replace(racer, tasted=racer.tasted | {here})
            events.append(e.Tasted(seat, here, points, level))
        case m.BUY:
            colour, count, cheeses = basket(state)
            racer = replace(racer, bought=racer.bought | {here}, cheeses=racer.cheeses + cheeses)
            racer = racer.with_beers(beers.of(colour, count))
            events.append(e.Bought(seat, here, colour, count, cheeses))
        case m.EAT:
            racer = replace(racer, cheeses=racer.cheeses - 1)
            events.append(e.Ate(seat, level))
        case m.REST:
            events.append(e.Rested(seat, level))
        case m.Drink(colour):
            racer = replace(racer, drinks=racer.drinks + 1).without_beers(beers.of(colour))
            events.append(e.Drank(seat, colour, points, level))
        case m.Toast(other, colour):
            racer = replace(racer, toasts=racer.toasts + 1).without_beers(beers.of(colour))
            guest, pair = state.racers[other], (here, min(seat, other), max(seat, other))
            state = replace(state, toasts=state.toasts | {pair})
            state = state.with_racer(replace(guest, toasted=guest.toasted + 1), other)
            theirs = state.game.numbers.toasted_points
            events.append(e.Toasted(seat, other, colour, points, theirs, level))
    state = state.with_racer(racer)
    return day.turn_in(state, events, "drunk") if passes_out else state
