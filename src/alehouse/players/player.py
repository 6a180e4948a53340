"""A player and their devices. Each is known by a hash, as a seat's holder is."""

import hashlib
from typing import Literal

from msgspec import Struct

from alehouse.tables.model import Caller


class Browser(Struct, frozen=True):
    """One that is calling."""

    hashed: str
    """The hash of its secret."""
    label: str = ""


class Identity(Struct, frozen=True):
    """Who a browser is now."""

    device: str
    """Its own hash, by which its row and its alerts go."""
    caller: Caller


class Device(Struct, frozen=True):
    holder: str
    label: str
    added: float

    @property
    def id(self) -> str:
        """What a page knows it by, since a holder never leaves the server."""
        return hashlib.blake2s(self.holder.encode(), digest_size=8).hexdigest()


class Profile(Struct, frozen=True):
    """What a player's own page shows of them."""

    identity: Identity
    name: str
    """The one that they chose, if any."""
    devices: tuple[Device, ...]
    """The oldest first. There are none until the player has needed a row."""
    recoverable: bool
    code: Literal["waiting", "used", "ended"]
    """What has become of their last code for another device."""


def reborn(holder: str) -> str:
    """The hash that a revoked device goes on under. It isn't `digest`, so no secret has it."""
    return hashlib.sha3_256(holder.encode()).hexdigest()
