"""What players may do besides moving. Each function only proposes a change, or refuses."""

from msgspec.structs import replace

from alehouse.bots import SUBSTITUTE
from alehouse.core.errors import Conflict, Forbidden
from alehouse.language import _
from alehouse.tables.model.caller import Caller
from alehouse.tables.model.company import Company
from alehouse.tables.model.table import Change, Table

MOST_ASIDES = 1000
"""How far the changes that are no move, such as handing a seat over, may outnumber the plies."""


def resign(table: Table, caller: Caller, seat: int | None) -> Change | None:
    seat = seated(table, caller, seat)
    if table.seats[seat].resigned:
        return None
    playing(table)
    company = replace(table.company, paused=False).with_seat(seat, resigned=True, paced=False)
    if len(table.seats) > 2:
        company = company.with_seat(seat, bot=SUBSTITUTE).noting_players(table.length)
    else:
        winners = tuple(other for other in range(len(table.seats)) if other != seat)
        company = replace(company, status="over", ended="resigned", winners=winners)
    return Change(company=company)


def abandon(table: Table) -> Change | None:
    """Stop a game with no winner."""
    if table.status == "over":
        return None
    return Change(company=replace(table.company, status="over", ended="abandoned", paused=False))


def hand_over(
    table: Table, caller: Caller, seat: int, seconds_left: float, paced: bool
) -> Change | None:
    seated(table, caller)
    playing(table)
    if seat in range(len(table.seats)) and table.seats[seat].bot:
        return None
    own = seat in table.company.seats_of(caller)
    if seat != table.actor and not (own and paced):
        raise Conflict("not_awaited", _("nobody is waiting for that seat"))
    if seconds_left > 0 and not own:
        name = table.company.shown_names[seat]
        raise Conflict("too_soon", _("give {name} a little longer", name=name))
    few_asides(table)
    lapsed = bool(table.company.turn_days) and not own
    company = table.company.with_seat(seat, bot=SUBSTITUTE, paced=paced, lapsed=lapsed)
    if seat == table.actor:
        company = company.pausing_for(seat)
    return Change(company=company.noting_players(table.length))


def carry_on(table: Table, caller: Caller, ply: int) -> Change | None:
    """A player's page has shown all up to `ply`, so bots that are paused there may go on."""
    seated(table, caller)
    if not table.company.paused or ply != table.ply:
        return None
    return Change(company=replace(table.company, paused=False))


def reclaim(table: Table, caller: Caller, seat: int | None) -> Change | None:
    away = (mine for mine in table.company.seats_of(caller) if table.seats[mine].away)
    seat = seated(table, caller, next(away, None) if seat is None else seat)
    playing(table)
    if table.seats[seat].resigned:
        raise Conflict("resigned", _("you have resigned from this game"))
    if not table.seats[seat].away:
        return None
    return Change(company=without_bot(table, seat))


def without_bot(table: Table, seat: int) -> Company:
    company = table.company.with_seat(seat, bot=None, stand_in=False, paced=False, lapsed=False)
    return replace(company, paused=False).noting_players(table.length)


def seated(table: Table, caller: Caller, seat: int | None = None) -> int:
    """`seat` if it is the caller's, or without one, the caller's seat."""
    caller.known()
    seat = table.seat_of(caller) if seat is None else seat
    if seat is None:
        raise Forbidden("not_seated", _("you have no seat at this table"))
    if seat not in table.company.seats_of(caller):
        raise Forbidden("not_seated", _("that seat is not yours"))
    return seat


def playing(table: Table) -> None:
    if table.status == "waiting":
        raise Conflict("not_started", _("the game has not started yet"))
    if table.status == "over":
        raise Conflict("game_over", _("the game is over"))


def few_asides(table: Table) -> None:
    if table.version > table.ply + MOST_ASIDES:
        raise Conflict("too_often", _("seats have changed hands too often at this table"))


def current(table: Table, ply: int) -> None:
    if ply != table.ply:
        raise moved_on()


def moved_on() -> Conflict:
    return Conflict("stale_ply", _("the table has moved on: have another look"))
