"""The rulebook, paragraph by paragraph. A seat is written (score, ramparts standing)."""

import pytest
from support.buccaneers import played, position

import alehouse

THREE_SKULLS = "green:skull red:skull black:skull"
THREE_BOOTS = "green:boot blue:boot red:boot"
THREE_JUGS = "green:jug green:jug green:jug"
JUG_AND_THREE_SHIELDS = (
    "green:jug blue:shield blue:shield",
    "again",
    "blue:shield red:boot red:boot",
)


def table(state):
    return state.view(None).to_json()


def seats(state):
    return list(zip(table(state)["scores"], table(state)["ramparts"], strict=True))


def moves(state):
    return [str(move) for move in state.moves()]


def odds(state):
    return {str(move): probability for move, probability in state.chances()}


@pytest.mark.parametrize("players", range(2, 7))
def test_everyone_starts_with_three_ramparts_and_the_jug_goes_round(players):
    state = alehouse.load("buccaneers", players).start()
    assert seats(state) == [(0, 3)] * players
    for seat in [*range(players), 0]:
        assert (state.actor, table(state)["turn"]) == (alehouse.CHANCE, seat)
        assert len(table(state)["jug"]) == 9
        state = played(state, THREE_JUGS, "stop")


@pytest.mark.parametrize("players", [1, 7])
def test_eighteen_ramparts_serve_two_to_six(players):
    with pytest.raises(ValueError, match="2 to 6"):
        alehouse.load("buccaneers", players)


def test_three_dice_are_drawn_blind():
    draws = odds(position())
    assert draws["draw green green green"] == pytest.approx(1 / 84)
    assert draws["draw green blue red"] == pytest.approx(18 / 84)
    assert "draw red red red" not in draws
    assert sum(draws.values()) == pytest.approx(1)


def test_each_colour_rolls_by_its_faces():
    rolls = odds(position().play("draw green green black"))
    assert rolls["roll green:jug green:jug black:skull"] == pytest.approx(1 / 8)
    assert rolls["roll green:jug green:boot black:jug"] == pytest.approx(2 * 3 / 216)
    rolls = odds(position().play("draw blue red red"))
    assert rolls["roll blue:shield red:boot red:skull"] == pytest.approx(3 * 2 * 4 / 216)
    assert sum(rolls.values()) == pytest.approx(1)


def test_a_face_that_a_die_lacks_is_not_listed():
    state = position(green=[6, 0, 0, 0]).play("draw green green green")
    assert odds(state) == {f"roll {THREE_JUGS}": 1}


def test_stopping_scores_a_point_for_each_locked_jug():
    state = played(position(), THREE_JUGS, "again", "blue:jug red:jug red:skull")
    assert (seats(state)[0], table(state)["at_stake"]) == ((0, 3), 5)
    assert seats(state.play("stop"))[0] == (5, 3)
    assert seats(state.play("stop leave red:jug"))[0] == (4, 3)


def test_each_jug_and_shield_may_be_left_and_two_alike_are_one_choice():
    assert moves(played(position(), "green:jug green:jug blue:shield")) == [
        verb + leave
        for leave in [
            "",
            " leave green:jug",
            " leave blue:shield",
            " leave green:jug green:jug",
            " leave green:jug blue:shield",
            " leave green:jug green:jug blue:shield",
        ]
        for verb in ["stop", "again"]
    ]


def test_unlocked_dice_are_rolled_again_with_enough_new_ones_to_make_three():
    state = played(position(), "green:shield blue:boot black:skull", "again leave green:shield")
    assert (table(state)["hand"], table(state)["locked"]) == (["green", "blue"], ["black:skull"])
    assert odds(state) == pytest.approx({f"draw {c}": 1 / 3 for c in ["green", "blue", "red"]})


def test_nothing_is_drawn_with_three_dice_in_hand():
    state = played(position(), "green:jug blue:boot red:boot", "again leave green:jug")
    assert all(move.startswith("roll ") for move in odds(state))


def test_a_draw_with_one_outcome_is_still_a_step_and_so_is_a_forced_stop():
    state = played(position(), THREE_JUGS, "again", "blue:jug blue:jug blue:jug", "again")
    assert odds(state) == {"draw red red black": 1}
    state = played(state, "red:skull red:boot black:skull")
    assert moves(state) == ["stop"]
    assert seats(state.play("stop"))[0] == (6, 3)


def test_dice_left_unlocked_count_towards_the_three_that_a_roll_needs():
    state = played(position(), THREE_JUGS, "again", "blue:jug blue:jug blue:jug", "again")
    state = played(state, "red:jug red:boot black:boot")
    assert moves(state) == ["stop", "stop leave red:jug", "again leave red:jug"]


