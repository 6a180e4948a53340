"""A table to learn at. It counts for nothing, is in nobody's lists, and is gone after a day."""

from typing import Any, ClassVar

from msgspec.structs import replace

from alehouse.core.errors import Forbidden
from alehouse.core.game import Move
from alehouse.language import _
from alehouse.tables.model.company import Company, Exercise
from alehouse.tables.model.modes.game import Mode
from alehouse.tables.model.play import few_asides
from alehouse.tables.model.table import Change, Table

_KINDS: dict[str, type["ExerciseMode"]] = {}


class ExerciseMode(Mode):
    """As it stands, an ordinary game. A subclass serves the exercises of its `kind`.

    It is known once its module has been imported, as it is by whatever opens such tables.
    """

    name = "exercise"
    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _KINDS[cls.kind] = cls

    @staticmethod
    def of_kind(kind: str) -> type["ExerciseMode"]:
        return _KINDS.get(kind, ExerciseMode)

    def exercise(self, table: Table) -> Exercise:
        assert table.company.exercise is not None
        return table.company.exercise

    def noting(self, table: Table, **changes: Any) -> Company:
        """The company, with those fields of its exercise changed."""
        return replace(table.company, exercise=replace(self.exercise(table), **changes))

    def miss(self, table: Table, move: Move, **changes: Any) -> Change:
        """An answer to `move` that leaves it unplayed. The page lets the learner try another."""
        few_asides(table)
        misses = self.exercise(table).misses + 1
        return Change(company=self.noting(table, misses=misses, missed=str(move), **changes))

    def overdue(self, table: Table) -> bool:
        return False

    def why_no_record(self, table: Table) -> Forbidden:
        return Forbidden("no_record", _("this table is only for practice, so it has no record"))

    def why_seats_are_fixed(self) -> Forbidden:
        return Forbidden("exercise", _("this table is only for practice: just leave it"))
