"""What a shipped puzzle must be. Each check gives its first complaint, or nothing."""

from collections.abc import Collection, Mapping

import alehouse
from alehouse.core.game import Move, State, View
from alehouse.core.parts.themes import Themes
from alehouse.learn.puzzles import Puzzle, solve
from scripts.puzzles.deeper import opinions

CLEAR = 0.03
"""Every answer beats every other move by this much of the chance to win: a `mistake`."""
STILL_CLEAR = 0.02
"""The same under a deeper search, since picking the clearest estimates picks some noise too."""


def margin(rated: Mapping[Move, float], answers: Collection[str]) -> float:
    """By how much the worst answer beats the best of the other moves."""
    right = [chance for move, chance in rated.items() if str(move) in answers]
    wrong = [chance for move, chance in rated.items() if str(move) not in answers]
    return min(right) - max(wrong) if right and wrong else 0.0


def view_of(state: State) -> View:
    assert isinstance(state.actor, int)
    return state.view(state.actor)


def on_the_table(puzzle: Puzzle, state: State) -> str:
    """Its moves are legal, and its theme is true of every solution. This needs no engine."""
    view, themes, tempting = view_of(state), Themes.of(state.game), state.read(puzzle.tempting)
    for line in puzzle.lines:
        moves, after = [], state
        for move in line:
            moves.append(after.read(move))
            after = after.play(move)
        if (theme := themes.theme_of(view, moves[0], tempting).id) != puzzle.theme:
            return f"the theme of {line} is {theme}"
        if not themes.evident(view, tuple(moves), tempting):
            return f"the table doesn't show why {line} is right"
    return ""


def by_the_coach(puzzle: Puzzle, state: State) -> str:
    advice = alehouse.advise(state.game, view_of(state))
    if str(advice[0][0]) not in puzzle.answers:
        return f"the coach plays {advice[0][0]}"
    if (gap := margin(dict(advice), puzzle.answers)) < CLEAR:
        return f"the answers lead by only {gap:.3f}"
    if str(move := alehouse.bot("best", state.game).choose(view_of(state))) not in puzzle.answers:
        return f"`best` plays {move}"
    if set(lines := solve(state)) != set(puzzle.lines):
        return f"the solutions are {lines}"
    return ""


def by_deeper_search(puzzle: Puzzle, state: State, made: tuple[str, ...] = ()) -> str:
    """The answers must stay clear, and the best way to finish each must be among the lines."""
    right = puzzle.next_moves(made)
    for rated in opinions(view_of(state)):
        if str(best := max(rated, key=rated.__getitem__)) not in right:
            return f"a deeper search plays {(*made, str(best))}"
        if not made and (gap := margin(rated, right)) < STILL_CLEAR:
            return f"the answers lead a deeper search by only {gap:.3f}"
    for move in right:
        line = (*made, move)
        if puzzle.next_moves(line) and (fault := by_deeper_search(puzzle, state.play(move), line)):
            return fault
    return ""
