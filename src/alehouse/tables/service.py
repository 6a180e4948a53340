"""All that can be done at tables. Use it on one event loop, inside `async with`.

A method that changes a table returns once the change is in the database. A refusal is a
`TableError` with a code, an `IllegalMove`, or a plain `InputError` for a bad name, rule or level.
"""

import hmac
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Self, TypeVar, TypeVarTuple

from msgspec.structs import replace

from alehouse.core.catalogue import load
from alehouse.core.errors import InputError
from alehouse.core.game import MAX_NOTATION, Game, Move, State, Step
from alehouse.core.match import Match
from alehouse.core.record import Ending, Record, Sitting
from alehouse.tables import play, seating
from alehouse.tables.cache import Cache, new_id, writing
from alehouse.tables.caller import Caller, digest, new_secret
from alehouse.tables.company import Company
from alehouse.tables.errors import Conflict, Forbidden
from alehouse.tables.pool import Pool
from alehouse.tables.store import Listing, Store, Write
from alehouse.tables.table import Change, Setup, Table
from alehouse.tables.thinking import Bots
from alehouse.tables.upkeep import Upkeep

T = TypeVar("T")
Args = TypeVarTuple("Args")

PATIENCE = 60.0
"""Seconds that a seat may keep the table waiting before it can be handed to a bot."""
MOST_PLIES = 20_000
"""Several times the longest game that people play, and still quick to replay."""


