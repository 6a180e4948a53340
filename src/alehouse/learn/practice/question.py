"""What a puzzle's table asks. It holds no name, and enough to judge without an engine."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import msgspec
from msgspec import Struct

from alehouse.coach.findings import GRADES, Verdict
from alehouse.core.game import Move, State, View
from alehouse.core.parts.themes import Themes
from alehouse.learn.practice.series import Series
from alehouse.learn.puzzles import Line, Puzzle


class Question(Struct, frozen=True, omit_defaults=True):
    """It is kept in the notes of the table's `Exercise`."""

    series: Series
    start: int
    """How many moves lead up to the decision."""
    lines: tuple[Line, ...]
    """Every solution, the best first."""
    tempting: str
    """The worse move that was once played here."""
    theme: str = ""
    difficulty: int = 0
    place: tuple[int, int] = (0, 0)
    """Which one it is of its series, and of how many."""
    streak: int = 0
    """Of a daily puzzle: the player's, once they have solved it."""
    chances: dict[str, float] = {}
    """Of a decision that is tried again: the chance to win after each move."""
    exact: bool = False
    rivals: tuple[str, ...] = ()
    """The levels to play on against, in the order of their seats."""
    number: int = 0
    """How many attempts the player has made at it before."""
    shown: bool = False
    """Whether they have asked for the answer."""

    @classmethod
    def of(cls, puzzle: Puzzle, series: Series, **more: Any) -> Self:
        return cls(series, len(puzzle.moves), puzzle.lines, puzzle.tempting, puzzle.theme, **more)

    @classmethod
    def after(
        cls, verdict: Verdict, state: State, played: Move, series: Series, start: int, **more: Any
    ) -> Self:
        """A reviewed decision, judged by the review's own figures so that the two agree."""
        margin = min(GRADES["slip"], verdict.cost / 2)
        right = [move for move in verdict.rated if verdict.cost_of(move) < margin]
        return cls(
            series,
            start,
            tuple((str(move),) for move in right),
            str(played),
            _theme(state.view(verdict.seat), right[0], played),
            chances={str(move): chance for move, chance in verdict.rated.items()},
            **more,
        )

    @classmethod
    def read(cls, notes: Mapping[str, Any]) -> Self:
        return msgspec.convert(notes, cls)

    @property
    def notes(self) -> dict[str, Any]:
        """As they come back from the database, so that a table equals its stored self."""
        return msgspec.json.decode(msgspec.json.encode(self), type=dict)

    def line_after(self, made: Sequence[str]) -> Line:
        """The best solution that begins with the moves made, all of which were right."""
        return next(line for line in self.lines if line[: len(made)] == tuple(made))

    def allows(self, made: Sequence[str]) -> bool:
        return any(line[: len(made)] == tuple(made) for line in self.lines)


def _theme(view: View, better: Move, played: Move) -> str:
    game = view.game
    return Themes.of(game).theme_of(view, better, played).id if game.parts.themes else ""
