"""What the dock under the map shows: one card at a time, with a row of choices."""

from collections.abc import Iterable, Iterator, Sequence

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.game import Move
from alehouse.drawing.icons import icon
from alehouse.games.race.board import kit


class Choice(Struct, frozen=True):
    """A tile. It plays a move, or picks another card, or with neither says why it can't be had."""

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
    warning: str = ""
    """Makes it ask first."""
    alarm: str = ""
    """The warning in a word or two."""
    leads_to: Sequence[Move] = ()
    """The moves on the card that it picks."""
    look: str = ""


class Card(Struct, frozen=True):
    when: str
    """The picks under which it is shown."""
    title: str
    note: str = ""
    choices: Sequence[Choice] = ()
    art: str = ""
    close: str = ""
    """The pick that its cross lets go of."""
    aside: Choice | None = None
    """A choice that stands apart, in the corner."""
    body: str = ""
    look: str = ""


def drawn(cards: Iterable[Card], marked: Move | None = None) -> Markup:
    def tile(choice: Choice, look: str) -> Markup:
        pointed = marked is not None and marked in (choice.move, *choice.leads_to)
        hashable = replace(choice, notes=tuple(choice.notes), leads_to=())
        return kit.remembered("dock.tile", hashable, pointed, look)

    return kit.render("dock.cards", cards, tile)


def guarded(card: Card) -> Iterator[Card]:
    """A card on which each choice with a warning asks first, and the cards on which they ask."""
    questions = []

    def guard(choice: Choice) -> Choice:
        if not (choice.warning and choice.move):
            return choice
        pick = f"sure:{str(choice.move).replace(' ', '-')}"
        answers = (
            Choice(icon("undo"), "Go back", pick=pick, look="race-good"),
            Choice(choice.art, "Do it", move=choice.move, label=f"Yes: {choice.label}"),
        )
        body, art = choice.warning, icon("race-warning")
        questions.append(Card(pick, "Are you sure?", "", answers, art, body=body, look="race-ask"))
        return replace(choice, move=None, pick=pick, leads_to=[choice.move])

    choices, aside = [*map(guard, card.choices)], card.aside and guard(card.aside)
    yield replace(card, when=f"{card.when} !sure", choices=choices, aside=aside)
    yield from questions
