import asyncio
import time
from contextlib import asynccontextmanager
from typing import ClassVar

import pytest
import sqlalchemy as sa
from support.coach import pig, played
from support.players import add, browser, house, stored
from support.progress import DICE, THROWN_AWAY, finished
from support.tables import ANNA, BEN, HOST, eventually, play, seat

import alehouse
from alehouse.coach.review import Review
from alehouse.core.errors import InputError
from alehouse.core.parts.themes import Themes
from alehouse.core.record import Sitting
from alehouse.learn.progress import backlog, reviewer, service, storage
from alehouse.learn.progress.backlog import Backlog
from alehouse.learn.progress.service import Progress
from alehouse.learn.progress.storage import Summaries
from alehouse.learn.progress.summarise import Assignment, summarise
from alehouse.tables.storage.backup import back_up, restore
from alehouse.tables.storage.database import sqlite_in
from alehouse.tables.storage.schema import summary_jobs
from alehouse.web.server.settings import Settings

pytestmark = pytest.mark.anyio

LOST = pig(*THROWN_AWAY, target=14)
RULES = {"rules": LOST.rules}


@pytest.fixture
def url(database, tmp_path):
    return Settings(tmp_path, database).database_url()


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(reviewer, "GLANCE", 0.02)


class Pool:
    """Works in this process, keeps count, and can be held up or broken."""

    known: ClassVar = {}

    def __init__(self):
        self.calls, self.broken, self.open = [], False, asyncio.Event()
        self.open.set()

    async def run(self, function, assignment, timeout):
        self.calls.append(assignment)
        await self.open.wait()
        if self.broken:
            raise InputError("no")
        if (key := repr(assignment)) not in self.known:
            self.known[key] = function(assignment)
        return self.known[key]

    async def aclose(self):
        pass


@asynccontextmanager
async def pub(url, pool=None, **options):
    async with house(url, **options) as here:
        here.pool = here.tables.staff.spare_time = pool or Pool()
        here.store, here.summaries = here.tables.store, Summaries(here.tables.store)
        async with Progress(here.tables) as here.progress:
            yield here


def jobs(here):
    with here.store.transaction() as connection:
        return connection.execute(sa.select(summary_jobs)).all()


async def settled(here, caller=ANNA):
    """Their games of Pig, once they have looked and nothing is awaited."""
    async with asyncio.timeout(60):
        while any(each.awaited for each in (await here.progress.career(caller)).games["pig"]):
            await asyncio.sleep(0.01)
    return here.summaries.of(caller)


async def test_a_blunder_outlives_its_table_a_name_and_a_restore(url, tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "RESPITE", 0)
    async with pub(url, chance=DICE) as here:
        table_id = await seat(here.tables, ANNA, BEN, **RULES)
        await play(here.tables, table_id, ANNA, *["roll"] * 6)
        await play(here.tables, table_id, BEN, "roll", "roll", "roll", "hold")
        await eventually(lambda: here.summaries.blunders(ANNA, "pig"))  # though nobody has looked
        review = Review(await here.tables.record(table_id)).complete()
        for number, caller in enumerate((ANNA, BEN)):
            assert here.summaries.of(caller)[0].showing.accuracy == review.accuracy(number)
        await here.players.remove_name(ANNA, {})
        assert "Anna" not in stored(here.tables)
        here.store.delete(table_id, (await here.tables.get(table_id)).version)
    back_up(url, tmp_path / "saved")
    restore(tmp_path / "saved", sqlite_in(tmp_path / "new"))
    async with pub(tmp_path / "new") as there:
        await add(there.players, browser("phone"), browser("anna"))
        blunder = there.summaries.blunders(await there.who(browser("phone")), "pig")[-1]
        assert (blunder.mistake.played, blunder.mistake.better) == ("roll", "hold")
        assert there.summaries.lead_up(blunder).replay().state.at_stake == 14
        assert not there.summaries.blunders(BEN, "pig") + there.summaries.blunders(ANNA, "race")
        assert not (await there.progress.career(ANNA)).kept


