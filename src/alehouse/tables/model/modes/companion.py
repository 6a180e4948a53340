"""A table that keeps track of a real one."""

import time
from typing import Literal

from msgspec.structs import replace

from alehouse.core.errors import Conflict, Forbidden, IllegalMove
from alehouse.core.game import tidied
from alehouse.language import _
from alehouse.tables.model.caller import Caller
from alehouse.tables.model.modes.game import EVENING, Mode
from alehouse.tables.model.play import moved_on, playing
from alehouse.tables.model.table import Change, Listing, Table

MOST_GUESTS = 50
"""Any number of devices may make entries, and so many find the table on their home page."""


class CompanionMode(Mode):
    """Keeps track of a game on a real table. Whoever has the link makes entries, as seat 0.

    Entries are not listed as moves, and undoing is one of them. One may be made from an older
    state, so it must spell out all that it relies on.
    """

    name = "companion"

    def turn(self, seat: int | None) -> None:
        return None

    def may_move(self, table: Table, caller: Caller) -> bool:
        return table.status == "playing"

    def move(self, table: Table, caller: Caller, ply: int, move: str) -> Change | None:
        """An entry that crossed with others is made after them, unless it is one of them."""
        holder = caller.known()
        playing(table)
        if (crossed := table.since(ply)) is None:
            raise moved_on()
        meant = table.game.parse(tidied(move))
        if any(played.by_hand and played.step.move == meant for played in crossed):
            return None
        try:
            step = table.state.step(meant)
        except IllegalMove as error:
            if not crossed:
                raise
            cause = _("not entered, as another entry came first: {cause}", cause=error)
            raise Conflict("stale_ply", cause) from None
        company = table.company
        if not company.includes(caller) and len(company.guests) < MOST_GUESTS:
            company = replace(company, guests=(*company.guests, holder))
        if step.after.winners != company.winners:
            company = replace(company, winners=step.after.winners)
        return self.settle(table, company, [step], table.actor)

    def why_no_record(self, table: Table) -> Forbidden:
        return Forbidden("no_record", _("a companion sees only part of a game, so has no record"))

    def listed_as(self, listing: Listing) -> Literal["over", "real table"]:
        return "over" if listing.company.winners else "real table"

    def finished(self, listing: Listing) -> bool:
        """It never ends, so that all can be undone. It is put away once scored or left alone."""
        return bool(listing.company.winners) or time.time() - listing.updated > EVENING
