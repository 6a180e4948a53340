"""Takes a player's name out of stored tables and results. It blocks, and can safely be repeated.

A game stays whole: each of their seats is a Guest's from its first row on.
"""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from alehouse.core.names import GUEST, distinct, is_guest
from alehouse.tables.model import Caller, Company
from alehouse.tables.model.results import Result
from alehouse.tables.storage import results as stored_results
from alehouse.tables.storage.schema import changes, holders, results
from alehouse.tables.storage.store import Overtaken, Store, out_of_reach

TRIES = 50
"""How often a table's moves may get in first."""

log = logging.getLogger(__name__)
_read_company = msgspec.json.Decoder(Company).decode


class Removal:
    def __init__(
        self, store: Store, caller: Caller, name: str, besides: Mapping[str, Collection[int]]
    ) -> None:
        """`besides` has seats, by game, that are theirs although no hash of theirs says so."""
        self._store, self._caller, self._chosen, self._besides = store, caller, name, besides
        self._names = Counter[str]()
        """How often they have gone by each. A record's and a companion's seats have only a name."""

    def run(self) -> None:
        games = self._survey()
        done: set[str] = set()
        while games:
            for game_id in games:
                self._rewrite(game_id)
            done |= games
            games = self._tables_now() - done  # a rematch may have taken the name along meanwhile

    def _survey(self) -> set[str]:
        """The ids of their games. Only a search of all rows finds a seat that they have left."""
        mentions = (changes.c.company.contains(holder) for holder in self._caller.holders)
        query = sa.select(changes.c.table_id).where(
            changes.c.company.is_not(None), sa.or_(*mentions)
        )
        with self._store.transaction() as connection:
            tables = set(connection.scalars(query))
            for table_id in tables:
                for company in _companies(connection, table_id).values():
                    self._names.update(company.seats[n].name for n in self._own_seats(company))
            ended = stored_results.of_holders(connection, self._caller.holders)
        self._names.update(r.seats[n].name for r in ended for n in r.own_seats(self._caller))
        return {*tables, *(result.id for result in ended), *self._besides}

    def _tables_now(self) -> set[str]:
        query = sa.select(holders.c.table_id).where(holders.c.holder.in_(self._caller.holders))
        with self._store.transaction() as connection:
            return set(connection.scalars(query))

    def _rewrite(self, game_id: str) -> None:
        for _try in range(TRIES):
            with suppress(Overtaken), self._store.transaction(game_id) as connection:
                self._rewrite_result(connection, game_id, self._rewrite_table(connection, game_id))
                return
        raise out_of_reach()

    def _rewrite_table(self, connection: sa.Connection, table_id: str) -> set[int]:
        """Gives the seats that are theirs in the end.

        It also adds a change. That keeps other writers out, and makes every copy catch up.
        """
        here = changes.c.table_id == table_id
        newest = changes.select().where(here).order_by(changes.c.version.desc()).limit(1)
        last = connection.execute(newest).first()
        if last is None or not (old := _companies(connection, table_id)):
            return set()
        theirs = self._seats(old, self._besides.get(table_id, ()))
        others = {
            seat.name
            for version, company in old.items()
            for number, seat in enumerate(company.seats)
            if number not in theirs[version]
        }
        new = {version: self._without(old[version], theirs[version], others) for version in old}
        if new != old:
            connection.execute(changes.insert(), _following(last, new[max(new)]))
            for version in (version for version in new if new[version] != old[version]):
                its_row = changes.update().where(here, changes.c.version == version)
                connection.execute(its_row.values(company=_text(new[version])))
        return theirs[max(theirs)]

    def _own_seats(self, company: Company) -> set[int]:
        """One for each hash at most, since two browsers may have met before they were one."""
        held = {seat.holder for seat in company.seats} & self._caller.holders
        return {n for holder in held if (n := company.own_seat(Caller(holder))) is not None}

    def _seats(self, past: Mapping[int, Company], besides: Collection[int]) -> dict[int, set[int]]:
        """Those that bear their name, in each of a table's companies."""
        own = {company.seats[n].name for company in past.values() for n in self._own_seats(company)}
        # A seat keeps its name when a link moves it from their device, or to it.
        moved = own & {s.name for company in past.values() for s in company.seats if s.moved}

        def among(company: Company) -> Iterable[int]:
            yield from self._own_seats(company)
            seats = dict(enumerate(company.seats))
            yield from (n for n, seat in seats.items() if n in besides or seat.name in moved)
            yield from self._by_name(
                {n: s.name for n, s in seats.items() if s.holder is None or s.name == s.was}
            )

        return {version: set(among(company)) for version, company in past.items()}

    def _by_name(self, names: Mapping[int, str]) -> set[int]:
        """One seat at most, since a friend may once have sat down at their browser."""
        usual_first = [self._chosen, *(name for name, _count in self._names.most_common())]
        for name in (name for name in usual_first if name and not is_guest(name)):
            if found := {number for number in names if names[number] == name}:
                return found
        return set()

    def _without(self, company: Company, theirs: set[int], others: set[str]) -> Company:
        names = _as_guests([seat.name for seat in company.seats], theirs, others)
        were = [seat.was for seat in company.seats]
        were = _as_guests(were, self._by_name(dict(enumerate(were))))
        seats = zip(company.seats, names, were, strict=True)
        return replace(company, seats=tuple(replace(s, name=n, was=w) for s, n, w in seats))

    def _rewrite_result(self, connection: sa.Connection, game_id: str, theirs: set[int]) -> None:
        here = results.c.id == game_id
        # This locks it, or two who are removed at once could each put the other's name back.
        if not connection.execute(results.update().where(here).values(at=results.c.at)).rowcount:
            return
        text = connection.execute(sa.select(results.c.result).where(here)).scalar_one()
        result = stored_results.read(text)
        theirs = {*theirs, *self._besides.get(game_id, ()), *self._placings(result)}
        names = _as_guests([seat.name for seat in result.seats], theirs)
        seats = (replace(seat, name=name) for seat, name in zip(result.seats, names, strict=True))
        stored_results.rewrite(connection, replace(result, seats=tuple(seats)))

    def _placings(self, result: Result) -> Collection[int]:
        """With no seat of their own, they may have played on under their name in a record."""
        held = {n: s.name for n, s in enumerate(result.seats) if self._caller.owns(s.holder)}
        return result.own_seats(self._caller) or self._by_name(held)


def _as_guests(names: Sequence[str], theirs: set[int], others: Collection[str] = ()) -> list[str]:
    found = list(names)
    for number, name in enumerate(names):
        if number in theirs and not is_guest(name):
            found[number] = distinct(GUEST, [*found[:number], *found[number + 1 :], *others])
    return found


def _companies(connection: sa.Connection, table_id: str) -> dict[int, Company]:
    query = sa.select(changes.c.version, changes.c.company)
    rows = connection.execute(query.where(changes.c.table_id == table_id, changes.c.company != ""))
    try:
        return {row.version: _read_company(row.company) for row in rows.all()}
    except msgspec.DecodeError:
        log.error("Table %s is damaged, so a name that was removed may still be in it", table_id)
        return {}


def _following(last: Any, company: Company) -> dict[str, object]:
    """A change of company alone. It has the last one's time, so that no old game seems new."""
    ply = last.ply + bool(last.undone) + len(last.moves.splitlines())
    nothing = {"seat": None, "undone": 0, "moves": "", "company": _text(company)}
    return {**last._asdict(), **nothing, "version": last.version + 1, "ply": ply}


def _text(company: Company) -> str:
    return msgspec.json.encode(company).decode()
