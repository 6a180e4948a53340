import asyncio
import re
from contextlib import asynccontextmanager
from functools import cache
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from support.coach import THROWN_AWAY, played
from support.players import add, browser, house, stored
from support.progress import finished
from support.tables import ANNA, BEN, play, until

from alehouse.coach.review import Review
from alehouse.core.catalogue import find
from alehouse.core.errors import Conflict, Forbidden, IllegalMove, NotFound
from alehouse.learn.practice import attempts as attempts_module
from alehouse.learn.practice.series import Course, OwnBlunders, Retry
from alehouse.learn.practice.service import Practice
from alehouse.learn.practice.setting import course
from alehouse.learn.progress.backlog import Backlog
from alehouse.learn.progress.summarise import Summarised
from alehouse.learn.progress.summary import Mistake, Showing, Summary
from alehouse.learn.puzzles import shipped
from alehouse.screen.feed import Cursor, Feed
from alehouse.screen.visitor import Visitor
from alehouse.web.server.settings import Settings

pytestmark = pytest.mark.anyio

BUCCANEERS, BOOTY = find("buccaneers"), find("booty")


async def here_and_now(_game, _question, ask):
    return ask()


@asynccontextmanager
async def server(url, **options):
    async with house(url, **options) as it:
        it.practice = Practice(it.tables, SimpleNamespace(consult=here_and_now))
        yield it


@pytest.fixture
async def it(tmp_path):
    async with server(tmp_path, chance=["die 1"]) as it:
        yield it


@pytest.fixture
def only(monkeypatch):
    """Makes a course of one puzzle, whichever the shipped set begins with."""

    def set_up(puzzle):
        monkeypatch.setattr("alehouse.learn.practice.setting.shipped", lambda kind: [puzzle])
        return puzzle

    return set_up


@pytest.fixture
def two_cards(only):
    return only(next(each for each in shipped(BOOTY) if len(each.lines) > 1 < len(each.lines[0])))


def shown(it, table, caller):
    return repr(Feed(it.tables.mode(table), caller, Cursor(), "", None).update(table, {}))


async def said(it, table_id, caller=ANNA):
    table = await it.tables.get(table_id)
    speech = it.tables.mode(table).speech(table, caller)
    return " | ".join([speech.title, *speech.lines, *(each.label for each in speech.buttons)])


async def set_at(it, table_id):
    return (await it.tables.get(table_id)).company.exercise.id


async def give_up(it, table_id):
    await it.tables.choose(table_id, ANNA, 0, "answer")


async def test_the_course_goes_on_past_the_solved_and_returns_to_the_missed(it, monkeypatch):
    first, second, third, fourth = shipped(BUCCANEERS)[:4]

    async def onward(expected):
        table_id = await it.practice.next_in(Course(), BUCCANEERS, ANNA)
        assert await set_at(it, table_id) == expected.id
        return table_id

    await play(it.tables, await onward(first), ANNA, *first.lines[0])
    await play(it.tables, await onward(second), ANNA, second.tempting)
    await play(it.tables, await onward(second), ANNA, *second.lines[0])
    await give_up(it, await onward(third))
    await onward(fourth)

    monkeypatch.setattr(attempts_module, "REST", 0)
    await play(it.tables, await onward(second), ANNA, *second.lines[0])
    await onward(third)
    assert await set_at(it, await it.practice.next_in(Course(), BUCCANEERS, BEN)) == first.id


async def test_a_theme_runs_out_and_is_named_only_afterwards(it):
    themes = {puzzle.theme for puzzle in shipped(BUCCANEERS)}
    theme = min(sorted(themes), key=lambda theme: len(course(BUCCANEERS, theme)))
    for puzzle in course(BUCCANEERS, theme):
        table_id = await it.practice.next_in(Course(theme), BUCCANEERS, ANNA)
        assert " · " not in await said(it, table_id)
        await play(it.tables, table_id, ANNA, *puzzle.lines[0])
        assert (await said(it, table_id)).startswith("Solved! · ")
    assert await it.practice.next_in(Course(theme), BUCCANEERS, ANNA) is None


async def test_a_turn_of_two_cards_is_set_refused_and_answered_as_one(it, two_cards):
    table_id = await it.practice.next_in(Course(), BOOTY, ANNA)
    assert "two cards, and each is judged" in await said(it, table_id)
    await play(it.tables, table_id, ANNA, two_cards.tempting)
    assert "no second card makes the best turn" in await said(it, table_id)
    await give_up(it, table_id)
    first, second = (move.split()[-1] for move in two_cards.lines[0])
    assert re.search(f"Best is “[^”]*{first}.*Then “[^”]*{second}", await said(it, table_id))


