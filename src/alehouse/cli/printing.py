"""`alehouse print`: a game's pieces and rules, to print and cut out."""

from pathlib import Path
from typing import Annotated

import typer

from alehouse.cli.options import (
    GameName,
    Lang,
    PresetName,
    Rule,
    RulesFile,
    game_with,
    load_game,
    speak,
)

Out = Annotated[
    Path | None,
    typer.Option("--out", metavar="FILE.pdf", help="Where to write it; GAME-kit.pdf if not given."),
]
Paper = Annotated[str, typer.Option("--paper", metavar="a4|letter", help="The size of the paper.")]


def print_kit(
    context: typer.Context,
    game: GameName = None,
    out: Out = None,
    paper: Paper = "a4",
    rule: Rule = None,
    rules: RulesFile = None,
    preset: PresetName = None,
    lang: Lang = None,
) -> None:
    """Make a PDF of a game's pieces and rules, for playing at a real table."""
    from rich.console import Console

    from alehouse.core.catalogue import find
    from alehouse.core.files import write_bytes
    from alehouse.core.text import plain
    from alehouse.drawing.kit import KitMaker, paper_named
    from alehouse.drawing.printing import pdf
    from alehouse.language import _

    speak(context, lang)
    name = game_with(KitMaker, game, _("name a game to print"))
    loaded = load_game(name, None, rule, rules, preset, find(name).peoples_board())
    paper = paper_named(paper)
    path, console = out or Path(f"{loaded.name}-kit.pdf"), Console(stderr=True)
    with console.status(_("Drawing the kit. One that needs the game solved takes a while.")):
        made = pdf(loaded, paper)
    write_bytes(path, made)
    # On stderr, since the kit itself may have been sent to stdout.
    done = _("Wrote {file}. Print it at actual size; page 2 says how.", file=plain(str(path)))
    typer.echo(done, err=True)
