"""A game's ladder, as one choice in a form."""

from alehouse import bots
from alehouse.core.game import Game


def level_choices(game: Game) -> dict[str, str]:
    """Each level's label by its name: `Level 1: easy`, `Level 2`."""
    return {
        level: f"Level {number}: {level}" if level in bots.LEVELS else f"Level {number}"
        for number, level in enumerate(bots.ladder(game), 1)
    }
