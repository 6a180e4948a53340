"""Dice Master at the table: dice for beers or points, and their way back to the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from alehouse.core.events import Event
from alehouse.games.race import beers, day
from alehouse.games.race.dice_master import Dice, Die, names
from alehouse.games.race.moves import Exchange, Gain
from alehouse.games.race.pieces import Stage

if TYPE_CHECKING:
    from alehouse.games.race.state import RaceState


def moves(state: RaceState) -> tuple[Exchange, ...]:
    return state.game.exchanges(state.held, state.racer)


def gains(state: RaceState, dice: Dice) -> tuple[Gain, ...]:
    mixes = state.game.dice_master.beers(dice, state.game.room(state.racer))
    return tuple(Gain(beers.gathered(mix)) for mix in mixes)


def hand_in(state: RaceState, dice: Dice, events: list[Event]) -> RaceState:
    """One die of each colour scores. Other dice buy beers, in a mix of the player's choice."""
    if points := state.game.dice_master.benefit(dice).points:
        events.append(Event("cashed", state.mover, {"dice": names(dice), "points": points}))
        state = state.with_racer(replace(state.racer, dice_sets=state.racer.dice_sets + 1))
        return day.after_action(give_back(state, dice, events), events)
    first, *others = gains(state, dice)
    if others:
        return replace(state, stage=Stage.GAIN, exchanging=dice)
    return gain(state, dice, first.beers, events)


def gain(state: RaceState, dice: Dice, mix: beers.Beers, events: list[Event]) -> RaceState:
    facts = {"dice": names(dice), "beers": beers.by_colour(mix)}
    events.append(Event("exchanged", state.mover, facts))
    state = state.with_racer(replace(state.racer, backpack=beers.plus(state.racer.backpack, mix)))
    return day.after_action(give_back(replace(state, exchanging=()), dice, events), events)


def take(state: RaceState, die: Die, events: list[Event]) -> RaceState:
    assert state.dice
    events.append(Event("took", state.mover, {"die": str(die)}))
    return replace(state, dice=state.dice.taken(state.mover, die), took_die=True)


def give_back(state: RaceState, dice: Dice, events: list[Event]) -> RaceState:
    assert state.dice
    events.append(Event("returned", state.mover, {"dice": names(dice)}))
    return replace(state, dice=state.dice.used(state.mover, dice))


def roll(state: RaceState, die: Die, events: list[Event]) -> RaceState:
    assert state.dice
    # Nobody has moved until the dice and cards are all laid out.
    set_up = state.day == 0 and not any(racer.time for racer in state.racers)
    events.append(Event("rolled", None, {"die": str(die), "set_up": set_up}))
    return day.carry_on(replace(state, dice=state.dice.rolled(die)), events)
