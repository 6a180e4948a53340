import asyncio
import time
from contextlib import asynccontextmanager

import pytest
from support.tables import ANNA, BEN, CLEO, HOST, service, until

from alehouse import InputError
from alehouse.clubs import calendar, membership
from alehouse.clubs import service as clubs_service
from alehouse.clubs.club import Order
from alehouse.clubs.export import games_sheet, standings_sheet
from alehouse.clubs.ratings import ratings
from alehouse.clubs.service import Clubs
from alehouse.clubs.standings import standings
from alehouse.core.errors import Conflict, Forbidden, NotFound
from alehouse.tables.model import Caller
from alehouse.tables.storage.backup import back_up, restore
from alehouse.web.server.settings import Settings

pytestmark = pytest.mark.anyio

DUEL = Order("pig", table_size=2)
PEOPLE = {"Anna": ANNA, "Ben": BEN, "Cleo": CLEO}


class Night:
    """A club of HOST's at one server."""

    def __init__(self, tables, club_id=None):
        self.tables, self.clubs, self.id = tables, Clubs(tables), club_id

    async def sheet(self):
        return await self.clubs.evening(self.id)

    async def as_host(self, decide):
        return (await self.clubs.as_host(self.id, HOST, decide)).club

    async def round(self, order=DUEL):
        return (await self.clubs.start_round(self.id, HOST, order)).fixtures

    async def member(self, caller):
        return (await self.sheet()).club.member_of(caller)

    async def points(self, season=False):
        sheet = await (self.clubs.season(self.id) if season else self.sheet())
        return {sheet.club.names[line.member]: line.points for line in standings(sheet.games)}


@asynccontextmanager
async def night(data, *names, **terms):
    async with service(data, **terms) as tables:
        here = Night(tables)
        here.id = (await here.clubs.create("The Jug", HOST)).id
        for name in names:
            await here.clubs.arrive(here.id, PEOPLE.get(name) or Caller.of(name), name)
        yield here


@pytest.fixture
def url(tmp_path, database):
    return Settings(tmp_path, database).database_url()


async def test_at_two_servers_each_arrival_round_and_result_counts_once(url):
    async with night(url) as one, service(url) as tables:
        two, people = Night(tables, one.id), {f"P{n}": Caller.of(f"p{n}") for n in range(8)}
        await asyncio.gather(
            *(
                at.clubs.arrive(one.id, who, name)
                for name, who in people.items()
                for at in (one, two)
            )
        )
        assert len((await two.sheet()).club.present) == 8
        for number in (1, 2, 3):
            taps = await asyncio.gather(
                *(s.round() for s in (one, two) * 2), return_exceptions=True
            )
            (fixtures,) = (tap for tap in taps if not isinstance(tap, Conflict))
            names = (await one.sheet()).club.names
            # Both players resign at once, each at both servers.
            ends = (
                at.tables.resign(fixture.id, people[names[member]])
                for fixture in fixtures
                for member in fixture.members
                for at in (one, two)
            )
            await asyncio.gather(*ends, return_exceptions=True)
            for at in (one, two):
                lines = standings((await at.sheet()).games)
                assert [line.played for line in lines] == [number] * 8
                assert sum(line.won for line in lines) == 4 * number
                assert sum((await at.points(season=True)).values()) == 12 * number


async def test_a_round_is_saved_whole_or_not_at_all(url):
    async with night(url, "Anna", "Ben") as here:
        with here.tables.store.transaction() as connection:
            connection.exec_driver_sql("ALTER TABLE holders RENAME TO away")
        with pytest.raises(InputError, match="can't reach"):
            await here.round()
        assert ((sheet := await here.sheet()).club.round, sheet.games) == (0, ())


async def test_a_hosts_second_tap_gets_the_same_club_round_and_result(tmp_path):
    async with night(tmp_path) as here:
        assert (await here.clubs.create("The Jug", HOST)).id == here.id
        ids = [(await here.clubs.arrive(here.id, PEOPLE[name], name)).id for name in PEOPLE]
        for _ in "12":
            await here.clubs.start_round(here.id, HOST, Order("pig"), after=(1, 0))
        for _ in "12":
            await here.clubs.enter(here.id, HOST, "key", "booty", {ids[0]: 5, ids[1]: 2})
        assert [game.fixture.kind for game in (await here.sheet()).games] == ["table", "box"]
        assert await here.points() == {"Ben": 3, "Anna": 0}


