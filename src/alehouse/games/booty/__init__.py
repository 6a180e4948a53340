"""Don't Touch My Booty!, by Chuck Henry."""

from alehouse.games.booty.game import Booty

__all__ = ["Booty"]
