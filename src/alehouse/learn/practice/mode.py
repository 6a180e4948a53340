"""A table that sets one decision. It plays only right moves, and stops when they are made."""

from collections.abc import Mapping

from msgspec.structs import replace

from alehouse.core.errors import Conflict
from alehouse.core.game import Move
from alehouse.core.names import GUEST, mended
from alehouse.language import _
from alehouse.learn.practice import words
from alehouse.learn.practice.question import Question
from alehouse.learn.practice.solving import KIND, Solving
from alehouse.tables.model import Caller, Company, Table
from alehouse.tables.model.caller import new_secret
from alehouse.tables.model.company import Exercise, Seat
from alehouse.tables.model.modes import ExerciseMode
from alehouse.tables.model.modes.speech import Speech
from alehouse.tables.model.play import current, seated
from alehouse.tables.model.table import Change


def company_for(
    puzzle: str,
    question: Question,
    solver: Caller,
    seat: int,
    players: int,
    bots: Mapping[int, str],
) -> Company:
    """Nobody plays the other seats. They go by number, but for those that `bots` names."""
    names = mended(GUEST if n == seat else bots.get(n, f"Player {n + 1}") for n in range(players))
    exercise = Exercise(KIND, puzzle, notes=question.notes)
    seats = tuple(map(Seat, names))
    company = Company(seats, solver.known(), new_secret(), hints=False, exercise=exercise)
    return company.with_seat(seat, holder=solver.holder)


class PuzzleMode(ExerciseMode):
    name = kind = KIND
    replays_opening = False

    def may_move(self, table: Table, caller: Caller) -> bool:
        return super().may_move(table, caller) and not Solving(table).complete

    def move(self, table: Table, caller: Caller, ply: int, move: str) -> Change:
        seat, solving = seated(table, caller), Solving(table)
        current(table, ply)
        if solving.complete:
            raise Conflict("solved", _("this puzzle is over"))
        step = table.state.step(move)
        if not solving.question.allows([*solving.made, str(step.move)]):
            return self.miss(table, step.move)
        return Change((step,), seat, company=self.noting(table, missed=""))

    def choose(self, table: Table, caller: Caller, ply: int, choice: str) -> Change | None:
        seated(table, caller)
        if choice != words.SHOW:
            return super().choose(table, caller, ply, choice)
        if (solving := Solving(table)).finished:
            return None
        notes = replace(solving.question, shown=True).notes
        return Change(company=self.noting(table, notes=notes, missed=""))

    def undoable(self, table: Table, caller: Caller) -> int:
        return 0

    def helps_to_count(self, table: Table) -> bool:
        """The solver wasn't there to see the cards go by, and is judged as if they had been."""
        return True

    def marked(self, table: Table, caller: Caller) -> Move | None:
        solving = Solving(table)
        if solving.complete or not solving.question.shown:
            return None
        return table.game.parse(solving.line[len(solving.made)])

    def standstill(self, table: Table) -> str:
        return table.game.title if Solving(table).complete else ""

    def speech(self, table: Table, caller: Caller) -> Speech:
        if not table.company.seats_of(caller):
            return words.to_an_onlooker(table)
        return words.to_the_solver(Solving(table))
