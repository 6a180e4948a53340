"""What the race's things are called, wherever they are named."""

from collections.abc import Iterable, Mapping

from alehouse.core.text import counted
from alehouse.games.race.expansions.dice_master import Die
from alehouse.games.race.map import Numbers
from alehouse.games.race.rules import moves as m
from alehouse.language import listing

BY = {
    "bike": "by bicycle",
    "train": "by public transport",
    "hitch": "by hitchhiking",
    "taxi": "by taxi",
    "bribe": "with a bribed driver",
}
SOURCES = {
    "tastings": "Tastings",
    "toasts": "Toasts",
    "drinks": "Beers on board",
    "objectives": "Objectives",
    "dice_sets": "Sets of three dice",
    "souvenirs": "Bottles and coasters",
    "breweries": "Breweries visited",
    "specials": "Special breweries",
    "colour_sets": "Sets of four colours",
    "final_objectives": "Final objectives",
    "cheeses": "Cheeses",
    "beers": "Beers in the backpack",
    "dice": "Dice in hand",
    "late": "Not home in time",
}
"""A heading for each source of points."""


def beers(counts: Mapping[str, int]) -> str:
    """`2 red and 1 brown beer`."""
    if not counts:
        return "no beer"
    *others, (colour, count) = counts.items()
    return listing([*(f"{n} {other}" for other, n in others), counted(count, f"{colour} beer")])


def basket(colour: str, count: int, cheeses: int) -> str:
    return beers({colour: count}) + (f" and {counted(cheeses, 'cheese')}" if cheeses else "")


def dice(handful: Iterable[Die]) -> str:
    """`a red 4 and a black X`."""
    return listing(f"a {die.colour} {die.shows}" for die in handful)


def risk(numbers: Numbers, way: m.Way) -> str:
    """The odds of a way in which chance has a say."""
    if way == "train":
        return "late {} in {}".format(*numbers.late_odds)
    return "works {} in {}".format(*numbers.hitchhike_odds)
