import asyncio

import pytest
from support.tables import ANNA, BEN, CLEO, HOST, play, seat, service, until

from alehouse import IllegalMove
from alehouse.core.errors import Conflict, Forbidden, ServiceError
from alehouse.tables.model import NOBODY

pytestmark = pytest.mark.anyio


async def refusal(call):
    with pytest.raises(ServiceError) as caught:
        await call
    return caught.value.code


async def test_a_move_comes_with_the_chance_that_follows(tables):
    table = await play(tables, await seat(tables, ANNA, BEN), ANNA, "roll")
    assert (table.ply, table.actor) == (2, 0)
    assert [(p.ply, str(p.step.move)) for p in table.since(0)] == [(1, "roll"), (2, "die 6")]
    assert (table.since(2), table.since(3)) == ((), None)


async def test_each_refusal_has_its_code(tables):
    table_id = await seat(tables, ANNA, BEN)
    assert await refusal(tables.move(table_id, NOBODY, 0, "roll")) == "no_token"
    assert await refusal(tables.move(table_id, HOST, 0, "roll")) == "not_seated"
    assert await refusal(tables.move(table_id, BEN, 0, "roll")) == "not_your_turn"
    assert await refusal(tables.move(table_id, ANNA, 1, "roll")) == "stale_ply"
    assert await refusal(tables.move("gone", ANNA, 0, "roll")) == "no_table"
    with pytest.raises(IllegalMove):
        await tables.move(table_id, ANNA, 0, "die 6")
    lobby = await tables.create("pig", ["human"] * 2, HOST, names={0: "Anna"})
    assert await refusal(tables.move(lobby.id, HOST, 0, "roll")) == "not_started"


async def test_a_repeated_move_changes_nothing(tables):
    table_id = await seat(tables, ANNA, BEN, rules={"target": 12})
    taps = await asyncio.gather(*(tables.move(table_id, ANNA, 0, "roll") for _ in range(5)))
    assert {table.ply for table in taps} == {2}
    over = await play(tables, table_id, ANNA, "roll", "hold")
    assert await tables.move(table_id, ANNA, 0, " ROLL ") == over
    assert await tables.move(table_id, ANNA, 4, "hold") == over
    for caller, ply, move in [(ANNA, 2, "hold"), (BEN, 0, "roll"), (ANNA, 1, "die 6")]:
        assert await refusal(tables.move(table_id, caller, ply, move)) == "stale_ply"


async def test_a_takeback_undoes_a_choice_with_its_forced_moves(tables):
    table_id = await seat(tables, ANNA, BEN, game="rounds")
    table = await play(tables, table_id, ANNA, "ale", "pint", "pay")
    assert [tables.mode(table).undoable(table, who) for who in (ANNA, BEN)] == [2, 0]
    table = await tables.take_back(table_id, ANNA, 3)
    assert (table.state.said, table.ply, table.since(3), table.since(4)) == (("ale",), 4, None, ())
    assert await refusal(tables.take_back(table_id, ANNA, 3)) == "stale_ply"
    assert await tables.move(table_id, ANNA, 1, "pint") == table, "a late retry is not made again"
    await play(tables, table_id, ANNA, "half", "pay")
    table = await play(tables, table_id, BEN, "stout")
    assert await refusal(tables.take_back(table_id, ANNA, table.ply)) == "too_late"
    assert [str(s.move) for s in await tables.steps(table)] == ["ale", "half", "pay", "stout"]


async def test_chance_is_never_taken_back(tables):
    table_id = await seat(tables, ANNA, BEN)
    table = await play(tables, table_id, ANNA, "roll", "roll", "hold")
    table = await tables.take_back(table_id, ANNA, table.ply)
    assert table.state.at_stake == 12
    assert await refusal(tables.take_back(table_id, ANNA, table.ply)) == "too_late"