class Tables:
    def __init__(
        self,
        store: Store,
        *,
        chance: Callable[[State], Move] = play.fair_chance,
        patience: float = PATIENCE,
        most_plies: int = MOST_PLIES,
        keep_days: float | None = None,
    ) -> None:
        self._store = store
        self._patience = patience
        self._keep_days = keep_days
        self._dealer = play.Dealer(chance, most_plies)
        self._bots = Bots(self._bot_move, alone=not store.shared)
        self._cache = Cache(store, self._bots.notice)
        self._jobs = Pool(2, niceness=10)

    async def __aenter__(self) -> Self:
        self._upkeep = Upkeep(self._store, self._cache, self._bots, self._keep_days)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._upkeep.close()
        await self._bots.close()
        await self._jobs.close()
        await self._cache.close()
        self._store.close()

    # Looking

    async def get(self, table_id: str) -> Table:
        """The table as the database has it now."""
        return await self._cache.fresh(table_id)

    async def changed(self, table_id: str, version: int, timeout: float) -> Table:
        """The table as soon as it is past `version`, or as it stands after `timeout` seconds.

        Nothing queues up for a watcher: a slow one just skips to the newest table, and asks
        `Table.since` for the steps that it missed.
        """
        return await self._cache.changed(table_id, version, timeout)

    def wake_watchers(self) -> None:
        """End every wait in `changed`, so that a server that is stopping need not sit them out."""
        self._cache.wake_all()

    async def listings(self, caller: Caller, most: int = 100) -> list[Listing]:
        """The tables that a caller hosts or sits at, the last played first."""
        if caller.holder is None:
            return []
        return await self._cache.read(self._store.listings, caller.holder, most)

    async def record(self, table_id: str) -> Record:
        """The game so far. It is refused while it would give away a secret."""
        table = await self.get(table_id)
        if table.game.communal:
            raise Forbidden("no_record", "a companion sees only part of a game, so has no record")
        if table.game.secrets and table.status != "over":
            raise Forbidden("secret", "the record would show hidden cards: finish the game first")
        return await self._cache.labour(self._record, table)

    async def steps(self, table: Table) -> list[Step]:
        """Every step that stands, replayed. They hold secrets: show only `told` and views."""
        match = Match(table.game)
        return await self._cache.labour(lambda: list(map(match.play, self._store.moves(table))))

    def _record(self, table: Table) -> Record:
        company = table.company
        quitter = next((number for number, seat in enumerate(table.seats) if seat.resigned), None)
        quitter = quitter if company.ended == "resigned" else None
        return Record(
            game=table.game.name,
            revision=table.setup.revision,
            players=table.game.players,
            names=company.names,
            played_by=tuple(
                Sitting(seat=s, player=p, from_move=m) for s, p, m in company.played_by
            ),
            ended=Ending(how=company.ended, seat=quitter) if company.ended else None,
            rules=table.game.rules.model_dump(mode="json"),
            moves=tuple(self._store.moves(table)),
        )

    def patience_left(self, table: Table) -> float:
        """Seconds until the awaited seat can be handed to a bot."""
        return max(0.0, table.waiting_since + self._patience - time.time())

    @staticmethod
    def can_start(table: Table) -> bool:
        """Whether the host could start with just those present."""
        return seating.can_start(table)

    async def run(self, function: Callable[[*Args], T], *args: *Args, timeout: float = 600) -> T:
        """Call a module's function in a worker process that bots' turns never wait for."""
        return await self._jobs.run(function, *args, timeout=timeout)

    # Sitting down

    async def create(
        self,
        game: str,
        seats: Sequence[str],
        host: Caller,
        *,
        rules: Mapping[str, object] | None = None,
        names: Mapping[int, str] | None = None,
        hints: bool = True,
    ) -> Table:
        """A new table. Each of `seats` is `human` or a level, and play starts when none is open.

        `names` seats people at the host's own device at once: `{0: "Anna"}`.
        """

        def prepare() -> Write:
            loaded = load(game, len(seats), rules, paths=False)
            return self._opening(loaded, seating.gather(seats, host, names or {}, hints))

        return await self._add(prepare)

    async def open_companion(self, companion: Game, names: Sequence[str], host: Caller) -> Table:
        """A table that keeps track of a real one, for whoever has its link."""
        return await self._add(lambda: self._opening(companion, seating.around_a_box(names, host)))

    async def open_record(
        self,
        record: Record,
        host: Caller,
        seats: Sequence[str] | None = None,
        *,
        names: Mapping[int, str] | None = None,
        hints: bool = True,
    ) -> Table:
        """A table with a record's moves: over and there to replay, or with `seats`, to play on."""

        def prepare() -> Write:
            if len(record.moves) > (most := self._dealer.most_plies):
                raise InputError(f"this record is too long: a table takes at most {most:,} moves")
            match = record.replay()
            game, state, moves = match.game, match.state, match.moves
            if seats is None:
                return self._opening(game, seating.of_record(record, host, state.winners), moves)
            if state.actor is None:
                raise Conflict("game_over", "this game is over, so it can't be played on")
            if len(seats) != game.players:
                raise InputError(f"this game needs {game.players} seats, not {len(seats)}")
            company = seating.gather(seats, host, names or {}, hints)
            return self._opening(game, seating.with_past(company, record), moves)

        return await self._add(prepare)

    async def _add(self, prepare: Callable[[], Write]) -> Table:
        write = await self._cache.labour(prepare)
        await self._cache.commit([write])
        return write.after

    def _opening(self, game: Game, company: Company, moves: Sequence[Move] = ()) -> Write:
        setup = Setup(new_id(), game.name, game.revision, game.rules.model_dump_json(), time.time())
        table = Table(setup, company, setup.load(game.players).start())
        match = Match(table.game)  # the game that tables share, in place of a record's own
        change = self._dealer.settle(table, company, [match.play(move) for move in moves])
        return writing(table, replace(change, company=change.company or company))

    async def token_for(self, table_id: str, key: str | None) -> str:
        """A token for a program to join with: the same one for the same key."""
        if not key:
            return new_secret()
        salt = (await self._cache.held(table_id)).company.salt
        return hmac.new(salt.encode(), digest(key).encode(), "sha256").hexdigest()

    async def join(self, table_id: str, caller: Caller, name: str, key: str = "") -> int:
        """Take the first open seat. The same caller and `key` get the same seat again.

        So a second person at one device needs another `key`.
        """

        def decide(table: Table) -> Change | None:
            if seating.joined(table.company, caller, key) is not None:
                return None
            return self._dealer.settle(table, seating.join(table.company, caller, name, key))

        seat = seating.joined((await self._cache.change(table_id, decide)).company, caller, key)
        assert seat is not None
        return seat

    async def start(self, table_id: str, caller: Caller, bots: str | None = None) -> Table:
        """As the host, fill the open seats with `bots` of a level, or else take them away."""

        def decide(table: Table) -> Change | None:
            company = seating.start(table, caller, bots)
            return None if company is table.company else self._dealer.settle(table, company)

        return await self._cache.change(table_id, decide)

    async def offer_seat(self, table_id: str, caller: Caller, seat: int | None = None) -> str:
        """A token that moves the caller's seat to another device, once. It replaces any other."""
        token = new_secret()

        def decide(table: Table) -> Change:
            number = play.seated(table, caller, seat)
            play.unworn(table)
            return Change(company=table.company.with_seat(number, link=digest(token)))

        await self._cache.change(table_id, decide)
        return token

    async def accept_seat(self, table_id: str, caller: Caller, token: str) -> int:
        """Take over the seat that a token offers. The device that had it becomes a spectator."""
        seat = seating.linked((await self.get(table_id)).company, token)
        await self._cache.change(
            table_id, lambda table: Change(company=seating.move_seat(table.company, caller, token))
        )
        return seat

    async def rematch(self, table_id: str, caller: Caller) -> Table:
        """The company's next table, made by whoever asks first. See `Company.rematch`."""

        def plan(table: Table) -> list[Write]:
            company = seating.next_round(table.company, caller)
            if table.company.rematch:
                return []
            opening = self._opening(table.game, company)
            pointer = Change(company=replace(table.company, rematch=opening.after.id))
            return [writing(table, pointer), opening]

        next_id = (await self._cache.transact(table_id, plan)).company.rematch
        assert next_id is not None
        return await self.get(next_id)

    # Playing

    async def move(self, table_id: str, caller: Caller, ply: int, move: str) -> Table:
        """Make a move, with the chance that follows. An accepted one can be repeated harmlessly."""
        try:
            return await self._cache.change(
                table_id, lambda table: self._dealer.move(table, caller, ply, move)
            )
        except Conflict:
            table = await self._cache.held(table_id)
            if not 0 <= ply < table.ply or len(move) > MAX_NOTATION:
                raise
            accepted = await self._cache.read(self._store.accepted, table_id, ply)
            if accepted and accepted[0] in table.company.seats_of(caller):
                with suppress(InputError):
                    if str(table.game.parse(" ".join(move.lower().split()))) == accepted[1]:
                        return table
            raise

    async def _bot_move(self, seen: Table, move: Move, stand_in: bool) -> Table:
        return await self._cache.change(
            seen.id, lambda table: self._dealer.bot_move(table, seen.ply, move, stand_in)
        )

    async def take_back(self, table_id: str, caller: Caller, ply: int) -> Table:
        """Undo what `Table.undoable` counts. With `ply`, a double tap undoes only once."""
        return await self._cache.change(
            table_id, lambda table: self._dealer.take_back(table, caller, ply)
        )

    async def resign(self, table_id: str, caller: Caller, seat: int | None = None) -> Table:
        """Of two seats the other wins. With more, a bot plays on."""
        return await self._cache.change(table_id, lambda table: play.resign(table, caller, seat))

    async def hand_over(self, table_id: str, caller: Caller, seat: int) -> Table:
        """Give the awaited seat to a bot: one's own at once, another's when patience runs out."""
        return await self._cache.change(
            table_id, lambda table: play.hand_over(table, caller, seat, self.patience_left(table))
        )

    async def reclaim(self, table_id: str, caller: Caller, seat: int | None = None) -> Table:
        """Take one's seat back from the bot that it was handed to."""
        return await self._cache.change(table_id, lambda table: play.reclaim(table, caller, seat))
