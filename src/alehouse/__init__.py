"""Alehouse: tabletop games with honest bots. The names in `__all__` are its public Python API."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from alehouse.adapters import observe, pettingzoo_env, register_openspiel
    from alehouse.bots import LEVELS, Bot, bot, ladder
    from alehouse.coach import advise
    from alehouse.core.catalogue import game_names, load
    from alehouse.core.errors import IllegalMove, InputError
    from alehouse.core.events import Event, Voice
    from alehouse.core.game import CHANCE, Game, Move, State, Step, View
    from alehouse.core.match import Match
    from alehouse.core.record import Record
    from alehouse.core.rules import HouseRules

__all__ = [
    "CHANCE",
    "LEVELS",
    "Bot",
    "Event",
    "Game",
    "HouseRules",
    "IllegalMove",
    "InputError",
    "Match",
    "Move",
    "Record",
    "State",
    "Step",
    "View",
    "Voice",
    "advise",
    "bot",
    "game_names",
    "ladder",
    "load",
    "observe",
    "pettingzoo_env",
    "register_openspiel",
]

# Each name is imported when it is first used, so that the command line starts at once.
_HOMES = {
    "adapters": ("observe", "pettingzoo_env", "register_openspiel"),
    "bots": ("LEVELS", "Bot", "bot", "ladder"),
    "coach": ("advise",),
    "core.catalogue": ("game_names", "load"),
    "core.errors": ("IllegalMove", "InputError"),
    "core.events": ("Event", "Voice"),
    "core.game": ("CHANCE", "Game", "Move", "State", "Step", "View"),
    "core.match": ("Match",),
    "core.record": ("Record",),
    "core.rules": ("HouseRules",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f"alehouse.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'alehouse' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
