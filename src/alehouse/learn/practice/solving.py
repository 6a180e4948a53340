"""How far a puzzle's table has got."""

from dataclasses import dataclass
from functools import cached_property

from alehouse.core.game import State
from alehouse.learn.practice.attempts import Outcome
from alehouse.learn.practice.question import Question
from alehouse.learn.puzzles import Line
from alehouse.tables.model import Table
from alehouse.tables.model.company import Exercise

KIND = "puzzle"


def is_puzzle(table: Table) -> bool:
    return (exercise := table.company.exercise) is not None and exercise.kind == KIND


@dataclass
class Solving:
    table: Table

    @property
    def exercise(self) -> Exercise:
        assert self.table.company.exercise is not None
        return self.table.company.exercise

    @cached_property
    def question(self) -> Question:
        return Question.read(self.exercise.notes)

    @cached_property
    def made(self) -> Line:
        """Only right moves are ever played."""
        played = self.table.since(self.question.start) or ()
        return tuple(str(each.step.move) for each in played)

    @property
    def position(self) -> State:
        """The one that was set."""
        return self.table.recent[-len(self.made)].step.before if self.made else self.table.state

    @property
    def seat(self) -> int:
        seat = self.position.actor
        assert isinstance(seat, int)
        return seat

    @property
    def line(self) -> Line:
        """The solution that is being followed."""
        return self.question.line_after(self.made)

    @property
    def complete(self) -> bool:
        return self.made == self.line

    @property
    def finished(self) -> bool:
        """Whether the answer is known. One that was shown may still be played out."""
        return self.complete or self.question.shown

    @property
    def outcome(self) -> Outcome:
        if self.question.shown:
            return "shown"
        if self.exercise.misses:
            return "found" if self.complete else "missed"
        return "solved" if self.complete else "open"
