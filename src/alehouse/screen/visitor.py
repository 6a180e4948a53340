"""What we know of a visitor, most of it from the tables that they have sat at."""

import math
import time
from dataclasses import dataclass

from alehouse.bots import next_level
from alehouse.core.catalogue import find
from alehouse.core.events import Voice
from alehouse.core.game import Game
from alehouse.core.names import is_guest, usable
from alehouse.language import N_, _, listing, ngettext
from alehouse.screen.clock import time_left
from alehouse.screen.outcome import outcome
from alehouse.tables.model import Caller, Terms, mode_of
from alehouse.tables.model.table import Listing

_STANDINGS = {
    "waiting": N_("Waiting for players"),
    "playing": N_("In play"),
    "real table": N_("At a real table"),
}


@dataclass(frozen=True)
class GameLine:
    """One game in a visitor's list, in the language in force."""

    id: str
    title: str
    company: str
    standing: str
    urgent: bool
    when: str
    awaited: bool
    """Whether it is their turn, and a clock runs or someone is waiting. A bot doesn't mind."""


@dataclass(frozen=True)
class Visitor:
    caller: Caller
    listings: list[Listing]
    """The last played first."""
    chosen_name: str = ""

    @property
    def name(self) -> str:
        """The one that they chose, else the last that they gave, else that of a moved seat."""
        if self.chosen_name:
            return self.chosen_name
        companies = (table.company for table in self.listings)
        own = [c.seats[seat] for c in companies if (seat := c.own_seat(self.caller)) is not None]
        names = (seat.name for seat in sorted(own, key=lambda seat: seat.moved))
        return next((name for name in names if not is_guest(name) and usable(name)), "")

    def opponent(self, game: Game, terms: Terms) -> str | None:
        """The level that they last met in a game, or the next if they won."""
        for table in (each for each in self.listings if each.game == game.name):
            company = table.company
            if any(seat.was for seat in company.seats):  # played on from some position
                continue
            if met := next((s.bot for s in company.seats if s.bot and not s.holder), None):
                mine = [
                    seat for seat in company.seats_of(self.caller) if not company.seats[seat].bot
                ]
                won = bool(mine) and list(company.winners) == mine
                harder = next_level(met, game)
                return harder if won and harder in terms.ladder(game) else met
        return None

    def lines(self, *, finished: bool) -> list[GameLine]:
        """Their turns come first, the most pressing at the top, and then the last played."""
        listed = (t for t in self.listings if mode_of(t.game, t.company).finished(t) == finished)
        lines = map(self._line, sorted(listed, key=lambda table: table.deadline or math.inf))
        return sorted(lines, key=lambda line: (not line.awaited, not line.urgent))

    def _line(self, table: Listing) -> GameLine:
        company, mine = table.company, table.company.seats_of(self.caller)
        me = next(iter(mine), None) if len(mine) == 1 else company.own_seat(self.caller)
        voice = Voice.here(company.names, me if len(mine) == 1 else None)
        others = listing(voice.name(n) for n, s in enumerate(company.seats) if s.name and n != me)
        urgent = company.status == "playing" and table.actor in mine
        people = any(s.holder and not s.bot for n, s in enumerate(company.seats) if n not in mine)
        if company.turn_days:  # where a seat may be left to a bot for days
            urgent = table.awaits(self.caller)
        return GameLine(
            table.id,
            _(find(table.game, or_companion=True).title),
            _("with {names}", names=others) if mine and others else others,
            _("Your turn") if urgent else _standing(table, voice),
            urgent,
            time_left(table.deadline) if table.deadline else ago(time.time() - table.updated),
            table.awaits(self.caller) and (people or bool(company.turn_days)),
        )


def _standing(table: Listing, voice: Voice) -> str:
    standing = mode_of(table.game, table.company).listed_as(table)
    return outcome(table.company, voice) if standing == "over" else _(_STANDINGS[standing])


def ago(seconds: float) -> str:
    if seconds >= 86_400:
        return ngettext("{n} day ago", "{n} days ago", int(seconds // 86_400))
    if seconds >= 3_600:
        return ngettext("{n} hour ago", "{n} hours ago", int(seconds // 3_600))
    if seconds >= 60:
        return ngettext("{n} minute ago", "{n} minutes ago", int(seconds // 60))
    return _("just now")
