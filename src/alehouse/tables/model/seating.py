"""How a company gathers. Each function only proposes the company, or refuses."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace
from pydantic import TypeAdapter, ValidationError

from alehouse.bots import levels, next_level, read_level, title
from alehouse.core.errors import Conflict, Forbidden, InputError, NotFound, explain
from alehouse.core.game import Game, State
from alehouse.core.record import HUMAN, Record
from alehouse.core.text import MAX_NAME, Name, quoted
from alehouse.tables.model.caller import Caller, digest, new_secret
from alehouse.tables.model.company import Company, Seat
from alehouse.tables.model.table import Table

_NAME = TypeAdapter[str](Name)


def gather(
    game: Game, players: Sequence[str], host: Caller, names: Mapping[int, str], **settings: Any
) -> Company:
    """Bots and open seats, with the host's own people in the seats that `names` gives."""
    company = Company((Seat(),) * len(players), host.known(), new_secret(), **settings)
    for number, given in enumerate(players):
        if (player := read_level(given, game, "kind of seat", [HUMAN])) != HUMAN:
            company = _seat_bot(company, number, player)
    for number, name in names.items():
        if number not in range(len(players)) or not company.seats[number].open:
            raise InputError(f"seat {quoted(number)} is not one for a person")
        company = company.with_seat(number, name=_own_name(company, name), holder=host.holder)
    return company


def around_a_box(names: Sequence[str], host: Caller) -> Company:
    """The people at a companion's table. No seat is any one device's."""
    company = Company((Seat(),) * len(names), host.known(), new_secret(), hints=False)
    for number, name in enumerate(names):
        company = company.with_seat(number, name=_own_name(company, name))
    return company


def of_record(record: Record, host: Caller, state: State) -> Company:
    """The company of a game that is only to be looked at, and was left in `state`."""
    winners, known = state.winners, levels(state.game)
    ending = None if winners else record.ended
    quitter = ending.seat if ending and ending.how == "resigned" else None
    if quitter is not None and record.players == 2:
        winners = (1 - quitter,)
    seats = tuple(
        Seat(
            record.names[number] if record.names else f"Player {number + 1}",
            bot=player if (player := record.player(number)) in known else None,
            resigned=number == quitter,
        )
        for number in range(record.players)
    )
    ended = ending.how if ending else None if winners else "abandoned"
    company = Company(seats, host.known(), new_secret(), "over", winners=winners, ended=ended)
    return with_past(company, record)


def with_past(company: Company, record: Record) -> Company:
    lines = tuple((line.seat, line.player, line.from_move) for line in record.played_by)
    return replace(company, played_by=lines)


def joined(company: Company, caller: Caller, key: str) -> int | None:
    """The seat that a caller already has under a key."""
    for number in company.seats_of(caller):
        if company.seats[number].key == _key(key):
            return number
    return None


def join(company: Company, caller: Caller, name: str, key: str) -> Company:
    holder = caller.known()
    number = next((number for number, seat in enumerate(company.seats) if seat.open), None)
    if number is None:
        raise Conflict("table_full", "every seat at this table is taken")
    return company.with_seat(number, name=_own_name(company, name), holder=holder, key=_key(key))


def start(table: Table, caller: Caller, bots: str | None) -> Company:
    company = table.company
    if caller.known() != company.host:
        raise Forbidden("not_host", "only the host can start the game")
    if company.status != "waiting":
        return company
    if bots is not None:
        return _fill(company, read_level(bots, table.game))
    if not can_start(table):
        raise Conflict("too_few", "too few are here to start: wait, or fill up with bots")
    return replace(company, seats=tuple(seat for seat in company.seats if not seat.open))


def can_start(table: Table) -> bool:
    """Whether those present are enough. A game that is under way needs all of its seats."""
    present = sum(not seat.open for seat in table.seats)
    return table.status == "waiting" and not table.length and present in table.game.player_counts


def move_seat(company: Company, caller: Caller, token: str) -> Company:
    number = linked(company, token)
    return company.with_seat(number, holder=caller.known(), key=None, link=None)


def linked(company: Company, token: str) -> int:
    for number, seat in enumerate(company.seats):
        if seat.link == digest(token):
            return number
    raise NotFound("bad_link", "this link has been used or replaced: ask for a new one")


def step_up(table: Table) -> str | None:
    """The next level for someone who has just beaten a table of bots, if there is one."""
    people = [number for number, seat in enumerate(table.seats) if seat.holder or not seat.bot]
    rivals = {seat.bot for number, seat in enumerate(table.seats) if number not in people}
    if len(people) != 1 or table.company.winners != (*people,) or table.seats[people[0]].bot:
        return None
    return next_level(max(filter(None, rivals), key=levels(table.game).index), table.game)


def next_round(table: Table, caller: Caller, harder: bool = False) -> Company:
    """The same people and bots, each one seat further forward, so that another starts.

    If it is to be `harder`, bots of the level that `step_up` gives take the others' place.
    """
    company = table.company
    if caller.known() not in company.holders:
        raise Forbidden("not_seated", "only the players can ask for a rematch")
    if company.status != "over":
        raise Conflict("not_over", "finish this game first")
    seats = [
        Seat(seat.name, wins=wins, holder=seat.holder, key=seat.key)
        if seat.holder
        else Seat(seat.name if seat.bot else "", seat.bot, wins=wins)
        for seat, wins in zip(company.seats, company.tally, strict=True)
    ]
    rotated = (*seats[1:], seats[0])
    settings = company.hints, company.counting
    anew = Company(
        rotated, company.host, company.salt, "waiting", *settings, round=company.round + 1
    )
    if harder and (level := step_up(table)):
        anew = replace(anew, seats=tuple(Seat() if seat.bot else seat for seat in rotated))
        return _fill(anew, level)
    return anew


def _fill(company: Company, level: str) -> Company:
    for number, seat in enumerate(company.seats):
        if seat.open:
            company = _seat_bot(company, number, level)
    return company


def _key(key: str) -> str | None:
    return digest(key) if key else None


def _seat_bot(company: Company, number: int, level: str) -> Company:
    return company.with_seat(number, name=_own_name(company, f"{title(level)} bot"), bot=level)


def _own_name(company: Company, wanted: str) -> str:
    """A second Anna becomes Anna 2, so that the log can tell them apart."""
    try:
        name = wanted = _NAME.validate_python(wanted)
    except ValidationError as error:
        raise InputError(f"name: {explain(error)}") from None
    taken, numbers = {seat.name.casefold() for seat in company.seats}, count(2)
    while name.casefold() in taken:
        name = f"{wanted[: MAX_NAME - 3].rstrip()} {next(numbers)}"
    return name
