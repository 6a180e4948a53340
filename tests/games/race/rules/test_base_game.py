"""Time, breweries, alcohol, objectives and scoring, in the village of tests/support/race.py."""

from random import Random

import pytest
from msgspec.structs import replace
from support.race import card, listed, play, scene, village

import alehouse
from alehouse.core.match import draw
from alehouse.games.race.rules import objectives, scoring
from alehouse.games.race.rules.state import Cards
from alehouse.games.race.text import words

ONE_DAY = {"days": [24]}


def other(state, seat=1, **changes):
    return state.with_racer(replace(state.racers[seat], **changes), seat)


def scores(state):
    return state.view(None).to_json()["scores"]


def dealt(state):
    while state.actor is alehouse.CHANCE:
        state = state.play(draw(state, Random(1)))
    return state


def test_the_table_at_the_start():
    state = dealt(alehouse.load("race", 3).start())
    table = state.view(0).to_json()
    assert (state.actor, table["days"], table["scores"]) == (0, [24, 32, 24], [0, 0, 0])
    assert sorted(table["market"].values()) == [2, 2, 3, 3]
    assert (len(table["dice"]["board"]), table["dice"]["held"]) == (12, [[], [], []])
    assert table["backpacks"][2] == {"black": 0, "yellow": 0, "red": 0, "brown": 0}
    cards, rows = state.game.map.objectives, table["objectives"]
    levels = [[cards[c["card"] - 1].level for c in rows[row]] for row in ("open", "next", "final")]
    assert levels == [[1] * 4, [1] * 4, [3] * 4]


def test_without_the_expansions_there_is_no_market_and_there_are_no_dice():
    table = scene({"market": False, "dice_master": False}).view(0).to_json()
    assert (table["market"], table["dice"]) == (None, None)


def test_a_player_acts_until_strictly_ahead_of_everyone_then_the_furthest_behind():
    state = other(other(scene(players=4), 1, time=2), 2, time=1)
    state = other(state, 3, time=1)
    actors = []
    for _ in range(5):
        state = state.play("rest")
        actors.append(state.actor)
    assert actors == [0, 0, 2, 2, 2]


def test_a_player_who_is_out_of_the_day_need_not_be_overtaken():
    state = other(other(scene(players=3), 1, asleep=True), 2, time=0)
    assert state.play("rest").actor == 2


def test_an_action_needs_its_time_and_the_last_tu_ends_the_day():
    state = scene(time=23)
    assert listed(state, "bike") == ["bike 1"]
    state = state.play("bike 1")
    assert (state.racers[0].asleep, state.actor) == (True, 1)
    morning = state.play("end")
    assert (morning.day, morning.actor, morning.racer.place, morning.racer.time) == (1, 0, 1, 0)


def test_a_delay_past_the_day_s_end_and_a_hangover_both_start_the_next_day_later():
    state = play(scene(time=23, alcohol=7), "train 1", "late", "end")
    assert (state.racers[0].time, state.racers[0].alcohol, state.actor) == (2 + 3, 3, 1)


def test_a_hangover_can_cost_a_whole_day():
    state = play(scene({"map": village(hangover_time=9), "days": [8, 8]}, alcohol=5), "end", "end")
    assert (state.racers[0].asleep, state.actor) == (True, 1)
    assert scores(state.play("end")) == [-15, 0]


@pytest.mark.parametrize(
    ("moves", "late"),
    [
        (["train 0", "on time"], 0),
        (["train 0", "late"], -15),
        (["hitch 0", "no lift"], -15),
        (["end"], -15),
    ],
)
def test_being_late_or_away_at_the_end_costs_fifteen(moves, late):
    state = play(scene(ONE_DAY, place=1, time=23), *moves, "end")
    assert (state.actor, scoring.breakdown(state, 0)["late"]) == (None, late)


def test_only_the_first_to_arrive_takes_the_bottle_and_coaster_which_score_every_night():
    state = other(scene(place=2, time=20), place=2, time=20).play("bike 15").play("bike 15")
    assert [(racer.bottles, racer.coasters) for racer in state.racers] == [({15}, 1), (set(), 0)]
    assert scores(state) == [3, 0]
    assert scores(play(state, "end", "end")) == [6, 0]


@pytest.mark.parametrize(("place", "alcohol"), [(1, 1), (15, 2)])
def test_tasting_once_at_each_brewery(place, alcohol):
    state = scene(place=place).play("taste")
    assert (scores(state)[0], state.racer.alcohol, state.racer.time) == (4, alcohol, 1)
    assert "taste" not in listed(state)


def test_buying_once_with_a_cheese_and_only_the_beers_that_fit():
    state = scene(place=2, backpack={"red": 10}).play("buy")
    assert (state.racer.backpack, state.racer.cheeses, state.racer.time) == ((0, 0, 10, 2), 1, 1)
    assert "buy" not in listed(state)
    assert scene(place=1).play("buy").racer.cheeses == 0


