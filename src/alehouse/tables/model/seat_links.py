"""Links that move a seat to another device: its owner's, and the host's for a seat that is lost.

Nobody can tell whose device opens the host's link. So the whole table is told when it is made and
when it is used, the seat is marked for the rest of the game, and the device that had it loses it.
"""

from alehouse.core.errors import Conflict, Forbidden, NotFound
from alehouse.language import _
from alehouse.tables.model.caller import Caller, digest
from alehouse.tables.model.company import Company
from alehouse.tables.model.modes import mode_of
from alehouse.tables.model.play import few_asides, seated, without_bot
from alehouse.tables.model.table import Table


def returnable(table: Table, caller: Caller) -> list[int]:
    """The seats that the caller can give back: as the host, other people's, once play has begun."""
    mode = mode_of(table.game.name, table.company)
    return [number for number in _guests(table, caller) if mode.may_give_back(table, number)]


def _guests(table: Table, caller: Caller) -> list[int]:
    if table.status == "waiting" or not table.company.is_host(caller):
        return []
    return [n for n, seat in enumerate(table.seats) if seat.holder and not caller.owns(seat.holder)]


def _not_too_soon(table: Table, seat: int) -> None:
    if not mode_of(table.game.name, table.company).may_give_back(table, seat):
        cause = _(
            "in a slow game, {name}'s seat can be given back only once their time is up",
            name=table.company.shown_names[seat],
        )
        raise Conflict("too_soon", cause)


def offer(table: Table, caller: Caller, seat: int | None, token: str) -> Company:
    by_host = seat in _guests(table, caller)
    number = seat if by_host and seat is not None else seated(table, caller, seat)
    if by_host:
        _not_too_soon(table, number)
    few_asides(table)
    return table.company.with_seat(number, link=digest(token), link_by_host=by_host)


def linked(table: Table, caller: Caller, token: str) -> int:
    """The seat that a token offers the caller, or has brought them already."""
    company = table.company
    for number, seat in enumerate(company.seats):
        if caller.owns(seat.holder) and seat.key == digest(token):
            return number
        if seat.link == digest(token):
            if seat.link_by_host and table.game.secrets and company.is_host(caller):
                cause = _(
                    "the host would see hidden cards: open this link on a device of {name}'s own",
                    name=company.shown_names[number],
                )
                raise Forbidden("secret", cause)
            if seat.link_by_host and not caller.owns(seat.holder):
                _not_too_soon(table, number)  # its owner may have come back since it was made
            return number
    raise NotFound("bad_link", _("this link has been used or replaced: ask for a new one"))


def accept(table: Table, caller: Caller, token: str) -> Company:
    """Nothing changes for the device that has the seat, so asking again is safe."""
    caller.known()
    number = linked(table, caller, token)
    return moved(table, number, caller, table.seats[number].link_by_host)


def moved(table: Table, number: int, caller: Caller, by_host: bool) -> Company:
    seat, company = table.seats[number], table.company
    if caller.owns(seat.holder):
        return company
    if by_host and seat.away and table.status == "playing":
        company = without_bot(table, number)
    return company.with_seat(
        number,
        holder=caller.known(),
        key=seat.link,
        link=None,
        link_by_host=False,
        moved=True,
        borrowed=bool(company.seats_of(caller)),
        given_back=seat.given_back + by_host,
    )
