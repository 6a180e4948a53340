"""Small pieces that the race's drawings share."""

import math

from rich.table import Table
from rich.text import Text

from alehouse.core.events import Voice
from alehouse.games.race.bots import ways
from alehouse.games.race.expansions.dice_master import Dice
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import beers, objectives
from alehouse.games.race.rules.state import Racer, RaceState
from alehouse.games.race.text import words
from alehouse.language import _, pgettext

WIDTH = 80
# Black is drawn in grey, which shows on a dark terminal and a light one alike.
INK = {"black": "grey54", "yellow": "yellow", "red": "red", "brown": "dark_orange3"}


def grid(*headings: str | Text) -> Table:
    table = Table(
        box=None,
        show_header=bool(headings),
        header_style="dim",
        padding=(0, 1, 0, 0),
        pad_edge=False,
    )
    for heading in headings:
        table.add_column(heading)
    return table


def short(whole: str, width: int, style: str = "") -> Text:
    text = Text(whole, style, no_wrap=True)
    text.truncate(width, overflow="ellipsis")
    return text


def name(state: RaceState, voice: Voice, seat: int, width: int = 12) -> Text:
    return short(voice.who(seat), width, "bold" if seat == state.actor else "")


def place(state: RaceState, number: int, width: int) -> Text:
    return short(state.game.map.by_number[number].name, width) + Text(f" #{number}", "dim")


def way_name(way: str) -> str:
    """As it heads a column, and as it may be typed."""
    names = {
        "bike": pgettext("way, in one word", "bike"),
        "train": pgettext("way, in one word", "train"),
        "hitch": pgettext("way, in one word", "hitch"),
        "taxi": pgettext("way, in one word", "taxi"),
        "bribe": pgettext("way, in one word", "bribe"),
    }
    return names[way]


def backpack(racer: Racer) -> Text:
    held = beers.by_colour(racer.backpack).items()
    shown = [Text(words.short_beers(colour, count), INK[colour]) for colour, count in held]
    return Text(" ").join(shown) or Text(_("no beer"), "dim")


def faces(dice: Dice) -> Text:
    """`red[2][5] yellow[3]`"""
    rows: dict[str, str] = {}
    for die in dice:
        rows[die.colour] = f"{rows.get(die.colour, '')}[{die.face or 'x'}]"
    shown = [Text(words.colour(colour) + row, INK[colour]) for colour, row in rows.items()]
    return Text(" ").join(shown) or Text(pgettext("narrow", "no dice"), "dim")


def wanted(state: RaceState) -> set[int]:
    """The breweries that an objective names, and that the mover still lacks for it."""
    board = state.game.map
    return {
        number
        for card in objectives.unmet(state, state.mover)
        for need in board.objectives[card].needs
        if need.places
        for number in board.breweries_for(need) - getattr(state.racer, need.count)
    }


def offer(state: RaceState, number: int) -> Text:
    """What a place has for the mover."""
    spot = state.game.map.by_number[number]
    if number == GRAND_PLACE or spot.colour is None:
        return Text(pgettext("race", "home"), "dim")
    if number in state.racer.tasted & state.racer.bought:
        return Text(pgettext("brewery", "done"), "dim")
    first = number not in state.bottles_taken
    marks = "+" * first + "★" * spot.special + "c" * spot.cheese + "◆" * (number in wanted(state))
    return Text.assemble((words.colour(spot.colour), INK[spot.colour]), f" {marks}")


def duration(journey: ways.Journey) -> str:
    time = math.ceil(journey.time)
    return words.tu(time) if journey.sure else _("about {time} TU", time=time)
