"""Standard output, and the ways in which any game is shown on it."""

import json
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from alehouse.core.events import Event, Voice
from alehouse.core.game import Game, State, View
from alehouse.core.record import Ending
from alehouse.core.rules import spell
from alehouse.core.text import plain
from alehouse.drawing.terminal import Terminal
from alehouse.language import _, listing

WIDEST = 100
SEAT_COLOURS = ("cyan", "magenta", "yellow", "green", "blue", "red")


def open_console() -> Console:
    """A console on which a plain string is never markup, since names come from anyone."""
    console = Console(markup=False, emoji=False, highlight=False)
    if console.width > WIDEST:
        console.width = WIDEST
    return console


def print_json(document: object) -> None:
    print(json.dumps(document, indent=1))


def heading(game: Game, players: Iterable[str]) -> Iterator[Text]:
    """The game, who plays it, and under what house rules."""
    yield Text(game.title, "bold")
    if game.caveat:
        yield Text(_(game.caveat), "italic")
    yield Text(_("At the table: {players}.", players=listing(players)))
    if changed := game.rules.changed():
        settings = ", ".join(f"{name}={spell(value)}" for name, value in changed.items())
        yield Text(_("House rules: {rules}.", rules=settings))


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


def board(
    view: View, voice: Voice, counting: bool = True, resigned: Sequence[int] = ()
) -> RenderableType:
    terminal = Terminal.of(view.game)
    terminal.counting, terminal.resigned = counting, resigned
    return terminal.draw(view, voice)


def outcome(
    state: State, voice: Voice, ended: Ending | None = None, resigned: Sequence[int] = ()
) -> Text:
    """Who won, or that nobody has yet."""
    if state.actor is None:
        words = _winners(state.winners_without(resigned), voice)
    elif ended and ended.how == "resigned":
        words = _("A player resigned.") if ended.seat is None else _resigned(ended.seat, voice)
    elif ended:
        words = _("The game was abandoned.")
    elif isinstance(state.actor, int):
        words = voice.say(
            state.actor,
            "The game is unfinished, with you to move.",
            "The game is unfinished, with {name} to move.",
        )
    else:
        words = _("The game is unfinished, with chance to move.")
    gone = [_resigned(seat, voice) for seat in resigned]
    return Text(" ".join([*gone, words]), "bold")


def _winners(winners: Sequence[int], voice: Voice) -> str:
    if not winners:
        return _("Nobody won.")
    if len(winners) == 1:
        return voice.say(winners[0], "You won!", "{name} won.")
    others = listing(voice.name(seat) for seat in winners if seat != voice.you)
    if voice.you in winners:
        return _("You shared the win with {names}!", names=others)
    return _("{names} shared the win.", names=others)


def _resigned(seat: int, voice: Voice) -> str:
    return voice.say(seat, "You resigned.", "{name} resigned.")
