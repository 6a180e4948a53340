"""Each engine is prepared once, for all who need it, and nothing else waits for that."""

import asyncio
from contextlib import aclosing
from random import Random
from types import SimpleNamespace

import pytest
from support.server import serve, wait_for
from support.tables import eventually

import alehouse
from alehouse import bots
from alehouse.core.errors import Unavailable
from alehouse.language import ENGLISH, call_in, current, speaking
from alehouse.workers import engines, kits
from alehouse.workers.coaching import CoachJobs
from alehouse.workers.kits import KitJobs, Order
from alehouse.workers.pool import ProcessPool
from alehouse.workers.staff import Staff
from alehouse.workers.thinking import Thinkers

pytestmark = pytest.mark.anyio


def long_game(players=2, **rules):
    return alehouse.load("buccaneers", players, {"target": 30, **rules})


def first_view(game):
    state = alehouse.Match(game).run([None] * game.players, Random(1)).state
    return state.view(state.actor)


@pytest.fixture
def preparations(monkeypatch):
    """Only Pig is ready. Other work is done in place, and a preparation when `finish` is set."""
    fake = SimpleNamespace(begun=[], finish=asyncio.Event(), ready={"pig"}, fault=None)

    async def run(pool, function, *args, timeout=None):
        if function is not engines._prepare:
            return function(*args)
        async with pool._free:
            fake.begun.append(args[0])
            await fake.finish.wait()
        if fake.fault:
            raise fake.fault
        fake.ready.add(args[0].name)
        return None

    monkeypatch.setattr(ProcessPool, "run", run)
    monkeypatch.setattr(bots, "ready", lambda level, game: game.name in fake.ready)
    monkeypatch.setattr(kits, "_pdf", lambda game, paper: b"a kit")
    return fake


@pytest.fixture
async def staff(preparations):
    async with aclosing(Staff.in_processes()) as staff:
        yield staff


async def test_a_bot_a_hint_and_a_kit_share_one_solve(staff, preparations):
    coach, printer, voice = CoachJobs(staff), KitJobs(staff), alehouse.Voice()
    kit = asyncio.create_task(printer.collect(Order.of(long_game(), "a4")))
    for game in (long_game(), long_game(3), long_game(head_start=[0, 2])):
        _, ready = await Thinkers(staff).choose("table", "best", first_view(game))
        assert not ready
        assert await coach.hint(first_view(game), voice, game) is None

    pig = alehouse.load("pig", rules={"target": 2})
    assert await coach.hint(first_view(pig), voice, pig)
    assert await printer.collect(Order.of(alehouse.load("booty", rules={"rows": 7}), "a4"))
    assert not kit.done()
    preparations.finish.set()
    assert await kit == b"a kit"
    assert len(preparations.begun) == 1


async def test_a_compile_serves_all_rules_and_waits_for_no_solve(staff, preparations):
    for target in (28, 29, 30):
        staff.engines.start(long_game(target=target))
    for rows in (7, 8):
        staff.engines.start(alehouse.load("booty", rules={"rows": rows}))
    await eventually(lambda: len(preparations.begun) >= 3)
    assert [game.name for game in preparations.begun] == ["buccaneers"] * 2 + ["booty"]


async def test_a_failure_is_told_and_later_tried_again(staff, preparations, monkeypatch):
    monkeypatch.setattr(engines, "PAUSE_AFTER_FAILURE", 0.01)
    preparations.finish.set()
    preparations.fault = Unavailable("worker_failed", "it was killed")
    assert not await staff.engines.start(long_game())
    with pytest.raises(Unavailable, match="could not get ready"):
        staff.engines.start(long_game())
    preparations.fault = None
    await eventually(lambda: not staff.engines._failed)
    await staff.engines.wait_for(long_game())
    assert len(preparations.begun) == 2


def test_a_new_server_prepares_what_is_not_ready_unasked(tmp_path, preparations, monkeypatch):
    monkeypatch.setattr(engines, "FIRST_PAUSE", 0)
    preparations.finish.set()
    preparations.ready.add("buccaneers")
    with serve(tmp_path):
        wait_for(lambda: {"booty", "race"} <= preparations.ready)
    assert sorted(game.name for game in preparations.begun) == ["booty", "race"]


async def test_a_kit_is_drawn_once_in_each_language(staff, monkeypatch):
    drawn = []
    monkeypatch.setattr(kits, "_pdf", lambda game, paper: drawn.append(current()) or len(drawn))
    printer, game = KitJobs(staff), alehouse.load("booty")
    orders = [call_in(language, Order.of, game, "a4") for language in ("nl", "fr", "nl")]
    assert [await printer.collect(order) for order in orders] == [1, 2, 1]
    assert drawn == ["nl", "fr"]


async def test_each_who_waited_reads_of_a_failure_in_their_own_language(staff, preparations):
    preparations.fault = Unavailable("worker_failed", "it died")
    preparations.finish.set()
    with speaking("nl"), pytest.raises(Unavailable) as refusal:
        await staff.engines.wait_for(long_game())
    assert call_in("fr", str, refusal.value).endswith("réessaie dans une minute")
    assert call_in(ENGLISH, str, refusal.value).endswith("try again in a minute")
