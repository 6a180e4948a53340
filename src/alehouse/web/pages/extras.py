"""What a game's optional parts offer for a real table, as its card and its page link to them."""

from collections.abc import Mapping
from dataclasses import dataclass

from alehouse.core.catalogue import companion_of
from alehouse.core.game import Game
from alehouse.drawing.kit import PAPERS
from alehouse.language import _
from alehouse.tables.model import Terms


@dataclass(frozen=True)
class Extra:
    part: str
    icon: str
    label: str
    heading: str
    about: str
    choices: Mapping[str, str] | None = None
    """Paths under the game's own, by label. Without them, the part has one page of its name."""

    @property
    def links(self) -> Mapping[str, str]:
        return self.choices or {self.label: self.address}

    @property
    def address(self) -> str:
        """Where the card leads: to the part's page, or to its choices on the game's."""
        return f"#{self.part}" if self.choices else f"/{self.part}"


def _position() -> Extra:
    return Extra(
        "position",
        "hint",
        _("Advice for a real table"),
        _("Playing at a real table?"),
        _("Tap in the position in front of you, and the coach ranks your moves."),
    )


def _kit() -> Extra:
    return Extra(
        "kit",
        "scissors",
        _("Print"),
        _("Print it for a real table"),
        _("Pieces to cut out, at their true size, and the rules on one page."),
        {_("PDF for {paper}", paper=paper.title()): f"/kit.pdf?paper={paper}" for paper in PAPERS}
        | {_("With house rules"): "/new"},
    )


def extras(game: Game, terms: Terms) -> list[Extra]:
    found = [_position()] if game.parts.position and terms.has_engine(game) else []
    found += [_kit()] if game.parts.kit and terms.served else []
    if companion := companion_of(type(game)):
        words = _("Companion for the real box"), _("Do you own the box?"), _(companion.blurb)
        return [Extra("companion", "dice", *words), *found]
    return found
