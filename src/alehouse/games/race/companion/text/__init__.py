"""The companion's entries in words. Any phone may make any entry, so nobody is ever `you`."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from alehouse.core.events import Voice
from alehouse.core.text import capital
from alehouse.games.race.companion.rules import events
from alehouse.games.race.companion.rules.events import EVENTS, Happened
from alehouse.games.race.companion.rules.result import Result
from alehouse.games.race.expansions import wording
from alehouse.games.race.expansions.dice_master import Die, in_words
from alehouse.games.race.expansions.market import COLOURS
from alehouse.language import N_, _, listing, ngettext, pgettext

_BY = {
    "bike": N_("by bicycle"),
    "train": N_("by public transport"),
    "hitch": N_("by hitchhiking"),
    "taxi": N_("by taxi"),
}


def by(way: str) -> str:
    return _(_BY[way])


def die_name(die: Die) -> str:
    """`red 4`, `black X`."""
    return wording.die(die.colour, die.shows)


def colour_name(colour: str) -> str:
    """As a label, or to begin a sentence: `Red`."""
    return capital(wording.colour(colour))


def gains(dice: Iterable[Die], points: int, beers: int) -> str:
    """`15 points`, `2 red or yellow beers`."""
    if points:
        return ngettext("{n} point", "{n} points", points)
    one, *others = dict.fromkeys(die.colour for die in dice)
    return (
        wording.beers_of_either(one, others[0], beers) if others else wording.beers_of(one, beers)
    )


def number(points: int) -> str:
    """With a true minus sign, which a screen reader says."""
    return str(points).replace("-", "−")


def verdict(result: Result, voice: Voice) -> str:
    """`Anna wins with 105 points.`"""
    first, *others = map(voice.name, result.winners)
    best = max(result.totals)
    points = ngettext("{n} point", "{n} points", abs(best))
    points = f"−{points}" if best < 0 else points
    if others:
        names = listing([first, *others])
        return _("{names} share the win with {points}.", names=names, points=points)
    return _("{name} wins with {points}.", name=first, points=points)


def sentence(happened: Happened, voice: Voice) -> str:
    name = _("Someone") if happened.seat is None else voice.name(happened.seat)
    match happened:
        case events.Travelled():
            return _trip(name, happened)
        case events.Stranded():
            return _("{name} got no lift, and took a black X.", name=name)
        case events.Exchanged(_, dice, beers, points):
            gain = gains(map(Die.parse, dice), points, beers)
            return _("{name} exchanged {dice} for {gain}.", name=name, dice=_dice(*dice), gain=gain)
        case events.Rolled(_, die):
            return capital(_("{die} was rolled.", die=_dice(die)))
        case events.Drew():
            return _("The market was drawn.")
        case events.Priced():
            dear = listing(wording.colour(c) for c in COLOURS if getattr(happened, c) == 3)
            return capital(_("{colours} started on 3, the others on 2.", colours=dear))
        case events.CubeSet(_, colour, level):
            return capital(
                _("{colour} was put on {level}.", colour=wording.colour(colour), level=level)
            )
        case events.DieSet():
            return _correction(happened, voice)
        case events.SetsSet(_, sets):
            return _("{name}'s sets were corrected to {sets}.", name=name, sets=sets)
        case events.Scored():
            return " ".join(_scores(happened, voice))
        case events.Ranked():
            return _ranking(Result(tuple(happened.totals)), voice)
        case events.Undid():
            return _("Undone: {entry}", entry=sentence(EVENTS.read(happened.undone), voice))
    assert_never(happened)


def _dice(*notations: str) -> str:
    return in_words(map(Die.parse, notations))


def _scores(scored: events.Scored, voice: Voice) -> Iterator[str]:
    fresh = []
    for seat, score, before in zip(scored.seats, scored.scores, scored.before, strict=True):
        name = voice.name(seat)
        if score is None:
            yield _("{name}'s base-game score was cleared.", name=name)
        elif before is None or before == score:
            fresh.append(_with(name, score))
        else:
            yield _(
                "{name}'s base-game score was corrected from {old} to {new}.",
                name=name,
                old=number(before),
                new=number(score),
            )
    if fresh:
        yield _("Base game: {scores}.", scores=listing(fresh))


def _ranking(result: Result, voice: Voice) -> str:
    behind = result.ranking[len(result.winners) :]
    if not behind:
        return verdict(result, voice)
    others = listing(_with(voice.name(seat), result.totals[seat]) for seat in behind)
    return " ".join([verdict(result, voice), _("Then: {scores}.", scores=others)])


def _with(name: str, score: int) -> str:
    return _("{name} with {score}", name=name, score=number(score))


def _trip(name: str, trip: events.Travelled) -> str:
    """A list of clauses, of which the first names the traveller."""
    deeds = [_went(name, trip)]
    if trip.spent:
        deeds.append(pgettext("the same traveller", "used {dice}", dice=_dice(*trip.spent)))
    if trip.taken:
        deeds.append(pgettext("the same traveller", "took {die}", die=_dice(trip.taken)))
    if not trip.paid:
        return f"{listing(deeds)}."
    deeds.append(
        pgettext(
            "the same traveller", "paid {beers}", beers=wording.short_beers(trip.paid, trip.fare)
        )
    )
    prices = _(
        "{paid} rose, {lowered} fell.",
        paid=wording.colour(trip.paid),
        lowered=wording.colour(trip.lowered),
    )
    return f"{listing(deeds)}. {capital(prices)}"


def _went(name: str, trip: events.Travelled) -> str:
    if trip.way == "hitch" and trip.time:
        return _("{name} hitchhiked {time} TU", name=name, time=trip.time)
    if trip.way == "hitch":
        return _("{name} hitchhiked free", name=name)
    if trip.time:
        return _("{name} went {time} TU {by}", name=name, time=trip.time, by=by(trip.way))
    return _("{name} went free {by}", name=name, by=by(trip.way))


def _correction(fix: events.DieSet, voice: Voice) -> str:
    die, face = die_name(Die.parse(fix.die)), Die.parse(fix.turned).shows
    if fix.source is None:
        die = _("The board's {die}", die=die)
    else:
        die = _("{name}'s {die}", name=voice.name(fix.source), die=die)
    if fix.source == fix.target:
        return _("{die} was turned to {face}.", die=die, face=face)
    if fix.target is None and fix.turned == fix.die:
        return _("{die} was put on the board.", die=die)
    if fix.target is None:
        return _("{die} was turned to {face} and put on the board.", die=die, face=face)
    name = voice.name(fix.target)
    if fix.turned == fix.die:
        return _("{die} was given to {name}.", die=die, name=name)
    return _("{die} was turned to {face} and given to {name}.", die=die, face=face, name=name)
