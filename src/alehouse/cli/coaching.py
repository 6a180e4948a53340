"""The coach at the terminal: a hint, and the wait for an engine."""

from collections.abc import Iterator

import typer
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from alehouse import bots, coach
from alehouse.cli import screen
from alehouse.coach import words
from alehouse.core.events import Voice
from alehouse.core.game import Game, View
from alehouse.core.text import counted, plain

SHOWN = 5


def get_ready(who: str, game: Game, level: str = "best") -> None:
    """Wait for a compile or a solve, if one is due, and say so."""
    if not bots.ready(level, game):
        waiting = f"{who} is getting ready: it has to compile or solve first. This happens once."
        typer.echo(waiting, err=True)
        bots.prepare(level, game)


def give_hint(console: Console, view: View, voice: Voice) -> None:
    get_ready("The coach", view.game)
    hint, moves = coach.hint(view, voice), view.moves()
    best = hint.options[0]
    table = screen.grid("bold green", "cyan", "bold", "dim", "", gap=1)
    for column in table.columns[1:4]:
        column.justify, column.no_wrap = "right", True
    for option in hint.options[:SHOWN]:
        behind = words.signed(option.chance - best.chance)
        table.add_row(
            "★" if option is best else " ",
            f"{moves.index(option.move) + 1})",
            words.percent(option.chance, hint.exact),
            "best " if option is best else f"{'same' if behind == '0' else behind} ",
            Text("\n").join(explained(option)),
        )
    console.print(Text(words.accuracy(hint.exact), "bold"))
    console.print(Padding.indent(table, 1))
    rest = len(moves) - SHOWN
    more = f"{counted(rest, 'other move')} rated no higher. " if rest > 0 else ""
    console.print(f"{more}Type {moves.index(best.move) + 1} to play the best.", style="dim")


def explained(option: coach.Option) -> Iterator[Text]:
    """A move's notation with what it does, and under that the reason."""
    label = "" if option.label == str(option.move) else f"  {plain(option.label)}"
    yield Text.assemble((str(option.move), "cyan"), label)
    if option.reason:
        yield Text(plain(option.reason), "italic")
