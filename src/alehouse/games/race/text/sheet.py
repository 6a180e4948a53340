"""The score sheet: each source of points in one or more lines, with the sums that give them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from alehouse.games.race.expansions.dice_master import HELD_POINTS, SET_POINTS
from alehouse.games.race.rules import objectives, scoring
from alehouse.games.race.rules.state import RaceState
from alehouse.games.race.text import cards, words
from alehouse.language import _


class Line(NamedTuple):
    label: str
    points: tuple[int, ...]
    workings: tuple[str, ...]
    """For each seat, the sum that gives its points, if there is one."""


class _Entry(NamedTuple):
    label: str
    points: int
    working: str = ""


def lines(state: RaceState, sources: Sequence[Mapping[str, int]]) -> Iterator[Line]:
    """All that has scored for anyone, from each seat's points by source, last night's included."""
    for source in filter(sources[0].__contains__, words.SOURCES):
        columns = (_entries(state, seat, source, of[source]) for seat, of in enumerate(sources))
        for row in zip(*columns, strict=True):
            if any(points := tuple(entry.points for entry in row)):
                workings = tuple(entry.working if entry.points else "" for entry in row)
                yield Line(row[0].label, points, workings)


def _entries(state: RaceState, seat: int, source: str, points: int) -> Iterator[_Entry]:
    """Their labels are the same for every seat."""
    game, numbers, racer = state.game, state.game.numbers, state.racers[seat]
    label = _(words.SOURCES[source])
    worth = {
        "tastings": numbers.taste_points,
        "drinks": numbers.on_board_points,
        "dice_sets": SET_POINTS,
        "breweries": numbers.brewery_points,
        "specials": numbers.special_points,
        "colour_sets": numbers.colour_set_points,
        "cheeses": numbers.cheese_points,
        "dice": HELD_POINTS,
    }
    match source:
        case "toasts":
            yield _times(_("Toasts raised"), racer.toasts, numbers.toast_points)
            yield _times(_("Toasts received"), racer.toasted, numbers.toasted_points)
        case "souvenirs":
            yield _times(_("Bottles"), len(racer.bottles), numbers.bottle_points)
            yield _times(_("Coasters"), racer.coasters, numbers.coaster_points)
            earlier = points - scoring.nightly(racer, numbers)
            yield _Entry(_("Points from earlier nights"), earlier)
        case "objectives":
            for card in (card for anyone in state.racers for card in anyone.cards):
                won = objectives.points(game, card) * (card in racer.cards)
                yield _Entry(_("Objective: {card}", card=cards.name(game, card)), won)
        case "final_objectives":
            for card in state.cards.final:
                won = objectives.points(game, card) * objectives.meets(game, racer, card)
                yield _Entry(_("Final objective: {card}", card=cards.name(game, card)), won)
        case "beers":
            yield _Entry(label, points, f"{sum(racer.backpack)} ÷ {numbers.beers_per_point}")
        case _ if each := worth.get(source):
            yield _times(label, points // each, each)
        case _:
            yield _Entry(label, points)


def _times(label: str, count: int, each: int) -> _Entry:
    return _Entry(label, count * each, f"{count} × {each}")
