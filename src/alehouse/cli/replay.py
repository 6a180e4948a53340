"""`alehouse replay`: check a record and tell its game."""

from pathlib import Path
from typing import Annotated

import typer

from alehouse.cli.options import AsJson, Lang, speak


def replay(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Check a saved game, and show it as a spectator saw it."""
    from alehouse.cli.output import common
    from alehouse.core.game import CHANCE
    from alehouse.core.match import Match
    from alehouse.core.record import Record
    from alehouse.language import _

    speak(context, lang, as_json)
    record = Record.read(file)
    match, voice = Match(record.load_game()), record.voice()
    events = [
        (number, event)
        for number, move in enumerate(record.moves, 1)
        for event in match.play(move).told(None, voice)
    ]
    game, view = match.game, match.state.view(None)
    names = [voice.name(seat) for seat in range(game.players)]
    if as_json:
        common.print_json(
            {
                "game": game.name,
                "players": game.players,
                "names": names,
                "rules": game.rules.model_dump(mode="json"),
                "moves": [str(move) for move in match.moves],
                "over": match.over,
                "actor": "chance" if view.actor is CHANCE else view.actor,
                "winners": match.state.winners_without(record.resigned),
                "ended": record.ended and record.ended.model_dump(mode="json"),
                "resigned": record.resigned,
                "view": view.to_json(),
                "events": [{"move": number, **event.to_json()} for number, event in events],
            }
        )
        return
    console = common.open_console()
    console.print(*common.heading(game, names), "", sep="\n")
    common.log(console, (event for _number, event in events))
    console.print("", common.board(view, voice, resigned=record.resigned), "", sep="\n")
    console.print(_("Moves checked: {number:,}.", number=len(match.moves)), style="dim")
    console.print(common.outcome(match.state, voice, record.ended, record.resigned))
