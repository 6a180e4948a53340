"""`alehouse review`: how a saved game was won and lost."""

from pathlib import Path
from typing import Annotated

import typer

from alehouse.cli.options import AsJson, Lang, speak


def review(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    as_json: AsJson = False,
    lang: Lang = None,
) -> None:
    """Chart a saved game, split it into luck and error, and show its costliest decisions."""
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
        report.show(common.open_console(), record)
