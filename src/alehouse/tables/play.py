"""What may happen to a game at a table. Each function only proposes a change, or refuses."""

from collections.abc import Callable, Sequence
from random import SystemRandom

from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.errors import IllegalMove
from alehouse.core.game import CHANCE, Move, State, Step
from alehouse.core.match import draw
from alehouse.tables.caller import Caller
from alehouse.tables.company import SUBSTITUTE, Company
from alehouse.tables.errors import Conflict, Forbidden
from alehouse.tables.table import Change, Table

MOST_ASIDES = 1000
"""How far the changes that are no move, such as handing a seat over, may outnumber the plies."""
MOST_GUESTS = 50
"""Any number of devices may make entries, and so many find the table on their home page."""

_SECURE = SystemRandom()


def fair_chance(state: State) -> Move:
    return draw(state, _SECURE)


class Dealer(Struct, frozen=True):
    """Plays chance, and sees when a game is over."""

    chance: Callable[[State], Move]
    most_plies: int

    def settle(
        self,
        table: Table,
        company: Company,
        steps: Sequence[Step] = (),
        seat: int | None = None,
    ) -> Change:
        """`steps` and all the chance that follows. Play starts as soon as no seat is open."""
        steps = list(steps)
        if company.status == "waiting" and not any(seat.open for seat in company.seats):
            company = replace(company, status="playing")
            company = company.noting_players(table.length + len(steps))
        state = steps[-1].after if steps else table.state_for(company)
        if company.status == "playing":
            while state.actor is CHANCE and table.ply + len(steps) < self.most_plies:
                steps.append(state.step(self.chance(state)))
                state = steps[-1].after
            if state.actor is None:
                company = replace(company, status="over", winners=state.winners)
            elif table.ply + len(steps) >= self.most_plies:
                company = replace(company, status="over", ended="abandoned")
        return Change(tuple(steps), seat, company=None if company is table.company else company)

    def move(self, table: Table, caller: Caller, ply: int, move: str) -> Change | None:
        if table.game.communal:
            return self._enter(table, caller.known(), ply, move)
        seated(table, caller)
        current(table, ply)
        playing(table)
        if table.actor not in table.company.seats_of(caller):
            raise Forbidden("not_your_turn", "it is not your turn")
        if table.bot:
            raise Forbidden("bot_plays", "a bot is playing your seat")
        return self.settle(table, table.company, [table.state.step(move)], table.actor)

    def _enter(self, table: Table, holder: str, ply: int, entry: str) -> Change | None:
        """An entry that crossed with others is made after them, unless it is one of them."""
        playing(table)
        if (crossed := table.since(ply)) is None:
            raise _moved_on()
        meant = table.game.parse(" ".join(entry.lower().split()))
        if any(played.by_hand and played.step.move == meant for played in crossed):
            return None
        try:
            step = table.state.step(meant)
        except IllegalMove as error:
            if not crossed:
                raise
            cause = f"not entered, as another entry came first: {error}"
            raise Conflict("stale_ply", cause) from None
        company = table.company
        if holder not in company.holders and len(company.guests) < MOST_GUESTS:
            company = replace(company, guests=(*company.guests, holder))
        return self.settle(table, company, [step], table.actor)

    def bot_move(self, table: Table, ply: int, move: Move, stand_in: bool) -> Change | None:
        """Nothing, if the table has moved on or the seat's owner is back."""
        if table.ply != ply or table.actor is None or not table.bot:
            return None
        company = table.company
        if stand_in != table.seats[table.actor].stand_in:
            company = company.with_seat(table.actor, stand_in=stand_in).noting_players(table.length)
        return self.settle(table, company, [table.state.step(move)])

    def take_back(self, table: Table, caller: Caller, ply: int) -> Change:
        seated(table, caller)
        current(table, ply)
        playing(table)
        if not (count := table.undoable(caller)) or table.ply + 1 >= self.most_plies:
            raise Conflict(
                "too_late", "a move can be taken back only until chance or someone else has moved"
            )
        company = table.company.noting_players(table.length - count)
        return Change(undone=count, company=None if company == table.company else company)


def resign(table: Table, caller: Caller, seat: int | None) -> Change | None:
    seat = seated(table, caller, seat)
    if table.seats[seat].resigned:
        return None
    playing(table)
    company = table.company.with_seat(seat, resigned=True)
    if len(table.seats) > 2:
        company = company.with_seat(seat, bot=SUBSTITUTE).noting_players(table.length)
    else:
        winners = tuple(other for other in range(len(table.seats)) if other != seat)
        company = replace(company, status="over", ended="resigned", winners=winners)
    return Change(company=company)


def hand_over(table: Table, caller: Caller, seat: int, seconds_left: float) -> Change | None:
    seated(table, caller)
    playing(table)
    if seat in range(len(table.seats)) and table.seats[seat].bot:
        return None
    if seat != table.actor:
        raise Conflict("not_awaited", "nobody is waiting for that seat")
    if seconds_left > 0 and seat not in table.company.seats_of(caller):
        raise Conflict("too_soon", f"give {table.seats[seat].name} a little longer")
    unworn(table)
    company = table.company.with_seat(seat, bot=SUBSTITUTE)
    return Change(company=company.noting_players(table.length))


def reclaim(table: Table, caller: Caller, seat: int | None) -> Change | None:
    away = (mine for mine in table.company.seats_of(caller) if table.seats[mine].away)
    seat = seated(table, caller, next(away, None) if seat is None else seat)
    playing(table)
    if table.seats[seat].resigned:
        raise Conflict("resigned", "you have resigned from this game")
    if not table.seats[seat].away:
        return None
    company = table.company.with_seat(seat, bot=None, stand_in=False)
    return Change(company=company.noting_players(table.length))


def seated(table: Table, caller: Caller, seat: int | None = None) -> int:
    """`seat` if it is the caller's, or without one, the caller's seat."""
    caller.known()
    seat = table.seat_of(caller) if seat is None else seat
    if seat is None:
        raise Forbidden("not_seated", "you have no seat at this table")
    if seat not in table.company.seats_of(caller):
        raise Forbidden("not_seated", "that seat is not yours")
    return seat


def playing(table: Table) -> None:
    if table.status == "waiting":
        raise Conflict("not_started", "the game has not started yet")
    if table.status == "over":
        raise Conflict("game_over", "the game is over")


def unworn(table: Table) -> None:
    if table.version > table.ply + MOST_ASIDES:
        raise Conflict("too_often", "seats have changed hands too often at this table")


def current(table: Table, ply: int) -> None:
    if ply != table.ply:
        raise _moved_on()


def _moved_on() -> Conflict:
    return Conflict("stale_ply", "the table has moved on: have another look")
