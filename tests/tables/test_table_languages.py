"""A table is the same whichever language set it up, and refuses each person in their own."""

import pytest
from support.tables import ANNA, BEN, HOST, play, seat, until

import alehouse
from alehouse.core.errors import Conflict, InputError, NotFound
from alehouse.language import call_in, current, speaking
from alehouse.workers.thinking import Thinkers

pytestmark = pytest.mark.anyio


async def test_our_names_are_stored_in_english_and_shown_in_the_readers(tables):
    with speaking("fr"):
        table = await tables.create("pig", ["human", "easy", "easy"], HOST)
        unnamed = await tables.open_record(alehouse.Record.of(alehouse.Match(table.game)), HOST)
        assert table.company.shown_names == ("Joueur 1", "Bot facile", "Bot facile 2")
    assert table.company.names == ("Player 1", "Easy bot", "Easy bot 2")
    assert [each.name for each in unnamed.seats] == ["Player 1", "Player 2", "Player 3"]


async def test_saving_a_name_as_it_is_shown_does_not_store_its_translation(tables):
    with speaking("nl"):
        table = await tables.create("pig", ["human"] * 2, HOST, names={0: "Guest"})
        assert (await tables.rename(table.id, HOST, 0, "Gast")).seats[0].name == "Guest"


async def test_a_bot_does_not_think_in_the_language_of_whoever_moved(tables, monkeypatch):
    languages = set()

    async def choose(thinkers, table_id, level, view):
        languages.add(current())
        return view.moves()[0], True

    monkeypatch.setattr(Thinkers, "choose", choose)
    with speaking("nl"):
        table_id = await seat(tables, ANNA, game="rounds", bots=["easy"])
        await play(tables, table_id, ANNA, "ale", "pint", "pay")
        await until(tables, table_id, lambda table: table.ply == 6)
    assert languages == {"en"}


async def test_a_refusal_is_in_the_language_of_whoever_is_refused(tables):
    table_id = await seat(tables, ANNA, BEN)
    with speaking("nl"), pytest.raises(Conflict, match=r"^geef Anna nog even de tijd$"):
        await tables.hand_over(table_id, BEN, 0)
    with speaking("nl"), pytest.raises(InputError, match=r"is onbekend: kies human, random"):
        await tables.create("pig", ["human", "hard"], HOST)


async def test_a_fault_of_the_store_reads_in_any_language(tables):
    with speaking("fr"), pytest.raises(NotFound) as refusal:
        await tables.get("nosuchtable")
    assert call_in("nl", str, refusal.value) == "die tafel bestaat niet: controleer de link"
    assert str(refusal.value) == "there is no such table: check the link"
