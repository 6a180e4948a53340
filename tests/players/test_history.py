import io
from zipfile import ZipFile

import pytest
from support.tables import ANNA, BEN, seat

from alehouse.core.record import Record
from alehouse.players.history import Played
from alehouse.tables.model.results import Placing, Result


def played(mine, *others, **more):
    seats = (*others, Placing("Anna", holder=ANNA.holder, **mine))
    return Played(Result("id", "uninstalled", 0, seats, **more), ANNA)


@pytest.mark.parametrize(
    ("place", "others", "outcome"),
    [
        (1, [2], "Won"),
        (1, [1], "Shared win"),
        (2, [1], "Lost"),
        (2, [1, 3], "Place 2 of 3"),
        (None, [None], "No result"),
    ],
)
def test_an_outcome_is_told_from_ones_own_seat(place, others, outcome):
    friends = (Placing("Dirk", each, ANNA.holder, borrowed=True) for each in others)
    assert played({"place": place}, *friends).outcome == outcome


def test_what_was_unusual_is_noted():
    game = played({"place": 1, "taken_over": True}, Placing("Ben", 2, resigned=True), hints=True)
    assert game.notes == ["a bot played for you", "an opponent resigned", "hints on"]
    game = played({"place": 2, "resigned": True}, Placing("Ben", 1, taken_over=True))
    assert game.notes == ["you resigned", "a bot played for an opponent"]


@pytest.mark.anyio
async def test_the_archive_has_every_record_but_those_with_hidden_cards_in_play(here):
    tables = here.tables
    _hidden, over = [await seat(tables, ANNA, BEN, game="booty") for _table in range(2)]
    await tables.resign(over, BEN)
    in_the_open = await seat(tables, ANNA, BEN)
    _lobby = await tables.create("pig", ["human"] * 2, ANNA)
    formula = await tables.create("pig", ["human"] * 2, ANNA, names={0: "Anna"})
    await tables.join(formula.id, BEN, "=1+1")
    tables.store.delete(formula.id, (await tables.resign(formula.id, ANNA)).version)
    with ZipFile(io.BytesIO(await here.players.archive(ANNA))) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert [line.partition(",")[2] for line in files.pop("results.csv").splitlines()[1:]] == [
        f'pig,Anna,2,2,\'=1+1,"you resigned, hints on",{formula.id}',
        f'booty,Anna,1,2,Ben,"an opponent resigned, hints on",{over}',
    ]
    records = {name[-17:-5]: Record.parse(text) for name, text in files.items()}
    assert records == {id: await tables.record(id) for id in (over, in_the_open)}
