"""`alehouse review`: how a saved game was won and lost."""

from pathlib import Path
from typing import Annotated

import typer

from alehouse.cli.options import AsJson, Lang, speak


def review(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    as_json: AsJson = False,
    full: Annotated[
        bool,
        typer.Option(
            "--full", help="Add the ledger of luck and error and more moments, and never pause."
        ),
    ] = False,
    lang: Lang = None,
) -> None:
    """Give each player's accuracy in a saved game, what luck did, and moments to learn from."""
    from alehouse.cli.output import coaching, common, report
    from alehouse.coach.review import Review
    from alehouse.core.record import Record
    from alehouse.language import ENGLISH

    speak(context, lang, as_json)
    record = Record.read(file)
    if as_json:
        reviewed = Review(record, read_in=[ENGLISH])
        coaching.get_coach_ready(reviewed.game)
        common.print_json(reviewed.complete().to_json())
    else:
        report.show(common.open_console(), record, full)
