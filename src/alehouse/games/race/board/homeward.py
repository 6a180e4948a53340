"""Warnings for moves that put the way home at risk."""

from msgspec.structs import replace

from alehouse.games.race.board.cards import Caution, Risk
from alehouse.games.race.bots import ways
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, day
from alehouse.games.race.rules.state import RaceState, Trip
from alehouse.games.race.text import words
from alehouse.language import N_, _

_DANGER = {"home": 0, "safe": 0, "risky": 1, "too far": 2}
_TOO_FAR = N_("After this you can't reach {home} in time: −{points}.")
_TOO_DRUNK = N_("After this you are too drunk to cycle to {home} in time: −{points}.")
_NEEDS_DICE = N_("After this you can't reach {home} in time without dice: −{points}.")
_NEEDS_LUCK = N_(
    "After this you need luck, beer or dice to reach {home} in time. Being late costs {points}."
)


def of_trip(state: RaceState, trip: Trip) -> Caution | None:
    numbers = state.game.numbers
    may_be_late = trip.way == "train" and numbers.late_odds[0] and not trip.free
    delay = numbers.late_time if may_be_late else 0
    if trip.goal == GRAND_PLACE and day.is_last(state) and trip.time + delay > state.time_left:
        return _late(state, N_("A delay would bring you in too late: −{points}."), "risky")
    sobered = alcohol.ridden_off(numbers, trip.way, trip.time)
    return caution(state, trip.time, -sobered, trip.goal, delay)


def caution(
    state: RaceState, time: int, drink: int = 0, place: int | None = None, delay: int = 0
) -> Caution | None:
    """If spending time, drinking or going somewhere makes things worse.

    `delay` is what bad luck could add to the time.
    """
    racer = state.racer
    level, passes_out, _too_drunk = alcohol.after(state, drink)
    there = racer.place if place is None else place
    racer = replace(racer, place=there, alcohol=level, asleep=racer.asleep or passes_out)

    def danger(spent: int, level: int = level) -> int:
        after = state.with_racer(replace(racer, time=racer.time + spent, alcohol=level))
        return _DANGER[ways.way_home(after, state.mover).verdict]

    after = max(danger(time), min(1, danger(time + delay)) if delay else 0)
    worse = after and after > _DANGER[ways.way_home(state, state.mover).verdict]
    if worse and after == _DANGER["too far"]:
        # The way home reckons with neither dice nor sobering up.
        awake = not (passes_out and day.is_last(state))
        if awake and danger(time, 0) < after:
            return _late(state, _TOO_DRUNK, "no_way_home")
        return _late(state, _NEEDS_DICE if awake and state.held else _TOO_FAR, "no_way_home")
    if passes_out and state.time_left > time:
        text = _("This takes your alcohol to {level}, which ends your day.", level=level)
        return Caution(text, "passing_out")
    return _late(state, _NEEDS_LUCK, "risky") if worse else None


def _late(state: RaceState, message: str, risk: Risk) -> Caution:
    home, penalty = state.game.map.name_of(GRAND_PLACE), state.game.numbers.late_penalty
    return Caution(_(message, home=home, points=words.points(penalty)), risk)
