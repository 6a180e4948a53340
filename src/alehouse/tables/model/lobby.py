"""Before play starts: sitting down and getting up. Each function only proposes, or refuses."""

import hmac

from msgspec.structs import replace

from alehouse.bots import read_level
from alehouse.core.errors import Conflict, Forbidden, NotFound
from alehouse.core.names import alike
from alehouse.language import _
from alehouse.tables.model.caller import Caller, digest
from alehouse.tables.model.company import Company, Seat
from alehouse.tables.model.play import few_asides, seated
from alehouse.tables.model.seating import filled, named
from alehouse.tables.model.table import Table


def token_for(company: Company, key: str) -> str:
    """The token that a key has a seat with, or else one that it has never had."""

    def token(freed: int) -> str:
        message = digest(key) + (f" {freed}" if freed else "")
        return hmac.new(company.salt.encode(), message.encode(), "sha256").hexdigest()

    earlier = map(token, range(company.freed))
    return next((t for t in earlier if company.seats_of(Caller.of(t))), token(company.freed))


def joined(company: Company, caller: Caller, key: str) -> int | None:
    """The seat that a caller already has under a key."""
    for number in company.seats_of(caller):
        if company.seats[number].key == _key(key):
            return number
    return None


def join(company: Company, caller: Caller, name: str, key: str, seat: int | None) -> Company:
    """Into `seat`, or else the first that is open. A record's seat has a name to fall back on."""
    holder, free = caller.known(), _open_seats(company)
    if not free:
        raise Conflict("table_full", _("every seat at this table is taken"))
    if (number := free[0] if seat is None else seat) not in free:
        raise Conflict("seat_taken", _("that seat is taken: choose another"))
    company = named(company, number, name.strip() or company.seats[number].was)
    borrowed = bool(company.seats_of(caller)) or not name.strip()
    return company.with_seat(number, holder=holder, key=_key(key), borrowed=borrowed)


def likely_ghost(company: Company, caller: Caller, name: str) -> Seat | None:
    """A guest who may be the caller in another browser, if sitting down would start the game."""
    if len(_open_seats(company)) != 1 or company.seats_of(caller):
        return None
    guests = (seat for seat in company.seats if seat.holder not in (None, company.host))
    return next((seat for seat in guests if alike(seat.name, name)), None)


def rename(table: Table, caller: Caller, seat: int, name: str) -> Company:
    seated(table, caller, seat)
    _waiting(table)
    if name.strip() == table.company.shown_names[seat]:  # a Guest who reads Dutch stays a Guest
        return table.company
    return named(table.company, seat, name)


def free(table: Table, caller: Caller, seat: int) -> Company:
    """Open a seat again: one's own, or as the host, anyone's or a bot's."""
    company = table.company
    if seat not in company.seats_of(caller) and not company.is_host(caller):
        raise Forbidden("not_seated", _("only its player or the host can free a seat"))
    if seat not in range(len(company.seats)):
        raise NotFound("no_seat", _("this table has no such seat"))
    _waiting(table)
    if (old := company.seats[seat]).resigned:
        raise Conflict("resigned", _("that seat has been given up for this game"))
    if old.open:
        return company
    seats = (*company.seats[:seat], Seat(was=old.was), *company.seats[seat + 1 :])
    return replace(company, seats=seats, freed=company.freed + 1)


def start(table: Table, caller: Caller, bots: str | None) -> Company:
    company = table.company
    caller.known()
    if not company.is_host(caller):
        raise Forbidden("not_host", _("only the host can start the game"))
    if company.status != "waiting":
        return company
    if bots is not None:
        return filled(company, read_level(bots, table.game))
    if not can_start(table):
        raise Conflict("too_few", _("too few are here to start: wait, or fill up with bots"))
    return replace(company, seats=tuple(seat for seat in company.seats if not seat.open))


def can_start(table: Table) -> bool:
    """Whether those present are enough. A game that is under way needs all of its seats."""
    present = sum(not seat.open for seat in table.seats)
    return table.status == "waiting" and not table.length and present in table.game.player_counts


def _waiting(table: Table) -> None:
    if table.status != "waiting":
        raise Conflict("started", _("the game has already started"))
    few_asides(table)


def _open_seats(company: Company) -> list[int]:
    return [number for number, seat in enumerate(company.seats) if seat.open]


def _key(key: str) -> str | None:
    return digest(key) if key else None
