"""The form with which a host starts a round."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Form
from pydantic import BaseModel, BeforeValidator

from alehouse.clubs.club import BYE, Club, Order
from alehouse.core.game import Game
from alehouse.language import _
from alehouse.tables.model.company import TurnDays
from alehouse.web.pages.menu import offers

OURS = "+"
"""In place of a preset: the club's own house rules."""


class RoundForm(BaseModel):
    play: str
    """A game and a preset: `name/preset`."""
    table_size: int | None = None
    odd_player: str = BYE
    hints: bool = False
    turn_days: Annotated[TurnDays, BeforeValidator(int)] = 0
    season: int
    games: int
    """With `season`, the club as the host saw it."""

    def order(self, club: Club) -> Order:
        game, _slash, preset = self.play.partition("/")
        return Order(
            game,
            club.house_rules.get(game, {}) if preset == OURS else {},
            None if preset == OURS else preset,
            self.table_size,
            self.odd_player,
            self.hints,
            self.turn_days,
        )


RoundFormDep = Annotated[RoundForm, Form()]


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    game: Game
    chosen: bool


def choices(club: Club) -> list[Choice]:
    """Each game by its usual rules, by each preset, and by the club's own."""
    order, found = club.order, []
    last = order and f"{order.game}/{OURS if order.preset is None else order.preset}"
    for game in (each.game for each in offers()):
        kinds = {"": ""} | {name: _(preset.title) for name, preset in game.presets.items()}
        kinds |= {OURS: _("Our house rules")} if game.name in club.house_rules else {}
        for preset, kind in kinds.items():
            label = _("{game}: {kind}", game=game.title, kind=kind) if kind else game.title
            value = f"{game.name}/{preset}"
            found.append(Choice(value, label, game, value == last))
    return found
