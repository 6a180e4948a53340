"""`alehouse puzzles`: the puzzles that a game ships."""

import typer

from alehouse.cli.options import AsJson, GameName, Lang, game_with, speak


def puzzles(
    context: typer.Context, game: GameName = None, as_json: AsJson = False, lang: Lang = None
) -> None:
    """List a game's puzzles by theme. With --json, each has its record and its answers."""
    from alehouse.cli.output import common, themes
    from alehouse.core.catalogue import find
    from alehouse.core.errors import InputError
    from alehouse.core.parts.themes import Themes
    from alehouse.language import _
    from alehouse.learn.puzzles import shipped

    speak(context, lang, as_json)
    kind = find(game_with(Themes, game, _("name a game")))
    if not (found := shipped(kind)):
        raise InputError(Themes.missing_from(kind))
    if as_json:
        common.print_json([puzzle.to_json() for puzzle in found])
    else:
        common.open_console().print(themes.listed(kind, found))
