"""`alehouse rules`: list the games, teach one, or write its data out for an owner to edit."""

from pathlib import Path
from typing import Annotated

import typer

from alehouse.cli.options import (
    AsJson,
    GameName,
    Lang,
    PresetName,
    Rule,
    RulesFile,
    load_game,
    speak,
)

Export = Annotated[
    Path | None,
    typer.Option("--export", metavar="DIR", help="Write the game's map as files to edit."),
]


def rules(
    context: typer.Context,
    game: GameName = None,
    rule: Rule = None,
    rules: RulesFile = None,
    preset: PresetName = None,
    export: Export = None,
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Learn a game and its house rules, or list the games."""
    from alehouse.cli.output import common, guide
    from alehouse.core.catalogue import game_names, load
    from alehouse.core.errors import InputError
    from alehouse.core.parts.owner import OwnersFiles
    from alehouse.core.text import plain
    from alehouse.language import _, listing

    speak(context, lang, as_json)
    console = common.open_console()
    if game is None:
        if rule or rules or preset or export:
            raise InputError(_("name a game: {games}", games=listing(game_names(), "or")))
        games = [load(name) for name in game_names()]
        if as_json:
            common.print_json({"games": [guide.summary(each) for each in games]})
        else:
            console.print(guide.shelf(games))
        return

    loaded = load_game(game, None, rule, rules, preset)
    if export:
        if not loaded.parts.owner:
            raise InputError(_("{title} has nothing to export", title=loaded.title))
        written = [str(path) for path in OwnersFiles.of(loaded).export(export)]
        if as_json:
            common.print_json({"files": written})
            return
        for path in written:
            print(_("Wrote {file}", file=plain(path)))
        for name in loaded.Rules.path_rules:
            option = f"--rule {name}={plain(str(export))}"
            print(_("Edit them, then play with {option}", option=option))
    elif as_json:
        details = {"guide": loaded.how_to_play(), "house_rules": guide.house_rules(loaded)}
        common.print_json(guide.summary(loaded) | details | {"presets": guide.presets(loaded)})
    else:
        console.print(guide.guide(loaded))
