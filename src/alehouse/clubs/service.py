"""All that can be done at a club. A method that changes one returns once that is saved."""

import asyncio
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import SystemRandom
from weakref import WeakValueDictionary

from msgspec.structs import replace

from alehouse.clubs import calendar, membership, rounds
from alehouse.clubs.club import Club, ClubGame, Fixture, Member, Order, Sheet
from alehouse.clubs.rounds import Entry
from alehouse.clubs.storage import ClubStore, no_club
from alehouse.core.errors import Conflict, InputError, NotFound, Unavailable
from alehouse.core.names import GUEST, is_guest
from alehouse.language import _, call_in, current
from alehouse.tables.model import Caller, Table, play, seat_links
from alehouse.tables.model.caller import new_secret
from alehouse.tables.model.table import Change, may_be_an_id
from alehouse.tables.service import Tables
from alehouse.tables.storage.store import Overtaken, is_damaged, out_of_reach

MOST_HOSTED = 50
KEPT = 200
"""How many clubs' evenings stay in memory. They are copies, checked at every use."""


class Clubs:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._threads = tables, tables.threads
        self._store = ClubStore(tables.store)
        self._evenings: dict[str, Sheet] = {}
        # A roomful who scan at once would otherwise each overtake all the others.
        self._queues = WeakValueDictionary[str, asyncio.Lock]()

    # Looking

    async def evening(self, club_id: str) -> Sheet:
        """The club as the database has it now, with its last evening's games."""
        kept, known = self._evenings, self._evenings.get(_checked(club_id))
        sheet = await self._threads.quick(self._store.evening, club_id, known)
        kept.pop(club_id, None)
        kept[club_id] = sheet
        while len(kept) > KEPT:
            del kept[next(iter(kept))]
        return replace(sheet, club=calendar.as_of(sheet.club, time.time()))

    async def season(self, club_id: str, number: int | None = None) -> Sheet:
        sheet = await self._threads.slow(self._store.season, _checked(club_id), number)
        if number is not None and not 1 <= number <= sheet.club.season:
            raise NotFound("no_season", _("this club has no such season"))
        return replace(sheet, club=calendar.as_of(sheet.club, time.time()))

    async def of(self, caller: Caller) -> list[Club]:
        """Those that a caller hosts or belongs to, the last active first."""
        return await self._threads.quick(self._store.of_holders, caller.holders)

    async def tables_in_play(self, sheet: Sheet) -> dict[str, Table]:
        """They hold secrets: show only a spectator's view."""
        found = {}
        for table_id in (game.fixture.id for game in sheet.games if game.in_play):
            with suppress(InputError):  # one that is gone can still be ended by a host
                found[table_id] = await self._tables.get(table_id)
        return found

    # Changing

    async def _change(self, club_id: str, decide: Callable[[Sheet], Club | Entry]) -> Entry:
        """Commit what `decide` proposes, and ask again if another server got there first."""
        async with self._queues.setdefault(club_id, asyncio.Lock()):
            sheet = await self.evening(club_id)
            while True:
                plan = await self._threads.slow(call_in, current(), decide, sheet)
                entry = plan if isinstance(plan, Entry) else Entry(plan)
                with suppress(Overtaken):
                    if entry != Entry(sheet.club):
                        await self._threads.quick(self._store.commit, sheet, entry)
                    return entry
                tried, sheet = sheet.version, await self.evening(club_id)
                if sheet.version == tried:
                    raise out_of_reach()  # by nobody, so trying again would never end

    async def as_host(
        self, club_id: str, caller: Caller, decide: Callable[[Sheet], Club | Entry]
    ) -> Entry:
        """Commit what one of the functions of `membership` or `calendar` proposes."""

        def if_allowed(sheet: Sheet) -> Club | Entry:
            sheet.club.need_host(caller)
            return decide(sheet)

        return await self._change(club_id, if_allowed)

    async def create(self, name: str, host: Caller) -> Club:
        """Asking again gives the same club, for as long as it has no member."""
        club = membership.found(name, host, time.time())
        async with self._queues.setdefault(host.known(), asyncio.Lock()):
            hosted = [each for each in await self.of(host) if each.is_host(host)]
            if same := [each for each in hosted if each.name == club.name and not each.members]:
                return same[0]
            if len(hosted) >= MOST_HOSTED:
                raise Conflict("too_many", _("you can host at most {n} clubs", n=MOST_HOSTED))
            await self._threads.quick(self._store.commit, None, Entry(club))
        return club

    # Members

    async def token_for(self, club_id: str, key: str | None) -> str:
        """A token for a program to join with: the same one for the same key."""
        club = (await self.evening(club_id)).club
        return membership.token_for(club, key) if key else new_secret()

    async def arrive(self, club_id: str, caller: Caller, name: str = "") -> Member:
        entry = await self._change(
            club_id, lambda sheet: membership.arrive(sheet, caller, name, time.time())
        )
        member = entry.club.member_of(caller)
        assert member is not None
        return member

    async def leave(self, club_id: str, caller: Caller) -> None:
        await self._change(club_id, lambda sheet: membership.leave(sheet.club, caller))

    async def rename(self, caller: Caller, name: str) -> None:
        """A player's name, in all of their clubs."""

        def decide(sheet: Sheet) -> Club:
            club = sheet.club
            for member in (each for each in sheet.club.members if caller.owns(each.holder)):
                club = membership.rename(club, member, name)
            return club

        for club in await self.of(caller):
            await self._change(club.id, decide)

    async def remove_name(self, caller: Caller) -> dict[str, set[int]]:
        """Make a player a Guest in all of their clubs, and give their seats there by game."""

        def decide(ids: Collection[str], sheet: Sheet) -> Club:
            club = sheet.club
            for member in sheet.club.members:
                if member.id in ids and not is_guest(member.name):
                    club = membership.rename(club, member, GUEST)
            return club

        seats: dict[str, set[int]] = {}
        traces = await self._threads.slow(self._store.traces, caller.holders)
        for club_id, members in traces.items():
            await self._change(club_id, partial(decide, members))
            for game_id, seat in (each for games in members.values() for each in games.items()):
                seats.setdefault(game_id, set()).add(seat)
        return seats

    async def accept_link(self, club_id: str, caller: Caller, token: str) -> None:
        """Become a member, with their seat. That moves first, so that asking again is safe."""
        sheet = await self.evening(club_id)
        member = membership.linked(sheet.club, caller, token)
        for fixture in (game.fixture for game in sheet.games if game.in_play):
            if member.id in fixture.members:
                await self._give_seat(fixture, fixture.members.index(member.id), caller)
        await self._change(
            club_id, lambda sheet: membership.accept_link(sheet, caller, token, time.time())
        )

    async def _give_seat(self, fixture: Fixture, seat: int, caller: Caller) -> None:
        def decide(table: Table) -> Change | None:
            if table.status != "playing" or not self._tables.mode(table).may_give_back(table, seat):
                return None
            company = seat_links.moved(table, seat, caller, by_host=True)
            return None if company == table.company else Change(company=company)

        with suppress(NotFound):
            await self._tables.change(fixture.id, decide)

    # Games

    async def start_round(
        self, club_id: str, caller: Caller, order: Order, after: tuple[int, int] | None = None
    ) -> Entry:
        """With `after`, the season and its number of games as the host saw them, only once."""
        (await self.evening(club_id)).club.need_host(caller)
        season = (await self.season(club_id)).games

        def decide(sheet: Sheet) -> Entry:
            club, terms = sheet.club, self._tables.terms
            if after not in (None, (club.season, club.games)) and sheet.awaited:
                return Entry(club)
            return rounds.next_round(sheet, season, order, terms, SystemRandom(), time.time())

        entry = await self.as_host(club_id, caller, decide)
        self._tables.adopt(entry.tables)
        return entry

    async def enter(
        self, club_id: str, caller: Caller, key: str, game: str, places: Mapping[str, int]
    ) -> None:
        await self.as_host(
            club_id, caller, lambda sheet: rounds.by_hand(sheet, key, game, places, time.time())
        )

    async def set_void(self, club_id: str, caller: Caller, game_id: str, void: bool) -> None:
        """Standings and ratings are never stored, so all that followed it follows suit."""
        game = await self.game(club_id, caller, game_id)
        amended = replace(game.fixture, void=void)
        await self.as_host(club_id, caller, lambda sheet: Entry(sheet.club, amended=amended))

    async def correct(
        self, club_id: str, caller: Caller, game_id: str, places: Sequence[int]
    ) -> Fixture:
        amended = rounds.corrected(await self.game(club_id, caller, game_id), places)
        await self.as_host(club_id, caller, lambda sheet: Entry(sheet.club, amended=amended))
        return amended

    async def end_table(self, club_id: str, caller: Caller, game_id: str) -> None:
        """With no result, unless it has just had one."""
        if (await self.game(club_id, caller, game_id)).in_play:
            try:
                await self._tables.change(game_id, play.abandon)
            except (NotFound, Unavailable) as error:
                if isinstance(error, Unavailable) and not is_damaged(error):
                    raise
                await self.set_void(club_id, caller, game_id, True)

    async def game(self, club_id: str, caller: Caller, game_id: str) -> ClubGame:
        """Any of the club's, for a host."""
        (await self.evening(club_id)).club.need_host(caller)
        known = may_be_an_id(game_id)
        if known and (game := await self._threads.quick(self._store.game, club_id, game_id)):
            return game
        raise NotFound("no_game", _("this club has no such game"))


def _checked(club_id: str) -> str:
    if not may_be_an_id(club_id):
        raise no_club()
    return club_id
