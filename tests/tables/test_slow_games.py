"""A slow game's clock, and what may be done only once it has run out."""

import asyncio
from random import Random

import pytest
from support.tables import ANNA, BEN, CLEO, HOST, play, seat, service

from alehouse.core.catalogue import load
from alehouse.core.errors import Conflict
from alehouse.core.game import CHANCE
from alehouse.core.match import draw
from alehouse.tables.model import Terms, mode_of, seating
from alehouse.tables.model import play as asides
from alehouse.tables.model.modes import DAY
from alehouse.tables.model.table import Change

pytestmark = pytest.mark.anyio


def turn_ended(name, table, change):
    """By each game's own state, which the table doesn't look into."""
    before, after = table.state, change.steps[-1].after
    if name == "buccaneers":
        return after.last_turn is not before.last_turn
    return after.actor != before.actor or (name == "race" and after.day != before.day)


@pytest.mark.parametrize(("name", "plies"), [("buccaneers", 1500), ("booty", 60), ("race", 600)])
def test_only_the_end_of_a_whole_turn_starts_the_clock(name, plies):
    rng, game, now, seen = Random(3), load(name, 2), 0, set()
    mode = mode_of(name, None, Terms(lambda state: draw(state, rng)))
    company = seating.gather(game, ["human"] * 2, ANNA, {0: "Anna", 1: "Ben"}, turn_days=1)
    table = mode.open(game, company).after
    while (now := now + 1) < plies:
        if table.status == "over":
            table = mode.open(game, company).after
        deadline, actor = mode.deadline(table), table.actor
        lent = table.after(asides.hand_over(table, ANNA, actor, DAY, paced=False), now)
        back = lent.after(asides.reclaim(lent, ANNA, actor), now)
        assert mode.deadline(lent) == mode.deadline(back) == deadline
        change = mode.move(table, ANNA, table.ply, str(rng.choice(table.state.moves())))
        moved = table.after(change, now)
        if moved.status == "playing":
            ended = turn_ended(name, table, change)
            assert mode.deadline(moved) == (now + DAY if ended else deadline)
            seen.add((ended, moved.actor == actor))
        if all(step.before.actor is not CHANCE for step in change.steps):
            assert mode.deadline(moved.after(Change(undone=1), now + 0.5)) == deadline
        table = moved
    again = set() if name == "booty" else {(True, True)}
    assert seen == {(False, True), (True, False), *again}


async def test_a_takeback_brings_back_the_old_clock_even_after_a_restart(tmp_path, later):
    async with service(tmp_path) as tables:
        id = await seat(tables, ANNA, BEN, game="rounds", turn_days=1)
        later(23)
        table = await play(tables, id, ANNA, "ale", "pint", "pay")
        assert tables.mode(table).patience_left(table) == pytest.approx(DAY, abs=60)
        await tables.take_back(id, ANNA, table.ply)
    async with service(tmp_path) as tables:
        with pytest.raises(Conflict, match="a little longer"):
            await tables.hand_over(id, BEN, 0)
        later(1)
        assert (await tables.hand_over(id, BEN, 0)).seats[0].away


async def test_the_host_gives_a_seat_back_only_while_its_time_is_up(tmp_path, later):
    async with service(tmp_path) as tables:
        id = await seat(tables, ANNA, BEN, game="rounds", turn_days=3)
        too_soon = pytest.raises(Conflict, match="only once their time is up")
        later(71)
        with too_soon:
            await tables.offer_seat(id, HOST, 0)
        later(1)
        with too_soon:
            await tables.offer_seat(id, HOST, 1)
        token = await tables.offer_seat(id, HOST, 0)
        await play(tables, id, ANNA, "ale", "pint", "pay")
        with too_soon:
            await tables.accept_seat(id, CLEO, token)
        await tables.hand_over(id, ANNA, 0, paced=True)
        with too_soon:  # a loan is no lapse
            await tables.accept_seat(id, CLEO, token)
        later(72)
        await tables.hand_over(id, ANNA, 1)
        assert await tables.accept_seat(id, CLEO, await tables.offer_seat(id, HOST, 1)) == 1
        with too_soon:
            await tables.offer_seat(id, HOST, 0)


async def test_a_player_can_always_move_their_own_seat(tmp_path):
    async with service(tmp_path) as tables:
        id = await seat(tables, ANNA, BEN, turn_days=1)
        assert await tables.accept_seat(id, CLEO, await tables.offer_seat(id, BEN)) == 1


async def test_keep_days_count_from_a_slow_game_s_deadline(url, later):
    async with service(url) as tables:
        ids = [await seat(tables, ANNA, BEN, game="rounds", turn_days=days) for days in (3, 1, 0)]
    later(60)
    async with service(url, keep_days=1) as tables, asyncio.timeout(60):
        while any(map(tables.store.exists, ids[1:])):
            await asyncio.sleep(0.01)
        await tables._upkeep._clear_out(1)
        assert tables.store.exists(ids[0])
        later(37)
        await tables._upkeep._clear_out(1)
        assert not tables.store.exists(ids[0])
