"""The bots' levels as people read them, and a game's ladder as one choice in a form."""

from alehouse import bots
from alehouse.core.game import Game
from alehouse.language import _, pgettext
from alehouse.tables.model import Terms


def level_name(level: str) -> str:
    """One of `bots.LEVELS`, to stand alone or after a word for `level`."""
    return {
        "random": pgettext("level", "random"),
        "easy": pgettext("level", "easy"),
        "medium": pgettext("level", "medium"),
        "best": pgettext("level", "best"),
    }[level]


def level_choices(game: Game, terms: Terms) -> dict[str, str]:
    """Each level's label by its name: `Level 1: easy`, `Level 2`."""
    return {level: _label(number, level) for number, level in enumerate(terms.ladder(game), 1)}


def _label(number: int, level: str) -> str:
    if level in bots.LEVELS:
        return _("Level {number}: {level}", number=number, level=level_name(level))
    return _("Level {number}", number=number)
