"""The summaries that have yet to be made, which all servers share. Every method blocks."""

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
import sqlalchemy as sa

from alehouse.learn.progress.summarise import Assignment, Summarised
from alehouse.learn.progress.summary import EDITION
from alehouse.tables.model.modes import DAY
from alehouse.tables.model.results import Result, ends_a_game
from alehouse.tables.model.table import Write
from alehouse.tables.storage.schema import changes, results, summaries
from alehouse.tables.storage.schema import summary_jobs as jobs
from alehouse.tables.storage.store import Overtaken, Store

RESPITE = 60.0
"""Seconds after a game's end that are left to its players' own review and their rematch."""
LEASE = 90.0
"""Seconds that a claim holds unless it is renewed, so that a dead server's game passes on."""


class Claim(NamedTuple):
    id: str
    asked: bool
    tries: int
    """This one included."""


def note_endings(connection: sa.Connection, writes: Sequence[Write]) -> None:
    """In the transaction that ends a game, so that no crash can lose it."""
    ended = (Result.of(write.after, write.at) for write in writes if ends_a_game(write))
    if rows := [_row(r.id, r.at + RESPITE, False) for r in ended if r.finished and r.holders]:
        connection.execute(jobs.insert(), rows)


class Backlog:
    def __init__(self, store: Store) -> None:
        self._store = store

    def ask_for(self, ids: Collection[str]) -> bool:
        """Put games ahead of those that nobody has looked for. Says whether that was news."""
        query = sa.select(jobs.c.result_id, jobs.c.asked).where(jobs.c.result_id.in_(ids))
        made = sa.select(summaries.c.result_id).where(
            summaries.c.result_id.in_(ids), summaries.c.edition >= EDITION
        )
        with self._store.transaction() as connection:
            asked = {row.result_id: row.asked for row in connection.execute(query)}
            asked |= dict.fromkeys(connection.scalars(made), True)  # since the caller looked
        if all(map(asked.get, ids)):
            return False
        now = time.time()
        with suppress(Overtaken), self._store.transaction() as connection:  # by another page
            sooner = sa.case((jobs.c.tries == 0, now), else_=jobs.c.due)
            waiting = jobs.update().where(jobs.c.result_id.in_(ids), ~jobs.c.asked)
            connection.execute(waiting.values(asked=True, due=sooner))
            if new := [_row(id, now, True) for id in sorted(ids) if id not in asked]:
                connection.execute(jobs.insert(), new)
        return True

    def claim(self) -> Claim | None:
        """The latest game that is due, and that no other server has."""
        now = time.time()
        query = (
            sa.select(jobs.c.result_id, jobs.c.asked, jobs.c.tries, results.c.at)
            .select_from(jobs.join(results))
            .where(jobs.c.due <= now)
            .order_by(jobs.c.asked.desc(), results.c.at.desc())
            .limit(1)
        )
        while True:
            with self._store.transaction() as connection:
                row = connection.execute(query).first()
            if row is None:
                return None
            if not row.asked and row.at < now - DAY:  # so that no server falls ever further behind
                old = sa.select(results.c.id).where(
                    results.c.id == jobs.c.result_id, results.c.at < now - DAY
                )
                self._change(jobs.delete().where(~jobs.c.asked, old.exists()))
                continue
            seen = Claim(row.result_id, row.asked, row.tries)
            taking = jobs.update().where(_held(seen), jobs.c.due <= now)
            if self._change(taking.values(tries=seen.tries + 1, due=now + LEASE)):
                return seen._replace(tries=seen.tries + 1)

    def assignment(self, claim: Claim) -> Assignment:
        """Past the cache, which would otherwise fill with old games."""
        table = self._store.load(claim.id)
        record = table.record(self._store.moves(table)).model_copy(update={"names": ()})
        people = tuple(number for number, seat in enumerate(table.seats) if seat.holder)
        if not Result.of(table, 0).played_on:
            return Assignment(record, people)
        opening = (changes.c.table_id == claim.id, changes.c.version == 1)
        with self._store.transaction(claim.id) as connection:
            moves = connection.execute(sa.select(changes.c.moves).where(*opening)).scalar_one()
        return Assignment(record, people, len(moves.splitlines()))

    def hold(self, claim: Claim) -> None:
        """For another `LEASE`. After a failure, that is the pause before the next try."""
        self._change(jobs.update().where(_held(claim)).values(due=time.time() + LEASE))

    def release(self, claim: Claim, pause: float = 0.0) -> None:
        """As if it had never been tried."""
        untried = {"tries": claim.tries - 1, "due": time.time() + pause}
        self._change(jobs.update().where(_held(claim)).values(untried))

    def drop(self, claim: Claim) -> None:
        """Until somebody asks for it."""
        self._change(jobs.delete().where(_held(claim)))

    def finish(self, claim: Claim, made: Summarised | None) -> None:
        """With nothing made, this edition gives up on the game, and an older summary stays."""
        values: dict[str, object] = {"edition": EDITION}
        if made:
            values["summary"] = msgspec.json.encode(made.summary).decode()
            values["record"] = made.lead_up and made.lead_up.model_dump_json()
        with self._store.transaction() as connection:
            if not connection.execute(jobs.delete().where(_held(claim))).rowcount:
                return
            again = summaries.update().where(summaries.c.result_id == claim.id)
            if not connection.execute(again.values(values)).rowcount:
                connection.execute(summaries.insert().values(result_id=claim.id, **values))

    def _change(self, statement: sa.Update | sa.Delete) -> bool:
        with self._store.transaction() as connection:
            return bool(connection.execute(statement).rowcount)


def _held(claim: Claim) -> sa.ColumnElement[bool]:
    return sa.and_(jobs.c.result_id == claim.id, jobs.c.tries == claim.tries)


def _row(id: str, due: float, asked: bool) -> dict[str, object]:
    return {"result_id": id, "asked": asked, "due": due, "tries": 0}
