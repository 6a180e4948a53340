"""Trips in the village of tests/support/race.py, with and without the expansions."""

import pytest
from support.race import dice, listed, play, scene, village

import alehouse

NO_MARKET = {"market": False}


def odds(state):
    return {str(move): pytest.approx(chance) for move, chance in state.chances()}


def where(state):
    return state.racers[0].place, state.racers[0].time


def test_an_ordinary_trip_is_one_move():
    state = scene().play("bike 7")
    assert (where(state), state.actor, state.stage) == ((7, 2), 0, "act")


@pytest.mark.parametrize(("trip", "alcohol"), [("bike 0", 4), ("bike 2", 3), ("bike 15", 2)])
def test_cycling_sobers_by_one_for_every_full_three_tu(trip, alcohol):
    assert scene(place=1, alcohol=4).play(trip).racers[0].alcohol == alcohol


def test_only_time_spent_in_the_saddle_sobers():
    state = play(scene(place=1, alcohol=4, held="red:1"), "bike 2", "spend red:1")
    assert state.racers[0].alcohol == 4


def test_no_cycling_at_alcohol_five_even_for_free():
    assert listed(scene(alcohol=4), "bike")
    assert not listed(scene(alcohol=5, held="red:1 red:1"), "bike")


def test_public_transport_is_two_tu_late_one_time_in_six():
    state = scene().play("train 7")
    assert odds(state) == {"late": 1 / 6, "on time": 5 / 6}
    assert (where(state.play("on time")), where(state.play("late"))) == ((7, 2), (7, 4))


def test_one_beer_may_be_drunk_on_board():
    state = play(scene(backpack={"red": 2}), "train 7", "on time")
    assert listed(state) == ["drink red", "pass"]
    after = state.play("drink red")
    table = after.view(0).to_json()
    assert (after.racer.alcohol, table["scores"][0], table["backpacks"][0]["red"]) == (1, 2, 1)
    assert after.stage == state.play("pass").stage == "act"


def test_a_hitchhike_works_half_the_time_and_a_failure_costs_one_tu():
    state = scene(place=1).play("hitch 2")
    assert odds(state) == {"lift": 0.5, "no lift": 0.5}
    assert (where(state.play("lift")), where(state.play("no lift"))) == ((2, 2), (1, 1))


def test_a_bribe_is_two_beers_of_any_colours_a_tu_and_is_sure():
    state = scene(NO_MARKET, place=1, backpack={"red": 3, "brown": 2}).play("bribe 2")
    assert listed(state) == ["pay 3 red 1 brown", "pay 2 red 2 brown"]
    after = state.play("pay brown 3 red")
    assert (where(after), after.racer.backpack) == ((2, 2), (0, 0, 0, 1))


def test_a_huge_bribe_is_handed_over_in_short_lists():
    rules = NO_MARKET | {"map": village(backpack=24, bribe_beers=4)}
    full = dict.fromkeys(["black", "yellow", "red", "brown"], 6)
    state = scene(rules, place=15, backpack=full).play("bribe 28")
    while state.stage == "pay":
        assert len(state.moves()) <= 60
        state = state.play(state.moves()[0])
    assert (where(state), sum(state.racer.backpack)) == ((28, 3), 12)


def test_the_taxi_takes_the_hitchhiking_time_and_moves_the_market():
    state = scene(place=1, backpack={"red": 4, "yellow": 6, "black": 3}).play("taxi 2")
    assert listed(state) == ["pay 6 yellow", "pay 4 red"]
    state = state.play("pay 4 red")
    assert listed(state) == ["lower black", "lower yellow", "lower brown"]
    assert sum(state.view(0).to_json()["market"].values()) == 10
    state = state.play("lower black")
    assert (where(state), state.market.levels) == ((2, 2), (1, 3, 3, 3))


def test_a_step_with_no_choice_is_left_out():
    assert scene(backpack={"red": 2}).play("taxi 1").stage == "lower"


def test_taxi_only_has_no_hitchhiking_and_bigger_purchases():
    state = scene({"taxi_only": True}, place=1)
    assert not listed(state, "hitch")
    assert sum(state.play("buy").racer.backpack) == 4
    state = scene({"taxi_only": True, "three_beers": True}, place=1)
    assert sum(state.play("buy").racer.backpack) == 3


def test_a_die_is_for_the_listed_time_whatever_the_delay_and_may_be_declined():
    state = play(scene(place=1, board="yellow:2 yellow:4 red:2"), "train 2", "late")
    assert listed(state) == ["take yellow:2", "pass"]
    assert state.play("take yellow:2").held == dice("yellow:2")
    assert state.play("pass").held == ()


@pytest.mark.parametrize(("place", "trip"), [(0, "bike 1"), (1, "bike 0")])
def test_no_die_to_or_from_the_grand_place(place, trip):
    assert scene(place=place, board="red:1").play(trip).stage == "act"