async def test_the_board_announces_neither_the_start_nor_a_roll_that_never_comes(it, only):
    only(min(shipped(BOOTY), key=lambda puzzle: len(puzzle.moves)))
    table = await it.tables.get(await it.practice.next_in(Course(), BOOTY, ANNA))
    assert "booty-duel" not in shown(it, table, ANNA)
    line = only(next(p for p in shipped(BUCCANEERS) if p.lines[0][-1].endswith("again"))).lines[0]
    table_id = await it.practice.next_in(Course(), BUCCANEERS, ANNA)
    assert "You chose to roll again." in shown(
        it, await play(it.tables, table_id, ANNA, *line), ANNA
    )


async def test_every_solution_is_accepted_and_nothing_is_played_after_it(it, two_cards):
    puzzle = two_cards
    for number, line in enumerate(puzzle.lines[:4]):
        solver = replace(ANNA, holder=str(number))
        table_id = await it.practice.next_in(Course(), BOOTY, solver)
        await play(it.tables, table_id, solver, line[0])
        assert (await said(it, table_id, solver)).startswith("Right so far")
        table = await play(it.tables, table_id, solver, *line[1:])
        assert (table.length, table.bot) == (len(puzzle.moves) + len(line), None)
        assert (await it.practice.attempts(solver)).solved("booty", puzzle.id)
        with pytest.raises(Conflict, match="puzzle is over"):
            await play(it.tables, table_id, solver, "pirate stay")


async def test_an_onlooker_can_neither_act_nor_see_the_hand_or_the_answer(it, two_cards):
    table_id = await it.practice.next_in(Course(), BOOTY, ANNA)
    for refused in (
        it.tables.choose(table_id, BEN, 0, "answer"),
        play(it.tables, table_id, BEN, two_cards.lines[0][0]),
        it.practice.solving(table_id, BEN),
        it.tables.record(table_id),
    ):
        with pytest.raises(Forbidden):
            await refused
    with pytest.raises(IllegalMove):
        await play(it.tables, table_id, ANNA, "play 9 z9")
    assert 'class="marked"' not in shown(it, await it.tables.get(table_id), ANNA)
    await give_up(it, table_id)
    table = await it.tables.get(table_id)
    for secret in ('class="marked"', "Best is", 'data-pick="card'):
        assert secret in shown(it, table, ANNA)
        assert secret not in shown(it, table, BEN)


async def test_taps_at_two_servers_make_one_attempt_that_follows_the_player(database, tmp_path):
    url, puzzle = Settings(tmp_path, database).database_url(), shipped(BUCCANEERS)[0]
    async with server(url) as one, server(url) as other:
        taps = (each.practice.next_in(Course(), BUCCANEERS, ANNA) for each in (one, other, one))
        (table_id,) = set(await asyncio.gather(*taps))
        for each in (other, one):
            await each.tables.move(table_id, ANNA, len(puzzle.moves), puzzle.lines[0][0])
        await give_up(one, table_id)
        assert one.tables.store.load(table_id) == await other.tables.get(table_id)
        await add(one.players, browser("anna"), to=browser("phone"))
        attempts = await other.practice.attempts(await one.who(browser("phone")))
        assert [each.outcome for each in attempts.at("buccaneers", puzzle.id)] == ["solved"]


async def test_a_puzzle_whose_table_has_been_cleared_out_is_set_anew(it):
    table_id = await it.practice.next_in(Course(), BUCCANEERS, ANNA)
    it.tables.store.delete(table_id, 1)
    again = await it.practice.next_in(Course(), BUCCANEERS, ANNA)
    assert again != table_id
    assert await set_at(it, again) == shipped(BUCCANEERS)[0].id


async def test_the_daily_puzzle_is_everyones_and_is_set_once(it):
    table_id, bens = [await it.practice.daily(BUCCANEERS, caller) for caller in (ANNA, BEN)]
    puzzle_id = await set_at(it, bens)
    assert await set_at(it, table_id) == puzzle_id
    await give_up(it, table_id)
    puzzle = next(each for each in shipped(BUCCANEERS) if each.id == puzzle_id)
    assert await it.practice.daily(BUCCANEERS, ANNA) == table_id
    await play(it.tables, table_id, ANNA, *puzzle.lines[0])
    await play(it.tables, bens, BEN, puzzle.tempting, *puzzle.lines[0])
    assert [(await it.practice.attempts(caller)).streak for caller in (ANNA, BEN)] == [0, 1]
    assert "Your streak is 1 day." in await said(it, bens, BEN)


