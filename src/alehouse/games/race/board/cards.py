"""What the dock under the map shows: one card at a time, with a row of choices."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.game import Move
from alehouse.drawing import joined, remembered
from alehouse.drawing.icons import icon
from alehouse.games.race.board import pictures
from alehouse.language import N_, _

Risk = Literal["risky", "no_way_home", "passing_out"]
_ALARMS = {
    "risky": N_("risky"),
    "no_way_home": N_("no way home"),
    "passing_out": N_("ends your day"),
}
_ROOM = 20
"""The letters that fit beside four tiles' pictures on a small phone."""


class Caution(NamedTuple):
    text: str
    risk: Risk | None = None


class Tile(Struct, frozen=True):
    """It plays a move, or picks another card, or with neither says why it can't be had."""

    art: Markup
    title: str
    notes: Sequence[str] = ()
    move: Move | None = None
    pick: str = ""
    zoom: str = ""
    """A box of the map that it shows."""
    label: str = ""
    """For screen readers, where the tile's own words are not enough."""
    badge: str = ""
    caution: Caution | None = None
    """Makes it ask first."""
    leads_to: Sequence[Move] = ()
    """The moves on the card that it picks."""
    look: str = ""
    then: tuple[Move, ...] = ()
    """The moves that it plays after its first."""
    word: str = ""
    """What a review calls it."""

    @property
    def moves(self) -> tuple[Move, ...]:
        return (self.move, *self.then) if self.move else ()

    @property
    def stands_for(self) -> Sequence[Move]:
        """The moves for which a hint marks it. Many tiles that go further may start alike."""
        return self.leads_to if self.then or not self.move else self.moves

    def after(self, first: "Tile | None") -> "Tile":
        """The tile that plays another's moves before its own."""
        if first is None:
            return self
        move, *then = *first.moves, *self.moves
        label, caution = f"{first.label}. {self.label}", first.caution or self.caution
        return replace(self, move=move, then=tuple(then), label=label, caution=caution)

    @property
    def alarm(self) -> str:
        """Its risk in a word or two."""
        return _(_ALARMS[self.caution.risk]) if self.caution and self.caution.risk else ""


class DockCard(Struct, frozen=True):
    when: str
    """The picks under which it is shown."""
    title: str
    note: str = ""
    choices: Sequence[Tile] = ()
    art: str = ""
    close: str = ""
    """The pick that its cross lets go of."""
    aside: Tile | None = None
    """A choice that stands apart, in the corner."""
    body: str = ""
    look: str = ""

    @property
    def crowded(self) -> bool:
        """Whether its tiles need their pictures above their titles, to stand in one row."""
        count = len(self.choices)
        return count > 4 or (count == 4 and sum(len(each.title) for each in self.choices) > _ROOM)


_card = remembered(lambda *values: pictures.render("dock.card", *values), 1024)
"""Fewer are kept than of other pieces, since a card is some thousands of characters."""


def drawn(cards: Iterable[DockCard], marked: Move | None = None) -> Markup:
    def tile(choice: Tile, look: str = "race-tile") -> Markup:
        pointed = marked is not None and marked in choice.stands_for
        hashable = replace(choice, notes=tuple(choice.notes), leads_to=())
        return pictures.remembered("dock.tile", hashable, pointed, look)

    def whole(card: DockCard) -> Markup:
        aside = tile(card.aside, "race-corner") if card.aside else None
        tiles = tuple(map(tile, card.choices))
        return _card(replace(card, choices=(), aside=None), tiles, aside, card.crowded)

    return joined(map(whole, cards))


def guarded(card: DockCard) -> Iterator[DockCard]:
    """A card on which each choice with a caution asks first, and the cards on which they ask."""
    questions = []

    def guard(choice: Tile) -> Tile:
        if not (choice.caution and choice.move):
            return choice
        pick = "sure:" + "+".join(map(str, choice.moves)).replace(" ", "-")
        questions.append(_question(pick, choice, choice.caution))
        return replace(choice, move=None, then=(), pick=pick, leads_to=choice.stands_for)

    choices, aside = [*map(guard, card.choices)], card.aside and guard(card.aside)
    yield replace(card, when=f"{card.when} !sure", choices=choices, aside=aside)
    yield from questions


def _question(pick: str, choice: Tile, caution: Caution) -> DockCard:
    label, meant = _("Yes: {move}", move=choice.label), choice.stands_for
    answers = (
        Tile(icon("undo"), _("Go back"), pick=pick, look="race-good"),
        Tile(
            choice.art, _("Do it"), (), choice.move, label=label, leads_to=meant, then=choice.then
        ),
    )
    title, art = _("Are you sure?"), icon("race-warning")
    return DockCard(pick, title, "", answers, art, body=caution.text, look="race-ask")
