"""The coach at the terminal: a hint, and the wait for an engine."""

from collections.abc import Sequence

import typer
from rich.console import Console
from rich.text import Text

from alehouse import bots, coach
from alehouse.coach import words
from alehouse.core.events import Voice
from alehouse.core.game import Game, View
from alehouse.core.text import plain
from alehouse.drawing.terminal import grid
from alehouse.language import _

SHOWN = 3


def get_ready(who: str, game: Game, level: str = "best") -> None:
    """Wait for a compile or a solve, if one is due, and say so."""
    if not bots.ready(level, game):
        waiting = _(
            "{name} is getting ready: it has to compile or solve first. This happens once.",
            name=who,
        )
        typer.echo(waiting, err=True)
        bots.prepare(level, game)


def get_coach_ready(game: Game) -> None:
    get_ready(_("The coach"), game)


def give_hint(console: Console, view: View, voice: Voice) -> None:
    get_coach_ready(view.game)
    hint, moves = coach.hint(view, voice), view.moves()
    best = hint.options[0]
    table = grid("bold green", "bold", "bold", "", gap=1)
    for column in table.columns[:3]:
        column.justify, column.no_wrap = "right", True
    for option in _worth_showing(hint.options):
        table.add_row(
            "★" if option is best else " ",
            f"{moves.index(option.move) + 1})",
            f"{words.percent(option.chance, hint.exact)} ",
            explained(option),
        )
    advice = _("Type {number} to play the best.", number=moves.index(best.move) + 1)
    console.print(words.exactness(hint.exact), advice)
    console.print(table)


def _worth_showing(options: Sequence[coach.Option]) -> list[coach.Option]:
    """The best few that differ. If all are of one kind, the last gives way to another kind."""
    distinct: dict[object, coach.Option] = {}
    for option in options:
        distinct.setdefault((option.chance, option.reason or option.move), option)
    ranked = list(distinct.values())
    kinds = [str(option.move).split()[0] for option in ranked]
    unlike = next((at for at, kind in enumerate(kinds) if kind != kinds[0]), 0)
    return ranked[:SHOWN] if unlike < SHOWN else [*ranked[: SHOWN - 1], ranked[unlike]]


def explained(option: coach.Option) -> Text:
    """What a move does, and under that the reason."""
    reason = f"\n{plain(option.reason)}" if option.reason else ""
    return Text.assemble((plain(option.label), "bold cyan"), reason)
