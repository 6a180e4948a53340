"""A club, its members and its games. They are stored as JSON: only add fields."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.errors import Forbidden, NotFound
from alehouse.core.names import shown
from alehouse.language import _
from alehouse.tables.model import Caller
from alehouse.tables.model.company import TurnDays
from alehouse.tables.model.results import Result

BYE = "bye"


class Member(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    holder: str | None = None
    """The hash of their secret; none for someone who plays only with the real box."""
    present: bool = False
    """Whether the next round deals them in."""
    dealt: bool = False
    """Whether any game names them, so that they must stay in the standings."""
    removed: bool = False
    link: str | None = None
    """The hash of the token, made by a host, that gives their membership to a device."""


class Order(Struct, frozen=True, omit_defaults=True):
    """What a host chooses for a round."""

    game: str
    rules: dict[str, Any] = {}
    preset: str | None = None
    """One of the game's, in place of `rules`. Empty for what a person's new table preselects."""
    table_size: int | None = None
    """The most that sit together."""
    odd_player: str = BYE
    """What someone gets who is left over: a bye, or a bot of this level."""
    hints: bool = False
    turn_days: TurnDays = 0


class Club(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    salt: str
    """Makes a key give another token at another club."""
    hosts: tuple[str, ...]
    """The hashes of their secrets. A host need not be a member."""
    active: float
    """When someone last arrived, or a round last began."""
    members: tuple[Member, ...] = ()
    season: int = 1
    evening: int = 1
    """Within the season."""
    closed: bool = False
    """Whether the evening is over. Its standings stay on show until the next begins."""
    round: int = 0
    """The evening's last."""
    games: int = 0
    """How many the season has had, byes included."""
    order: Order | None = None
    """The last round's, which the next is offered again."""
    house_rules: dict[str, dict[str, Any]] = {}
    """The club's own, by game."""

    @property
    def holders(self) -> set[str]:
        return {*self.hosts, *(member.holder for member in self.members if member.holder)}

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if member.present]

    @property
    def roll(self) -> list[Member]:
        """Its members by name, with Émile among the Es."""
        kept = (member for member in self.members if not member.removed)
        return sorted(kept, key=lambda member: normalize("NFKD", member.name).casefold())

    @property
    def names(self) -> dict[str, str]:
        """Each member's by their id, in the language in force."""
        names = shown(tuple(member.name for member in self.members))
        return {member.id: name for member, name in zip(self.members, names, strict=True)}

    def is_host(self, caller: Caller) -> bool:
        return any(map(caller.owns, self.hosts))

    def need_host(self, caller: Caller) -> None:
        caller.known()
        if not self.is_host(caller):
            raise Forbidden("not_host", _("only a host of this club can do that"))

    def member_of(self, caller: Caller) -> Member | None:
        """Two browsers that have become one player may each have joined."""
        theirs = (member for member in self.members if caller.owns(member.holder))
        return max(theirs, key=lambda member: (member.present, member.dealt), default=None)

    def member(self, member_id: str) -> Member:
        for member in self.members:
            if member.id == member_id and not member.removed:
                return member
        raise NotFound("no_member", _("this club has no such member"))

    def with_members(self, ids: Sequence[str], **changes: Any) -> "Club":
        chosen = set(ids)
        members = (replace(each, **changes) if each.id in chosen else each for each in self.members)
        return replace(self, members=tuple(members))


class Fixture(Struct, frozen=True, omit_defaults=True):
    """A place in the club's calendar: a table, a game with the real box, or a bye."""

    id: str
    """That of its table, and of its result."""
    kind: Literal["table", "box", "bye", "bot"]
    game: str
    members: tuple[str, ...]
    """In seat order. Bots sit behind the one member who has them in place of a bye."""
    season: int
    evening: int
    at: float
    round: int = 0
    """None of them, for a game with the real box."""
    number: int = 0
    """Within its round."""
    void: bool = False
    corrected: tuple[int, ...] = ()
    """The members' places as a host has set them, whatever the result says."""

    @property
    def is_bye(self) -> bool:
        return self.kind in ("bye", "bot")

    @property
    def has_table(self) -> bool:
        return self.kind in ("table", "bot")


class ClubGame(NamedTuple):
    fixture: Fixture
    result: Result | None = None

    @property
    def in_play(self) -> bool:
        return self.fixture.has_table and not (
            self.result or self.fixture.void or self.fixture.corrected
        )


class Sheet(Struct, frozen=True):
    """A club at one moment, with the games of one evening or season in the order of their start."""

    club: Club
    version: int
    games: tuple[ClubGame, ...] = ()

    @property
    def awaited(self) -> list[Fixture]:
        """The tables that must end before another round. Nobody waits for a game with a bot."""
        return [game.fixture for game in self.games if game.in_play and not game.fixture.is_bye]

    @property
    def last_round(self) -> dict[str, ClubGame]:
        """What it dealt each member."""
        last = (game for game in self.games if game.fixture.round == self.club.round > 0)
        return {member: game for game in last for member in game.fixture.members}
