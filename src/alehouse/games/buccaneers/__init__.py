"""Beer Buccaneers: push your luck with nine dice, and keep your ramparts standing."""

from alehouse.games.buccaneers.game import Buccaneers

__all__ = ["Buccaneers"]
