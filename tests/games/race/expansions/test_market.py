from itertools import product

import pytest

from alehouse import IllegalMove, InputError
from alehouse.games.race.expansions.market import COLOURS, OPENINGS, Market, purchase


def test_two_colours_start_on_three_and_the_others_on_two():
    assert Market.opening("brown", "black").to_json() == {
        "black": 3,
        "yellow": 2,
        "red": 2,
        "brown": 3,
    }
    assert len({Market.opening(*pair) for pair in OPENINGS}) == 6


def test_printed_example_two_tu_cost_six_blonde_beers():
    assert Market.opening("yellow", "black").fare("yellow", 2) == 6


def test_printed_example_philomene_pays_in_brown_and_lowers_red():
    market = Market.opening("yellow", "black")
    assert market.fare("brown", 1) == 2
    after = market.after_fare("brown", lowered="red")
    assert (after.level("brown"), after.level("red"), after.fare("red", 1)) == (3, 1, 1)


def test_a_fare_needs_the_whole_stock_in_one_colour_that_is_not_saturated():
    market = Market((4, 3, 2, 1))
    assert market.refusal("yellow", 2, held=6) is None
    assert market.refusal("yellow", 2, held=5) == "the fare is 6 yellow beers, and you have 5"
    assert "saturated" in market.refusal("black", 1, held=12)
    assert market.longest_ride((12, 2, 1, 0)) == 0
    assert market.longest_ride((0, 6, 2, 3)) == 3


@pytest.mark.parametrize(
    ("paid", "lowered", "why"),
    [("black", "red", "saturated"), ("red", "red", "another colour"), ("red", "brown", "on 1")],
)
def test_refused_trades(paid, lowered, why):
    with pytest.raises(IllegalMove, match=why):
        Market((4, 3, 2, 1)).after_fare(paid, lowered)


def test_every_market_has_a_colour_to_lower_and_keeps_its_total():
    for levels in product(range(1, 5), repeat=4):
        if sum(levels) == 10:
            market = Market(levels)
            for paid in market.open_colours():
                totals = {sum(market.after_fare(paid, c).levels) for c in market.lowerable(paid)}
                assert totals == {10}


def test_an_impossible_market_is_refused():
    for levels in [(2, 2, 2, 2), (5, 3, 1, 1), (4, 3, 3)]:
        with pytest.raises(InputError, match="add up to 10"):
            Market(levels)
    with pytest.raises(InputError, match=COLOURS[0]):
        Market.opening("green", "red")
    with pytest.raises(InputError, match="different"):
        Market.opening("red", "red")


def test_the_printed_options_set_the_size_of_a_purchase():
    assert purchase() == purchase(three_beers=True) == 3
    assert purchase(taxi_only=True) == 4
    assert purchase(taxi_only=True, three_beers=True) == 3
