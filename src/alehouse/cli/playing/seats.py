"""Who sits where: `--seats`, and the seats that a record remembers."""

from collections.abc import Sequence
from dataclasses import dataclass

from alehouse.bots import levels, read_level, title
from alehouse.core import names
from alehouse.core.errors import InputError, located
from alehouse.core.game import Game
from alehouse.core.record import HUMAN, Record, Sitting
from alehouse.core.text import quoted
from alehouse.language import _

USUAL_BOT = "medium"


@dataclass(frozen=True)
class SeatChoice:
    player: str
    """`human`, or a bot's level."""
    name: str = ""

    @property
    def human(self) -> bool:
        return self.player == HUMAN


def usual_seats(players: int) -> list[SeatChoice]:
    return [SeatChoice(USUAL_BOT if seat else HUMAN) for seat in range(players)]


def read_seats(text: str, game: Game) -> list[SeatChoice]:
    """`you,medium` or `you:Anna,you:Ben,best:Captain`."""
    return [_read_seat(entry, game) for entry in text.split(",")]


def _read_seat(entry: str, game: Game) -> SeatChoice:
    word, colon, name = entry.partition(":")
    try:
        you = word.strip().lower() == HUMAN
        player = "you" if you else read_level(word, game, "seat or level", ["you"])
    except InputError as error:
        raise InputError(
            _("{cause}; to name a person, write {seat}", cause=error, seat="you:Anna")
        ) from None
    try:
        name = names.clean(name) if colon else ""
    except InputError as error:
        raise InputError(located(_("seat {given}", given=quoted(entry)), error)) from None
    return SeatChoice(HUMAN if player == "you" else player, name)


def named(seats: Sequence[SeatChoice]) -> list[SeatChoice]:
    """The seats, each with a name that no other has."""
    taken = [seat.name for seat in seats if seat.name]
    _refuse_twins(seats, taken)
    result = []
    for number, seat in enumerate(seats, 1):
        name = seat.name
        if not name:
            stem = "Player" if seat.human else title(seat.player)
            alone = not seat.human and sum(other.player == seat.player for other in seats) == 1
            name = stem if alone else f"{stem} {number}"
            while any(names.alike(name, other) for other in taken):
                name += "'"
        result.append(SeatChoice(seat.player, name))
    return result


def _refuse_twins(asked: Sequence[SeatChoice], called: Sequence[str]) -> None:
    """Only a name that is given now is refused, so that every record can be resumed."""
    for seat in asked:
        if seat.name and sum(names.alike(seat.name, name) for name in called) > 1:
            raise InputError(_("two seats are called {name}", name=quoted(seat.name)))


def resumed_seats(record: Record, asked: Sequence[SeatChoice] | None) -> list[SeatChoice]:
    """The record's seats, or those asked for. A seat keeps its name unless it is given another."""
    if asked is None:
        asked = [
            SeatChoice(record.player(number) or usual.player)
            for number, usual in enumerate(usual_seats(record.players))
        ]
        for seat in asked:
            if seat.player not in (HUMAN, *levels(record.load_game())):
                raise InputError(
                    _(
                        "the record has a seat played by {player}, which is not a level: "
                        "say who plays on with {option}",
                        player=quoted(seat.player),
                        option="--seats",
                    )
                )
    if len(asked) != record.players:
        raise InputError(
            _(
                "the record has {seats} seats, but {option} has {given}",
                seats=record.players,
                option="--seats",
                given=len(asked),
            )
        )
    if not record.names:
        return named(asked)
    called = [seat.name or old for seat, old in zip(asked, record.names, strict=True)]
    _refuse_twins(asked, called)
    return [SeatChoice(seat.player, name) for seat, name in zip(asked, called, strict=True)]


def sittings(seats: Sequence[SeatChoice], record: Record | None) -> list[Sitting]:
    """Who has played each seat so far, and who takes one over now."""
    before, moves = (record.played_by, len(record.moves)) if record else ((), 0)
    newcomers = [
        Sitting(seat=number, player=seat.player, from_move=moves)
        for number, seat in enumerate(seats)
        if not record or record.player(number) != seat.player
    ]
    return [*before, *newcomers]
