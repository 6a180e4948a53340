"""What players keep, in the database. Every method blocks, so call them through `Threads`."""

import time
from collections.abc import Iterable
from typing import Any, Literal

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from alehouse.core.errors import Conflict
from alehouse.language import N_, _
from alehouse.players.boxes.setup import Setup
from alehouse.tables.model import Caller
from alehouse.tables.storage.schema import kept
from alehouse.tables.storage.store import Store

Kind = Literal["last", "setup", "files"]

MOST: dict[Kind, int] = {"setup": 100, "files": 20}
"""For a player, over all games."""
_TOO_MANY: dict[Kind, str] = {
    "setup": N_("a player can keep at most {n} set-ups: forget one first"),
    "files": N_("a player can keep at most {n} uploads: forget one first"),
}


class BoxStore:
    """Names that differ only in case are one. Two browsers that have become one player may each
    have used a name: the later counts, and replacing or forgetting it takes both."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def names(self, caller: Caller, game: str, kind: Kind) -> list[str]:
        with self._store.transaction() as connection:
            return [row.name for row in _latest(_rows(connection, caller, game, kind))]

    def contents(self, caller: Caller, game: str, kind: Kind) -> dict[str, str]:
        with self._store.transaction() as connection:
            rows = _rows(connection, caller, game, kind, kept.c.content)
            return {row.name: row.content for row in _latest(rows)}

    def content(self, caller: Caller, game: str, kind: Kind, name: str) -> str | None:
        with self._store.transaction() as connection:
            for row in _latest(_called(name, _rows(connection, caller, game, kind))):
                query = sa.select(kept.c.content).where(_is(row))
                return connection.execute(query).scalar_one_or_none()
        return None

    def put(self, caller: Caller, game: str, kind: Kind, name: str, content: str) -> None:
        key = {"holder": caller.known(), "game": game, "kind": kind, "name": name}
        values = {"content": content, "at": time.time()}
        upsert = self._store.upsert(kept).values(key | values)
        with self._store.transaction() as connection:
            replaced = _called(name, _rows(connection, caller, game, kind))
            _delete(connection, replaced)
            connection.execute(upsert.on_conflict_do_update(index_elements=list(key), set_=values))
            count = sa.select(sa.func.count()).where(_theirs(caller), kept.c.kind == kind)
            if kind in MOST and not replaced and connection.scalars(count).one() > MOST[kind]:
                raise Conflict("too_many", _(_TOO_MANY[kind], n=MOST[kind]))

    def forget(self, caller: Caller, game: str, kind: Kind, name: str) -> None:
        with self._store.transaction() as connection:
            _delete(connection, _called(name, _rows(connection, caller, game, kind)))

    def clear_names(self, caller: Caller) -> None:
        """Those of the people in each of their set-ups."""
        query = kept.select().where(_theirs(caller), kept.c.kind != "files").with_for_update()
        with self._store.transaction() as connection:
            for row in connection.execute(query).all():
                nameless = replace(msgspec.json.decode(row.content, type=Setup), names=())
                content = msgspec.json.encode(nameless).decode()
                connection.execute(kept.update().where(_is(row)).values(content=content))


def _theirs(caller: Caller) -> sa.ColumnElement[bool]:
    return kept.c.holder.in_(caller.holders)


def _is(row: Any) -> sa.ColumnElement[bool]:
    return sa.and_(*(column == getattr(row, column.name) for column in kept.primary_key))


def _rows(
    connection: sa.Connection, caller: Caller, game: str, kind: Kind, *more: sa.Column[Any]
) -> Iterable[Any]:
    """The oldest first."""
    query = sa.select(*kept.primary_key, *more).order_by(kept.c.at)
    query = query.where(_theirs(caller), kept.c.game == game, kept.c.kind == kind)
    return connection.execute(query).all()


def _called(name: str, rows: Iterable[Any]) -> list[Any]:
    return [row for row in rows if row.name.casefold() == name.casefold()]


def _latest(rows: Iterable[Any]) -> list[Any]:
    """One for each name, in alphabetical order."""
    by_name = {row.name.casefold(): row for row in rows}
    return [by_name[name] for name in sorted(by_name)]


def _delete(connection: sa.Connection, rows: Iterable[Any]) -> None:
    for row in rows:
        connection.execute(kept.delete().where(_is(row)))
