"""A table at one moment, and the change that leads to the next."""

import re
import secrets
import threading
import time
from collections.abc import Sequence
from typing import Self
from weakref import WeakValueDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from alehouse.core.catalogue import find
from alehouse.core.game import Game, State, Step
from alehouse.core.record import Ending, Record, Sitting
from alehouse.tables.model.caller import Caller
from alehouse.tables.model.company import Company, Seat, Status
from alehouse.tables.model.news import News, at_opening, between

RECENT = 128
"""How many steps stay in memory. Stored takebacks reach back this far, so never lower it."""
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily misread


def new_id() -> str:
    """Whoever has a link is let in, so the id in it can't be guessed."""
    return "".join(secrets.choice(_LETTERS) for _ in range(12))


def may_be_an_id(given: str) -> bool:
    """Whether it is worth asking a database, which can't take every string."""
    return bool(re.fullmatch("[a-z0-9]{1,32}", given))


class Setup(Struct, frozen=True):
    """What never changes at a table."""

    id: str
    game: str
    revision: int
    rules: str
    """Every house rule, as JSON."""
    created: float

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(new_id(), game.name, game.revision, game.rules.model_dump_json(), time.time())

    def load(self, players: int) -> Game:
        return _shared_game(self.game, self.revision, players, self.rules)


_games = WeakValueDictionary[tuple[str, int, int, str], Game]()
_loading = threading.Lock()


def _shared_game(name: str, revision: int, players: int, rules: str) -> Game:
    # Tables under the same rules share one game, and so whatever it derives from them.
    key = (name, revision, players, rules)
    with _loading:
        if (game := _games.get(key)) is None:
            kind = find(name, or_companion=True)
            read = kind.Rules.read(msgspec.json.decode(rules), paths=False)
            game = _games[key] = kind.at_revision(revision, players, read)
        return game


class PlayedStep(Struct, frozen=True):
    """A step that stands. It holds secrets: show a seat only `step.told` and views."""

    ply: int
    """The table's ply after it."""
    step: Step
    by_hand: bool
    """Whether a person made it at this table."""
    turn_since: float
    """The table's before it, which taking it back restores."""


class Change(Struct, frozen=True):
    """What is committed together or not at all."""

    steps: tuple[Step, ...] = ()
    seat: int | None = None
    """The seat of the person who chose the first step."""
    undone: int = 0
    """How many steps are taken back."""
    company: Company | None = None


