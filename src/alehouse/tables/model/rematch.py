"""Who plays the evening's next game. Each function only proposes the company, or refuses."""

from collections.abc import Collection

from msgspec.structs import replace

from alehouse.bots import levels, next_level
from alehouse.core.errors import Conflict, Forbidden, NotFound
from alehouse.language import _
from alehouse.tables.model.caller import Caller
from alehouse.tables.model.company import Company, Seat
from alehouse.tables.model.seating import filled
from alehouse.tables.model.table import Table


def step_up(table: Table) -> str | None:
    """The next level for someone who has just beaten a table of bots, if there is one."""
    people = [number for number, seat in enumerate(table.seats) if seat.holder or not seat.bot]
    rivals = {seat.bot for number, seat in enumerate(table.seats) if number not in people}
    if len(people) != 1 or table.company.winners != (*people,) or table.seats[people[0]].bot:
        return None
    return next_level(max(filter(None, rivals), key=levels(table.game).index), table.game)


def next_round(
    table: Table, caller: Caller, harder: bool = False, without: Collection[int] = ()
) -> Company:
    """The same people and bots, each one seat further forward, so that another starts.

    If it is to be `harder`, bots of the level that `step_up` gives take the others' place.
    The seats that it is to be `without` are open.
    """
    company, asker = table.company, caller.known()
    if not company.includes(caller):
        raise Forbidden("not_seated", _("only the players can ask for a rematch"))
    if company.status != "over":
        raise Conflict("not_over", _("finish this game first"))
    if any(number not in range(len(company.seats)) for number in without):
        raise NotFound("no_seat", _("this table has no such seat"))
    # A record that was only looked at is no game of this evening.
    counts = any(seat.holder for seat in company.seats) or all(s.bot for s in company.seats)
    seats = [
        Seat() if number in without else _again(seat, wins if counts else 0, caller)
        for number, (seat, wins) in enumerate(zip(company.seats, company.tally, strict=True))
    ]
    # Somebody who is there must be able to start the game.
    host_gone = bool(without) and all(seat.holder != company.host for seat in seats)
    anew = Company(
        (*seats[1:], seats[0]),
        asker if host_gone else company.host,
        company.salt,
        hints=company.hints,
        counting=company.counting,
        turn_days=company.turn_days,
        round=company.round + counts,
        freed=company.freed + len(set(without)),
    )
    if harder and (level := step_up(table)):
        anew = replace(anew, seats=tuple(Seat() if seat.bot else seat for seat in anew.seats))
        return filled(anew, level)
    return anew


def _again(seat: Seat, wins: int, asker: Caller) -> Seat:
    """A bot that took over stays until the owner takes the seat back, as the asker does at once."""
    if seat.holder:
        bot = None if asker.owns(seat.holder) else seat.bot
        again = Seat(seat.name, bot, wins=wins, holder=seat.holder, key=seat.key)
        lapsed = seat.lapsed and bool(bot)
        return replace(again, moved=seat.moved, borrowed=seat.borrowed, lapsed=lapsed)
    return Seat(seat.name, seat.bot, wins=wins) if seat.bot and not seat.resigned else Seat()
