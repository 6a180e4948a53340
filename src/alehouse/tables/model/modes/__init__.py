"""The kinds of table. Each says who may move and undo, whence chance comes, and how it is listed.

Nothing else asks which kind a table is. A method only proposes a change, or refuses.
"""

from functools import cache

from alehouse.core.catalogue import companions, game_names
from alehouse.tables.model.company import Company
from alehouse.tables.model.modes.companion import CompanionMode
from alehouse.tables.model.modes.exercise import ExerciseMode
from alehouse.tables.model.modes.game import DAY, EVENING, ClubMode, Mode, Terms

__all__ = ["DAY", "EVENING", "ExerciseMode", "Mode", "Terms", "mode_of"]


def mode_of(game: str, company: Company | None = None, terms: Terms = Terms()) -> Mode:  # noqa: B008
    """The mode of a table, by the name of its game and who sits at it."""
    if company and company.exercise:
        return ExerciseMode.of_kind(company.exercise.kind)(terms)
    return (ClubMode if company and company.club else _kind(game))(terms)


@cache
def _kind(game: str) -> type[Mode]:
    return CompanionMode if game not in game_names() and game in companions() else Mode
