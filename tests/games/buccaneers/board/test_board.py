"""The board as markup, without a browser."""

from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.buccaneers import RULES, position, throw
from support.markup import Elements

import alehouse
from alehouse.core.events import Voice
from alehouse.core.match import draw as by_chance
from alehouse.drawing.board import Board, Scene

NAMES = ("Anna", "<b>Ben</b>", "Cleo", "Dirk", "Eva", "Fons")
BUST = "red:skull red:skull black:skull"
BOARD = Board.of(alehouse.load("buccaneers"))


def picture(state, seat=0, step=None, marked=None):
    view, voice = state.view(seat), Voice(NAMES, seat)
    events = step.told(seat, voice) if step else ()
    return Board.of(view.game).draw(Scene(view, voice, events, view.moves(), marked))


def tags(drawn):
    return Elements(*drawn.parts.values())


def offered(drawn):
    """The moves on show for each way to tap the dice."""
    found = tags(drawn)
    groups = [tag["data-pick"].partition(":")[0] for tag in found.having("data-pick")]
    for signs in product(("!", ""), repeat=len(groups)):
        holds = {sign + group for sign, group in zip(signs, groups, strict=True)}
        yield [tag["data-move"] for tag in found.having("data-move") if set(tag["when"]) <= holds]


def steps_of(game, seed, most):
    state, rng = game.start(), Random(seed)
    while state.actor is not None and most:
        step = state.step(rng.choice(state.moves()) if state.moves() else by_chance(state, rng))
        state, most = step.after, most - 1
        yield step


@settings(max_examples=8, deadline=None, derandomize=True)
@given(RULES, st.integers(2, 6), st.integers(0, 999))
def test_every_legal_move_can_be_tapped_and_no_other(rules, players, seed):
    game = alehouse.load("buccaneers", players, rules)
    places = {tag["id"] for tag in Elements(Board.of(game).still()).having("id")}
    for step in steps_of(game, seed, 40):
        state = step.after
        drawn, watched = picture(state, state.seat, step), picture(state, None, step)
        assert {move for moves in offered(drawn) for move in moves} == set(map(str, state.moves()))
        assert set(drawn.parts) <= places
        assert list(offered(watched)) == [[]]
        assert not watched.waits
        art = {tag["href"][1:] for tag in tags(drawn).having("href")}
        assert art <= places | {"i-lock", "i-crown"}


def test_all_is_locked_until_a_die_is_tapped():
    state = throw(position(), "green:jug blue:shield red:boot")
    assert list(offered(picture(state))) == [
        ["stop", "again"],
        ["stop leave blue:shield", "again leave blue:shield"],
        ["stop leave green:jug", "again leave green:jug"],
        ["stop leave green:jug blue:shield", "again leave green:jug blue:shield"],
    ]


def test_three_shields_say_why_the_turn_ends():
    drawn = picture(throw(position((0, 2), ()), "blue:shield blue:shield blue:shield"))
    assert next(offered(drawn)) == ["stop"]
    assert "tap a shield to free it" in drawn.parts["bb-actions"]
    assert "raise a rampart" in drawn.parts["bb-actions"]


@pytest.mark.parametrize(
    "roll", ["green:jug green:jug blue:shield", "red:boot red:boot black:boot"]
)
def test_the_coach_marks_its_move_and_the_dice_to_leave(roll):
    state = throw(position((), (), ()), roll)
    for move in state.moves():
        found = tags(picture(state, marked=move)).having("class")
        marked = [tag for tag in found if "marked" in tag["class"].split()]
        assert {tag["data-move"] for tag in marked if "data-move" in tag} == {str(move)}
        assert sum("data-pick" in tag for tag in marked) == str(move).count(":")


def test_a_first_roll_waits_under_the_jug_beside_the_last_result():
    step = throw(position((4, 1), ()), BUST).step("draw green green blue")
    mine, theirs = picture(step.after, 1, step), picture(step.after, 0, step)
    assert (mine.waits, theirs.waits) == (True, False)
    assert tags(mine).having("data-reveal")
    assert "Anna went bust and lost 4 points" in mine.parts["bb-caption"]
    assert "black skull" in mine.parts["bb-dice"]
    assert "gone" not in mine.parts["bb-jug"]


def test_a_later_roll_does_not_wait():
    state = throw(position(), "green:jug green:jug green:jug").play("again")
    assert not picture(state.play("draw blue blue blue")).waits


def test_a_bust_stays_on_the_island_through_the_next_turn():
    state = throw(throw(position(), BUST), "green:jug green:jug green:jug")
    island = picture(state).parts["bb-island-0"]
    assert "Bust!" in island
    assert island.count("bb-rampart fallen") == 1


def test_a_raid_that_collapses_an_island_says_what_it_cost():
    state = throw(position((), (6, 1), raid_collapses=True), "red:boot red:boot black:boot")
    step = state.step("raid 1")
    assert "The raid cost you 6 points" in picture(step.after, 1, step).parts["bb-caption"]


def test_a_name_stays_text():
    for step in steps_of(alehouse.load("buccaneers", 2, {"target": 2}), 1, 200):
        markup = "".join(picture(step.after, 0, step).parts.values())
        assert "&lt;b&gt;Ben" in markup
        assert "<b>Ben" not in markup


def test_the_cover_is_well_formed_and_brings_its_icons():
    sprite, cover = ElementTree.fromstring(f"<p>{BOARD.cover()}</p>")
    assert cover.get("viewBox") == "0 0 320 200"
    used = {use.get("href") for use in cover.iter("use")}
    assert "#i-face-jug" in used <= {f"#{symbol.get('id')}" for symbol in sprite}


def test_luck_sets_the_dice_beside_the_odds():
    drew = position().step("draw red red black")
    steps = [drew, drew.after.step(f"roll {BUST}")]
    assert {luck.label: (luck.got, luck.expected) for luck in BOARD.luck(steps, 0)} == {
        "Green dice drawn": (0, pytest.approx(1)),
        "Jugs rolled": (0, pytest.approx(3 / 6)),
        "Shields rolled": (0, pytest.approx(3 / 6)),
        "Boots rolled": (0, pytest.approx(5 / 6)),
        "Skulls rolled": (3, pytest.approx(7 / 6)),
        "Busts": (1, pytest.approx(2 / 6 * 2 / 6 * 3 / 6)),
    }
    assert not any(luck.got or luck.expected for luck in BOARD.luck(steps, 1))


def test_the_racks_count_down():
    state = throw(position((0, 2), ()), "red:skull green:skull blue:shield")
    racks = picture(state).parts["bb-racks"]
    assert ">1 to bust<" in racks
    assert '"!leave1">2 to rebuild<' in racks
    assert '"leave1">3 to rebuild<' in racks


def test_a_game_that_was_stopped_asks_for_nothing():
    view = throw(position(), "green:jug blue:shield red:boot").view(0)
    parts = Board.of(view.game).draw(Scene(view, Voice(NAMES, 0), stopped="You resigned.")).parts
    assert "You resigned." in parts["bb-caption"]
    assert "choice:" not in parts["bb-actions"]
    assert "active" not in parts["bb-island-0"]


def test_the_tally_is_the_scores():
    (score,) = BOARD.tally(position((4, 3), (7, 1)).view(None))
    assert score.points == (4, 7)