class Table(Struct, frozen=True):
    """A snapshot that never changes. It holds secrets: show a caller only views."""

    setup: Setup
    company: Company
    state: State
    version: int = 0
    """Rises by one with every change, seats' included."""
    ply: int = 0
    """Rises with every move, chance's too, and every takeback."""
    length: int = 0
    """How many moves stand."""
    recent: tuple[PlayedStep, ...] = ()
    """The last steps that stand, oldest first."""
    rewound: int = 0
    """The ply of the last takeback."""
    waiting_since: float = 0.0
    """When the actor's wait began, by `time.time()`."""
    news: tuple[News, ...] = ()
    """The last things that befell its seats, oldest first."""
    turn_since: float = 0.0
    """When the actor's whole turn began, whoever has played the seat since."""

    @property
    def id(self) -> str:
        return self.setup.id

    @property
    def game(self) -> Game:
        return self.state.game

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.company.seats

    @property
    def status(self) -> Status:
        return self.company.status

    @property
    def actor(self) -> int | None:
        """The awaited seat; none unless playing. Chance is never awaited."""
        actor = self.state.actor
        return actor if self.status == "playing" and isinstance(actor, int) else None

    @property
    def bot(self) -> str | None:
        """The level of the awaited seat, if a bot is to move for it now."""
        return None if self.actor is None or self.company.paused else self.seats[self.actor].bot

    @property
    def awaits_a_person(self) -> bool:
        return self.actor is not None and not self.seats[self.actor].bot

    def seat_of(self, caller: Caller) -> int | None:
        """The caller's seat: of several, the one that acts, else the first."""
        held = self.company.seats_of(caller)
        return self.actor if self.actor in held else next(iter(held), None)

    def awaits(self, caller: Caller) -> bool:
        """Whether the next move is the caller's to make."""
        return self.actor in self.company.seats_of(caller) and self.awaits_a_person

    def lost_by(self, caller: Caller) -> News | None:
        """How the caller last lost a seat, unless they have it again."""
        mine = self.company.seats_of(caller)
        lost = (each for each in reversed(self.news) if caller.owns(each.loser))
        return next((each for each in lost if each.seat not in mine), None)

    def since(self, ply: int) -> tuple[PlayedStep, ...] | None:
        """The steps that lead from `ply` to now, or None if a page must sync in full."""
        missed = self.ply - ply
        if ply < self.rewound or not 0 <= missed <= len(self.recent):
            return None
        return self.recent[len(self.recent) - missed :]

    def state_for(self, company: Company | None) -> State:
        """The state to play on from, which is a new one if the lobby has lost seats."""
        if company is None or len(company.seats) == self.game.players:
            return self.state
        return self.setup.load(len(company.seats)).start()

    def after(self, change: Change, at: float) -> "Table":
        state, ply, recent = self.state_for(change.company), self.ply, self.recent
        turn_since = self.turn_since
        if change.undone:
            undone = recent[-change.undone]
            state, ply, turn_since = undone.step.before, ply + 1, undone.turn_since
            recent = recent[: -change.undone]
        rewound = ply if change.undone else self.rewound
        if change.steps:
            state = change.steps[-1].after
            played = (
                PlayedStep(ply + number, step, number == 1 and change.seat is not None, turn_since)
                for number, step in enumerate(change.steps, 1)
            )
            ply, recent = ply + len(change.steps), (*recent, *played)[-RECENT:]
        length = self.length - change.undone + len(change.steps)
        company = change.company or self.company
        if company.misjudged:
            company = replace(company, winners=state.winners_without(company.resigned))
        told = self._news_with(company, length) if change.company else self.news
        table = Table(
            self.setup, company, state, self.version + 1, ply, length, recent, rewound, at, told, at
        )
        if self.ends_turn(change, table.actor):
            return table
        unmoved = ply == self.ply and table.bot == self.bot
        waiting_since = self.waiting_since if unmoved else at
        return replace(table, waiting_since=waiting_since, turn_since=turn_since)

    def ends_turn(self, change: Change, next_actor: int | None) -> bool:
        """A seat may have the next turn too, as when chance alone plays out the others'."""
        if change.undone:
            return False
        if not self.version or next_actor != self.actor:
            return True
        breaks = self.game.turn_breaks
        if breaks and any(event.kind in breaks for step in change.steps for event in step.events):
            return True
        chance_for = (step.events[0].seat for step in change.steps[1:] if step.events)
        return any(seat not in (None, self.actor) for seat in chance_for)

    def _news_with(self, company: Company, length: int) -> tuple[News, ...]:
        if not self.version:
            return tuple(at_opening(company, length))
        latest = between(self.company, company, self.version + 1, self.ply)
        return (*self.news, *latest)[-RECENT:]

    def record(self, moves: Sequence[str]) -> Record:
        """Its game, given the notation of the moves that stand. It holds secrets."""
        company = self.company
        quitter = next(iter(company.resigned), None) if company.ended == "resigned" else None
        return Record(
            game=self.game.name,
            revision=self.game.revision,
            players=self.game.players,
            names=company.names,
            played_by=tuple(
                Sitting(seat=s, player=p, from_move=m) for s, p, m in company.played_by
            ),
            ended=Ending(how=company.ended, seat=quitter) if company.ended else None,
            resigned=tuple(seat for seat in company.resigned if seat != quitter),
            rules=self.game.rules.model_dump(mode="json"),
            moves=tuple(moves),
        )


class Write(Struct, frozen=True):
    """A change as it is saved."""

    before: Table
    change: Change
    after: Table
    at: float

    @classmethod
    def of(cls, table: Table, change: Change) -> Self:
        now = time.time()
        return cls(table, change, table.after(change, now), now)

    @property
    def begins_a_turn(self) -> bool:
        actor = self.after.actor
        return actor is not None and self.before.ends_turn(self.change, actor)


class Listing(Struct, frozen=True):
    """A table as a list shows it."""

    id: str
    game: str
    company: Company
    actor: int | None
    created: float
    updated: float
    deadline: float | None = None
    """In a slow game that awaits whoever asked for the list, when their time is up."""

    def awaits(self, caller: Caller) -> bool:
        """Whether the next move is the caller's to make."""
        mine = self.company.seats_of(caller)
        return any(seat == self.actor and not self.company.seats[seat].bot for seat in mine)
