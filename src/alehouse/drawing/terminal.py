"""What a game gives a terminal."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from alehouse.core.events import Event, Voice
from alehouse.core.game import Move, View
from alehouse.core.parts import Part
from alehouse.core.text import plain


class Look(NamedTuple):
    """Shows more of a game, for the asking."""

    usage: str
    """What one types: `map`, or `way PLACE`."""
    about: str
    """Its line in `help`, marked with `N_`."""
    show: Callable[[View, Voice, str], RenderableType]
    """It is given what was typed after the first word."""


class Terminal(Part):
    """As it stands here it suits any game: the table's facts, and a list of moves."""

    kind = "terminal"

    looks: ClassVar[Sequence[Look]] = ()
    shorter: ClassVar[str] = ""
    """What `help` says of the game's `shorthand`, marked with `N_`."""
    tells_runs: ClassVar[bool] = False
    """Whether all that a player does in a row is told together, by `recap`, once it is over."""

    counting = True
    """Whether to show what a seat could work out about hidden things by counting."""
    resigned: Sequence[int] = ()
    """The seats that can't be crowned: see `State.winners_without`."""

    def draw(self, view: View, voice: Voice) -> RenderableType:
        """The table as a seat sees it, within 80 columns."""
        table = grid("bold", "")
        for key, value in view.to_json().items():
            if isinstance(value, list) and all(isinstance(item, int | str) for item in value):
                value = "  ".join(map(str, value))
            table.add_row(Text(key.replace("_", " ").capitalize()), Text(plain(str(value))))
        return Padding.indent(table, 2)

    def menu(self, view: View, voice: Voice) -> RenderableType:
        """The moves to choose from, under their numbers among all."""
        return move_list(view, voice)

    def shorthand(self, view: View, typed: str) -> str:
        """The notation for what was typed. Here, a move of one word may be cut short."""
        begun = [str(move) for move in view.moves() if typed and str(move).startswith(typed)]
        return begun[0] if len(begun) == 1 and begun[0].isalpha() else typed

    def doubt(self, view: View, move: Move) -> str:
        """What to ask first, if a move that throws much away was picked by its number."""
        return ""

    def recap(self, events: Sequence[Event], voice: Voice) -> Iterable[Event]:
        """Events that have their words, in fewer lines."""
        return events


def grid(*styles: str, gap: int = 2) -> Table:
    """Unruled columns, a style for each."""
    table = Table.grid(padding=(0, gap))
    for style in styles:
        table.add_column(style=style, overflow="fold")
    return table


def move_list(view: View, voice: Voice) -> RenderableType:
    """Each legal move with its number, its notation and what it would do."""
    table = grid("bold", "cyan", "")
    table.columns[0].justify = "right"
    table.columns[1].no_wrap = True
    for number, move in enumerate(view.moves(), 1):
        label = view.game.describe(view, move, voice)
        table.add_row(str(number), Text(str(move)), Text(" " if label == str(move) else label))
    return Padding.indent(table, 2)
