"""The browser's board, read as markup."""

import re
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from support.booty import RULES, position, random_steps, twin
from support.markup import Elements

import alehouse
from alehouse.core.events import Voice
from alehouse.drawing.board import Scene
from alehouse.games.booty.board import BootyBoard
from alehouse.games.booty.board.landings import lines_up

NAMES = ("<b>A</b>", "Bram")

HALVES = {"rows": 7, "jolly_rogers": "a1,b2,c1,d7,e6,f7"}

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
@pytest.mark.parametrize("board", [{"rows": 7}, HALVES])
def test_a_star_marks_just_the_first_cards_after_which_a_second_can_gain(board, diagonals):
    stars = []
    for step in random_steps(3, turn_limit=8, coins=30, diagonals=diagonals, **board):
        state = step.before
        if state.actor is alehouse.CHANCE or (view := state.view(state.actor)).plays_left != 2:
            continue
        for first in view.moves():
            then = state.play(first)
            gains = any(then.play(move).table.booty != then.table.booty for move in then.moves())
            assert lines_up(view, first) == gains
            stars.append(gains)
    assert set(stars) == {False, True}


def test_a_plunder_shows_the_run_leave_and_new_coins_come():
    state = position(ALMOST).play("play 1 e2")
    assert ">+1<" in drawn(state, 0)["booty-targets"]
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
def test_each_seat_has_its_own_flags_nearest_and_each_column_its_owners_colour(seat):
    game = alehouse.load("booty", rules={"rows": 7, "jolly_rogers": "a2,b3,c6,d1,e5,f6"})
    markup = drawn(game.start(), seat)["booty-flags"]
    flags = re.findall(r'flag-(\d)" transform="translate\((\d+) (\d+)', markup)
    seen = sorted((int(x) // 44, 7 - int(y) // 44, int(owner) == seat) for owner, x, y in flags)
    rows, own = [2, 3, 7, 2, 5, 6] if seat else [2, 3, 6, 1, 5, 6], "110100"
    assert [(row, str(int(mine))) for _, row, mine in seen] == list(zip(rows, own, strict=True))
    tints = re.findall(r'booty-column seat-(\d)"><rect x="(\d+)', markup)
    assert tints == [(owner, str(int(x) - 22)) for owner, x, _ in flags]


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
    assert seen == {"goal", "columns", "plundered", "counting"}


def test_without_counting_nothing_tells_of_the_rivals_hand():
    hidden = 0
    for step, seat in product(random_steps(1, turn_limit=20, coins=30), (0, 1)):
        state = step.after
        if state.view(seat).known()[1 - seat]:
            # A seat that hadn't counted would not know what was held at the shuffle.
            forgetful = replace(state, held=((), ()))
            parts = drawn(state, seat, counting=False)
            assert parts == drawn(forgetful, seat, counting=False)
            assert not re.search("counting|booty-known|not yet seen", "".join(parts.values()))
            counts = re.findall(r"<b>(\d)</b>", parts["booty-unseen"])
            assert counts == [str(state.table.discards.count(card)) for card in range(1, 8)]
            assert "known by counting" in drawn(state, seat)["booty-far"]
            hidden += 1
    assert hidden > 20


def test_the_tally_is_the_booty():
    state = position(ALMOST, booty=(5, 9))
    (score,) = BootyBoard(state.game).tally(state.view(None))
    assert score.points == (5, 9)
