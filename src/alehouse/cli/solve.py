"""`alehouse solve`: work out perfect play, for a game that has a solver."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from alehouse.cli.options import AsJson, GameName, PresetName, Rule, RulesFile, game_with, load_game

Players = Annotated[int | None, typer.Option("--players", metavar="N", help="How many play.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Solve again, even if a solution is stored.")]

DIGITS = 13
"""About how many decimal places a solver settles. It only scales the bar."""


def solve(
    game: GameName = None,
    rule: Rule = None,
    rules: RulesFile = None,
    preset: PresetName = None,
    players: Players = None,
    fresh: Fresh = False,
    as_json: AsJson = False,
) -> None:
    """Solve a game exactly, and keep the solution for the best bot and the coach."""
    from msgspec.structs import asdict

    from alehouse.bots.solver import Solver
    from alehouse.cli.output import common
    from alehouse.drawing.terminal import grid

    loaded = load_game(
        game_with(Solver, game, "name a game to solve"), players, rule, rules, preset
    )
    with _progress() as progress:
        found = Solver.of(loaded).solve(progress, fresh=fresh)
    if as_json:
        about = {"game": loaded.name, "players": loaded.players}
        common.print_json(about | {"rules": loaded.rules.model_dump(mode="json")} | asdict(found))
        return
    console, table = common.open_console(), grid("bold", "", "dim")
    table.add_row("first_seat_wins", f"{found.first_seat_wins:.7f}", "when all play their best")
    table.add_row("states", f"{found.states:,}", f"{found.positions:,} start a turn")
    table.add_row("residual", f"{found.residual:.1e}", f"after sweep {found.sweeps}")
    console.print(f"{loaded.title} for {loaded.players}", table, sep="\n")
    if found.note:
        console.print(found.note)
    if found.stored:
        console.print("This solution was stored; --fresh works it out again.", style="dim")


@contextmanager
def _progress() -> Iterator[Callable[[int, float], None]]:
    """Tells of each sweep on stderr: a bar in a terminal, and a line in a log."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    console = Console(stderr=True, highlight=False)
    if not console.is_interactive:
        yield lambda sweeps, residual: console.print(_sweep(sweeps, residual))
        return
    columns = BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task("Charting the game", total=DIGITS)

        def show(sweeps: int, residual: float) -> None:
            settled = -math.log10(residual) if residual else DIGITS
            bar.update(task, completed=settled, description=_sweep(sweeps, residual))

        yield show


def _sweep(sweeps: int, residual: float) -> str:
    return f"Sweep {sweeps}: residual {residual:.1e}"