def test_spent_dice_stay_in_hand_until_the_trip_s_die_is_taken():
    state = play(scene(place=1, held="red:5", board="red:3"), "bike 2", "spend red:5")
    assert (where(state), state.held, listed(state)) == (
        (2, 2),
        dice("red:5"),
        ["take red:3", "pass"],
    )
    state = state.play("take red:3")
    assert (state.actor, state.held) == (alehouse.CHANCE, dice("red:3"))
    assert state.play("roll red:6").dice.board == dice("red:6")


def test_a_trip_that_costs_nothing_earns_no_die():
    state = scene(place=1, held="yellow:1 red:4", board="yellow:2")
    state = play(state, "train 2", "spend yellow:1 red:4", "on time")
    assert (where(state), state.stage) == ((2, 0), "roll")


@pytest.mark.parametrize("way", ["bike", "train", "hitch", "taxi"])
def test_a_free_trip_has_no_time_fare_or_roll(way):
    before = scene(place=15, held="red:2 yellow:2", backpack={"red": 0}, time=23)
    state = before.play(f"{way} 28")
    assert (where(state), state.stage, state.market) == ((28, 23), "roll", before.market)


def test_dice_bring_a_trip_within_the_day():
    assert "bike 2" not in listed(scene(place=1, time=22))
    state = scene(place=1, time=22, held="red:1 red:6").play("bike 2")
    assert listed(state) == ["spend red:1", "spend red:6", "spend red:1 red:6"]


def test_a_discounted_hitchhike_is_rolled_and_a_failure_keeps_the_dice():
    state = play(scene(held="black:3"), "hitch 1", "spend black:3")
    failed, arrived = state.play("no lift"), state.play("lift")
    assert (where(failed), failed.held) == ((0, 1), dice("black:3"))
    assert (where(arrived), arrived.held, arrived.dice.board) == ((1, 0), (), dice("black:3"))


def test_a_bribed_ride_is_hitchhiking_and_is_paid_after_the_discount():
    state = scene(NO_MARKET, place=15, held="black:3", board="black:3", backpack={"red": 4})
    state = state.play("bribe 28")
    assert (where(state), sum(state.racer.backpack), listed(state, "take")) == (
        (28, 2),
        0,
        ["take black:3"],
    )


def test_the_taxi_has_no_colour_unless_there_are_only_taxis():
    setting = {"place": 15, "held": "black:3", "board": "black:3", "backpack": {"red": 6}}
    state = play(scene(**setting), "taxi 28", "lower black")
    assert (where(state), state.stage) == ((28, 3), "act")
    state = play(scene({"taxi_only": True}, **setting), "taxi 28", "spend black:3", "lower black")
    assert (where(state), sum(state.racer.backpack), state.stage) == ((28, 2), 2, "take")


def test_a_fare_of_nothing_does_not_move_the_market():
    before = scene({"taxi_only": True}, held="black:3")
    after = before.play("taxi 1")
    assert (where(after), after.market) == ((1, 0), before.market)


@pytest.mark.parametrize(("rule", "stage"), [("named", "act"), ("any", "take")])
def test_the_black_route(rule, stage):
    assert (
        play(scene({"black_route": rule}, place=2, board="black:3"), "hitch 15", "lift").stage
        == stage
    )


def test_a_failed_hitchhike_on_any_route_may_take_an_x_which_returns_as_a_three():
    state = play(
        scene({"rolled_black": True}, aside="black:x"), "hitch 1", "no lift", "take black:x"
    )
    assert (state.held, state.dice.aside) == (dice("black:x"), ())
    state = state.play("exchange black:x")
    assert (state.dice.board, state.racer.backpack) == (dice("black:3"), (1, 0, 0, 0))


def test_dice_are_exchanged_at_no_cost_in_time():
    state = scene(held="black:3 red:2 yellow:2", backpack={"brown": 9})
    cashed = state.play("exchange yellow:2 red:2 black:3")
    assert (cashed.view(0).to_json()["scores"][0], cashed.racer.time) == (15, 0)
    choosing = state.play("exchange red:2 yellow:2")
    assert listed(choosing) == [
        "gain 3 red",
        "gain 1 yellow 2 red",
        "gain 2 yellow 1 red",
        "gain 3 yellow",
    ]
    assert choosing.play("gain 3 red").racer.backpack == (0, 0, 3, 9)


@pytest.mark.parametrize("time", [20, 21])
def test_who_takes_a_die_may_exchange_before_the_turn_passes_even_at_the_day_s_end(time):
    state = scene(place=1, time=time, held="black:3 yellow:1", board="red:3")
    state = state.with_racer(alehouse.load("race").start().racers[0], 1)
    state = play(state, "bike 2", "take red:3")
    assert (state.actor, state.stage, state.racer.asleep) == (0, "linger", time == 21)
    assert state.play("pass").actor == 1
    state = play(state, "exchange black:3 red:3 yellow:1", "roll red:1", "roll yellow:1")
    assert (state.actor, state.racers[0].dice_sets) == (1, 1)
