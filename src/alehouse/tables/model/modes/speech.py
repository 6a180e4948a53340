"""What a mode says beside the board, and the buttons that it offers there."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct


class Button(Struct, frozen=True):
    label: str
    choice: str = ""
    """What it posts, with the ply, to the table's `action`."""
    action: str = "choose"
    """`choose` reaches `Mode.choose`. Any other route may answer with an address to `go` to."""
    link: str = ""
    """Or else the path that it leads to, such as `/games/pig`."""
    primary: bool = False


class Speech(Struct, frozen=True):
    title: str
    lines: tuple[str, ...]
    """A paragraph each."""
    buttons: tuple[Button, ...] = ()
    tone: Literal["plain", "right", "wrong"] = "plain"
    progress: tuple[int, int] | None = None
    """Which step this is, and of how many."""
    marks: Mapping[str, str] = {}
    """Data attributes, for a script of the mode's own."""
