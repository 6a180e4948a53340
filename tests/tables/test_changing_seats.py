"""Seats that are left, renamed, given back, lent to a bot, dropped, or taken from a record."""

import pytest
from support.tables import ANNA, BEN, CLEO, HOST, play, seat, service, until

from alehouse import InputError, Record
from alehouse.core.errors import Conflict, Forbidden, NotFound
from alehouse.screen.onlooker import Onlooker
from alehouse.screen.visitor import Visitor
from alehouse.tables.model import Caller, seating

pytestmark = pytest.mark.anyio

PHONE = Caller.of("phone")


@pytest.fixture
async def tables(tmp_path):
    async with service(tmp_path, ["die 6"] * 100, patience=0) as tables:
        yield tables


async def name_of(tables, caller):
    return Visitor(caller, await tables.listings(caller)).name


async def test_in_the_lobby_a_seat_is_renamed_left_and_freed(tables):
    table = await tables.create("pig", ["human", "human", "human", "easy"], HOST, names={0: "Sam"})
    await tables.join(table.id, BEN, "Ben")
    assert (await tables.rename(table.id, BEN, 1, "BEN")).seats[1].name == "BEN"
    assert (await tables.rename(table.id, BEN, 1, "Sam\u200d")).seats[1].name == "Sam 2"
    with pytest.raises(InputError, match="invisible"):
        await tables.rename(table.id, BEN, 1, "\u3164")
    with pytest.raises(Forbidden):
        await tables.rename(table.id, HOST, 1, "Fool")
    await tables.free_seat(table.id, BEN, 1)
    table = await tables.free_seat(table.id, HOST, 3)
    assert [each.open for each in table.seats] == [False, True, True, True]
    assert await tables.listings(BEN) == []
    await tables.start(table.id, HOST, "random")
    with pytest.raises(Conflict, match="already started"):
        await tables.rename(table.id, HOST, 0, "Samuel")


async def test_the_host_gives_a_seat_back_only_in_the_open(tmp_path):
    async with service(tmp_path) as tables:
        table = await tables.create("rounds", ["human"] * 2, HOST, names={0: "Anna"})
        await tables.join(table.id, BEN, "Ben")
        with pytest.raises(Forbidden):
            await tables.offer_seat(table.id, BEN, 0)
        token = await tables.offer_seat(table.id, HOST, 1)
        with pytest.raises(Forbidden, match="hidden cards"):
            await tables.accept_seat(table.id, HOST, token)
        assert [await tables.accept_seat(table.id, PHONE, token) for _ in range(2)] == [1, 1]
        with pytest.raises(NotFound):
            await tables.accept_seat(table.id, CLEO, token)
        await tables.accept_seat(table.id, CLEO, await tables.offer_seat(table.id, PHONE))
    async with service(tmp_path) as tables:
        table = await tables.get(table.id)
    assert [line.text for line in Onlooker(table, BEN).log()] == [
        "The host made a link that gives Ben's seat to another device.",
        "The host gave Ben's seat back, on another device.",
        "Ben's seat moved to another device.",
    ]
    assert table.seats[1].given_back == 1, "moving on doesn't wipe the mark"
    assert [table.lost_by(who).kind for who in (BEN, PHONE)] == ["given_back", "moved"]
    assert (table.lost_by(CLEO), table.lost_by(Caller())) == (None, None)


async def test_a_seat_that_is_given_back_leaves_its_bot(tables):
    table_id = await seat(tables, ANNA, BEN)
    await tables.hand_over(table_id, BEN, 0)
    await tables.accept_seat(table_id, PHONE, await tables.offer_seat(table_id, HOST, 0))
    anna = (await tables.get(table_id)).seats[0]
    assert (anna.holder, anna.bot) == (PHONE.holder, None)


async def test_a_seat_can_be_lent_on_anothers_turn_and_the_bar_then_names_the_bot(tmp_path):
    async with service(tmp_path) as tables:
        table = await tables.hand_over(await seat(tables, ANNA, BEN), BEN, 1, paced=True)
    assert (table.seats[1].away, table.awaits(ANNA)) == (True, True)
    anna, ben = Onlooker(table, ANNA), Onlooker(table, BEN)
    assert [anna.headline(turn, table.ply) for turn in (0, 1)] == [
        "Your turn",
        "A bot plays for Ben",
    ]
    assert ben.headline(1, table.ply) == "A bot plays for you"
    assert ben.headline(1, table.ply - 1) == "Your turn"


