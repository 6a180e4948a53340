"""Standard output, and the ways in which any game is shown on it."""

import json
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.style import Style
from rich.table import Table
from rich.text import Text

from alehouse.core.events import Event, Voice
from alehouse.core.game import Game, View
from alehouse.core.record import Ending
from alehouse.core.rules import spell
from alehouse.core.text import listing, plain

WIDEST = 100
SEAT_COLOURS = ("cyan", "magenta", "yellow", "green", "blue", "red")

Look = Callable[[View, Voice, str], RenderableType]
"""Shows more of a game. It is given what was typed after its word."""


def open_console() -> Console:
    """A console on which a plain string is never markup, since names come from anyone."""
    console = Console(markup=False, emoji=False, highlight=False)
    if console.width > WIDEST:
        console.width = WIDEST
    return console


def print_json(document: object) -> None:
    print(json.dumps(document, indent=1))


def grid(*styles: str, gap: int = 2) -> Table:
    """Unruled columns, a style for each."""
    table = Table.grid(padding=(0, gap))
    for style in styles:
        table.add_column(style=style, overflow="fold")
    return table


def heading(game: Game, players: Iterable[str]) -> Iterator[Text]:
    """The game, who plays it, and under what house rules."""
    yield Text(game.title, "bold")
    if game.caveat:
        yield Text(game.caveat, "italic")
    yield Text(f"At the table: {listing(players)}.")
    if changed := game.rules.changed():
        yield Text(f"House rules: {', '.join(f'{k}={spell(v)}' for k, v in changed.items())}.")


def seat_colour(seat: int) -> str:
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]


def log(console: Console, events: Iterable[Event], dim: bool = False) -> None:
    """Print each event's words, behind a bar in the colour of the seat that it is about."""
    segments = []  # far quicker than Text, which tells in a long record
    for event in events:
        colour = "dim" if event.seat is None else seat_colour(event.seat)
        for line in textwrap.wrap(plain(event.text), max(console.width - 2, 1)):
            segments.append(Segment("│ ", Style.parse(colour)))
            segments += [Segment(line, Style.parse("dim") if dim else None), Segment.line()]
    console.print(Segments(segments), crop=False)


def board(view: View, voice: Voice) -> RenderableType:
    """The game's own drawing, or else the view's JSON as a list."""
    if draw := getattr(view.game.part("terminal"), "draw", None):
        drawing: RenderableType = draw(view, voice)
        return drawing
    table = grid("bold", "")
    for key, value in view.to_json().items():
        if isinstance(value, list) and all(isinstance(item, int | str) for item in value):
            value = "  ".join(map(str, value))
        table.add_row(Text(key.replace("_", " ").capitalize()), Text(plain(str(value))))
    return Padding.indent(table, 2)


def menu(view: View, voice: Voice) -> RenderableType:
    """The game's own menu, or else the list of moves."""
    own = getattr(view.game.part("terminal"), "menu", None)
    return (own and own(view, voice)) or move_list(view, voice)


def looks(game: Game) -> Mapping[str, Look]:
    """What the game shows on demand, by what one types: `map`, or `way PLACE`."""
    return getattr(game.part("terminal"), "LOOKS", {})


def move_list(view: View, voice: Voice) -> RenderableType:
    """Each legal move with its number, its notation and what it would do."""
    table = grid("bold", "cyan", "")
    table.columns[0].justify = "right"
    table.columns[1].no_wrap = True
    for number, move in enumerate(view.moves(), 1):
        label = view.game.describe(view, move, voice)
        table.add_row(str(number), Text(str(move)), Text(" " if label == str(move) else label))
    return Padding.indent(table, 2)


def outcome(view: View, voice: Voice, ended: Ending | None = None) -> Text:
    """Who won, or that nobody has yet."""
    if view.actor is None:
        winners = listing(voice.who(seat) for seat in view.winners)
        verb = "shared the win" if len(view.winners) > 1 else "won"
        words = f"{winners or 'Nobody'} {verb}{'!' if voice.you in view.winners else '.'}"
    elif ended and ended.how == "resigned":
        words = f"{'A player' if ended.seat is None else voice.who(ended.seat)} resigned."
    elif ended:
        words = "The game was abandoned."
    else:
        actor = voice.whom(view.actor) if isinstance(view.actor, int) else "chance"
        words = f"The game is unfinished, with {actor} to move."
    return Text(words, "bold")
