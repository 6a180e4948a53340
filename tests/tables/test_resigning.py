"""Someone who resigned doesn't win, wherever the result is shown."""

import json
import re
from random import Random

import pytest
from msgspec.structs import replace
from support.tables import ANNA, BEN, CLEO, HOST, seat, service, until
from typer.testing import CliRunner

import alehouse
from alehouse import Record, State
from alehouse.cli import app
from alehouse.coach import words
from alehouse.coach.review import Review
from alehouse.drawing.board import Board, Scene
from alehouse.screen.frames import verdict
from alehouse.screen.onlooker import Onlooker
from alehouse.screen.panels import panels
from alehouse.screen.visitor import Visitor
from alehouse.tables.model.table import Change

pytestmark = pytest.mark.anyio


def banks(points):
    """A turn of Buccaneers in which so many jugs are rolled, up to its `stop`."""
    faces = ["green:jug"] * points + ["green:boot"] * (3 - points)
    return "draw green green green", f"roll {' '.join(faces)}"


async def won_by_annas_bot(tables):
    """Ben has 1 point and Cleo 2 when the bot reaches the target."""
    moves = [move for points in (2, 1, 2, 1) for move in (*banks(points), "stop")][:-1]
    record = Record(game="buccaneers", players=3, rules={"target": 3}, moves=moves)
    table = await tables.open_record(record, HOST, ["human"] * 3)
    for caller, name in ((ANNA, "Anna"), (BEN, "Ben"), (CLEO, "Cleo")):
        await tables.join(table.id, caller, name)
    await tables.resign(table.id, ANNA)
    return await until(tables, table.id, lambda table: table.status == "over")


async def standing(tables, caller):
    return Visitor(caller, await tables.listings(caller)).lines(finished=True)[0].standing


async def test_the_best_placed_of_those_who_stayed_wins(tmp_path):
    async with service(tmp_path) as tables:
        table = await won_by_annas_bot(tables)
        assert table.state.winners == (0,)
        assert (table.company.winners, table.company.tally) == ((2,), (0, 0, 1))
        assert [await standing(tables, who) for who in (ANNA, CLEO)] == ["Cleo won", "You won"]
        record = await tables.record(table.id)
        opened = await tables.open_record(Record.parse(record.dumps()), HOST)
        assert (opened.company.winners, await tables.record(opened.id)) == ((2,), record)
    result = panels(Onlooker(table, ANNA), "", {})["table-result"].striptags()
    assert all(said in result for said in ("Cleo won", "You resigned.", "those who stayed"))
    assert Onlooker(table, ANNA).log()[-1].text.startswith("Anna's bot saved the beer")

    record.write(path := tmp_path / "game.json")
    replay = CliRunner().invoke(app, ["replay", str(path), "--json"]).stdout
    assert json.loads(replay)["winners"] == [2]
    shown = CliRunner().invoke(app, ["replay", str(path)]).stdout
    assert re.findall(r"★ +(\w+)", shown) == ["Cleo"]
    record.model_copy(update={"moves": record.moves[:-1]}).write(path)
    assert "Anna resigned. Cleo won." in CliRunner().invoke(app, ["play", "--resume", path]).stdout
    assert Record.read(path).resigned == (0,)


async def test_nobody_wins_if_all_have_resigned(tmp_path):
    async with service(tmp_path, ["die 6"]) as tables:
        table_id = await seat(tables, ANNA, BEN, CLEO, rules={"target": 6})
        for caller in (CLEO, BEN, ANNA):
            await tables.resign(table_id, caller)
        table = await until(tables, table_id, lambda table: table.status == "over")
        assert (table.company.tally, await standing(tables, ANNA)) == ((0, 0, 0), "Nobody won")
    assert verdict(Onlooker(table, ANNA)) == "Nobody won"


async def test_a_result_that_was_stored_wrong_is_shown_right(tmp_path):
    async with service(tmp_path) as tables:
        table = await won_by_annas_bot(tables)
        await tables.change(table.id, lambda t: Change(company=replace(t.company, winners=(0,))))
    async with service(tmp_path) as tables:
        assert await standing(tables, ANNA) == "Cleo won"
        assert (await tables.get(table.id)).company.tally == (0, 0, 1)


def finished(name, rules, players=4, seed=2):
    game = alehouse.load(name, players, rules)
    return alehouse.Match(game).run([alehouse.bot("easy", game, seed)] * players, Random(seed))


@pytest.mark.parametrize(
    ("name", "rules"), [("buccaneers", {"target": 9}), ("race", {"days": [12]})]
)
def test_every_game_for_more_than_two_places_its_seats_by_their_scores(name, rules):
    end = finished(name, rules).state
    scores = Board.of(end.game).tally(end.view(None))[0].points
    others = [seat for seat in range(4) if seat not in end.winners]
    assert len({scores[seat] for seat in others}) > 1
    heirs = end.winners_without(end.winners)
    assert {scores[seat] for seat in heirs} == {max(scores[seat] for seat in others)}
    assert end.winners_without(others) == end.winners
    assert end.winners_without(range(4)) == end.game.start().winners_without([0]) == ()


@pytest.mark.parametrize(
    ("name", "rules"), [("buccaneers", {"target": 9}), ("race", {"days": [12]})]
)
def test_a_board_moves_its_crown_from_a_seat_that_resigned(name, rules):
    end = finished(name, rules).state
    board, scene = Board.of(end.game), Scene(end.view(None), alehouse.Voice())
    last = min(range(4), key=board.tally(scene.view)[0].points.__getitem__)
    assert board.draw(replace(scene, resigned=(last,))).parts == board.draw(scene).parts
    assert board.draw(replace(scene, resigned=end.winners)).parts != board.draw(scene).parts


def test_where_a_game_gives_no_standings_those_who_stayed_share_the_win(monkeypatch):
    end = finished("pig", {"target": 20}).state
    monkeypatch.setattr(type(end), "_standings", State._standings)
    assert len(end.winners_without(end.winners)) == 3


def test_the_review_names_the_same_winner():
    match = finished("pig", {"target": 8}, players=2)
    (heir,) = match.state.winners_without(match.state.winners)
    review = Review(Record.of(match, "AB", resigned=match.state.winners)).complete()
    assert [each.result for each in review.accounts()] == [seat == heir for seat in (0, 1)]
    assert words.summary(review).startswith(f"{'AB'[heir]} won, as the best placed")