async def test_an_odd_players_bot_plays_but_holds_up_no_round_and_counts_as_a_bye(tmp_path):
    async with night(tmp_path, *PEOPLE) as here:
        duel, odd = await here.round(Order("pig", table_size=2, odd_player="random"))
        table = await here.tables.get(odd.id)
        assert [seat.bot for seat in table.seats] == [None, "random"]
        assert (table.status, table.company.hints) == ("playing", False)
        await here.clubs.end_table(here.id, HOST, duel.id)
        assert await here.points() == {table.seats[0].name: 1.5}
        assert (await here.round())[-1].members != odd.members


async def test_voiding_a_result_leaves_all_as_if_it_had_not_been(tmp_path):
    async with night(tmp_path, "Anna", "Ben") as here:
        for loser in (BEN, ANNA, ANNA):
            await here.tables.resign((await here.round())[0].id, loser)
        first, *rest = games = (await here.sheet()).games
        await here.clubs.set_void(here.id, HOST, first.fixture.id, True)
        assert await here.points() == await here.points(season=True) == {"Ben": 6, "Anna": 0}
        assert ratings((await here.clubs.season(here.id)).games) == ratings(rest) != ratings(games)
        await here.clubs.set_void(here.id, HOST, first.fixture.id, False)
        assert (await here.sheet()).games == games


async def test_the_table_and_the_club_agree_that_a_bot_wins_nobody_a_game(tmp_path):
    async with night(tmp_path, "Anna", "Ben", chance=["die 6"] * 20, patience=0) as here:
        (fixture,) = await here.round(Order("pig", {"target": 6}))
        first, second = (await here.tables.get(fixture.id)).company.names
        await here.tables.hand_over(fixture.id, PEOPLE[second], 0)
        table = await until(here.tables, fixture.id, lambda table: table.status == "over")
        assert (table.state.winners, table.company.winners) == ((0,), (1,))
        assert (await here.tables.record(fixture.id)).resigned == (0,)
        assert await here.points() == {second: 3, first: 0}


async def test_a_corrected_result_counts_once_and_for_its_own_evening(tmp_path):
    async with night(tmp_path, "Anna", "Ben") as here:
        (fixture,) = await here.round()
        first, second = (await here.tables.get(fixture.id)).company.names
        for too_soon in (
            here.clubs.correct(here.id, HOST, fixture.id, [2, 1]),
            here.as_host(calendar.next_season),
        ):
            with pytest.raises(Conflict):
                await too_soon
        await here.clubs.end_table(here.id, HOST, fixture.id)
        await here.as_host(lambda sheet: calendar.closed(sheet.club))
        await here.clubs.arrive(here.id, ANNA)
        for _ in "12":
            await here.clubs.correct(here.id, HOST, fixture.id, [2, 1])
        assert await here.points() == {}
        assert await here.points(season=True) == {second: 3, first: 0}


async def test_a_table_that_has_been_deleted_can_still_be_ended(tmp_path):
    async with night(tmp_path, "Anna", "Ben") as here:
        (fixture,) = await here.round()
        here.tables.store.delete(fixture.id, 1)
        assert await here.clubs.tables_in_play(await here.sheet()) == {}
        await here.clubs.end_table(here.id, HOST, fixture.id)
        assert not (await here.sheet()).awaited


async def test_an_evening_lapses_and_a_slow_game_counts_for_the_one_that_dealt_it(
    tmp_path, monkeypatch
):
    async with night(tmp_path, "Anna", "Ben") as here:
        (slow,) = await here.round(Order("pig", turn_days=3))
        next_week = time.time() + 7 * 86_400
        monkeypatch.setattr(time, "time", lambda: next_week)
        assert not (await here.sheet()).club.present
        for who in (ANNA, BEN):
            await here.clubs.arrive(here.id, who)
        (live,) = await here.round()
        assert (live.evening, live.round) == (2, 1)
        for fixture in (slow, live):
            await here.tables.resign(fixture.id, BEN)
        assert await here.points() == {"Anna": 3, "Ben": 0}
        assert await here.points(season=True) == {"Anna": 6, "Ben": 0}
        await here.as_host(calendar.next_season)
        assert await here.points(season=True) == {}
        assert len((await here.clubs.season(here.id, 1)).games) == 2


