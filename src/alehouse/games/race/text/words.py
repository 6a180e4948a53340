"""What the race's things are called in the reader's language, wherever they are named.

Each is a label or a noun phrase that nothing else in a sentence must agree with.
"""

from collections.abc import Iterable, Mapping

from alehouse.games.race.expansions import dice_master, wording
from alehouse.games.race.expansions.dice_master import Die
from alehouse.games.race.map import Numbers
from alehouse.games.race.rules import moves as m
from alehouse.language import N_, _, listing, ngettext, pgettext

BY = {
    "bike": N_("by bicycle"),
    "train": N_("by public transport"),
    "hitch": N_("by hitchhiking"),
    "taxi": N_("by taxi"),
    "bribe": N_("with a bribed driver"),
}
SOURCES = {
    "tastings": N_("Tastings"),
    "toasts": N_("Toasts"),
    "drinks": N_("Beers on board"),
    "objectives": N_("Objectives"),
    "dice_sets": N_("Sets of three dice"),
    "souvenirs": N_("Bottles and coasters"),
    "breweries": N_("Breweries visited"),
    "specials": N_("Special breweries"),
    "colour_sets": N_("Sets of four colours"),
    "final_objectives": N_("Final objectives"),
    "cheeses": N_("Cheeses"),
    "beers": N_("Beers in the backpack"),
    "dice": N_("Dice in hand"),
    "late": N_("Not home in time"),
}
"""A heading for each source of points, in English: show it through `_`."""

colour, beers_of, short_beers = wording.colour, wording.beers_of, wording.short_beers
dice = dice_master.in_words


def way(way: str) -> str:
    """As a label: `public transport`."""
    match way:
        case "bike":
            return pgettext("way", "bicycle")
        case "train":
            return pgettext("way", "public transport")
        case "hitch":
            return pgettext("way", "hitchhiking")
        case "taxi":
            return pgettext("way", "taxi")
    return pgettext("way", "bribed driver")


def by(way: str) -> str:
    """`by public transport`."""
    return _(BY[way])


def tu(time: int | str) -> str:
    """`3 TU`, or `2–3 TU`."""
    return _("{time} TU", time=time)


def points(count: int) -> str:
    return ngettext("{n} point", "{n} points", count)


def any_beers(count: int) -> str:
    """`3 beers`, of whatever colours."""
    return ngettext("{n} beer", "{n} beers", count)


def cheeses(count: int) -> str:
    return ngettext("{n} cheese", "{n} cheeses", count)


def bottles(count: int) -> str:
    return ngettext("{n} bottle", "{n} bottles", count)


def coasters(count: int) -> str:
    return ngettext("{n} coaster", "{n} coasters", count)


def a_beer(colour: str) -> str:
    """`a red beer`."""
    match colour:
        case "black":
            return _("a black beer")
        case "yellow":
            return _("a yellow beer")
        case "red":
            return _("a red beer")
    return _("a brown beer")


def kind_of_beer(colour: str) -> str:
    """`red beer`, as in `no red beer`."""
    match colour:
        case "black":
            return pgettext("any amount", "black beer")
        case "yellow":
            return pgettext("any amount", "yellow beer")
        case "red":
            return pgettext("any amount", "red beer")
    return pgettext("any amount", "brown beer")


def beers(counts: Mapping[str, int]) -> str:
    """`2 red and 1 brown beer`."""
    if not counts:
        return _("no beer")
    handfuls = list(counts.items())
    # The noun is said once: French has it in the first handful, and Dutch in the last.
    whole = 0 if pgettext("which of a list has the noun: first or last", "last") == "first" else -1
    return listing(
        beers_of(*each) if each is handfuls[whole] else short_beers(*each) for each in handfuls
    )


def basket(colour: str, count: int, cheese: int) -> str:
    """`3 red beers and 1 cheese`."""
    bought = beers_of(colour, count)
    return listing([bought, cheeses(cheese)]) if cheese else bought


def die_name(die: Die) -> str:
    """As a label: `red 4`, `black X`."""
    return wording.die(die.colour, die.shows)


def risk(numbers: Numbers, way: m.Way) -> str:
    """The odds of a way in which chance has a say."""
    if way == "train":
        times, out_of = numbers.late_odds
        return _("late {times} in {out_of}", times=times, out_of=out_of)
    times, out_of = numbers.hitchhike_odds
    return _("works {times} in {out_of}", times=times, out_of=out_of)


def clauses(parts: Iterable[str]) -> str:
    """Those that aren't empty, with semicolons between them."""
    text = ""
    for part in filter(None, parts):
        text = _("{earlier}; {later}", earlier=text, later=part) if text else part
    return text
