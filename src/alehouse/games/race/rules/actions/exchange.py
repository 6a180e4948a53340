"""Dice Master at the table: dice for beers or points, and their way back to the board."""

from msgspec.structs import replace

from alehouse.games.race.expansions.dice_master import Dice, Die, names
from alehouse.games.race.rules import beers, day
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.refusals import Refusal
from alehouse.games.race.rules.state import RaceState, Stage


def check_handful(state: RaceState, dice: Dice) -> None:
    """Dice Master itself refuses dice that the mover lacks, or that don't go together."""
    assert state.dice
    state.dice.used(state.mover, dice)
    state.game.dice_master.benefit(dice)


def refusal(state: RaceState, dice: Dice) -> Refusal | None:
    check_handful(state, dice)
    return None if state.game.dice_master.brings_anything(dice, state.room > 0) else "backpack_full"


def gains(state: RaceState, dice: Dice) -> tuple[m.Gain, ...]:
    mixes = state.game.dice_master.beers(dice, state.room)
    return tuple(m.Gain(beers.gathered(mix)) for mix in mixes)


def hand_in(state: RaceState, dice: Dice, events: e.Log) -> RaceState:
    """One die of each colour scores. Other dice buy beers, in a mix of the player's choice."""
    if points := state.game.dice_master.benefit(dice).points:
        events.append(e.Cashed(state.mover, names(dice), points))
        state = state.with_racer(replace(state.racer, dice_sets=state.racer.dice_sets + 1))
        return day.after_action(give_back(state, dice, events), events)
    first, *others = gains(state, dice)
    if others:
        return replace(state, stage=Stage.GAIN, exchanging=dice)
    return gain(state, dice, first.beers, events)


def gain(state: RaceState, dice: Dice, mix: beers.Beers, events: e.Log) -> RaceState:
    events.append(e.Exchanged(state.mover, names(dice), beers.by_colour(mix)))
    state = state.with_racer(state.racer.with_beers(mix))
    return day.after_action(give_back(replace(state, exchanging=()), dice, events), events)


def take(state: RaceState, die: Die, events: e.Log) -> RaceState:
    assert state.dice
    events.append(e.Took(state.mover, str(die)))
    return replace(state, dice=state.dice.taken(state.mover, die), took_die=True)


def give_back(state: RaceState, dice: Dice, events: e.Log) -> RaceState:
    assert state.dice
    events.append(e.Returned(state.mover, names(dice)))
    return replace(state, dice=state.dice.used(state.mover, dice))


def roll(state: RaceState, die: Die, events: e.Log) -> RaceState:
    assert state.dice
    # Nobody has moved until the dice and cards are all laid out.
    set_up = state.day == 0 and not any(racer.time for racer in state.racers)
    events.append(e.Rolled(None, str(die), set_up))
    return day.carry_on(replace(state, dice=state.dice.rolled(die)), events)
