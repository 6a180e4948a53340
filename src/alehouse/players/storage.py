"""Players in the database. Every method blocks, so call them through `Threads`."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from alehouse.core.errors import Conflict, NotFound
from alehouse.language import _
from alehouse.players.codes import MINUTES
from alehouse.players.player import Browser, Device, Identity, Profile, reborn
from alehouse.tables.model import Caller
from alehouse.tables.model.results import Result
from alehouse.tables.storage import results
from alehouse.tables.storage.schema import devices, players, shared_values, subscriptions
from alehouse.tables.storage.store import Store

MOST_DEVICES = 20
MOST_EVER = 500
"""Revoked devices count too, since every list of a player's games asks for what they held."""

_EPOCH = shared_values.c.name == "devices"
_own = devices.alias()
_KIN = sa.select(devices.c.holder, devices.c.player, devices.c.revoked).where(
    devices.c.player.in_(sa.select(_own.c.player).where(_own.c.holder == sa.bindparam("device")))
)


class PlayerStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    # Looking

    def epoch(self) -> str | None:
        """It changes whenever any device becomes another player's."""
        with self._store.transaction() as connection:
            query = sa.select(shared_values.c.value).where(_EPOCH)
            return connection.execute(query).scalar_one_or_none()

    def identify(self, hashed: str) -> Identity:
        with self._store.transaction() as connection:
            return _identify(connection, hashed)

    def name(self, caller: Caller) -> str:
        with self._store.transaction() as connection:
            return _name(connection, caller)

    def profile(self, hashed: str) -> Profile:
        with self._store.transaction() as connection:
            identity = _identify(connection, hashed)
            caller = identity.caller
            row = connection.execute(players.select().where(_is(caller))).first()
            used = bool(row and row.code and row.code_expires is None)
            return Profile(
                identity,
                (row and row.name) or "",
                _devices(connection, caller),
                _recoverable(connection, caller),
                "used" if used else "waiting" if row and _is_live(row) else "ended",
            )

    def results(self, caller: Caller) -> list[Result]:
        with self._store.transaction() as connection:
            return results.of_holders(connection, caller.holders)

    def with_code(self, browser: Browser, code: str) -> Caller:
        """Whose a hashed code is, without using it up."""
        with self._store.transaction() as connection:
            return _with_code(connection, _identify(connection, browser.hashed).caller, code)

    def with_recovery(self, token: str) -> Caller:
        with self._store.transaction() as connection:
            return _with_recovery(connection, token)

    # Changing

    @contextmanager
    def _changing(self) -> Iterator[sa.Connection]:
        """Such changes are rare, and one may concern two players, so they all take turns."""
        row = self._store.upsert(shared_values).values(name="devices", value="")
        lock = row.on_conflict_do_update(index_elements=["name"], set_={"name": "devices"})
        with self._store.transaction() as connection:
            connection.execute(lock)
            yield connection

    def enrol(self, browser: Browser) -> Identity:
        with self._changing() as connection:
            return _enrol(connection, browser)

    def set_name(self, browser: Browser, name: str, replacing: bool) -> Caller:
        with self._changing() as connection:
            caller = _enrol(connection, browser).caller
            if replacing or not _name(connection, caller):
                _set(connection, caller, name=name)
            return caller

    def clear_name(self, caller: Caller) -> None:
        with self._changing() as connection:
            connection.execute(players.update().where(_was(caller)).values(name=None))

    def set_code(self, browser: Browser, code: str) -> None:
        with self._changing() as connection:
            caller = _enrol(connection, browser).caller
            _need_room(len(_devices(connection, caller)) + 1)
            _set(connection, caller, code=code, code_expires=time.time() + 60 * MINUTES)

    def set_recovery(self, browser: Browser, token: str) -> None:
        with self._changing() as connection:
            caller = _enrol(connection, browser).caller
            connection.execute(players.update().where(_was(caller)).values(recovery=None))
            _set(connection, caller, recovery=token)

    def use_code(self, browser: Browser, code: str) -> None:
        """A used code keeps its hash, so that the device that used it can safely ask again."""
        with self._changing() as connection:
            joiner = _enrol(connection, browser)
            player = _with_code(connection, joiner.caller, code)
            if player != joiner.caller:
                _merge(connection, joiner, player)
                _need_room(len(_devices(connection, player)))
                _set(connection, player, code_expires=None)

    def use_recovery(self, browser: Browser, token: str) -> None:
        """Whoever has lost every device can't make room, so the oldest give way."""
        with self._changing() as connection:
            joiner, player = _enrol(connection, browser), _with_recovery(connection, token)
            if player != joiner.caller:
                _merge(connection, joiner, player)
                for device in _devices(connection, player)[:-MOST_DEVICES]:
                    _revoke(connection, device)

    def revoke(self, browser: Browser, device_id: str) -> None:
        """A code that is waiting ends too, since that device may have seen it."""
        with self._changing() as connection:
            caller = _identify(connection, browser.hashed).caller
            theirs = _devices(connection, caller)
            for device in (each for each in theirs if each.id == device_id):
                if len(theirs) == 1 and not _recoverable(connection, caller):
                    cause = _("this is your only device: make a recovery link first")
                    raise Conflict("last_device", cause)
                _revoke(connection, device)
                _set(connection, caller, code=None, code_expires=None)


