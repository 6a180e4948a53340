"""Who sits at a table and how their game stands. It is stored as JSON: only add fields."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from alehouse.bots import SUBSTITUTE
from alehouse.core.record import HUMAN
from alehouse.core.text import initials
from alehouse.tables.model.caller import Caller

Status = Literal["waiting", "playing", "over"]


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str = ""
    """Empty while the seat is open."""
    bot: str | None = None
    """The level of the bot that plays it now."""
    stand_in: bool = False
    """Whether that bot is still getting ready, so that the substitute plays for it."""
    resigned: bool = False
    wins: int = 0
    """In the evening's earlier games."""
    holder: str | None = None
    """The hash of its owner's secret. This and the next two never leave the server."""
    key: str | None = None
    """The hash of the key that it was joined with."""
    link: str | None = None
    """The hash of the token that moves it to another device."""

    @property
    def open(self) -> bool:
        return not self.name

    @property
    def away(self) -> bool:
        """Whether a bot keeps the seat warm for an owner who can take it back."""
        return bool(self.bot and self.holder and not self.resigned)

    @property
    def player(self) -> str:
        """Who really makes its moves: `human` or a level."""
        return SUBSTITUTE if self.stand_in else self.bot or HUMAN


class Company(Struct, frozen=True, omit_defaults=True):
    seats: tuple[Seat, ...]
    host: str
    """The hash of the host's secret."""
    salt: str
    """Makes a key give another token at another table."""
    status: Status = "waiting"
    hints: bool = True
    """Whether players may ask for advice."""
    counting: bool = True
    """Whether, with hints on, a board shows what could be worked out by counting cards."""
    winners: tuple[int, ...] = ()
    ended: Literal["resigned", "abandoned"] | None = None
    """How the game stopped, if its rules didn't end it."""
    played_by: tuple[tuple[int, str, int], ...] = ()
    """(seat, player, from which move), in order."""
    round: int = 1
    """Which game of the evening this is."""
    rematch: str | None = None
    """The id of the table at which the company plays next."""
    guests: tuple[str, ...] = ()
    """The hashes of those who have made an entry at a companion's table, which has no owners."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name or f"Player {n}" for n, seat in enumerate(self.seats, 1))

    @property
    def letters(self) -> tuple[str, ...]:
        return initials(self.names)

    @property
    def tally(self) -> tuple[int, ...]:
        """Each seat's wins this evening, this game included."""
        return tuple(
            seat.wins + (number in self.winners and not seat.resigned)
            for number, seat in enumerate(self.seats)
        )

    @property
    def holders(self) -> set[str]:
        return {self.host, *self.guests, *(seat.holder for seat in self.seats if seat.holder)}

    def seats_of(self, caller: Caller) -> tuple[int, ...]:
        """The seats that a caller owns, even while a bot plays them."""
        held = (number for number, seat in enumerate(self.seats) if seat.holder == caller.holder)
        return tuple(held) if caller.holder else ()

    def is_host(self, caller: Caller) -> bool:
        return caller.holder == self.host

    def with_seat(self, number: int, **changes: Any) -> "Company":
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))

    def noting_players(self, moves: int) -> "Company":
        """With a line in `played_by` for each seat that has changed hands after `moves` moves."""
        earlier = [line for line in self.played_by if line[2] < moves]
        last = {seat: player for seat, player, _ in earlier}
        changed = [
            (number, seat.player, moves)
            for number, seat in enumerate(self.seats)
            if last.get(number) != seat.player
        ]
        return replace(self, played_by=(*earlier, *changed))
