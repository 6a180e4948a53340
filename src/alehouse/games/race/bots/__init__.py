"""The race's own bots."""

from alehouse.bots import Maker
from alehouse.games.race.bots.easy import Tourist
from alehouse.games.race.bots.medium import Planner

LEVELS: dict[str, Maker] = {"easy": Tourist, "medium": Planner}
