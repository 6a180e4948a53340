"""The race in a terminal. A turn fits 80 by 24, and `LOOKS` has the rest for the asking."""

from alehouse.games.race.terminal import atlas, standings
from alehouse.games.race.terminal.choices import doubt, key, menu, shorthand
from alehouse.games.race.terminal.table import draw, recap

LOOKS = {
    "goals": standings.goals,
    "players": standings.players,
    "map": atlas.chart,
    "places": atlas.places,
    "way PLACE": atlas.way,
    "key": key,
}

__all__ = ["LOOKS", "doubt", "draw", "menu", "recap", "shorthand"]
