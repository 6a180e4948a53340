"""The choices of a set-up page, as they are stored."""

from msgspec import Struct


class Setup(Struct, frozen=True):
    players: int
    rules: dict[str, str]
    """Each house rule that is no file, as it is typed."""
    files: str = ""
    """The name of the kept files that it plays with, if not ours."""
    names: tuple[str, ...] = ()
    """Of those around a real box. The rest is a table's."""
    seats: tuple[str, ...] = ()
    shuffle: bool = False
    hints: bool = False
    counting: bool = False
    turn_days: int = 0