async def test_alone_among_bots_a_lent_seat_waits_before_each_turn_even_over_a_restart(tmp_path):
    async with service(tmp_path, ["die 1"] * 4) as tables:
        table_id = await seat(tables, ANNA, bots=["random"])
        table = await tables.hand_over(table_id, ANNA, 0, paced=True)
        assert (table.bot, table.awaits(ANNA)) == (None, False)
        with pytest.raises(Forbidden):
            await tables.carry_on(table_id, BEN, 0)
        await tables.carry_on(table_id, ANNA, 0)
        table = await until(tables, table_id, lambda table: table.company.paused)
        assert (table.ply, table.actor) == (4, 0)
    async with service(tmp_path, patience=0) as tables:
        table = await tables.carry_on(table_id, ANNA, 0)
        assert (table.ply, table.bot, tables.mode(table).overdue(table)) == (4, None, False)
        table = await tables.reclaim(table_id, ANNA)
        assert (table.awaits(ANNA), table.company.paused) == (True, False)


async def test_a_lent_seat_never_holds_up_another_person(tables):
    table = await tables.hand_over(await seat(tables, ANNA, BEN), ANNA, 0, paced=True)
    assert table.bot == "medium"


async def finished_by_annas_bot(tables):
    table_id = await seat(tables, ANNA, BEN, CLEO, rules={"target": 6})
    await tables.hand_over(table_id, BEN, 0)
    await until(tables, table_id, lambda table: table.status == "over")
    return table_id


@pytest.mark.parametrize(("asker", "bot"), [(BEN, "medium"), (ANNA, None)])
async def test_a_rematch_keeps_a_bot_that_took_over_unless_its_owner_asks(tables, asker, bot):
    table = await tables.rematch(await finished_by_annas_bot(tables), asker)
    assert (table.status, table.seats[2].name, table.seats[2].bot) == ("playing", "Anna", bot)
    assert not (await tables.reclaim(table.id, ANNA)).seats[2].bot


async def test_whoever_drops_the_host_from_a_rematch_can_start_it(tables):
    table = await tables.create("pig", ["human"] * 3, HOST, rules={"target": 6}, names={0: "A"})
    await tables.join(table.id, BEN, "Ben")
    await tables.join(table.id, CLEO, "Cleo")
    await play(tables, table.id, HOST, "roll", "hold")
    table = await tables.rematch(table.id, CLEO, without=[0])
    assert table.status == "waiting"
    table = await tables.start(table.id, CLEO)
    assert (table.company.names, table.company.tally) == (("Ben", "Cleo"), (0, 0))


async def test_each_person_chooses_their_seat_in_a_record(tables):
    lent = [{"seat": 0, "player": "human"}, {"seat": 0, "player": "medium", "from_move": 2}]
    record = Record(
        game="pig",
        players=4,
        names=("Anna", "You", "Bot", "Dirk"),
        played_by=(*lent, {"seat": 2, "player": "easy"}, {"seat": 3, "player": "human"}),
        resigned=(3,),
        moves=("roll", "die 3"),
    )
    table = await tables.open_record(record, HOST, seating.players_of(record))
    assert [each.was for each in table.seats if each.open] == ["Anna", "Player 2"]
    assert await tables.join(table.id, HOST, "Ben", seat=1) == 1
    with pytest.raises(Conflict, match="choose another"):
        await tables.join(table.id, CLEO, "Cleo", seat=1)
    await tables.join(table.id, CLEO, "", seat=0)
    table = await tables.get(table.id)
    assert (table.status, table.company.names) == ("playing", ("Anna", "Ben", "Easy bot", "Dirk"))
    assert table.company.resigned == (3,)
    assert [await name_of(tables, who) for who in (HOST, CLEO)] == ["Ben", ""]


async def test_a_rematch_of_an_opened_record_starts_from_nothing(tables):
    record = Record(game="pig", players=2, rules={"target": 3}, moves=("roll", "die 3", "hold"))
    shown = await tables.open_record(record, HOST)
    assert shown.company.tally == (1, 0)
    company = (await tables.rematch(shown.id, HOST)).company
    assert (company.tally, company.round) == ((0, 0), 1)


async def test_a_device_keeps_its_owners_name(tables):
    table = await tables.create("pig", ["human"] * 2, ANNA, rules={"target": 6}, names={0: "Anna"})
    await tables.join(table.id, ANNA, "Friend", key="person 2")
    await play(tables, table.id, ANNA, "roll", "hold")
    table = await tables.rematch(table.id, ANNA)
    assert (table.company.names, await name_of(tables, ANNA)) == (("Friend", "Anna"), "Anna")

    own = await tables.create("pig", ["human"] * 3, BEN, names={0: "Ben"})
    for taker, number in ((BEN, 0), (PHONE, 1)):
        await tables.accept_seat(table.id, taker, await tables.offer_seat(table.id, ANNA, number))
    assert [await name_of(tables, who) for who in (BEN, PHONE)] == ["Ben", "Anna"]
    await tables.join(own.id, BEN, "Lodger", key="person 2")
    await tables.free_seat(own.id, BEN, 0)
    assert await name_of(tables, BEN) != "Lodger"
