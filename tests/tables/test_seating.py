import pytest
from support.tables import ANNA, BEN, CLEO, HOST, play, seat

from alehouse import InputError, Record
from alehouse.core.errors import Anonymous, Conflict, Forbidden, NotFound
from alehouse.tables.model import NOBODY, Caller

pytestmark = pytest.mark.anyio


async def test_play_starts_when_the_last_seat_is_taken(tables):
    table = await tables.create("pig", ["human", " Easy", "human"], HOST, names={0: "Anna"})
    assert (table.status, table.actor, table.company.seats_of(HOST)) == ("waiting", None, (0,))
    assert await tables.join(table.id, BEN, " anna\n") == 2
    table = await tables.get(table.id)
    assert (table.status, table.actor, table.ply) == ("playing", 0, 0)
    assert table.company.names == ("Anna", "Easy bot", "anna 2")
    with pytest.raises(Conflict, match="every seat"):
        await tables.join(table.id, CLEO, "Cleo")


async def test_a_device_takes_one_seat_for_each_key(tables):
    table = await tables.create("pig", ["human"] * 2, HOST)
    seats = [await tables.join(table.id, ANNA, "A", key) for key in ("", "", "2", "2", "")]
    assert seats == [0, 0, 1, 1, 0]
    table = await play(tables, table.id, ANNA, "roll", "hold")
    assert (table.seat_of(ANNA), table.awaits(ANNA), table.seat_of(NOBODY)) == (1, True, None)


@pytest.mark.parametrize(
    ("game", "seats", "options", "cause"),
    [
        ("chess", ["human"] * 2, {}, "unknown game"),
        ("pig", ["human"], {}, "2 to 4 players"),
        ("pig", ["human", "wizard"], {}, "choose human, random"),
        ("pig", ["human"] * 2, {"rules": {"target": 0}}, "target"),
        ("pig", ["human"] * 2, {"names": {0: " "}}, "name can't be empty"),
        ("pig", ["human"] * 2, {"names": {0: "you"}}, "whoever is reading"),
        ("pig", ["human", "easy"], {"names": {1: "Anna"}}, "not one for a person"),
    ],
)
async def test_a_bad_table_is_refused_and_not_kept(tables, game, seats, options, cause):
    with pytest.raises(InputError, match=cause):
        await tables.create(game, seats, HOST, **options)
    assert await tables.listings(HOST) == []


async def test_the_host_starts_with_those_present(tables):
    table = await tables.create("pig", ["human"] * 4, HOST)
    await tables.join(table.id, ANNA, "Anna")
    with pytest.raises(Conflict, match="too few"):
        await tables.start(table.id, HOST)
    await tables.join(table.id, BEN, "Ben")
    with pytest.raises(Forbidden):
        await tables.start(table.id, ANNA)
    with pytest.raises(Anonymous):
        await tables.start(table.id, NOBODY)
    table = await tables.start(table.id, HOST)
    assert (table.status, table.game.players) == ("playing", 2)
    assert await tables.start(table.id, HOST) == table


async def test_the_host_fills_up_with_bots(tables):
    table = await tables.create("pig", ["human"] * 3, HOST, names={0: "Anna"})
    table = await tables.start(table.id, HOST, "easy")
    assert (table.status, table.company.names) == ("playing", ("Anna", "Easy bot", "Easy bot 2"))


async def test_a_link_moves_a_seat_once(tables):
    table_id, phone = await seat(tables, ANNA, BEN), Caller.of("phone")
    with pytest.raises(Forbidden):
        await tables.offer_seat(table_id, BEN, 0)
    token = await tables.offer_seat(table_id, ANNA)
    assert await tables.accept_seat(table_id, phone, token) == 0
    table = await tables.get(table_id)
    assert (table.seat_of(phone), table.seat_of(ANNA)) == (0, None)
    assert [len(await tables.listings(caller)) for caller in (phone, ANNA)] == [1, 0]
    with pytest.raises(NotFound, match="used"):
        await tables.accept_seat(table_id, CLEO, token)


async def test_a_rematch_brings_everyone_rotates_and_keeps_the_tally(tables):
    first = await seat(tables, ANNA, BEN, rules={"target": 6}, hints=False)
    with pytest.raises(Conflict):
        await tables.rematch(first, ANNA)
    await play(tables, first, ANNA, "roll", "hold")
    with pytest.raises(Forbidden):
        await tables.rematch(first, CLEO)
    second = await tables.rematch(first, BEN)
    assert (await tables.rematch(first, ANNA)).id == second.id
    assert (second.company.names, second.company.tally) == (("Ben", "Anna"), (0, 1))
    assert (second.company.is_host(HOST), second.company.hints) == (True, False)
    assert (await play(tables, second.id, BEN, "roll", "hold")).company.tally == (1, 1)


async def test_listings_show_the_last_played_first(tables):
    older, newer = await seat(tables, ANNA, BEN), await seat(tables, ANNA, CLEO)
    await tables.resign(newer, CLEO)
    await play(tables, older, ANNA, "roll", "hold")
    found = [(t.id, t.company.status, t.actor) for t in await tables.listings(ANNA)]
    assert found == [(older, "playing", 1), (newer, "over", None)]
    assert await tables.listings(NOBODY) == []


async def test_a_record_opens_to_be_replayed_or_played_on(tables):
    record = Record(game="pig", players=2, names=("A", "B"), moves=("roll", "die 3", "roll"))
    shown = await tables.open_record(record, HOST)
    assert (shown.status, shown.company.ended, shown.ply) == ("over", "abandoned", 3)
    assert [str(step.move) for step in await tables.steps(shown)] == list(record.moves)
    table = await tables.open_record(record, HOST, ["human", "easy"], names={0: "A"})
    assert (table.status, table.state.at_stake) == ("playing", 9)
    assert (await tables.record(table.id)).moves == (*record.moves, "die 6")


async def test_a_finished_record_keeps_its_result(tables):
    table_id = await seat(tables, ANNA, BEN)
    await tables.resign(table_id, ANNA)
    record = await tables.record(table_id)
    shown = await tables.open_record(record, HOST)
    assert shown.company.winners == (1,)
    assert await tables.record(shown.id) == record
