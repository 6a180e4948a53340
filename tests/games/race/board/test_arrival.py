"""The one card for all that follows a trip."""

import pytest
from support.markup import Elements
from support.race import play, scene

from alehouse.core.events import Voice
from alehouse.drawing.board import Scene
from alehouse.games.race.board import RaceBoard

TAKE = "take yellow:2"


def arrived(time=22, rules=None, **more):
    """By a train of 2 TU, after which the turn passes unless it left earlier."""
    more = {"place": 1, "board": "yellow:2", "backpack": {"red": 1, "brown": 2}, **more}
    state = play(scene(rules, time=time, **more), "train 2")
    return play(state, *["pass"] * (state.stage == "spend"), "on time")


def dock(state, marked=None):
    view = state.view(0)
    seen = Scene(view, Voice(("Anna", "Ben"), 0), moves=view.moves(), marked=marked)
    return Elements(RaceBoard(state.game).draw(seen).parts["race-dock"])


def taps(controls, *picks):
    playing = (element for element in controls.shown(picks) if "data-move" in element)
    return ["; ".join(filter(None, [e["data-move"], e.get("data-then")])) for e in playing]


def test_the_usual_answer_comes_first_and_spends_nothing():
    assert taps(dock(arrived())) == [f"pass; {TAKE}; pass", "pass; pass"]


def test_it_declines_only_what_the_rules_would_ask():
    assert taps(dock(arrived(time=0))) == [f"pass; {TAKE}", "pass; pass"]
    assert taps(dock(arrived(backpack={}))) == [f"{TAKE}; pass", "pass"]
    assert taps(dock(arrived(board=""))) == ["pass", "drink red", "drink brown"]


def test_a_tick_adds_its_drink_to_every_answer():
    controls = dock(arrived())
    assert taps(controls, "drink:red") == [f"drink red; {TAKE}; pass", "drink red; pass"]
    assert taps(controls, "drink:red", "do:dice") == [f"drink red; {TAKE}; exchange yellow:2"]


def test_a_drink_makes_room_for_an_exchange():
    controls = dock(arrived(backpack={"red": 12}))
    assert taps(controls)[0] == f"pass; {TAKE}"
    assert taps(controls, "drink:red")[0] == f"drink red; {TAKE}; pass"


def test_the_last_chance_to_score_a_set_is_not_declined_unseen():
    held = "red:1 black:3"
    assert taps(dock(arrived(held=held)))[0] == f"pass; {TAKE}; pass"
    last = dock(arrived(rules={"days": [24]}, held=held))
    assert taps(last)[0] == f"pass; {TAKE}"


def test_a_drink_too_many_asks_first():
    controls = dock(arrived(time=0, alcohol=7))
    assert not taps(controls, "drink:red")
    sure = next(
        e["data-pick"] for e in controls.shown({"drink:red"}) if "sure" in e.get("data-pick", "")
    )
    assert taps(controls, "drink:red", sure) == [f"drink red; {TAKE}; pass"]


@pytest.mark.parametrize(
    ("before", "advice", "picks", "marked"),
    [
        ([], "pass", [], "pass"),
        ([], "drink red", [], "drink:red"),
        ([], "drink red", ["drink:red"], "drink red"),
        ([], "drink red", ["drink:brown"], "drink:red"),
        (["pass"], TAKE, [], TAKE),
        (["pass"], "pass", [], "pass"),
    ],
)
def test_a_hint_marks_one_control(before, advice, picks, marked):
    state = play(arrived(), *before)
    shown = dock(state, state.read(advice)).shown(picks)
    (control,) = [element for element in shown if "marked" in element.get("class", "")]
    assert control.get("data-move", control.get("data-pick")) == marked
