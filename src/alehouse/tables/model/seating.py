"""The company that a table opens with. Each function only proposes one, or refuses."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from alehouse.bots import SUBSTITUTE, levels, read_level, title
from alehouse.core.errors import InputError
from alehouse.core.events import Voice
from alehouse.core.game import Game, State
from alehouse.core.names import GUEST, clean, distinct, mended
from alehouse.core.record import HUMAN, Record
from alehouse.core.text import quoted
from alehouse.language import _
from alehouse.tables.model.caller import Caller, new_secret
from alehouse.tables.model.company import Company, Exercise, Seat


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
            raise InputError(_("seat {seat} is not one for a person", seat=quoted(number)))
        company = named(company, number, name).with_seat(number, holder=host.holder)
    return company


def around_a_box(names: Sequence[str], host: Caller) -> Company:
    """The people at a companion's table. No seat is any one device's."""
    company = Company((Seat(),) * len(names), host.known(), new_secret(), hints=False)
    for number, name in enumerate(names):
        company = named(company, number, name)
    return company


def for_exercise(exercise: Exercise, learner: Caller, seat: int, rivals: Sequence[str]) -> Company:
    """A nameless learner in `seat`, and bots of the levels of `rivals` in the others, in order."""
    seats = (Seat(),) * (len(rivals) + 1)
    company = Company(seats, learner.known(), new_secret(), hints=False, exercise=exercise)
    company = named(company, seat, GUEST).with_seat(seat, holder=learner.holder)
    others = (number for number in range(len(seats)) if number != seat)
    for number, level in zip(others, rivals, strict=True):
        company = _seat_bot(company, number, level)
    return company


def of_record(record: Record, host: Caller, state: State) -> Company:
    """The company of a game that is only to be looked at, and was left in `state`."""
    winners, known = state.winners_without(record.resigned), levels(state.game)
    over = state.actor is None
    ending = None if over else record.ended
    quitter = ending.seat if ending and ending.how == "resigned" else None
    if quitter is not None and record.players == 2:
        winners = (1 - quitter,)
    seats = tuple(
        Seat(
            Voice(record.names).name(number),
            bot=player if (player := record.player(number)) in known else None,
            resigned=number in (quitter, *record.resigned),
        )
        for number in range(record.players)
    )
    ended = ending.how if ending else None if over else "abandoned"
    company = Company(seats, host.known(), new_secret(), "over", winners=winners, ended=ended)
    return _with_sittings(company, record)


def players_of(record: Record) -> list[str]:
    """Who is to play on in each seat. One that a person only lent to a bot is a person's again."""
    known = levels(record.load_game())
    people = {sitting.seat for sitting in record.played_by if sitting.player == HUMAN}

    def player(seat: int) -> str:
        if seat in record.resigned:
            return SUBSTITUTE
        last = record.player(seat)
        return last if last and last in known and seat not in people else HUMAN

    return [player(seat) for seat in range(record.players)]


def with_past(company: Company, record: Record) -> Company:
    """The company that plays on from a record, with whose each seat was."""
    for number, name in enumerate(mended(map(Voice(record.names).name, range(record.players)))):
        company = company.with_seat(number, was=name)
        if number in record.resigned:
            company = named(company, number, name).with_seat(number, resigned=True)
    return _with_sittings(company, record)


def filled(company: Company, level: str) -> Company:
    """With a bot in every open seat."""
    for number, seat in enumerate(company.seats):
        if seat.open:
            company = _seat_bot(company, number, level)
    return company


def named(company: Company, number: int, wanted: str) -> Company:
    others = [seat.name for n, seat in enumerate(company.seats) if n != number]
    return company.with_seat(number, name=distinct(clean(wanted), others))


def _seat_bot(company: Company, number: int, level: str) -> Company:
    """Its name is stored in English, and `names.shown` translates it for each reader."""
    return named(company, number, f"{title(level)} bot").with_seat(number, bot=level)


def _with_sittings(company: Company, record: Record) -> Company:
    lines = tuple((line.seat, line.player, line.from_move) for line in record.played_by)
    return replace(company, played_by=lines)
