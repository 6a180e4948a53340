"""Gets the tables that are whole, and every other row that can be read, out of a damaged file."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sa

from alehouse.tables.model.company import Company
from alehouse.tables.storage.database import is_damage
from alehouse.tables.storage.schema import holders

Rows = list[dict[str, Any]]
_OF_A_TABLE = ("tables", "changes", "holders")


class _Unreadable(Exception):
    pass


def salvage(source: sa.Connection, target: sa.Connection) -> list[str]:
    """Copy each table wholly or not at all, into the same schema. Gives the ids of the lost."""
    schema = sa.MetaData()
    schema.reflect(target, only=lambda name, _: name != "alembic_version")
    parts = [part for part in schema.sorted_tables if part.name in _OF_A_TABLE]
    ids = {id for part in parts for id in _ids_in(source, part)}
    lost = []
    for table_id in sorted(ids):
        try:
            found = _read(source, parts, table_id)
        except _Unreadable:
            lost.append(table_id)
            continue
        for part in parts:
            if found[part.name]:
                target.execute(part.insert(), found[part.name])
    for part in schema.sorted_tables:
        if part not in parts:
            _copy_readable(source, target, part)
    return lost


def _copy_readable(source: sa.Connection, target: sa.Connection, part: sa.Table) -> None:
    """All before the damage and all after it, but for rows that belong to one that is lost."""
    for order in ("ASC", "DESC"):
        with suppress(_Unreadable):
            for row in _run(source, f"SELECT * FROM {part.name} ORDER BY rowid {order}"):
                with suppress(sa.exc.IntegrityError):
                    target.execute(part.insert(), dict(row._mapping))
            return


def _read(source: sa.Connection, parts: list[sa.Table], table_id: str) -> dict[str, Rows]:
    # One page of holders serves many tables, so they are worked out from the company instead.
    found = {p.name: _rows(source, p, table_id) for p in parts if p.name != holders.name}
    companies = [row["company"] for row in found["changes"] if row["company"]]
    if not found["tables"] or not companies:
        raise _Unreadable
    try:
        company = msgspec.json.decode(companies[-1], type=Company)
    except msgspec.DecodeError:
        raise _Unreadable from None
    found[holders.name] = [{"holder": each, "table_id": table_id} for each in company.holders]
    return found


def _rows(source: sa.Connection, part: sa.Table, table_id: str) -> Rows:
    for way in _ways_into(part):
        with suppress(_Unreadable):
            only = "LIMIT 1" if part.name == "tables" else ""  # or a scan would run on into damage
            query = f"SELECT * FROM {way} WHERE {_key(part)} = ? {only}"
            return [dict(row._mapping) for row in _run(source, query, table_id)]
    raise _Unreadable


def _ids_in(source: sa.Connection, part: sa.Table) -> Iterator[str]:
    """All before the damage and all after it."""
    for way in _ways_into(part):
        for order in ("", f"ORDER BY {_key(part)} DESC"):
            with suppress(_Unreadable):
                yield from (id for (id,) in _run(source, f"SELECT {_key(part)} FROM {way} {order}"))


def _ways_into(part: sa.Table) -> tuple[str, ...]:
    """The damage may be only in an index."""
    return part.name, f"{part.name} NOT INDEXED"


def _key(part: sa.Table) -> str:
    return "id" if part.name == "tables" else "table_id"


def _run(source: sa.Connection, query: str, *values: object) -> Iterator[sa.Row[Any]]:
    try:
        yield from source.exec_driver_sql(query, values)
    except sa.exc.DBAPIError as error:
        if is_damage(error):
            raise _Unreadable from None
        raise
