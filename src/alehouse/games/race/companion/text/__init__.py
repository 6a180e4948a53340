"""The companion's entries in words."""

from collections.abc import Iterable
from typing import assert_never

from alehouse.core.events import Voice
from alehouse.core.text import capital, counted
from alehouse.games.race.companion.rules import events
from alehouse.games.race.companion.rules.events import EVENTS, Happened
from alehouse.games.race.expansions.dice_master import Die
from alehouse.games.race.expansions.market import COLOURS
from alehouse.language import listing

WAYS = {"bike": "bicycle", "train": "public transport", "hitch": "hitchhiking", "taxi": "taxi"}


def die_name(die: Die) -> str:
    """`red 4`, `black X`."""
    return f"{die.colour} {die.shows}"


def _named(*notations: str) -> str:
    return listing(die_name(Die.parse(notation)) for notation in notations)


def gains(dice: Iterable[Die], points: int, beers: int) -> str:
    """`15 points`, `2 red or yellow beers`."""
    colours = " or ".join(dict.fromkeys(die.colour for die in dice))
    return f"{points} points" if points else counted(beers, f"{colours} beer")


def sentence(happened: Happened, voice: Voice) -> str:
    who = "Someone" if happened.seat is None else voice.who(happened.seat)
    match happened:
        case events.Travelled():
            return _trip(who, happened)
        case events.Stranded():
            return f"{who} got no lift, and took a black X."
        case events.Exchanged(_, dice, beers, points):
            gain = gains(map(Die.parse, dice), points, beers)
            return f"{who} exchanged {_named(*dice)} for {gain}."
        case events.Rolled(_, die):
            return f"A {_named(die)} was rolled."
        case events.Drew():
            return "The market was drawn."
        case events.Priced():
            dear = listing(colour for colour in COLOURS if getattr(happened, colour) == 3)
            return f"{capital(dear)} started on 3, the others on 2."
        case events.CubeSet(_, colour, level):
            return f"{capital(colour)} was put on {level}."
        case events.DieSet():
            return _correction(happened, voice)
        case events.SetsSet(_, sets):
            return f"{who}'s sets were corrected to {sets}."
        case events.Undid():
            return f"Undone: {sentence(EVENTS.read(happened.undone), voice)}"
    assert_never(happened)


def _trip(who: str, trip: events.Travelled) -> str:
    time = f"{trip.time} TU" if trip.time else "free"
    deeds = [f"hitchhiked {time}" if trip.way == "hitch" else f"went {time} by {WAYS[trip.way]}"]
    if trip.spent:
        deeds.append(f"used {_named(*trip.spent)}")
    if trip.taken:
        deeds.append(f"took a {_named(trip.taken)}")
    if not trip.paid:
        return f"{who} {listing(deeds)}."
    deeds.append(f"paid {trip.fare} {trip.paid}")
    return f"{who} {listing(deeds)}. {capital(trip.paid)} rose, {trip.lowered} fell."


def _correction(fix: events.DieSet, voice: Voice) -> str:
    source, target, deeds = fix.source, fix.target, []
    if fix.turned != fix.die or source == target:
        deeds.append(f"turned to {Die.parse(fix.turned).shows}")
    if source != target:
        deeds.append("put on the board" if target is None else f"given to {voice.whom(target)}")
    whose = "The board's" if source is None else f"{voice.name(source)}'s"
    return f"{whose} {_named(fix.die)} was {listing(deeds)}."
