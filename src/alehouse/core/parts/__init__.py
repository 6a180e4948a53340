"""A game's optional parts. Each kind is a base class, and a game declares its own in `Parts`."""

import pkgutil
import sys
from functools import cache
from typing import ClassVar, Self, TypeVar

from alehouse.core.errors import InputError
from alehouse.core.game import Game
from alehouse.language import _

T = TypeVar("T")


class Part:
    """Serves one game under its house rules. It is cheap to make, so `of` makes one each time."""

    kind: ClassVar[str]
    """Its field in `Parts`."""
    lacking: ClassVar[str] = ""
    """What a game without it has none of. Empty if the kind's own class will do for any game."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def __init_subclass__(cls) -> None:
        """A misspelt hook would never be called, so a game's part can add only private names."""
        super().__init_subclass__()
        if "kind" not in vars(cls):
            known = {name for base in cls.__bases__ for name in dir(base)}
            if strange := [name for name in vars(cls) if name not in known and name[0] != "_"]:
                raise TypeError(f"{cls.__name__}.{strange[0]} is no hook of a `{cls.kind}` part")

    @classmethod
    def declared(cls, game: type[Game]) -> type[Self] | None:
        """The game's own class of this kind."""
        return imported(game, getattr(game.parts, cls.kind), cls)

    @classmethod
    def class_for(cls, game: type[Game]) -> type[Self]:
        """The game's own class, or else the defaults, or else an error that says what it lacks."""
        if (own := cls.declared(game)) is None and cls.lacking:
            raise InputError(cls.missing_from(game))
        return own or cls

    @classmethod
    def missing_from(cls, game: type[Game]) -> str:
        return _("{title} has no {part}", title=game.title, part=_(cls.lacking))

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls.class_for(type(game))(game)


def imported(game: type[Game], address: str | None, base: type[T]) -> type[T] | None:
    """The class at one of the addresses in a game's `Parts`."""
    if address is None:
        return None
    found = _resolved(game, address)
    if not (isinstance(found, type) and issubclass(found, base)):
        raise TypeError(f"{game.title} declares {address}, which is no {base.__name__}")
    return found


@cache
def _resolved(game: type[Game], address: str) -> object:
    # A variant of a game may inherit its parts from another package.
    declarer = next(each for each in game.__mro__ if "parts" in vars(each))
    package = sys.modules[declarer.__module__].__package__
    return pkgutil.resolve_name(f"{package}.{address}" if package else address)
