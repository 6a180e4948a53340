"""All that can be done at tables. Use it on one event loop, inside `async with`.

A method that changes a table returns once the change is in the database. A refusal is a
`ServiceError` with a code, an `IllegalMove`, or a plain `InputError` for a bad name, rule or level.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Self

from msgspec.structs import replace

from alehouse.bots import SUBSTITUTE
from alehouse.core.catalogue import load
from alehouse.core.errors import Conflict, InputError, ServiceError
from alehouse.core.game import MAX_NOTATION, Game, Move, Step, tidied
from alehouse.core.match import Match
from alehouse.core.record import Record
from alehouse.language import _, call_in, current
from alehouse.tables.bot_turns import BotTurns
from alehouse.tables.cache import Cache
from alehouse.tables.model import Mode, Terms, lobby, mode_of, play, seat_links, seating
from alehouse.tables.model.caller import Caller, new_secret
from alehouse.tables.model.company import Company
from alehouse.tables.model.rematch import next_round
from alehouse.tables.model.table import Change, Listing, Table, Write
from alehouse.tables.storage.saving import Saver
from alehouse.tables.storage.store import Store
from alehouse.tables.storage.threads import Threads
from alehouse.tables.transactions import transact
from alehouse.tables.upkeep import Upkeep
from alehouse.tables.watchers import Watchers
from alehouse.workers.staff import Staff

REPLAYS_KEPT = 8


class Tables:
    def __init__(self, store: Store, terms: Terms, keep_days: float | None = None) -> None:
        self.store, self.terms, self._keep_days = store, terms, keep_days
        self.threads, self._watchers = Threads(store), Watchers()
        self.staff = Staff.in_processes() if terms.served else Staff.in_place()
        self._bots = BotTurns(self._bot_move, self.staff, alone=not store.shared)
        self._cache = Cache(store, self.threads, self._watchers.wake, self._bots.notice)
        tell = partial(self._cache.keep, ours=True)
        self._saver = Saver(store, self.threads, tell, self._watchers.by_table)
        self._replayed: dict[tuple[str, int], list[Step]] = {}

    async def __aenter__(self) -> Self:
        storage = self.store, self.threads, self._cache, self._saver
        self._upkeep = Upkeep(*storage, self._watchers.by_table, self._bots, self._keep_days)
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._upkeep.close()
        await self._bots.close()
        await self.staff.aclose()
        await self._saver.close()
        self.threads.close()
        self.store.close()

    def mode(self, table: Table) -> Mode:
        return mode_of(table.game.name, table.company, self.terms)

    async def change(self, table_id: str, decide: Callable[[Table], Change | None]) -> Table:
        """Commit what `decide` proposes, if anything."""

        def plan(table: Table) -> list[Write]:
            return [Write.of(table, change)] if (change := decide(table)) else []

        return await transact(self._cache, self._saver, table_id, plan)

    def adopt(self, writes: Sequence[Write]) -> None:
        """Hear of tables that were saved with `Store.add`, so that their bots begin at once."""
        for write in writes:
            self._cache.keep(write.after, ours=True)

    async def _reseat(self, table_id: str, propose: Callable[[Table], Company]) -> Table:
        """Commit a company, if it differs. Play starts if that leaves no seat open."""

        def decide(table: Table) -> Change | None:
            company = propose(table)
            return None if company == table.company else self.mode(table).settle(table, company)

        return await self.change(table_id, decide)

    async def _unless_fixed(self, table_id: str) -> None:
        if refusal := self.mode(await self._cache.held(table_id)).why_seats_are_fixed():
            raise refusal

    # Looking

    async def get(self, table_id: str) -> Table:
        """The table as the database has it now."""
        return await self._cache.fresh(table_id)

    async def changed(self, table_id: str, version: int, timeout: float) -> Table:
        """The table as soon as it is past `version`, or as it stands after `timeout` seconds.

        Nothing queues up for a watcher: a slow one just skips to the newest table, and asks
        `Table.since` for the steps that it missed.
        """
        table = await self._cache.held(table_id)
        if table.version != version:
            return table if table.version > version else await self._cache.fresh(table_id)
        await self._watchers.wait(table_id, timeout)
        return await self._cache.held(table_id)

    def wake_watchers(self) -> None:
        """End every wait in `changed`, so that a server that is stopping need not sit them out."""
        self._watchers.wake(*self._watchers.by_table)

    async def listings(self, caller: Caller, most: int = 100) -> list[Listing]:
        """The tables that a caller hosts or sits at, the last played first."""
        if caller.holder is None:
            return []
        listings = await self.threads.quick(self.store.listings, caller.holders, most)
        for number, listing in enumerate(listings):
            if listing.company.misjudged:  # only its moves can say who won
                with suppress(ServiceError):
                    listings[number] = replace(
                        listing, company=(await self.get(listing.id)).company
                    )
            elif listing.company.turn_days and listing.awaits(caller):  # or when the turn began
                with suppress(ServiceError):
                    table = await self.get(listing.id)
                    deadline = self.mode(table).slow_deadline(table)
                    listings[number] = replace(listing, actor=table.actor, deadline=deadline)
        return listings

    async def record(self, table_id: str) -> Record:
        """The game so far. It is refused while it would give away a secret."""
        table = await self.get(table_id)
        if refusal := self.mode(table).why_no_record(table):
            raise refusal
        return await self.threads.slow(lambda: table.record(self.store.moves(table)))

    async def steps(self, table: Table) -> list[Step]:
        """Every step that stands. They hold secrets: show only `told` and views."""
        if table.length == len(table.recent):
            return [played.step for played in table.recent]

        def replay() -> list[Step]:
            return list(map(Match(table.game).play, self.store.moves(table)))

        kept, key = self._replayed, (table.id, table.ply)  # a replay's page asks at every step
        steps = kept[key] = kept.pop(key, []) or await self.threads.slow(replay)
        while len(kept) > REPLAYS_KEPT:
            del kept[next(iter(kept))]
        return steps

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
        counting: bool = True,
        turn_days: int = 0,
    ) -> Table:
        """A new table. Each of `seats` is `human` or a level, and play starts when none is open.

        `names` seats people at the host's own device at once: `{0: "Anna"}`.
        """

        def prepare() -> Write:
            loaded = load(game, len(seats), rules, paths=False)
            company = seating.gather(
                loaded,
                seats,
                host,
                names or {},
                hints=hints,
                counting=counting,
                turn_days=turn_days,
            )
            if any(self.terms.lacks(loaded, seat.bot) for seat in company.seats):
                raise InputError(
                    _("with these rules, a level above medium needs a server: choose a lower one")
                )
            return self._opening(loaded, company)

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
            if len(record.moves) > (most := self.terms.most_plies):
                raise InputError(
                    _("this record is too long: a table takes at most {n:,} moves", n=most)
                )
            match = record.replay()
            game, state, moves = match.game, match.state, match.moves
            if seats is None:
                return self._opening(game, seating.of_record(record, host, state), moves)
            if state.actor is None:
                raise Conflict("game_over", _("this game is over, so it can't be played on"))
            if len(seats) != game.players:
                cause = _(
                    "this game needs {n} seats, not {given}", n=game.players, given=len(seats)
                )
                raise InputError(cause)
            players = [SUBSTITUTE if self.terms.lacks(game, seat) else seat for seat in seats]
            company = seating.gather(game, players, host, names or {}, hints=hints)
            return self._opening(game, seating.with_past(company, record), moves)

        return await self._add(prepare)

    async def open_exercise(
        self, game: Game, company: Company, moves: Sequence[Move] = ()
    ) -> Table:
        """A table to learn at, after `moves`. See `seating.for_exercise`."""
        return await self._add(lambda: self._opening(game, company, moves))

    async def _add(self, prepare: Callable[[], Write]) -> Table:
        write = await self.threads.slow(call_in, current(), prepare)
        await self._saver.save([write])
        return write.after

    def _opening(self, game: Game, company: Company, moves: Sequence[Move] = ()) -> Write:
        return mode_of(game.name, company, self.terms).open(game, company, moves)

    async def token_for(self, table_id: str, key: str | None) -> str:
        """A token for a program to join with: the same one for the same key."""
        return lobby.token_for((await self.get(table_id)).company, key) if key else new_secret()

    async def join(
        self, table_id: str, caller: Caller, name: str, key: str = "", seat: int | None = None
    ) -> int:
        """Take `seat`, or the first that is open. The same caller and `key` get the same one again.

        So a second person at one device needs another `key`.
        """

        def propose(table: Table) -> Company:
            if lobby.joined(table.company, caller, key) is not None:
                return table.company
            return lobby.join(table.company, caller, name, key, seat)

        taken = lobby.joined((await self._reseat(table_id, propose)).company, caller, key)
        assert taken is not None
        return taken

    async def rename(self, table_id: str, caller: Caller, seat: int, name: str) -> Table:
        """Change one's name, before play starts."""
        return await self._reseat(table_id, lambda table: lobby.rename(table, caller, seat, name))

    async def free_seat(self, table_id: str, caller: Caller, seat: int) -> Table:
        """Before play starts, leave one's seat, or as the host, free any."""
        return await self._reseat(table_id, lambda table: lobby.free(table, caller, seat))

    async def start(self, table_id: str, caller: Caller, bots: str | None = None) -> Table:
        """As the host, fill the open seats with `bots` of a level, or else take them away."""
        return await self._reseat(table_id, lambda table: lobby.start(table, caller, bots))

    async def offer_seat(self, table_id: str, caller: Caller, seat: int | None = None) -> str:
        """A token that moves a seat to another device, once. It replaces any other.

        The seat is the caller's own, or one that they give back as the host.
        """
        await self._unless_fixed(table_id)
        token = new_secret()
        await self._reseat(table_id, lambda table: seat_links.offer(table, caller, seat, token))
        return token

    async def accept_seat(self, table_id: str, caller: Caller, token: str) -> int:
        """Take over the seat that a token offers. The device that had it becomes a spectator."""
        table = await self._reseat(table_id, lambda table: seat_links.accept(table, caller, token))
        return seat_links.linked(table, caller, token)

    async def rematch(
        self, table_id: str, caller: Caller, harder: bool = False, without: Collection[int] = ()
    ) -> Table:
        """The company's next table, made by whoever asks first. See `Company.rematch`."""
        await self._unless_fixed(table_id)

        def plan(table: Table) -> list[Write]:
            company = next_round(table, caller, harder, without)
            if table.company.rematch:
                return []
            newest = type(table.game)(table.game.players, table.game.rules)  # of the revisions
            opening = self._opening(newest, company)
            pointer = Change(company=replace(table.company, rematch=opening.after.id))
            return [Write.of(table, pointer), opening]

        next_id = (await transact(self._cache, self._saver, table_id, plan)).company.rematch
        assert next_id is not None
        return await self.get(next_id)

    # Playing

    async def move(self, table_id: str, caller: Caller, ply: int, move: str) -> Table:
        """Make a move, with the chance that follows. An accepted one can be repeated harmlessly."""
        try:
            return await self.change(
                table_id, lambda table: self.mode(table).move(table, caller, ply, move)
            )
        except Conflict:
            table = await self._cache.held(table_id)
            if not 0 <= ply < table.ply or len(move) > MAX_NOTATION:
                raise
            accepted = await self.threads.quick(self.store.accepted, table_id, ply)
            if accepted and accepted[0] in table.company.seats_of(caller):
                with suppress(InputError):
                    if str(table.game.parse(tidied(move))) == accepted[1]:
                        return table
            raise

    async def _bot_move(self, seen: Table, move: Move, stand_in: bool) -> Table:
        return await self.change(
            seen.id, lambda table: self.mode(table).bot_move(table, seen.ply, move, stand_in)
        )

    async def take_back(self, table_id: str, caller: Caller, ply: int) -> Table:
        """Undo what `Mode.undoable` counts. With `ply`, a double tap undoes only once."""
        return await self.change(
            table_id, lambda table: self.mode(table).take_back(table, caller, ply)
        )

    async def choose(self, table_id: str, caller: Caller, ply: int, choice: str) -> Table:
        """Press a button of `Mode.speech`."""
        return await self.change(
            table_id, lambda table: self.mode(table).choose(table, caller, ply, choice)
        )

    async def resign(self, table_id: str, caller: Caller, seat: int | None = None) -> Table:
        """Of two seats the other wins. With more, a bot plays on."""
        await self._unless_fixed(table_id)
        return await self.change(table_id, lambda table: play.resign(table, caller, seat))

    async def hand_over(
        self, table_id: str, caller: Caller, seat: int, paced: bool = False
    ) -> Table:
        """Give the awaited seat to a bot: one's own at once, another's when patience runs out.

        If it is `paced` and only bots are left, each of its turns waits for `carry_on`.
        Such a seat of one's own need not be the awaited one.
        """
        await self._unless_fixed(table_id)
        return await self.change(
            table_id,
            lambda table: play.hand_over(
                table, caller, seat, self.mode(table).patience_left(table), paced
            ),
        )

    async def carry_on(self, table_id: str, caller: Caller, ply: int) -> Table:
        """Let bots that are paused at `ply` play another round."""
        return await self.change(table_id, lambda table: play.carry_on(table, caller, ply))

    async def reclaim(self, table_id: str, caller: Caller, seat: int | None = None) -> Table:
        """Take one's seat back from the bot that it was handed to."""
        return await self.change(table_id, lambda table: play.reclaim(table, caller, seat))