def test_a_toast_is_once_for_each_two_players_at_each_place():
    state = other(scene(backpack={"red": 2}), time=0, backpack=(1, 0, 0, 0)).play("toast 2 red")
    assert (scores(state), [racer.alcohol for racer in state.racers]) == ([6, 2], [1, 0])
    assert (state.actor, listed(state, "toast")) == (1, [])
    state = play(state, "bike 1", "rest", "bike 1")
    assert listed(state, "toast") == ["toast 2 red"]


def test_cheese_and_rest_sober_by_two():
    ate, rested = (scene(alcohol=3, cheeses=1).play(move).racer for move in ("eat", "rest"))
    assert (ate.alcohol, ate.time, ate.cheeses) == (1, 0, 0)
    assert (rested.alcohol, rested.time) == (1, 1)
    assert scene(alcohol=1).play("rest").racer.alcohol == 0


def test_alcohol_stops_at_eight_and_ends_the_day():
    state = scene(place=15, alcohol=7).play("taste")
    assert (state.racers[0].alcohol, state.racers[0].asleep, scores(state)[0]) == (8, True, 4)


def test_who_passes_out_on_board_still_arrives_and_may_take_the_die():
    state = scene(place=1, alcohol=7, backpack={"red": 1}, board="yellow:2")
    state = play(state, "train 2", "on time", "drink red", "take yellow:2", "pass")
    assert (state.racers[0].place, state.racers[0].asleep, state.actor) == (2, True, 1)


def test_met_cards_are_taken_and_the_next_count_from_the_next_action():
    cards = [card(1, name, "tasted", 1) for name in "ABCD"] + [card(2, "E", "tasted", 1)]
    state = scene({"map": village(cards, open_objectives=2, next_objectives=1)}, place=1)
    state = replace(state, cards=Cards(row=(0, 1, 2), deck=(3,))).play("taste")
    assert (state.racer.cards, scores(state)[0], state.actor) == ((0, 1), 4 + 6, alehouse.CHANCE)
    state = state.play("deal 4")
    assert objectives.open_cards(state) == (2, 3)
    state = state.play("rest")
    assert (state.racer.cards, state.cards.row) == ((0, 1, 2, 3), ())
    state = play(state, "end", "end", "deal 5", "rest")
    assert scores(state)[0] == 4 + 4 * 3 + 5


def test_level_two_replaces_level_one_on_the_second_day_and_stays():
    second = dealt(play(dealt(alehouse.load("race").start()), "end", "end"))
    assert {second.game.map.objectives[card].level for card in second.cards.row} == {2}
    assert play(second, "end", "end").cards == second.cards


@pytest.mark.parametrize(
    ("need", "have"),
    [
        ({"count": "visited", "kind": "trappist"}, 1),
        ({"count": "tasted"}, 2),
        ({"count": "bought", "colour": "red"}, 0),
        ({"count": "beers"}, 5),
        ({"count": "beers", "colour": "red"}, 3),
        ({"count": "trips"}, 7),
        ({"count": "trips", "transport": "hitchhiking"}, 4),
        ({"count": "alcohol"}, 6),
    ],
)
def test_what_a_card_counts(need, have):
    counts = {"tasted": frozenset({1, 2}), "trips": (1, 2, 4), "alcohol": 6}
    rules = {"map": village([card(3, "Card", at_least=1, **need)])}
    state = scene(rules, place=15, backpack={"red": 3, "black": 2}, **counts)
    ((count, _),) = state.game.needs[0]
    assert count(state.racer) == have


def test_the_final_count():
    rules = ONE_DAY | {"map": village([card(3, "Monk", "visited", 1, kind="trappist")])}
    state = scene(rules, cheeses=2, backpack={"red": 5}, held="red:1 red:2")
    state = other(other(state, 0, visited=frozenset({1, 2, 7, 15, 28})), visited=frozenset({28}))
    state = play(state, "end", "end")
    assert {key: points for key, points in scoring.breakdown(state, 0).items() if points} == {
        "breweries": 10,
        "specials": 6,
        "colour_sets": 4,
        "final_objectives": 8,
        "cheeses": 4,
        "beers": 2,
        "dice": 6,
    }
    assert list(scoring.breakdown(state, 0)) == list(words.SOURCES)
    assert (scores(state), state.winners) == ([40, 2 + 3 + 8], (0,))


def test_a_tie_goes_to_most_breweries_and_then_is_shared():
    state = play(other(scene(ONE_DAY, cheeses=1), visited=frozenset({1})), "end", "end")
    assert (scores(state), state.winners) == ([2, 2], (1,))
    assert play(scene(ONE_DAY), "end", "end").winners == (0, 1)
