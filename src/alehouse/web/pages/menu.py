"""The games as the pages offer them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated

from fastapi import Depends, HTTPException
from markupsafe import Markup

from alehouse.core.catalogue import find, game_names, load
from alehouse.core.errors import InputError
from alehouse.core.game import Game
from alehouse.drawing.board import Board
from alehouse.drawing.lessons import Lesson
from alehouse.language import _, by_language, ngettext
from alehouse.learn.lessons import lessons_of
from alehouse.learn.puzzles import shipped
from alehouse.screen.levels import level_choices
from alehouse.tables.model import Terms
from alehouse.web.pages.extras import Extra, extras


def found(name: str, *, or_companion: bool = False) -> type[Game]:
    try:
        return find(name, or_companion=or_companion)
    except InputError as error:
        raise HTTPException(404, str(error)) from None


async def _kind(name: str) -> type[Game]:
    return found(name)


KindDep = Annotated[type[Game], Depends(_kind)]
"""The game that a route's `{name}` names."""


@dataclass(frozen=True)
class Offer:
    game: Game
    """As a table is first set up."""
    first: Game
    """As someone who just wants to try it gets it."""
    cover: Markup

    def extras(self, terms: Terms) -> list[Extra]:
        return extras(self.game, terms)

    def levels(self, terms: Terms) -> dict[str, str]:
        return level_choices(self.game, terms)

    @property
    def lessons(self) -> Sequence[Lesson]:
        return lessons_of(type(self.game))

    @property
    def puzzles(self) -> int:
        return len(shipped(type(self.game)))

    @property
    def players(self) -> str:
        counts = self.game.player_counts
        if len(counts) > 1:
            return _("{least}–{most} players", least=counts[0], most=counts[-1])
        return ngettext("{n} player", "{n} players", counts[0])

    @property
    def length(self) -> str:
        least, most = self.first.minutes(), self.game.minutes()
        if most is None:
            return ""
        if least == most:
            return _("about {minutes} min", minutes=most)
        return _("{least}–{most} min", least=least, most=most)


@by_language(cache)
def offer(kind: type[Game]) -> Offer:
    usual = load(kind.name, rules=kind.table_rules)
    first = load(kind.name, rules={**kind.table_rules, **kind.first_game_rules})
    return Offer(usual, first, Board.of(usual).cover())


def offers() -> list[Offer]:
    """Every game, the quickest to try first."""
    every = (offer(find(name)) for name in game_names())
    return sorted(every, key=lambda each: each.first.minutes() or math.inf)
