"""What a plunder would bring, for the labels and marks that promise it."""

from random import Random
from typing import NamedTuple

from alehouse.games.booty.rules.grid import Square
from alehouse.games.booty.rules.moves import Play
from alehouse.games.booty.rules.state import BootyState
from alehouse.games.booty.rules.view import BootyView

_ANY_DEAL = Random(0)
"""A plunder comes out the same wherever the hidden cards lie."""


class Haul(NamedTuple):
    seat: int
    """The plunderer."""
    own: tuple[Square, ...]
    """The plunderer's Jolly Rogers in the emptied columns."""
    rivals: tuple[Square, ...]
    gain: int
    """What the plunderer's booty grows by, once the burying is paid for."""
    wins: bool

    @property
    def taken(self) -> int:
        return len(self.own) + len(self.rivals)


def haul_of(view: BootyView, move: Play) -> Haul | None:
    """Found by playing the card. None if it plunders nothing."""
    if not (plundered := view.plunder_by(move)):
        return None
    grid, seat, after = view.game.grid, view.table.mover, view.sample(_ANY_DEAL).play(move)
    assert isinstance(after, BootyState)
    flags = [grid.jolly_rogers[square.column] for square in plundered]
    return Haul(
        seat,
        own=tuple(flag for flag in flags if grid.owner(flag.column) == seat),
        rivals=tuple(flag for flag in flags if grid.owner(flag.column) != seat),
        gain=after.table.booty[seat] - view.table.booty[seat],
        wins=after.winners == (seat,),
    )
