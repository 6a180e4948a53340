"""The browser's board, read as markup."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.booty import RULES, position, random_steps, twin
from support.markup import Elements

import alehouse
from alehouse.core.events import Voice
from alehouse.drawing.board import Scene
from alehouse.games.booty.board import BootyBoard
from alehouse.games.booty.board.landings import lines_up
from alehouse.games.booty.board.layout import Layout

NAMES = ("<b>A</b>", "Bram")

ALMOST = """
. o . o . o
. . . . . .
o . o . . .
. . . . . .
. . . . . .
. . . . o .
"""


def drawn(state, seat, step=None, **more):
    view, voice = state.view(seat), Voice(NAMES, seat)
    events = step.told(seat, voice) if step else ()
    return (
        BootyBoard(state.game)
        .draw(Scene(view, voice, events, **{"moves": view.moves(), **more}))
        .parts
    )


@settings(max_examples=5)
@given(RULES, st.integers(0, 99))
def test_the_board_offers_just_the_legal_moves_and_each_under_its_card(rules, seed):
    for step in random_steps(seed, **rules):
        state = step.before
        if state.actor is alehouse.CHANCE:
            continue
        parts, legal = drawn(state, state.actor), set(map(str, state.moves()))
        page = Elements(parts["booty-near"], parts["booty-targets"])
        reached = page.moves()
        for pick in page.values("data-pick"):
            card = re.fullmatch(r"card:(\w+)-\d", pick)[1]
            assert page.moves({pick}) == {move for move in legal if move.split()[1] == card}
            reached |= page.moves({pick})
        assert reached == legal


@settings(max_examples=5)
@given(RULES, st.integers(0, 99), st.sampled_from([0, 1, None]))
def test_every_picture_is_sound_and_keeps_secrets(rules, seed, seat):
    steps = random_steps(seed, **rules)
    still = Elements(BootyBoard(steps[0].before.game).still()).values("id")
    for step in steps:
        parts = drawn(step.after, seat, step, moves=())
        page = Elements(*parts.values())
        ids = still + page.values("id")
        assert set(parts) <= set(still)
        assert len(ids) == len(set(ids))
        assert {href[1:] for href in page.values("href")} - set(ids) <= {"i-hourglass", "i-crown"}
        assert not page.values("style") + page.values("data-move") + page.values("data-pick")
        assert NAMES[0] not in "".join(parts.values())
        assert drawn(twin(step.after, seat, Random(seed)), seat, step, moves=()) == parts


@pytest.mark.parametrize("diagonals", [False, True])
def test_a_star_marks_just_the_first_cards_after_which_a_second_can_plunder(diagonals):
    stars = []
    for step in random_steps(3, turn_limit=12, rows=7, diagonals=diagonals):
        state = step.before
        if state.actor is alehouse.CHANCE or (view := state.view(state.actor)).plays_left != 2:
            continue
        for first in view.moves():
            then = state.play(first)
            plunders = any(then.play(move).table.trail.plundered for move in then.moves())
            assert lines_up(view, first) == plunders
            stars.append(plunders)
    assert set(stars) == {False, True}


def test_a_plunder_shows_the_run_leave_and_new_coins_come():
    state = position(ALMOST).play("play 1 e2")
    assert ">+3<" in drawn(state, 0)["booty-targets"]
    step = state.step("play 2 b4")
    parts = drawn(step.after, 0, step)
    classes = Elements(parts["booty-pieces"]).values("class")
    assert classes.count("booty-taken") == classes.count("booty-buried") == 3
    assert re.findall(r">(\d+)</b>", parts["booty-near-chest"]) == ["8", "10", "7"]
    assert re.findall(r">(\d+)</b>", parts["booty-far-chest"]) == ["6", "7"]


def test_the_hint_picks_one_card_and_marks_its_square():
    state = position(ALMOST, hand="2 2 3 4 5")
    page = Elements(*drawn(state, 0, marked=state.read("play 2 b4")).values())
    hinted = [element for element in page.all if "the hint" in element.get("aria-label", "")]
    assert [element.get("data-move") or element["data-pick"] for element in hinted] == [
        "play 2 b4",
        "card:2-0",
    ]
    assert "data-default" in hinted[1]


@pytest.mark.parametrize("seat", [0, 1])
def test_each_seat_has_its_own_flags_nearest(seat):
    grid = alehouse.load("booty").grid
    layout = Layout(grid, seat)
    assert layout.at(grid.jolly_rogers[seat]).y > layout.at(grid.jolly_rogers[1 - seat]).y


def test_both_turned_up_cards_are_shown_after_a_tie():
    match = alehouse.Match(alehouse.load("booty"))
    for card in [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 4, 6, 4]:
        step = match.play(f"card {card}")
    news = Elements(drawn(step.after, 1, step)["booty-news"])
    assert news.values("href") == ["#booty-art-card-6", "#booty-art-card-4"]


def test_luck_counts_a_seats_cards_against_the_deck_that_each_came_from():
    match = alehouse.Match(alehouse.load("booty"))
    cards = ["sword", "sword", 1, 2, 6, 1, 1, 1, 2, 2, "sword", 4]
    steps = [match.play(f"card {card}") for card in cards]
    swords, low, high = BootyBoard(match.game).luck(steps, 0)
    assert (swords.got, low.got, high.got) == (2, 2, 1)
    assert swords.expected == pytest.approx(3 / 27 + 2 / 26 + 1 / 25 + 1 / 24 + 1 / 23)
    assert swords.expected + low.expected + high.expected == pytest.approx(5)


@pytest.mark.parametrize(
    ("picture", "move", "sign"),
    [
        (ALMOST, "4 a1", "edge!"),
        (ALMOST, "3 a1", ""),
        (ALMOST, "sword a1", ""),
        (ALMOST.replace(". . . . o .", "P . . . o ."), "4 a2", "pirate!"),
    ],
)
def test_a_slide_that_falls_short_shows_what_stopped_it(picture, move, sign):
    assert drawn(position(picture).play(f"play {move}"), 1)["booty-trail"].striptags() == sign


def test_tips_explain_a_rivals_plunder_and_cards_known_by_counting():
    seen = set()
    for step in (step for seed in range(3) for step in random_steps(seed)):
        state, table = step.after, step.after.table
        if state.actor in (0, 1) and table.phase == "play" and len(state.hands[state.actor]) == 5:
            parts = drawn(state, state.actor)
            tips = set(Elements(parts["booty-tip"]).values("data-tip"))
            assert ("plundered" in tips) == bool(table.trail and table.trail.plundered)
            assert ("counting" in tips) == ("booty-known" in parts["booty-far"])
            seen |= tips
    assert seen == {"first", "plundered", "counting"}


def test_the_tally_is_the_booty():
    state = position(ALMOST, booty=(5, 9))
    (score,) = BootyBoard(state.game).tally(state.view(None))
    assert score.points == (5, 9)
