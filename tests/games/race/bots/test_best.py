"""How `best` plays, and what the judge makes of it."""

import subprocess
import sys
from random import Random

import pytest
from msgspec.structs import replace
from support.race import ODD_MAP, card, play, scene, village

import alehouse
from alehouse import bots
from alehouse.core.events import Voice
from alehouse.core.match import shares
from alehouse.games.race.bots.best import search
from alehouse.games.race.coach.forecast import Evidence, Forecast
from alehouse.games.race.coach.judge import RaceJudge
from alehouse.games.race.rules import scoring

ONE_DAY = {"days": [12]}


def choice(state):
    return str(alehouse.bot("best", state.game).choose(state.view(state.actor)))


def reason(state, move):
    return RaceJudge(state.game).reason(
        state.view(state.actor), state.read(move), Voice(("Al", "Bo"))
    )


def test_it_takes_the_sure_way_home_with_its_last_tu():
    assert choice(scene(ONE_DAY, place=1, time=11)) == "bike 0"


def test_too_drunk_to_cycle_it_pays_for_a_taxi_or_eats_its_cheese():
    drunk = {"place": 1, "time": 11, "alcohol": 5}
    assert choice(scene(ONE_DAY, backpack={"red": 2}, **drunk)) == "taxi 0"
    assert choice(scene(ONE_DAY, cheeses=1, **drunk)) == "eat"


def test_it_spends_a_pair_of_dice_on_a_trip_that_is_too_long_without():
    state = scene(ONE_DAY, place=15, time=11, held="red:2 yellow:2")
    assert choice(state) == "bike 1"


def test_it_cashes_a_set_of_dice_before_it_finishes():
    state = scene(ONE_DAY, place=1, time=11, held="red:1 yellow:2 black:3")
    assert choice(state).startswith(("exchange black:3 red:1 yellow:2", "bike 0"))
    end = alehouse.Match(state.game)
    end.state = state
    end.run([alehouse.bot("best", state.game)] * 2, Random(1))
    assert end.state.racers[0].dice_sets == 1


def test_an_objective_changes_its_route():
    def first_stop(objectives):
        return choice(scene({"days": [8], "map": village(objectives)}, time=4)).split()[1]

    assert first_stop([]) == "1"
    assert first_stop([card(3, "Smith", "visited", 1, places=[7])]) == "7"


def test_it_leaves_a_brewery_whose_bottle_a_rival_has_taken():
    state = scene({"days": [8], "map": village(bottle_points=20)}, time=4)
    rival = replace(state.racers[1], visited=frozenset({1}), bottles=frozenset({1}))
    assert choice(state).endswith(" 1")
    assert choice(state.with_racer(rival, 1)).endswith(" 7")


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, {"days": [10, 8], "rolled_black": True}),
        (3, {"days": [12], "market": False, "dice_master": False}),
        (4, {"days": [8], "taxi_only": True}),
        (2, {"days": [12, 9], "map": ODD_MAP}),
        (2, {"days": [9], "map": village(hitchhike_odds=[0, 1], rest_sobers=0, cheese_sobers=0)}),
    ],
)
def test_the_judge_rates_and_explains_every_move_and_agrees_with_best(players, rules):
    game = alehouse.load("race", players, rules)
    rater, match = RaceJudge(game), alehouse.Match(game)
    seats = [alehouse.bot(level, game, 1) for level in ("best", "random", "easy", "easy")]
    for step in match.steps(seats[:players], Random(1)):
        state = step.before
        assert sum(rater.standing(state)) == pytest.approx(1)
        if moves := state.moves():
            view = state.view(state.actor)
            advice = rater.advise(view, quick=True)
            ranked, chances = zip(*advice, strict=True)
            assert sorted(map(str, ranked)) == sorted(map(str, moves))
            assert list(chances) == sorted(chances, reverse=True)
            assert chances[0] == rater.standing(state)[state.actor]
            assert state.actor or step.move == ranked[0]
            assert all(rater.reason(view, move, Voice()).endswith(".") for move in moves)
    assert rater.standing(match.state) == shares(match.state)
    assert scoring.got_home(match.state, 0)


def test_a_failed_hitchhike_lowers_the_chance_to_win():
    state = play(scene(ONE_DAY, place=1, time=11), "hitch 0")
    rater = RaceJudge(state.game)
    failed, waiting, lifted = (
        rater.standing(each)[0] for each in (state.play("no lift"), state, state.play("lift"))
    )
    assert failed < lifted
    assert waiting == pytest.approx((failed + lifted) / 2)


def test_the_forecast_sees_a_way_home_that_only_a_free_trip_opens():
    state = scene(ONE_DAY, place=7, time=11, held="red:2 yellow:2")
    once_home = scoring.as_it_stands(state, 0) - state.dice.points(0)
    for mover in (0, 1):
        turn = replace(state, actor=mover, mover=mover)
        assert Evidence.of(turn).planned[0] >= once_home > search.expect(turn, 0)


def test_chances_follow_the_normal_law():
    # Two errors of 10 make one of 14.14 in the lead, and one such ahead wins 84.1%.
    assert Forecast((114.14, 100), 10).chances()[0] == pytest.approx(0.841, abs=0.003)
    assert Forecast((5, 5, 5, 5), 10).chances() == pytest.approx([0.25] * 4)


def test_reasons_speak_of_bottles_cards_alcohol_and_home():
    cards = {"map": village([card(3, "Monk", "visited", 1, kind="trappist")])}
    assert reason(scene(cards, place=2), "train 15").startswith(
        "First there: 14 points in all, with the bottle and coaster; "
        "with delays it averages 3.3 TU; completes “Monk” (8 points)."
    )
    assert "alcohol 5 rules out the bicycle" in reason(scene(place=1, alcohol=4), "taste")
    assert "the hangover will cost 2 TU" in reason(scene(place=1, alcohol=6), "end")
    assert "not being home costs 15 points" in reason(scene(ONE_DAY, place=1), "end")
    assert "gives Bo 2 points" in reason(scene(backpack={"red": 1}), "toast 2 red")


def test_it_is_ready_once_prepared_and_asking_loads_no_numba():
    bots.prepare("best", alehouse.load("race"))
    script = """
import sys, alehouse, alehouse.bots
assert alehouse.bots.ready("best", alehouse.load("race"))
assert not {"numba", "numpy"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_reason_says_what_a_worse_move_gives_up():
    state = scene(ONE_DAY, place=1, time=2)
    best, _ = RaceJudge(state.game).advise(state.view(0))[0]
    assert " about " not in reason(state, str(best))
    assert ", by about " in reason(state, "end")