def test_skulls_add_up_over_the_turn_and_the_third_busts_at_once():
    state = played(position((4, 3), (0, 3)), "green:jug red:skull red:skull", "again")
    state = played(state, "green:jug blue:jug black:skull")
    assert (seats(state), table(state)["turn"]) == ([(4, 2), (0, 3)], 1)


@pytest.mark.parametrize(
    ("before", "after"), [((7, 3), (7, 2)), ((7, 2), (7, 1)), ((7, 1), (0, 3)), ((7, 0), (0, 3))]
)
def test_a_bust_costs_a_rampart_or_on_the_last_one_the_score(before, after):
    assert seats(played(position(before, (5, 2)), THREE_SKULLS)) == [after, (5, 2)]


def test_three_boots_may_fell_another_players_rampart_and_the_turn_goes_on():
    state = played(position((0, 3), (4, 2), (6, 0), (9, 1)), THREE_BOOTS)
    assert moves(state) == ["raid 1", "raid 3", "spare"]
    assert seats(state.play("raid 1")) == [(0, 3), (4, 1), (6, 0), (9, 1)]
    assert seats(state.play("raid 3"))[3] == (9, 0)
    assert seats(state.play("spare")) == seats(state)
    assert moves(state.play("raid 1")) == moves(state.play("spare")) == ["stop", "again"]


def test_every_roll_of_three_boots_is_a_new_raid():
    state = played(position(), THREE_BOOTS, "raid 1", "again", THREE_BOOTS, "raid 1")
    assert seats(state)[1] == (0, 1)


def test_boots_do_not_add_up_over_the_turn():
    state = played(position(), "green:boot blue:boot red:skull", "again")
    assert moves(played(state, "green:boot blue:boot red:skull")) == ["stop", "again"]


def test_there_is_no_raid_when_nobody_else_has_a_rampart():
    assert moves(played(position((0, 3), (5, 0)), THREE_BOOTS)) == ["stop", "again"]


@pytest.mark.parametrize(("before", "after"), [((9, 2), (9, 1)), ((9, 1), (0, 3))])
def test_house_rule_a_raid_on_a_last_rampart_collapses_it(before, after):
    state = played(position((0, 3), before, raid_collapses=True), THREE_BOOTS, "raid 1")
    assert seats(state)[1] == after


@pytest.mark.parametrize(("before", "after"), [(0, 1), (2, 3), (3, 3)])
def test_three_shields_raise_a_rampart_and_the_jugs_still_score(before, after):
    state = played(position((2, before), (0, 3)), *JUG_AND_THREE_SHIELDS, "stop")
    assert seats(state)[0] == (3, after)


def test_three_shields_end_the_turn_unless_the_third_is_left():
    state = played(position((0, 1), (0, 3)), *JUG_AND_THREE_SHIELDS)
    assert moves(state) == ["stop", "stop leave blue:shield", "again leave blue:shield"]
    assert seats(state.play("stop leave blue:shield"))[0] == (1, 1)


def test_house_rule_three_shields_score_no_jugs():
    state = played(position((0, 1), (0, 3), shields_score=False), *JUG_AND_THREE_SHIELDS)
    assert seats(state.play("stop"))[0] == (0, 2)
    assert seats(state.play("stop leave blue:shield"))[0] == (1, 1)


@pytest.mark.parametrize(("score", "winners"), [(6, ()), (7, (0,)), (9, (0,))])
def test_the_first_to_bank_ten_points_wins_at_once(score, winners):
    state = played(position((score, 3), (9, 3)), THREE_JUGS)
    assert state.winners == ()
    assert state.play("stop").winners == winners
    assert (state.play("stop").actor is None) == bool(winners)


def test_house_rule_target():
    assert played(position(target=3), THREE_JUGS, "stop").winners == (0,)


def test_a_bust_stays_on_show_after_the_turn_passes():
    state = played(position((7, 1), (2, 3)), "green:jug blue:boot red:skull", "again")
    state = played(state, "blue:jug red:skull black:skull", "green:jug green:boot red:skull")
    assert table(state) == {
        "scores": [0, 2],
        "ramparts": [3, 3],
        "target": 10,
        "turn": 1,
        "phase": "lock",
        "jug": ["green", "blue", "blue", "blue", "red", "black"],
        "hand": [],
        "showing": ["green:jug", "green:boot"],
        "locked": ["red:skull"],
        "roll": ["green:jug", "green:boot", "red:skull"],
        "at_stake": 1,
        "last_turn": {
            "seat": 0,
            "outcome": "collapsed",
            "roll": ["blue:jug", "red:skull", "black:skull"],
            "locked": ["green:jug", "red:skull", "red:skull", "black:skull"],
            "points": -7,
            "ramparts": 2,
        },
    }
