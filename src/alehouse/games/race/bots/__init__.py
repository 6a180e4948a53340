"""The race's own bots."""

from alehouse.bots import Bot
from alehouse.games.race.bots.best import Navigator, prepare, ready
from alehouse.games.race.bots.easy import Tourist
from alehouse.games.race.bots.medium import Planner

__all__ = ["LEVELS", "prepare", "ready"]

LEVELS: dict[str, type[Bot]] = {"easy": Tourist, "medium": Planner, "best": Navigator}
