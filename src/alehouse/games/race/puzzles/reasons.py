"""Why one move beats another: what it does, and what the other lacks."""

from collections.abc import Iterator

from alehouse.core.events import Voice
from alehouse.core.game import Move
from alehouse.core.text import capital
from alehouse.games.race.coach.reasons import arrival, for_the_cards, merits
from alehouse.games.race.expansions.dice_master import HELD_POINTS
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.puzzles.outcomes import NEAR, contender, outcome
from alehouse.games.race.rules import day
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.actions import travel
from alehouse.games.race.rules.state import RaceState, Stage
from alehouse.games.race.text import words
from alehouse.language import _, listing, ngettext

SAFER = 0.25
"""A smaller difference in the risk of being late is not what decides."""
LAST_TU = 8
PLENTY = 6
"""So many beers in the backpack are a reason to buy no more."""


def too_soon(state: RaceState, better: Move, played: Move) -> bool:
    return _finishes(state, played) and not _finishes(state, better)


def _finishes(state: RaceState, move: Move) -> bool:
    """Whether a move ends the mover's race, or takes them to the finish with little of it left."""
    homeward = isinstance(move, m.Go) and move.place == GRAND_PLACE and state.time_left <= LAST_TU
    return day.is_last(state) and (homeward or move == m.END)


def sentences(
    state: RaceState, line: tuple[Move, ...], played: Move, voice: Voice
) -> Iterator[str]:
    better, last = line[0], line[-1]
    if isinstance(better, m.Go):
        yield f"{capital(_brings(state, better))}."
    elif not isinstance(better, m.Spend):
        yield merits(state, better, voice)
    if isinstance(last, m.Spend):
        yield _spending(state if last == better else state._apply(better, []), last)
    if state.stage is Stage.ACT:
        yield from _against(state, better, played, voice)
    elif isinstance(better, m.Spend) and played == m.PASS:
        kept = words.points(HELD_POINTS * len(better.dice))
        yield _("That time is worth more than the {points} for keeping the dice.", points=kept)
    elif (saved := _fare(played) - _fare(better)) > 0:
        yield _("Another way to pay would cost {beers} more.", beers=words.any_beers(saved))


def _fare(move: Move) -> int:
    return sum(move.beers) if isinstance(move, m.Pay) else 0


def _brings(state: RaceState, go: m.Go) -> str:
    return words.clauses([arrival(state, go.place), for_the_cards(state, outcome(state, go).after)])


def _spending(state: RaceState, spend: m.Spend) -> str:
    assert state.trip
    trip = travel.with_dice(state, state.trip, spend.dice)
    facts = {"dice": listing(map(words.die_name, spend.dice)), "listed": trip.listed}
    if trip.free:
        return _("Two identical dice ({dice}) make this trip of {listed} TU free.", **facts)
    return ngettext(
        "One die ({dice}) cuts the trip from {listed} TU to {time}.",
        "Two dice ({dice}) cut the trip from {listed} TU to {time}.",
        len(spend.dice),
        time=trip.time,
        **facts,
    )


def _against(state: RaceState, better: Move, played: Move, voice: Voice) -> Iterator[str]:
    good, bad = outcome(state, better), outcome(state, played)
    if good.late + SAFER <= bad.late:
        yield _lateness(good.late, bad.late)
    elif too_soon(state, better, played):
        yield _("With {time} TU left, it is too soon to finish.", time=state.time_left)
    elif isinstance(better, m.Go) and isinstance(played, m.Go):
        compare = _other_way if better.place == played.place else _other_place
        yield from compare(state, better, played)
    elif isinstance(played, m.Go):
        yield _("Leaving now would pass that up.")
    elif played == m.END:
        yield _("Stopping now would leave {time} TU unused.", time=state.time_left)
    elif bad.drunk and not good.drunk:
        yield _("A drink here would rule out the bicycle.")
    elif (rival := contender(state, better)) is not None:
        yield _("If you linger here, {name} may get that bottle first.", name=voice.name(rival))
    elif played == m.BUY and (carried := sum(state.racer.backpack)) >= PLENTY:
        beers = words.any_beers(carried)
        yield _("With {beers} in the backpack, buying more isn't worth the time.", beers=beers)
    elif isinstance(better, m.Go):
        yield _("The time that you would spend here is worth more on the road.")


def _lateness(good: float, bad: float) -> str:
    if not good:
        return _(
            "You are then sure to reach the finish in time. "
            "A careless move can make the risk of being late {risk:.0%}.",
            risk=bad,
        )
    return _(
        "Without dice or beer, the risk of being late is then {less:.0%}. "
        "A careless move can make it {more:.0%}.",
        less=max(good, 0.01),
        more=bad,
    )


def _other_way(state: RaceState, better: m.Go, played: m.Go) -> Iterator[str]:
    good, bad = outcome(state, better), outcome(state, played)
    ways = {"by_way": words.by(better.way), "by_other": words.by(played.way)}
    if good.time < bad.time:
        yield _(
            "It takes {less:g} TU on average {by_way}, and {more:g} {by_other}.",
            less=round(good.time, 1),
            more=round(bad.time, 1),
            **ways,
        )
    if good.die and not bad.die:
        yield _("The trip earns a die {by_way}, but none {by_other}.", **ways)
    if played.way in ("taxi", "bribe"):
        yield _("It also keeps your beer for a later ride.")


def _other_place(state: RaceState, better: m.Go, played: m.Go) -> Iterator[str]:
    good, bad = outcome(state, better), outcome(state, played)
    place = state.game.map.name_of(played.place)
    if good.points > bad.points:
        less = words.points(good.points - bad.points)
        yield _("Going to {place} would bring {points} less.", place=place, points=less)
    if good.nearby > bad.nearby:
        yield ngettext(
            "You then have {n} new brewery within {time} TU, against {fewer} from {place}.",
            "You then have {n} new breweries within {time} TU, against {fewer} from {place}.",
            good.nearby,
            time=NEAR,
            fewer=bad.nearby,
            place=place,
        )