async def test_resigning_ends_a_game_for_two(tables):
    table_id = await seat(tables, ANNA, BEN)
    table = await tables.resign(table_id, BEN)
    assert (table.status, table.company.winners, table.actor) == ("over", (0,), None)
    assert await tables.resign(table_id, BEN) == table
    assert await refusal(tables.resign(table_id, ANNA)) == "game_over"
    assert (await tables.record(table_id)).ended.model_dump() == {"how": "resigned", "seat": 1}


async def test_among_three_a_bot_plays_on_for_one_who_resigns(tables):
    table_id = await seat(tables, ANNA, BEN, CLEO)
    table = await tables.resign(table_id, CLEO)
    assert (table.status, table.seats[2].bot) == ("playing", "medium")
    assert await refusal(tables.reclaim(table_id, CLEO)) == "resigned"


async def test_an_absent_seat_goes_to_a_bot_and_comes_back(tmp_path):
    async with service(tmp_path) as tables:
        table_id = await seat(tables, ANNA, BEN)
        assert await refusal(tables.hand_over(table_id, BEN, 0)) == "too_soon"
    async with service(tmp_path, ["die 1"], patience=0) as tables:
        assert await refusal(tables.hand_over(table_id, CLEO, 0)) == "not_seated"
        assert await refusal(tables.hand_over(table_id, ANNA, 1)) == "not_awaited"
        assert (await tables.hand_over(table_id, BEN, 0)).seats[0].away
        await until(tables, table_id, lambda table: table.actor == 1)
        assert not (await tables.reclaim(table_id, ANNA)).seats[0].bot
        record = await tables.record(table_id)
    sittings = [(line.player, line.from_move) for line in record.played_by if line.seat == 0]
    assert sittings == [("medium", 0), ("human", 2)]


async def test_a_seat_link_does_not_start_the_wait_again(tables):
    table_id = await seat(tables, ANNA, BEN)
    before = await tables.get(table_id)
    await tables.offer_seat(table_id, ANNA)
    assert (await tables.get(table_id)).waiting_since == before.waiting_since
    assert (await play(tables, table_id, ANNA, "roll")).waiting_since > before.waiting_since


async def test_the_cap_abandons_a_game_and_frees_its_record(tmp_path):
    async with service(tmp_path, most_plies=3) as tables:
        table_id = await seat(tables, ANNA, BEN, game="rounds")
        with pytest.raises(Forbidden, match="hidden"):
            await tables.record(table_id)
        table = await play(tables, table_id, ANNA, "ale", "pint", "pay")
        assert (table.status, table.company.winners) == ("over", ())
        assert (await tables.record(table_id)).ended.how == "abandoned"
        with pytest.raises(Conflict):
            await play(tables, table_id, BEN, "ale")


async def test_watchers_are_woken_and_a_slow_one_skips_ahead(tables):
    table = await tables.get(await seat(tables, ANNA, BEN))
    assert await tables.changed(table.id, table.version, 0) == table
    watcher = asyncio.create_task(tables.changed(table.id, table.version, 600))
    await asyncio.sleep(0)
    newest = await play(tables, table.id, ANNA, "roll", "roll")
    assert (await watcher).ply == 2
    assert await tables.changed(table.id, table.version, 600) == newest


async def test_in_a_crowd_moves_that_come_close_together_share_a_commit(tables, monkeypatch):
    ids = [await seat(tables, ANNA, BEN) for _ in range(2)]
    monkeypatch.setattr("alehouse.tables.storage.saving.CROWD", 0)
    monkeypatch.setattr("alehouse.tables.storage.saving.GATHERING", 0.5)
    sizes, commit = [], tables.store.commit
    monkeypatch.setattr(tables.store, "commit", lambda w: sizes.append(len(w)) or commit(w))
    first = asyncio.create_task(tables.move(ids[0], ANNA, 0, "roll"))
    for _ in range(5):
        await asyncio.sleep(0)
    second = await tables.move(ids[1], ANNA, 0, "roll")
    assert ((await first).ply, second.ply, sizes) == (2, 2, [2])
