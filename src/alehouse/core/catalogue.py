"""Finds the installed games, through the entry-point group `alehouse.games`."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from alehouse.core.errors import InputError, unknown
from alehouse.core.game import Game
from alehouse.core.parts import imported
from alehouse.core.rules import HouseRules
from alehouse.core.text import quoted


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found = entry_points(group="alehouse.games")
    ours_first = sorted(found, key=lambda entry: not entry.module.startswith("alehouse."))
    return {entry.name: entry for entry in ours_first}


def game_names() -> tuple[str, ...]:
    """The names that `load` takes."""
    return tuple(_entry_points())


def companion_of(kind: type[Game]) -> type[Game] | None:
    """What keeps track of a game beside its real box. Only tables know it: it can't be played."""
    return imported(kind, kind.parts.companion, Game)  # type: ignore[type-abstract]


def companions() -> dict[str, type[Game]]:
    """Every game's companion, by its own name."""
    found = (companion_of(find(name)) for name in game_names())
    return {kind.name: kind for kind in found if kind}


def find(name: str, *, or_companion: bool = False) -> type[Game]:
    """The class of the game with this name."""
    entry = _entry_points().get(str(name).strip().lower())
    if entry is None:
        if or_companion and (companion := companions().get(name)):
            return companion
        raise unknown("game", name, game_names())
    kind: type[Game] = entry.load()
    return kind


def title_of(name: str) -> str:
    """For a stored game, whose plug-in may have been uninstalled since."""
    return find(name).title if name in game_names() else name


def load(
    name: str,
    players: int | None = None,
    rules: Mapping[str, object] | HouseRules | None = None,
    *,
    paths: bool = True,
) -> Game:
    """A game by name, for the fewest players and under the default rules unless told otherwise.

    Give `paths=False` for rules that came from someone else, so that they can't name a file.
    """
    kind = find(name)
    if not isinstance(rules, kind.Rules):
        if not isinstance(rules, Mapping | None):
            raise InputError(f"house rules are a mapping of names to values, not {quoted(rules)}")
        rules = kind.Rules.read(rules or {}, paths=paths)
    return kind(kind.player_counts[0] if players is None else players, rules)
