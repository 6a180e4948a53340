"""What can happen in a game. Dice and colours are in notation."""

from alehouse.core.happenings import Happening, Vocabulary


class _ToSeat(Happening):
    seat: int


class Drew(_ToSeat):
    colours: list[str]

    @property
    def silent(self) -> bool:
        return True


class Rolled(_ToSeat):
    dice: list[str]


class Locked(_ToSeat):
    dice: list[str]
    left: list[str]
    again: bool

    @property
    def silent(self) -> bool:
        return not self.left


class Bust(_ToSeat):
    skulls: int
    lost: int
    """Jugs."""


class Breached(_ToSeat):
    ramparts: int


class Collapsed(_ToSeat):
    lost: int
    """Banked points."""


class Raided(_ToSeat):
    victim: int
    ramparts: int


class Spared(_ToSeat):
    pass


class Banked(_ToSeat):
    points: int
    score: int


class Repaired(_ToSeat):
    ramparts: int


class Won(_ToSeat):
    score: int


Happened = (
    Drew | Rolled | Locked | Bust | Breached | Collapsed | Raided | Spared | Banked | Repaired | Won
)
EVENTS = Vocabulary[Happened](Happened)
