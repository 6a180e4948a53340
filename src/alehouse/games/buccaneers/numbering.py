"""The positions of a game for two at the start of a turn, numbered for the solver."""

from alehouse.games.buccaneers.island import RAMPARTS, Island

STANDING = RAMPARTS + 1


def islands(target: int) -> list[Island]:
    """Every island of a player who has yet to win, in the order of `number`."""
    return [Island(score, ramparts) for score in range(target) for ramparts in range(STANDING)]


def number(mine: Island, theirs: Island, target: int) -> int:
    """The position in which the owner of `mine` is about to start a turn."""
    row, column = (island.score * STANDING + island.ramparts for island in (mine, theirs))
    return row * target * STANDING + column
