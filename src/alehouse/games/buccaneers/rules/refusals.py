"""Why a move is refused. Each is made beside its rule, and worded in `text`."""

from typing import Literal

from msgspec import Struct

from alehouse.core.game import Move
from alehouse.games.buccaneers.rules.dice import Colours, Die


class OutOfOrder(Struct, frozen=True):
    phase: str
    choices: tuple[Move, ...]


class WrongDraw(Struct, frozen=True):
    cause: Literal["count", "colours"]
    wanted: int
    jug: Colours


class NotInHand(Struct, frozen=True):
    hand: Colours


class NoSuchFace(Struct, frozen=True):
    die: Die


class NoRaid(Struct, frozen=True):
    cause: Literal["no boots", "no victim", "chosen"]


class WrongVictim(Struct, frozen=True):
    cause: Literal["oneself", "no seat", "no rampart"]
    seat: int
    choices: tuple[Move, ...]


class CannotLeave(Struct, frozen=True):
    cause: Literal["skull", "boot", "locked", "not showing"]
    die: Die
    showing: int = 0


class MustStop(Struct, frozen=True):
    cause: Literal["shields", "dice"]
    way_on: Move | None


Refusal = (
    OutOfOrder | WrongDraw | NotInHand | NoSuchFace | NoRaid | WrongVictim | CannotLeave | MustStop
)
