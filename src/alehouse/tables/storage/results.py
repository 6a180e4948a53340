"""Results in the database. Each function works within its caller's transaction."""

from collections.abc import Collection, Sequence

import msgspec
import sqlalchemy as sa

from alehouse.tables.model.results import Result
from alehouse.tables.storage.schema import result_holders, results

read = msgspec.json.Decoder(Result).decode


def add(connection: sa.Connection, new: Sequence[Result]) -> None:
    """A result's key is its table's id, so that no game can have two."""
    connection.execute(results.insert(), [{"id": r.id, "at": r.at, **_text(r)} for r in new])
    if held := [{"holder": holder, "result_id": r.id} for r in new for holder in r.holders]:
        connection.execute(result_holders.insert(), held)


def rewrite(connection: sa.Connection, result: Result) -> None:
    """For a change of names alone."""
    connection.execute(results.update().where(results.c.id == result.id).values(_text(result)))


def of_holders(connection: sa.Connection, holders: Collection[str]) -> list[Result]:
    """The latest first."""
    theirs = sa.select(result_holders.c.result_id).where(result_holders.c.holder.in_(holders))
    query = sa.select(results.c.result).where(results.c.id.in_(theirs))
    return list(map(read, connection.scalars(query.order_by(results.c.at.desc()))))


def _text(result: Result) -> dict[str, str]:
    return {"result": msgspec.json.encode(result).decode()}
