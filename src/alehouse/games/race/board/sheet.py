"""The score sheet as the board shows it: at any moment, and with sums that don't wrap."""

from functools import lru_cache

from alehouse.drawing.board import Score
from alehouse.games.race.rules import scoring
from alehouse.games.race.rules.state import RaceState
from alehouse.games.race.text import sheet


@lru_cache(maxsize=16)  # all who watch a table are shown the same
def totals(state: RaceState) -> tuple[int, ...]:
    return tuple([sum(_sources(state, seat).values()) for seat in range(state.game.players)])


def lines(state: RaceState) -> list[Score]:
    """All that has scored for anyone. They add up to the totals."""
    sources = [_sources(state, seat) for seat in range(state.game.players)]
    return [
        Score(label, points, tuple(each.replace(" ", "\N{NO-BREAK SPACE}") for each in workings))
        for label, points, workings in sheet.lines(state, sources)
    ]


def _sources(state: RaceState, seat: int) -> dict[str, int]:
    """A player's score, if the race ended now with them at home."""
    if state.actor is None:
        return scoring.breakdown(state, seat)
    sources = scoring.earned(state, seat) | scoring.at_the_end(state, seat)
    sources["souvenirs"] += scoring.nightly(state.racers[seat], state.game.numbers)
    return sources
