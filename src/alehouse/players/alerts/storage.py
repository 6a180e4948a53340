"""Subscriptions, and the queue of alerts, in the database. Every method blocks."""

import time
from collections.abc import Sequence
from contextlib import suppress

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from alehouse.players.alerts.subscription import Subscription
from alehouse.tables.model.table import Write
from alehouse.tables.storage.schema import (
    alerts,
    changes,
    devices,
    shared_values,
    subscriptions,
    tables,
)
from alehouse.tables.storage.store import Overtaken, Store

_KEY = "alerts_key"
_read = msgspec.json.Decoder(Subscription).decode
_seated = devices.alias()
_SUBSCRIBED = (
    sa.select(subscriptions.c.device)
    .join(devices, devices.c.holder == subscriptions.c.device)
    .join(_seated, _seated.c.player == devices.c.player)
    .where(_seated.c.holder == sa.bindparam("holder"), ~devices.c.revoked)
    # Or a device that stops its alerts just now would fail the move, by the foreign key.
    .with_for_update(read=True, key_share=True, of=subscriptions)
)
_MOVED_ON = sa.exists().where(
    changes.c.table_id == alerts.c.table_id,
    changes.c.version > alerts.c.version,
    (changes.c.moves != "")
    | (changes.c.undone > 0)
    | changes.c.bots_turn
    | changes.c.actor.is_(None),
)


class Alert(Struct, frozen=True):
    table_id: str
    device: str
    version: int
    """The table's, when the turn began."""
    tries: int


def enqueue(connection: sa.Connection, writes: Sequence[Write]) -> None:
    """For `Store.with_each_commit`. It asks nothing unless a slow game's turn begins."""
    rows = [
        {"table_id": write.after.id, "device": device, "version": write.after.version}
        for write in writes
        if (holder := _whose_turn_begins(write))
        for device in connection.scalars(_SUBSCRIBED, {"holder": holder})
    ]
    if rows:
        replaced = alerts.c.table_id.in_({row["table_id"] for row in rows})
        connection.execute(alerts.delete().where(replaced))
        connection.execute(alerts.insert().values(due=0, tries=0), rows)


def _whose_turn_begins(write: Write) -> str | None:
    table = write.after
    if table.company.turn_days and table.actor is not None and write.begins_a_turn:
        return table.seats[table.actor].holder if table.awaits_a_person else None
    return None


class AlertStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    def key(self, fresh: str) -> str:
        """The one that signs alerts. The first server to ask has its `fresh` one kept."""
        with suppress(Overtaken), self._store.transaction() as connection:
            connection.execute(shared_values.insert().values(name=_KEY, value=fresh))
        with self._store.transaction() as connection:
            query = sa.select(shared_values.c.value).where(shared_values.c.name == _KEY)
            return str(connection.scalar(query))

    # Subscriptions

    def subscription(self, device: str) -> Subscription | None:
        query = sa.select(subscriptions.c.subscription).where(subscriptions.c.device == device)
        with self._store.transaction() as connection:
            return _read(found) if (found := connection.scalar(query)) else None

    def subscribe(self, device: str, subscription: Subscription) -> None:
        text = {"subscription": msgspec.json.encode(subscription).decode()}
        row = self._store.upsert(subscriptions).values(device=device, **text)
        with self._store.transaction() as connection:
            connection.execute(row.on_conflict_do_update(index_elements=["device"], set_=text))

    def unsubscribe(self, device: str, only: Subscription | None = None) -> None:
        """Its alerts go with it. With `only`, one that has replaced that subscription stays."""
        query = subscriptions.delete().where(subscriptions.c.device == device)
        if only:
            query = query.where(subscriptions.c.subscription == msgspec.json.encode(only).decode())
        with self._store.transaction() as connection:
            connection.execute(query)

    # The queue

    def due(self, most: int) -> list[Alert]:
        query = sa.select(alerts.c.table_id, alerts.c.device, alerts.c.version, alerts.c.tries)
        query = query.where(alerts.c.due <= time.time()).order_by(alerts.c.due).limit(most)
        with self._store.transaction() as connection:
            return [Alert(*row) for row in connection.execute(query)]

    def claim(self, alert: Alert, pause: float) -> bool:
        """Count a try, and set the next. Of servers that saw the same alert, only one succeeds."""
        query = alerts.update().where(_is(alert), alerts.c.tries == alert.tries)
        with self._store.transaction() as connection:
            claiming = query.values(tries=alert.tries + 1, due=time.time() + pause)
            return bool(connection.execute(claiming).rowcount)

    def game_awaiting(self, alert: Alert) -> str | None:
        """The name of its game, unless anything has been played there since."""
        query = sa.select(tables.c.game).join(alerts).where(_is(alert), ~_MOVED_ON)
        with self._store.transaction() as connection:
            return str(game) if (game := connection.scalar(query)) else None

    def drop(self, alert: Alert) -> None:
        with self._store.transaction() as connection:
            connection.execute(alerts.delete().where(_is(alert)))


def _is(alert: Alert) -> sa.ColumnElement[bool]:
    here = (alerts.c.table_id == alert.table_id) & (alerts.c.device == alert.device)
    return here & (alerts.c.version == alert.version)
