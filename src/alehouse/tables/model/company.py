"""Who sits at a table and how their game stands. It is stored as JSON: only add fields."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from alehouse.bots import SUBSTITUTE
from alehouse.core.names import shown
from alehouse.core.record import HUMAN
from alehouse.tables.model.caller import Caller

Status = Literal["waiting", "playing", "over"]
TurnDays = Literal[0, 1, 3]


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
    """The hash of the key or token that it was taken with."""
    link: str | None = None
    """The hash of the token that moves it to another device."""
    link_by_host: bool = False
    """Whether the host made that token, for an owner who has lost the seat."""
    moved: bool = False
    """Whether it came to its device by such a token."""
    given_back: int = 0
    """How often the host's token has moved it in this game, which all can see."""
    borrowed: bool = False
    """Whether its name isn't that of its device's owner, but a friend's or a record's."""
    paced: bool = False
    """Whether it was lent to its bot from a page. See `Company.paused`."""
    was: str = ""
    """Who had it in the record that is played on from."""
    lapsed: bool = False
    """Whether its bot has it because a slow game's time ran out, and not as a loan."""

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


class Exercise(Struct, frozen=True, omit_defaults=True):
    """What a table is there to teach, and how far its learner has got."""

    kind: str
    """That of its `ExerciseMode`."""
    id: str = ""
    """Which one of that kind."""
    misses: int = 0
    """How many moves have been turned down."""
    missed: str = ""
    """The last of them, until the mode clears it."""
    notes: dict[str, Any] = {}
    """The mode's own, as JSON values."""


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
    paused: bool = False
    """Whether the bots wait for a page to have shown their turns.

    Left to themselves they would finish the game before a lent seat could be taken back.
    """
    freed: int = 0
    """How many seats have been freed, so that a key never gives a token that has been ended."""
    turn_days: int = 0
    """In a slow game, how long each whole turn may take."""
    club: str | None = None
    """The id of the club that the game counts for. It is a secret from spectators."""
    exercise: Exercise | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name or f"Player {n}" for n, seat in enumerate(self.seats, 1))

    @property
    def shown_names(self) -> tuple[str, ...]:
        """In the language in force, and so never to be stored."""
        return shown(self.names)

    @property
    def tally(self) -> tuple[int, ...]:
        """Each seat's wins this evening, this game included."""
        return tuple(seat.wins + (number in self.winners) for number, seat in enumerate(self.seats))

    @property
    def resigned(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.resigned)

    @property
    def misjudged(self) -> bool:
        """Whether someone who resigned is among the winners, as the first release could store."""
        return any(self.seats[number].resigned for number in self.winners)

    @property
    def holders(self) -> set[str]:
        return {self.host, *self.guests, *(seat.holder for seat in self.seats if seat.holder)}

    @property
    def listed_for(self) -> set[str]:
        """Whose lists of games the table is in."""
        return set() if self.exercise else self.holders

    def seats_of(self, caller: Caller) -> tuple[int, ...]:
        """The seats that a caller owns, even while a bot plays them."""
        return tuple(number for number, seat in enumerate(self.seats) if caller.owns(seat.holder))

    def own_seat(self, caller: Caller) -> int | None:
        """That of a device's owner. The first release told a friend's from it only by its key."""
        own = (number for number in self.seats_of(caller) if not self.seats[number].borrowed)
        return min(own, key=lambda number: self.seats[number].key is not None, default=None)

    def is_host(self, caller: Caller) -> bool:
        return caller.owns(self.host)

    def includes(self, caller: Caller) -> bool:
        return any(map(caller.owns, self.holders))

    def with_seat(self, number: int, **changes: Any) -> "Company":
        seats = list(self.seats)
        seats[number] = replace(seats[number], **changes)
        return replace(self, seats=tuple(seats))

    def pausing_for(self, seat: int) -> "Company":
        """Paused, if the turn of a paced seat begins and no person is left to be waited for."""
        if self.seats[seat].paced and all(each.bot for each in self.seats):
            return replace(self, paused=True)
        return self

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