@cache
def reviewed():
    """A game of Anna's, and her worst decision in it."""
    review = Review(played("buccaneers", ["random", "easy"], seed=3), ["en"]).complete()
    return review, max((x for x in review.lapses() if x.seat == 0), key=lambda lapse: lapse.cost)


def with_blunders(it, *mistakes):
    """The id of that game, which is stored with those as the coach's findings."""
    record, store = reviewed()[0].record, it.tables.store
    table_id, backlog = finished(store, record, ANNA), Backlog(store)
    backlog.ask_for([table_id])
    summary = Summary({0: Showing(50.0, mistakes)})
    backlog.finish(backlog.claim(), Summarised(summary, record))
    return table_id


async def test_a_blunder_comes_back_until_it_is_solved_but_not_at_once(it, monkeypatch):
    review, lapse = reviewed()
    wrong, right = str(lapse.played.move), str(lapse.better.move)
    fine = next(at for at in review.findings if (v := review.verdict(at)) and not v.cost)
    sound = Mistake(fine, 0.5, str(review.step_from(fine).move), "stop")
    with_blunders(it, sound, Mistake(lapse.at, 0.5, wrong, right))

    def onward():
        return it.practice.next_in(OwnBlunders(), BUCCANEERS, ANNA)

    table = await play(it.tables, await onward(), ANNA, wrong)
    assert table.state.view(0) == review.state(lapse.at).view(0)
    assert "what you played in the game" in await said(it, table.id)
    await give_up(it, table.id)
    assert await onward() is None
    monkeypatch.setattr(attempts_module, "REST", 0)
    await play(it.tables, await onward(), ANNA, right)
    assert await onward() is None
    left = await it.practice.blunders(ANNA, BUCCANEERS, await it.practice.attempts(ANNA))
    assert [each.mistake.at for each in left] == [lapse.at]


async def test_a_blunder_rests_once_its_review_has_given_the_answer_away(it):
    review, lapse = reviewed()
    table_id = with_blunders(it, Mistake(lapse.at, 0.5, str(lapse.played.move), "stop"))
    for _look in range(2):
        await it.practice.saw_answer(review, Retry(table_id, lapse.at), ANNA)
    assert await it.practice.next_in(OwnBlunders(), BUCCANEERS, ANNA) is None
    assert len((await it.practice.attempts(ANNA)).at("buccaneers", f"{table_id}-{lapse.at}")) == 1


async def test_a_decision_is_tried_again_and_played_on_from_in_a_game_that_ranks_nobody(it):
    review, lapse = reviewed()
    with pytest.raises(NotFound, match="no better move"):
        await it.practice.retry(review, Retry("game", 0), ANNA)
    table_id = await it.practice.retry(review, Retry("game", lapse.at), ANNA)
    assert "Anna" not in stored(it.tables)
    assert f"{lapse.better.chance:.1%}" not in await said(it, table_id)
    await play(it.tables, table_id, ANNA, str(lapse.played.move))
    told = await said(it, table_id)
    assert all(f"{option.chance:.1%}" in told for option in (lapse.played, lapse.better))
    await play(it.tables, table_id, ANNA, str(lapse.better.move))

    it.tables.terms = replace(it.tables.terms, chance=lambda state: state.chances()[0][0])
    taps = (it.practice.play_on(table_id, ANNA, "Anna") for _tap in range(2))
    (game_id,) = set(await asyncio.gather(*taps))
    game = await until(it.tables, game_id, lambda table: table.awaits(ANNA))
    assert [(seat.name, seat.bot) for seat in game.seats] == [("Anna", None), ("Easy bot", "easy")]
    record = await it.tables.record(game_id)
    assert record.moves[: lapse.at + 1] == (
        *review.record.moves[: lapse.at],
        str(lapse.better.move),
    )
    await it.tables.resign(game_id, ANNA)
    (history,) = await it.players.history(ANNA)
    assert history.result.played_on
    assert (
        Visitor(ANNA, await it.tables.listings(ANNA)).opponent(game.game, it.tables.terms) is None
    )


async def test_a_game_with_no_themes_is_tried_again_and_a_win_leaves_nothing_to_play_on(it):
    table_id = await it.practice.retry(Review(THROWN_AWAY).complete(), Retry("game", 4), BEN)
    await play(it.tables, table_id, BEN, "hold")
    told = await said(it, table_id, BEN)
    assert told.startswith("Solved! | ")
    assert "Play on" not in told
    with pytest.raises(Conflict, match="can't be played on"):
        await it.practice.play_on(table_id, BEN, "")
