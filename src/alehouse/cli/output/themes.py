"""A game's puzzles by theme, with no answer given away."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType, group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from alehouse.core.game import Game
from alehouse.language import _, ngettext
from alehouse.learn.puzzles import DIFFICULTIES, Puzzle, themes_of


@group()
def listed(kind: type[Game], puzzles: Sequence[Puzzle]) -> Iterator[RenderableType]:
    yield Text.assemble((kind.title, "bold"), " · ", _count(puzzles))
    for theme in themes_of(kind).values():
        if own := [puzzle for puzzle in puzzles if puzzle.theme == theme.id]:
            yield Text.assemble("\n", (_(theme.title), "bold"), f" ({theme.id}) · ", _count(own))
            yield Text(_(theme.practice))
            yield Padding(_by_difficulty(own), (0, 0, 0, 2), expand=False)
    yield Text()
    yield Text(
        _(
            "To solve them, run {command} and open {address}.",
            command="alehouse serve",
            address=f"/games/{kind.name}/puzzles",
        )
    )


def _count(puzzles: Sequence[Puzzle]) -> str:
    return ngettext("{n} puzzle", "{n} puzzles", len(puzzles))


def _by_difficulty(puzzles: Sequence[Puzzle]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(style="dim")
    for difficulty, title in DIFFICULTIES.items():
        if ids := [puzzle.id for puzzle in puzzles if puzzle.difficulty == difficulty]:
            table.add_row(_(title), " ".join(ids))
    return table
