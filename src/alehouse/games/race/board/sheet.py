"""The score sheet: each player's points, and the sums that they come from."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from alehouse.drawing.board import Score
from alehouse.games.race.expansions.dice_master import HELD_POINTS, SET_POINTS
from alehouse.games.race.rules import objectives, scoring
from alehouse.games.race.rules.state import RaceState
from alehouse.games.race.text import words

TIMES, OVER = (
    "{}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}{}",
    "{}\N{NO-BREAK SPACE}÷\N{NO-BREAK SPACE}{}",
)


class _Entry(NamedTuple):
    label: str
    points: int
    working: str = ""


@lru_cache(maxsize=16)  # all who watch a table are shown the same
def totals(state: RaceState) -> tuple[int, ...]:
    return tuple([sum(_sources(state, seat).values()) for seat in range(state.game.players)])


def lines(state: RaceState) -> list[Score]:
    """All that has scored for anyone. They add up to the totals."""
    sheets, found = [_sources(state, seat) for seat in range(state.game.players)], []
    for source in filter(sheets[0].__contains__, words.SOURCES):
        columns = (_entries(state, seat, source, of[source]) for seat, of in enumerate(sheets))
        for row in zip(*columns, strict=True):
            workings = tuple(entry.working if entry.points else "" for entry in row)
            found.append(Score(row[0].label, tuple(entry.points for entry in row), workings))
    return [line for line in found if any(line.points)]


def _sources(state: RaceState, seat: int) -> dict[str, int]:
    """A player's score, if the race ended now with them at home."""
    if state.actor is None:
        return scoring.breakdown(state, seat)
    sheet = scoring.earned(state, seat) | scoring.at_the_end(state, seat)
    sheet["souvenirs"] += scoring.nightly(state.racers[seat], state.game.numbers)
    return sheet


def _entries(state: RaceState, seat: int, source: str, points: int) -> Iterator[_Entry]:
    """A source's points in one or more lines, which are the same for every seat."""
    game, numbers, racer = state.game, state.game.numbers, state.racers[seat]
    label, cards = words.SOURCES[source], game.map.objectives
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
            yield _times("Toasts raised", racer.toasts, numbers.toast_points)
            yield _times("Toasts received", racer.toasted, numbers.toasted_points)
        case "souvenirs":
            yield _times("Bottles", len(racer.bottles), numbers.bottle_points)
            yield _times("Coasters", racer.coasters, numbers.coaster_points)
            earlier = points - scoring.nightly(racer, numbers)
            yield _Entry("Points from earlier nights", earlier)
        case "objectives":
            for card in (card for anyone in state.racers for card in anyone.cards):
                won = objectives.points(game, card) * (card in racer.cards)
                yield _Entry(f"Objective: {cards[card].name}", won)
        case "final_objectives":
            for card in state.cards.final:
                won = objectives.points(game, card) * objectives.meets(game, racer, card)
                yield _Entry(f"Final objective: {cards[card].name}", won)
        case "beers":
            yield _Entry(label, points, OVER.format(sum(racer.backpack), numbers.beers_per_point))
        case _ if each := worth.get(source):
            yield _times(label, points // each, each)
        case _:
            yield _Entry(label, points)


def _times(label: str, count: int, each: int) -> _Entry:
    return _Entry(label, count * each, TIMES.format(count, each))
