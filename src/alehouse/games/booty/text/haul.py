"""What a plunder would bring, for the labels and marks that promise it."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from alehouse.core.game import Move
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


def hauls(view: BootyView, moves: Iterable[Move]) -> dict[Play, Haul]:
    """Those of the moves that plunder. Each run is played once, whichever card takes it."""
    by_move: dict[Play, Haul] = {}
    by_run: dict[tuple[Square, ...], Haul] = {}
    for move in moves if view.plays_left == 1 else ():
        if isinstance(move, Play) and (run := view.plunder_by(move)):
            by_move[move] = by_run[run] = by_run.get(run) or _played(view, move, run)
    return by_move


def _played(view: BootyView, move: Play, run: tuple[Square, ...]) -> Haul:
    grid, seat, after = view.game.grid, view.table.mover, view.sample(_ANY_DEAL).play(move)
    assert isinstance(after, BootyState)
    flags = [grid.jolly_rogers[square.column] for square in run]
    return Haul(
        seat,
        own=tuple(flag for flag in flags if grid.owner(flag.column) == seat),
        rivals=tuple(flag for flag in flags if grid.owner(flag.column) != seat),
        gain=after.table.booty[seat] - view.table.booty[seat],
        wins=after.winners == (seat,),
    )