def _identify(connection: sa.Connection, device: str) -> Identity:
    while kin := {row.holder: row for row in connection.execute(_KIN, {"device": device})}:
        if not kin[device].revoked:
            player = kin[device].player
            return Identity(device, Caller(player, frozenset(kin) - {player}))
        device = reborn(device)
    return Identity(device, Caller(device))


def _enrol(connection: sa.Connection, browser: Browser) -> Identity:
    identity = _identify(connection, browser.hashed)
    device = identity.device
    if not connection.scalar(sa.select(devices.c.player).where(devices.c.holder == device)):
        connection.execute(players.insert().values(id=device))
        row = {"label": browser.label, "added": time.time(), "revoked": False}
        connection.execute(devices.insert().values(holder=device, player=device, **row))
    return identity


def _is(caller: Caller) -> sa.ColumnElement[bool]:
    return players.c.id == caller.holder


def _was(caller: Caller) -> sa.ColumnElement[bool]:
    """Their row, and those of the players who became them. These stay for their recovery links."""
    return players.c.id.in_(caller.holders)


def _set(connection: sa.Connection, caller: Caller, **values: object) -> None:
    connection.execute(players.update().where(_is(caller)).values(**values))


def _name(connection: sa.Connection, caller: Caller) -> str:
    return connection.scalar(sa.select(players.c.name).where(_is(caller))) or ""


def _recoverable(connection: sa.Connection, caller: Caller) -> bool:
    return any(connection.scalars(sa.select(players.c.recovery).where(_was(caller))).all())


def _devices(connection: sa.Connection, caller: Caller) -> tuple[Device, ...]:
    query = sa.select(devices.c.holder, devices.c.label, devices.c.added)
    query = query.where(devices.c.player == caller.holder, ~devices.c.revoked)
    return tuple(Device(*row) for row in connection.execute(query.order_by(devices.c.added)))


def _is_live(row: Any) -> bool:
    return bool(row.code_expires and row.code_expires > time.time())


def _player_of(connection: sa.Connection, holder: str) -> Caller:
    """Even if that device has been revoked."""
    kin = connection.execute(_KIN, {"device": holder}).all()
    return Caller(kin[0].player, frozenset(row.holder for row in kin) - {kin[0].player})


def _with_code(connection: sa.Connection, asker: Caller, code: str) -> Caller:
    row = connection.execute(players.select().where(players.c.code == code)).first()
    if row and asker.owns(row.id):
        if _is_live(row):
            raise Conflict("same_player", _("this device is yours already: use the other one"))
        return asker
    if not (row and _is_live(row)):
        cause = _("this code is wrong, used or too old: check it, or make a new one")
        raise NotFound("bad_code", cause)
    return _player_of(connection, row.id)


def _with_recovery(connection: sa.Connection, token: str) -> Caller:
    if holder := connection.scalar(sa.select(players.c.id).where(players.c.recovery == token)):
        return _player_of(connection, holder)
    raise NotFound("bad_link", _("this recovery link is incomplete, or has been replaced"))


def _need_room(count: int) -> None:
    if count > MOST_DEVICES:
        cause = _("a player can have at most {n} devices: remove one first", n=MOST_DEVICES)
        raise Conflict("too_many", cause)


def _merge(connection: sa.Connection, joiner: Identity, player: Caller) -> None:
    """All of the joiner's devices come along, and with their hashes all that they hold."""
    old = joiner.caller
    if len(old.holders | player.holders) > MOST_EVER:
        cause = _("a player can add at most {n} devices in all", n=MOST_EVER)
        raise Conflict("too_many", cause)
    _set(connection, player, name=_name(connection, player) or _name(connection, old) or None)
    _set(connection, old, name=None, code=None, code_expires=None)
    theirs = devices.update().where(devices.c.player == old.holder)
    connection.execute(theirs.values(player=player.holder))
    this_one = devices.update().where(devices.c.holder == joiner.device)
    connection.execute(this_one.values(added=time.time()))
    _new_epoch(connection)


def _revoke(connection: sa.Connection, device: Device) -> None:
    its_row = devices.update().where(devices.c.holder == device.holder)
    connection.execute(its_row.values(revoked=True, label=""))
    connection.execute(subscriptions.delete().where(subscriptions.c.device == device.holder))
    _new_epoch(connection)


def _new_epoch(connection: sa.Connection) -> None:
    connection.execute(shared_values.update().where(_EPOCH).values(value=secrets.token_hex(8)))
