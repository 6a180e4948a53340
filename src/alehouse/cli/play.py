"""`alehouse play`: a game in the terminal."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from alehouse.cli.options import GameName, Lang, PresetName, Rule, RulesFile, Seed, load_game, speak

Seats = Annotated[
    str | None,
    typer.Option(
        "--seats",
        metavar="WHO,WHO",
        help="In playing order: you, random, easy, medium, best or a level such as level2. "
        "Add a name as in you:Anna.",
        show_default="you,medium",
    ),
]
Save = Annotated[
    Path | None, typer.Option("--save", metavar="FILE", help="Keep the game's record here.")
]
Resume = Annotated[
    Path | None,
    typer.Option("--resume", metavar="FILE", help="Play on from a record, and add to it."),
]
Fast = Annotated[bool, typer.Option("--fast", help="Don't pause between the bots' moves.")]
NoHints = Annotated[bool, typer.Option("--no-hints", help="Let nobody ask the coach.")]


def play(
    context: typer.Context,
    game: GameName = None,
    seats: Seats = None,
    seed: Seed = None,
    rule: Rule = None,
    rules: RulesFile = None,
    preset: PresetName = None,
    save: Save = None,
    resume: Resume = None,
    fast: Fast = False,
    no_hints: NoHints = False,
    lang: Lang = None,
) -> None:
    """Play a game here in the terminal."""
    from alehouse.cli.output import report
    from alehouse.cli.playing.game import TerminalGame
    from alehouse.cli.playing.saving import RecordFile
    from alehouse.cli.playing.seats import named, read_seats, resumed_seats, sittings, usual_seats
    from alehouse.core.catalogue import find, game_names, load
    from alehouse.core.errors import InputError
    from alehouse.core.record import Record
    from alehouse.language import _, listing

    speak(context, lang)
    record = Record.read(resume) if resume else None
    if record:
        loaded = record.load_game()
        if game and find(game) is not type(loaded):
            raise InputError(
                _(
                    "{file} is a game of {actual}, not of {named}",
                    file=resume,
                    actual=loaded.name,
                    named=find(game).name,
                )
            )
        if rule or rules or preset:
            raise InputError(
                _(
                    "a resumed game keeps its house rules: leave out {options}",
                    options=listing(["--rule", "--rules", "--preset"]),
                )
            )
        if record.ended and record.ended.how == "resigned":
            raise InputError(_("{file} can't be resumed: the game was resigned", file=resume))
        if record.ended:
            raise InputError(_("{file} can't be resumed: the game was abandoned", file=resume))
        seated = resumed_seats(record, None if seats is None else read_seats(seats, loaded))
    elif game and game.lower().endswith(".json"):
        raise InputError(_("to play on from a record, write {option}", option=f"--resume {game}"))
    elif game:
        kind = find(game)
        seated = named(
            usual_seats(kind.player_counts[0]) if seats is None else read_seats(seats, load(game))
        )
        piped = kind.piped_rules is not None and not (sys.stdin and sys.stdin.isatty())
        offered = kind.piped_rules if piped else kind.table_rules
        preselected = offered if any(seat.human for seat in seated) else {}
        loaded = load_game(game, len(seated), rule, rules, preset, preselected)
    else:
        games = listing(game_names(), "or")
        raise InputError(
            _("name a game ({games}), or give {option} FILE", games=games, option="--resume")
        )

    moves, resigned = (record.moves, record.resigned) if record else ((), ())
    running = TerminalGame(loaded, seated, moves, seed, fast, not no_hints, resigned)
    file = RecordFile(
        running.match, [seat.name for seat in seated], sittings(seated, record), resigned
    )
    with file.keeping(save, resume, precious=bool(running.people)):
        running.run(before_asking=file.checkpoint)
    if (
        running.people
        and running.match.over
        and running.keyboard.agrees("\n" + _("Review the game with the coach?"))
    ):
        running.console.print()
        report.show(running.console, file.record())
