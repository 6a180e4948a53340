"""The ordinary game that follows a decision that was tried again."""

from collections.abc import Sequence

from msgspec.structs import replace

from alehouse.core.errors import Conflict
from alehouse.core.game import Move
from alehouse.core.names import GUEST
from alehouse.core.record import HUMAN
from alehouse.language import _
from alehouse.learn.practice.solving import Solving
from alehouse.tables.model import Caller, Terms, mode_of, seating
from alehouse.tables.model.table import Change, Write


def played_on(
    solving: Solving, moves: Sequence[Move], caller: Caller, name: str, terms: Terms
) -> list[Write]:
    """The puzzle's table pointing to the new one, as after a rematch, and the new one's opening."""
    table, seat, seats = solving.table, solving.seat, list(solving.question.rivals)
    if table.state.actor is None:
        raise Conflict("game_over", _("this game is over, so it can't be played on"))
    seats.insert(seat, HUMAN)
    company = seating.gather(table.game, seats, caller, {seat: name or GUEST})
    # Its seats have a past, as a record's do, and so its result counts for no ladder.
    company = seating.with_past(company, table.record(()).model_copy(update={"played_by": ()}))
    opening = mode_of(table.game.name, company, terms).open(table.game, company, moves)
    pointer = Change(company=replace(table.company, rematch=opening.after.id))
    return [Write.of(table, pointer), opening]