async def test_old_games_are_reviewed_for_who_looks_newest_first_and_only_so_many(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(service, "LATEST", 2)
    async with house(tmp_path) as old:
        for at in (1, 3, 2):
            record = pig("roll", f"die {at + 1}", "hold", target=at + 1)
            finished(old.tables.store, record, ANNA, at=at)
        finished(old.tables.store, LOST, BEN)
    async with pub(tmp_path) as here:
        assert not jobs(here)
        assert [bool(each.showing) for each in await settled(here)] == [True, True, False]
        assert [call.record.rules["target"] for call in here.pool.calls] == [4, 3]
        assert not jobs(here)


async def test_two_servers_review_each_game_once_and_one_at_a_time(url):
    pool = Pool()
    pool.open.clear()
    async with pub(url, pool) as here, pub(url, pool) as there:
        for _game in range(4):
            finished(here.store, LOST, ANNA)
        await asyncio.gather(here.progress.career(ANNA), there.progress.career(ANNA))
        await eventually(lambda: len(pool.calls) == 2)
        assert sorted(job.tries for job in jobs(here)) == [0, 0, 1, 1]
        pool.open.set()
        assert all(each.showing for each in await settled(there))
        assert len(pool.calls) == 4


async def test_a_stopped_server_leaves_its_game_to_the_next(url):
    async with pub(url) as here:
        here.pool.open.clear()
        finished(here.store, LOST, ANNA)
        await here.progress.career(ANNA)
        await eventually(lambda: here.pool.calls)
    async with pub(url) as again, asyncio.timeout(backlog.LEASE / 3):
        await eventually(lambda: again.summaries.of(ANNA)[0].showing)


async def test_a_claim_passes_on_when_its_server_falls_silent(url, monkeypatch):
    async with house(url) as here:
        store = here.tables.store
        waiting = Backlog(store)
        waiting.ask_for([finished(store, LOST, ANNA)])
        dead = waiting.claim()
        assert waiting.claim() is None
        monkeypatch.setattr(backlog, "LEASE", 0)
        waiting.hold(dead)
        heir = waiting.claim()
        waiting.finish(dead, None)
        assert not Summaries(store).of(ANNA)[0].up_to_date
        waiting.finish(heir, summarise(waiting.assignment(heir)))
        assert Summaries(store).of(ANNA)[0].showing


async def test_a_failing_game_is_given_up_until_the_coach_changes(tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "LEASE", 0)

    async def showing_of_edition(edition, broken):
        here.pool.broken, here.pool.calls = broken, []
        for module in (backlog, storage):
            monkeypatch.setattr(module, "EDITION", edition)
        (game,) = await settled(here)
        assert len(here.pool.calls) == (reviewer.MOST_TRIES if broken else 1)
        return game.showing

    async with pub(tmp_path) as here:
        finished(here.store, LOST, ANNA)
        assert await showing_of_edition(1, broken=True) is None
        assert (made := await showing_of_edition(2, broken=False))
        assert await showing_of_edition(3, broken=True) == made


async def test_nothing_is_done_unasked_that_is_stale_gone_or_needs_a_solve(tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "RESPITE", 0)
    unsolved = played("buccaneers", ["easy", "easy"], target=3, green=[1, 3, 1, 1])
    monkeypatch.setattr(reviewer.coach, "ready", lambda game: game.name == "pig")
    async with pub(tmp_path) as here:
        finished(here.store, LOST, ANNA, at=time.time() - 2 * backlog.DAY)
        here.store.delete(finished(here.store, LOST, ANNA, at=time.time() + 0.3), 1)
        finished(here.store, unsolved, ANNA)
        await here.tables.open_record(LOST, ANNA)
        await eventually(lambda: not jobs(here))
        assert not here.pool.calls
        assert [each.up_to_date for each in here.summaries.of(ANNA)] == [False] * 3


async def test_only_a_players_own_decisions_count(tmp_path):
    async with pub(tmp_path, chance=["die 1", "die 6", "die 6", "die 6"] * 9) as here:
        tables = here.tables
        inherited = pig(*THROWN_AWAY[:12], *THROWN_AWAY[:10], target=14)
        table = await tables.open_record(inherited, ANNA, ["human"] * 2, names={1: "Anna"})
        await tables.join(table.id, BEN, "Ben")
        await play(tables, table.id, ANNA, "roll")
        await tables.resign(table.id, BEN)
        (anna,), (ben,) = await settled(here), await settled(here, BEN)
        assert (anna.result.played_on, anna.showing.accuracy) == (True, None)
        assert [mistake.at for mistake in anna.showing.mistakes] == [22]
        assert (ben.showing.mistakes, ben.showing.decisions) == ((), 0)

        shared = await tables.create("pig", ["human"] * 2, HOST, **RULES)
        await tables.join(shared.id, HOST, "Hanna", seat=1)
        await tables.join(shared.id, HOST, "Friend", key="second")
        await tables.resign(shared.id, HOST, 0)
        assert [each.seat for each in await settled(here, HOST)] == [1]


@pytest.mark.parametrize(("bot_from", "decisions"), [(0, 0), (9, 4)])
def test_what_a_bot_did_in_a_persons_seat_is_not_theirs(bot_from, decisions):
    sittings = [Sitting(seat=0, player="human"), Sitting(seat=0, player="easy", from_move=bot_from)]
    record = pig(*THROWN_AWAY[:12], target=14, played_by=sittings[not bot_from :])
    made = summarise(Assignment(record, (0,)))
    assert made.summary.seats[0].decisions == decisions
    assert 10 not in [mistake.at for mistake in made.summary.seats[0].mistakes]


def test_mistakes_have_the_games_own_themes():
    record = played("buccaneers", ["random", "easy"], limit=60)
    made = summarise(Assignment(record, (0,)))
    (showing,) = made.summary.seats.values()
    known = {theme.id for theme in Themes.of(alehouse.load("buccaneers")).themes}
    assert set() < {mistake.theme for mistake in showing.mistakes} <= known
    assert all(record.moves[mistake.at] == mistake.played for mistake in showing.mistakes)
