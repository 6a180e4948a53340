"""Judging a position with the game's engine, which may have to be prepared first."""

from collections.abc import Iterator

from alehouse.coach import advise, judge_of
from alehouse.core.game import Move, State
from alehouse.core.parts.themes import Themes
from alehouse.core.record import Record
from alehouse.learn.puzzles.puzzle import Line, Puzzle

EQUAL = 0.005
"""A move that gives up less of the chance to win is as good as the best, even where it's exact."""
NEAR = 0.02
"""Once the idea is found, any way to finish it will do that gives up less than this."""


def solve(state: State) -> tuple[Line, ...]:
    """Every line that is as good as the best, the best first, judged on the actor's view."""
    judge = judge_of(state.game)
    return tuple(_lines(state, EQUAL if judge.exact else max(EQUAL, judge.noise)))


def _lines(state: State, margin: float) -> Iterator[Line]:
    seat, themes = state.actor, Themes.of(state.game)
    assert isinstance(seat, int)
    advice = advise(state.game, state.view(seat))
    for move, chance in advice:
        if advice[0][1] - chance > margin:
            break
        after = state.play(move)
        goes_on = after.actor == seat and themes.goes_on(after.view(seat))
        rests = list(_lines(after, NEAR)) if goes_on else []
        if 0 < len({rest[0] for rest in rests}) < len(after.moves()):
            yield from ((str(move), *rest) for rest in rests)
        else:
            yield (str(move),)


def make(record: Record, played: Move | str) -> Puzzle | None:
    """The puzzle where a record stops, for one who played a move there. None if that was right."""
    state = record.replay().state
    played, lines = state.read(played), solve(state)
    if any(line[0] == str(played) for line in lines):
        return None
    assert isinstance(state.actor, int)
    view = state.view(state.actor)
    rated = dict(advise(state.game, view))
    best = state.read(lines[0][0])
    return Puzzle(
        record.game,
        record.players,
        record.rules,
        record.moves,
        lines,
        tempting=str(played),
        theme=Themes.of(state.game).theme_of(view, best, played).id,
        chance=float(rated[best]),
        cost=float(rated[best] - rated[played]),
        revision=record.revision,
    )
