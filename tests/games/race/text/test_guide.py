"""The guide teaches the game that is on the table."""

import re

import pytest
from support.race import card, village

import alehouse
from alehouse.games.race.house_rules import RaceRules
from alehouse.games.race.map import Numbers
from alehouse.screen.guide import guide

CARDS = [card(level, f"Card {level} {n}", "tasted", 1) for level in (1, 2, 3) for n in range(12)]
SAID = {
    "bicycle_sobers": "takes off 11 alcohol",
    "bicycle_sobers_every": "every full 11 TU",
    "too_drunk_to_cycle": "Not at alcohol 11 or more",
    "late_odds": "late 11 times in 13",
    "late_time": "11 TU late",
    "on_board_alcohol": "on board: 2 points, alcohol +11",
    "on_board_points": "on board: 11 points",
    "hitchhike_odds": "stops 11 times in 13",
    "failed_hitchhike_time": "A failure costs 11 TU",
    "bribe_beers": "11 beers a TU",
    "taste_time": "`taste` | 11 |",
    "taste_points": "`taste` | 1 | 11 points",
    "taste_alcohol": "alcohol +11, or +2 at a Trappist",
    "trappist_alcohol": "+11 at a Trappist",
    "buy_time": "`buy` | 11 |",
    "buy_beers": "11 beers of the brewery's colour",
    "buy_cheeses": "11 cheeses if it has any",
    "backpack": "holds 11 beers",
    "toast_time": "`toast 2 red` | 11 |",
    "toast_alcohol": "alcohol +11; they",
    "toast_points": "You get 11 points",
    "toasted_points": "they get 11 points",
    "cheese_time": "`eat` | 11 |",
    "cheese_sobers": "cheese: alcohol −11",
    "rest_time": "`rest` | 11 |",
    "rest_sobers": "`rest` | 1 | Alcohol −11",
    "max_alcohol": "At alcohol 11 your day is over",
    "night_sobers": "A night takes off 11",
    "hangover_time": "costs 11 TU of the next morning",
    "open_objectives": "11 open cards",
    "next_objectives": "see the next 11",
    "final_objectives": "11 final cards",
    "objective_points": "worth 11 points on the first day.* worth 12.* gives 13 points",
    "bottle_points": "bottles scores 11",
    "coaster_points": "each coaster 11",
    "brewery_points": "visited | 11,",
    "special_points": "11 more if it is special",
    "colour_set_points": "four colours | 11 |",
    "cheese_points": "Each cheese | 11 |",
    "beers_per_point": "Every 11 beers | 1 |",
    "late_penalty": "Grand-Place | −11 |.*late costs 11 points",
    "black_route": "breweries 2 and 15, Farm and Abbey",
    "dice": "6 yellow | The bicycle | 7, 9 |.*2 red | Public transport | 8 |.*1 black",
}
NOT_ELEVEN = {
    "late_odds": [11, 13],
    "hitchhike_odds": [11, 13],
    "objective_points": [11, 12, 13],
    "black_route": [2, 15],
    "dice": [
        {"colour": "black", "transport": "hitchhiking", "count": 1, "faces": [3]},
        {"colour": "red", "transport": "public_transport", "count": 2, "faces": [8]},
        {"colour": "yellow", "transport": "bicycle", "count": 6, "faces": [7, 9]},
    ],
}
OPTIONS = [
    ({"market": False}, "A sure lift for 2 beers", "[Tt]axi|Market|fare"),
    ({"dice_master": False}, "rules of Beers Market are as printed", r"\b[Dd]ic?e\b"),
    ({"market": False, "dice_master": False}, "bribes", "Printed|Ruling"),
    ({"taxi_only": True}, "4 beers of the brewery's colour", "[Hh]itch|A taxi has no colour"),
    ({"taxi_only": True, "three_beers": True}, "3 beers of the.*is only 3 beers", "hitch"),
    ({"rolled_black": True}, "One that shows X waits aside", "The black dice show 3"),
    ({"identical": "colour"}, "same colour, whatever they show", "same value"),
    ({"identical": "both"}, "same colour and show the same value", "whatever"),
    ({"black_route": "any"}, "Any hitchhike of 3 TU", "Chimay"),
    ({"even_start": True}, "opens with one move each", "cycles after you"),
    ({"days": [30]}, "You have one day.*The day is 30 TU", "three days|[Nn]ight|morning|harder"),
    ({"days": [9, 10]}, "You have two days.*The days are 9 and 10 TU", "three days|24"),
    ({"map": village()}, "the map “Village”", "Belgium's|Cantillon|[Oo]rval|are ours|## Objec"),
    ({"map": village(black_route=[])}, "No route earns a black die", "between breweries 15"),
]


def taught(rules=None):
    return " ".join(alehouse.load("race", 2, rules).how_to_play().split())


def says(text, words):
    """`.*` stands for any text between."""
    return re.search(".*".join(map(re.escape, words.split(".*"))), text)


@pytest.mark.parametrize("name", Numbers.model_fields)
def test_it_follows_each_of_a_maps_numbers(name):
    changed = village(CARDS, **{name: NOT_ELEVEN.get(name, 11)})
    assert says(taught({"map": changed, "market": False}), SAID[name])
    assert not says(taught({"map": village(CARDS), "market": False}), SAID[name])


@pytest.mark.parametrize(("rules", "said", "unsaid"), OPTIONS)
def test_it_follows_each_house_rule(rules, said, unsaid):
    assert says(taught(rules), said)
    assert not re.search(unsaid, taught(rules))
    assert re.search(unsaid, taught())


def test_no_house_rule_is_left_out():
    assert {name for rules, *_ in OPTIONS for name in rules} == set(RaceRules.model_fields)


def test_an_owners_names_stay_text():
    board = village()
    board["name"], board["places"][0]["name"] = "*Ours* <b>", "[Inn](x) | `Yard`"
    page = guide(alehouse.load("race", 2, {"map": board}))
    assert "“*Ours* &lt;b&gt;”" in page
    assert "<td>Being late, or not at [Inn](x) | `Yard`</td>" in page
