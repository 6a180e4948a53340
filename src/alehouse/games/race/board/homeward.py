"""Warnings, each with its alarm in a word or two, for moves that put the way home at risk."""

from msgspec.structs import replace

from alehouse.games.race import day, ways
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.pieces import Trip
from alehouse.games.race.state import RaceState

_DANGER = {"home": 0, "safe": 0, "risky": 1, "too far": 2}


def of_trip(state: RaceState, trip: Trip) -> tuple[str, str]:
    numbers = state.game.numbers
    stretches = trip.time // numbers.bicycle_sobers_every if trip.way == "bike" else 0
    may_be_late = trip.way == "train" and numbers.late_odds[0] and not trip.free
    delay = numbers.late_time if may_be_late else 0
    if trip.goal == GRAND_PLACE and day.is_last(state) and trip.time + delay > state.time_left:
        return "risky", f"A delay would bring you in too late: −{numbers.late_penalty} points."
    sobered = stretches * numbers.bicycle_sobers
    return warning(state, trip.time, place=trip.goal, alcohol=-sobered, delay=delay)


def warning(
    state: RaceState, time: int, *, place: int | None = None, alcohol: int = 0, delay: int = 0
) -> tuple[str, str]:
    """An alarm and a warning, if spending time, going somewhere or drinking makes things worse.

    `delay` is what bad luck could add to the time.
    """
    racer, numbers = state.racer, state.game.numbers
    level = min(numbers.max_alcohol, max(0, racer.alcohol + alcohol))
    passes_out = alcohol > 0 and level == numbers.max_alcohol
    there = racer.place if place is None else place
    racer = replace(racer, place=there, alcohol=level, asleep=racer.asleep or passes_out)

    def danger(spent: int) -> int:
        after = state.with_racer(replace(racer, time=racer.time + spent))
        return _DANGER[ways.way_home(after, state.mover).verdict]

    before = _DANGER[ways.way_home(state, state.mover).verdict]
    after = max(danger(time), min(1, danger(time + delay)) if delay else 0)
    home, penalty = state.game.place_name(GRAND_PLACE), numbers.late_penalty
    if after > before and after == _DANGER["too far"]:
        return "no way home", f"After this you can't reach {home} in time: −{penalty} points."
    if passes_out and state.time_left > time:
        return "ends your day", f"This takes your alcohol to {level}, which ends your day."
    if after > before:
        need = f"After this you need luck, beer or dice to reach {home} in time."
        return "risky", f"{need} Being late costs {penalty} points."
    return "", ""
