"""Attempts in the database. Every method blocks, so call them through `Threads`."""

import time
from collections.abc import Sequence

import msgspec
import sqlalchemy as sa

from alehouse.learn.practice.attempts import Attempt, Attempts
from alehouse.learn.practice.series import Series
from alehouse.learn.practice.solving import Solving, is_puzzle
from alehouse.tables.model import Caller
from alehouse.tables.model.table import Write
from alehouse.tables.storage.schema import attempts
from alehouse.tables.storage.store import Store

_read_series = msgspec.json.Decoder(Series).decode


class AttemptStore:
    def __init__(self, store: Store) -> None:
        self._store = store
        store.with_each_commit.append(_follow)

    def of(self, caller: Caller) -> Attempts:
        query = attempts.select().where(attempts.c.holder.in_(caller.holders))
        with self._store.transaction() as connection:
            rows = connection.execute(query).all()
        found = (
            Attempt(r.id, r.game, r.puzzle, _read_series(r.series), r.outcome, r.at) for r in rows
        )
        return Attempts(found, time.time())

    def add(self, attempt: Attempt, holder: str, number: int) -> None:
        """One that has no table. `Overtaken` if the holder has one of that number."""
        with self._store.transaction() as connection:
            _insert(connection, attempt, holder, number)


def _follow(connection: sa.Connection, writes: Sequence[Write]) -> None:
    """An attempt is saved with its table's changes, so it counts once and is never lost."""
    for write in (write for write in writes if is_puzzle(write.after)):
        table, solving = write.after, Solving(write.after)
        if not write.before.version:
            question, puzzle = solving.question, solving.exercise.id
            attempt = Attempt(table.id, table.game.name, puzzle, question.series, "open", write.at)
            _insert(connection, attempt, table.company.host, question.number)
        elif solving.outcome != Solving(write.before).outcome:
            its_row = attempts.update().where(attempts.c.id == table.id)
            connection.execute(its_row.values(outcome=solving.outcome, at=write.at))


def _insert(connection: sa.Connection, attempt: Attempt, holder: str, number: int) -> None:
    row = msgspec.structs.asdict(attempt) | {"series": msgspec.json.encode(attempt.series).decode()}
    connection.execute(attempts.insert(), {**row, "holder": holder, "number": number})