async def test_only_hosts_run_a_club_and_one_always_stays(tmp_path):
    async with night(tmp_path, "Anna", "Ben") as here:
        (fixture,) = await here.round()
        anna, clubs = await here.member(ANNA), here.clubs
        for refused in (
            clubs.start_round(here.id, ANNA, DUEL),
            clubs.end_table(here.id, ANNA, fixture.id),
            clubs.set_void(here.id, ANNA, fixture.id, True),
            clubs.enter(here.id, ANNA, "key", "pig", {}),
        ):
            with pytest.raises(Forbidden):
                await refused
        elsewhere = await clubs.create("Another", CLEO)
        with pytest.raises(NotFound):
            await clubs.end_table(elsewhere.id, CLEO, fixture.id)
        await here.as_host(lambda sheet: membership.set_host(sheet.club, anna, True))
        await clubs.end_table(here.id, ANNA, fixture.id)
        cleo = await clubs.arrive(elsewhere.id, CLEO, "Cleo")
        with pytest.raises(Conflict, match="needs a host"):
            await clubs.as_host(elsewhere.id, CLEO, lambda s: membership.remove(s.club, cleo))


async def test_a_hosts_link_gives_a_member_their_seat_in_another_browser(tmp_path):
    async with night(tmp_path, "Anna", "Ben") as here:
        (fixture,) = await here.round(Order("booty"))
        anna, again = await here.member(ANNA), Caller.of("anna again")
        assert (await here.clubs.arrive(here.id, again, "anna")).name == "anna 2"
        await here.as_host(lambda sheet: membership.offer_link(sheet.club, anna, "token"))
        for rival in (HOST, BEN):
            with pytest.raises(Forbidden, match="for Anna"):
                await here.clubs.accept_link(here.id, rival, "token")
        await here.clubs.accept_link(here.id, again, "token")
        assert list((await here.sheet()).club.names.values()) == ["Anna", "Ben"]
        company = (await here.tables.get(fixture.id)).company
        assert company.seats_of(again) == (fixture.members.index(anna.id),)
        assert not company.seats_of(ANNA)
        assert not await here.clubs.of(ANNA)
        with pytest.raises(NotFound):
            await here.clubs.accept_link(here.id, CLEO, "token")


async def test_a_removed_member_stays_in_the_standings_only_if_they_were_dealt_in(tmp_path):
    async with night(tmp_path, "Anna", "Ben") as here:
        await here.tables.resign((await here.round())[0].id, BEN)
        await here.clubs.arrive(here.id, CLEO, "Cleo")
        for gone in [await here.member(who) for who in (ANNA, CLEO)]:
            club = await here.as_host(lambda sheet, gone=gone: membership.remove(sheet.club, gone))
        assert [member.name for member in club.members] == ["Anna", "Ben"]
        assert [member.name for member in club.present] == ["Ben"]
        assert await here.points() == {"Anna": 3, "Ben": 0}


async def test_the_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    monkeypatch.setattr(calendar, "MOST_GAMES", 1)
    monkeypatch.setattr(calendar, "MOST_SEASONS", 1)
    monkeypatch.setattr(clubs_service, "MOST_HOSTED", 1)
    async with night(tmp_path, "Anna", "Ben") as here:
        await here.tables.resign((await here.round())[0].id, BEN)
        for too_much, cause in (
            (here.clubs.arrive(here.id, CLEO, "Cleo"), "at most 2 members"),
            (here.round(), "at most 1 games"),
            (here.as_host(calendar.next_season), "at most 1 seasons"),
            (here.clubs.create("Another", HOST), "at most 1 clubs"),
        ):
            with pytest.raises(Conflict, match=cause):
                await too_much


async def test_a_club_comes_through_a_backup_and_its_names_stay_text_in_csv(tmp_path, url):
    first = Settings(tmp_path / "first").database_url()
    async with night(first, "Anna", '=1+2,"x"') as here:
        await here.tables.resign((await here.round())[0].id, ANNA)
        season = await here.clubs.season(here.id)
    back_up(first, tmp_path / "backup")
    restore(tmp_path / "backup", url)
    async with service(url) as tables:
        assert await Clubs(tables).season(here.id) == season
    assert standings_sheet(season).splitlines()[1:] == [
        '1,"\'=1+2,""x""",3,1,1,0,0,1553,1',
        "2,Anna,0,1,0,0,3,1447,1",
    ]
    rows = {row.split(",", 6)[6] for row in games_sheet(season).splitlines()[1:]}
    assert rows == {'"\'=1+2,""x""",1,3,', "Anna,2,0,resigned"}
