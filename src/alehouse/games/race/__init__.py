"""The Belgian Beers Race, with Beers Market and Dice Master."""

from alehouse.games.race.game import Race

__all__ = ["Race"]
