"""The alcohol track: drinking, sobering up, and the morning after."""

from typing import NamedTuple

from alehouse.games.race.map import Numbers
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.state import RaceState


class Drunkenness(NamedTuple):
    """Where a drink, or a sobering, leaves a player."""

    level: int
    passes_out: bool
    too_drunk: bool
    """To cycle."""


def after(state: RaceState, change: int) -> Drunkenness:
    """Alcohol stays on its track, and the drink that reaches the top ends the mover's day."""
    numbers = state.game.numbers
    level = min(numbers.max_alcohol, max(0, state.racer.alcohol + change))
    passes_out = change > 0 and level == numbers.max_alcohol
    return Drunkenness(level, passes_out, level >= numbers.too_drunk_to_cycle)


def can_cycle(state: RaceState, seat: int) -> bool:
    return state.racers[seat].alcohol < state.game.numbers.too_drunk_to_cycle


def ridden_off(numbers: Numbers, way: m.Way, time: int) -> int:
    """A bicycle sobers its rider for every full stretch."""
    return time // numbers.bicycle_sobers_every * numbers.bicycle_sobers if way == "bike" else 0


def after_a_night(numbers: Numbers, level: int) -> int:
    return max(0, level - numbers.night_sobers)


def hangover(numbers: Numbers, level: int) -> int:
    """The TU by which alcohol that is left in the morning starts the day later."""
    return level * numbers.hangover_time
