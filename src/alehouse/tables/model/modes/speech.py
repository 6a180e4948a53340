"""What a mode says beside the board, and the buttons that it offers there."""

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
