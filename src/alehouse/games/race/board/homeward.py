"""Warnings for moves that put the way home at risk."""

from msgspec.structs import replace

from alehouse.games.race.board.cards import Caution
from alehouse.games.race.bots import ways
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, day
from alehouse.games.race.rules.state import RaceState, Trip

_DANGER = {"home": 0, "safe": 0, "risky": 1, "too far": 2}


def of_trip(state: RaceState, trip: Trip) -> Caution | None:
    numbers = state.game.numbers
    may_be_late = trip.way == "train" and numbers.late_odds[0] and not trip.free
    delay = numbers.late_time if may_be_late else 0
    if trip.goal == GRAND_PLACE and day.is_last(state) and trip.time + delay > state.time_left:
        penalty = numbers.late_penalty
        return Caution(f"A delay would bring you in too late: −{penalty} points.", "risky")
    sobered = alcohol.ridden_off(numbers, trip.way, trip.time)
    return caution(state, trip.time, -sobered, trip.goal, delay)


def caution(
    state: RaceState, time: int, drink: int = 0, place: int | None = None, delay: int = 0
) -> Caution | None:
    """If spending time, drinking or going somewhere makes things worse.

    `delay` is what bad luck could add to the time.
    """
    racer, numbers = state.racer, state.game.numbers
    level, passes_out, _ = alcohol.after(state, drink)
    there = racer.place if place is None else place
    racer = replace(racer, place=there, alcohol=level, asleep=racer.asleep or passes_out)

    def danger(spent: int, level: int = level) -> int:
        after = state.with_racer(replace(racer, time=racer.time + spent, alcohol=level))
        return _DANGER[ways.way_home(after, state.mover).verdict]

    after = max(danger(time), min(1, danger(time + delay)) if delay else 0)
    worse = after and after > _DANGER[ways.way_home(state, state.mover).verdict]
    home, penalty = state.game.map.name_of(GRAND_PLACE), numbers.late_penalty
    if worse and after == _DANGER["too far"]:
        text = f"After this you can't reach {home} in time: −{penalty} points."
        # The way home reckons with neither dice nor sobering up.
        awake = not (passes_out and day.is_last(state))
        if awake and danger(time, 0) < after:
            text = f"After this you are too drunk to cycle to {home} in time: −{penalty} points."
        elif awake and state.held:
            text = f"After this you can't reach {home} in time without dice: −{penalty} points."
        return Caution(text, "no_way_home")
    if passes_out and state.time_left > time:
        return Caution(f"This takes your alcohol to {level}, which ends your day.", "passing_out")
    if worse:
        need = f"After this you need luck, beer or dice to reach {home} in time."
        return Caution(f"{need} Being late costs {penalty} points.", "risky")
    return None
