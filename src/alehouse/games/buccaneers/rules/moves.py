"""The moves of Beer Buccaneers, and how each is written."""

from alehouse.core.game import Move
from alehouse.games.buccaneers.rules.dice import Colours, Dice, written


class Draw(Move, frozen=True, cache_hash=True):
    colours: Colours

    def __str__(self) -> str:
        return " ".join(["draw", *written(self.colours)])


class Roll(Move, frozen=True, cache_hash=True):
    dice: Dice

    def __str__(self) -> str:
        return " ".join(["roll", *written(self.dice)])


class Raid(Move, frozen=True):
    seat: int

    def __str__(self) -> str:
        return f"raid {self.seat}"


class Spare(Move, frozen=True):
    def __str__(self) -> str:
        return "spare"


class Lock(Move, frozen=True, cache_hash=True):
    """Lock every jug and shield showing but those in `leave`, then stop or roll again."""

    again: bool
    leave: Dice = ()

    def __str__(self) -> str:
        verb = "again" if self.again else "stop"
        return " ".join([verb, "leave", *written(self.leave)]) if self.leave else verb


SPARE, STOP, AGAIN = Spare(), Lock(again=False), Lock(again=True)
