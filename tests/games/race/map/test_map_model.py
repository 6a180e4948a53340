import json
import pickle
from pathlib import Path

import pytest
from pydantic import ValidationError

from alehouse.games.race.map import Map, Need, our_map, read_map
from alehouse.games.race.map.objectives import Objective

SAMPLE = Path(__file__).parents[3] / "fixtures" / "map-1"


def test_a_map_survives_a_record_and_a_pickle_whatever_it_has_looked_up():
    belgium = our_map()
    assert belgium.exits[28][15] is belgium.exits[15][28]
    recorded = json.loads(json.dumps(belgium.model_dump(mode="json")))
    assert list(recorded) == ["format", "name", "places", "routes", "numbers", "objectives"]
    for copy in (Map.model_validate(recorded), pickle.loads(pickle.dumps(belgium))):
        assert copy == belgium
        assert hash(copy) == hash(belgium)


def test_a_map_recorded_in_format_1_still_reads():
    assert Map.model_validate_json((SAMPLE / "in-a-record.json").read_bytes()) == read_map(SAMPLE)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"routes": [{"ends": [0, 99], "bicycle": 1}]}, "99, an unknown place"),
        ({"routes": [{"ends": [0, 1], "bicycle": 1}]}, r"Project \(2\) can't be reached"),
        ({"routes": [{"ends": [0, n], "bicycle": 1} for n in range(1, 41)]}, "more than 20 routes"),
        ({"routes": [{"ends": [0, 1], "bicycle": 1}] * 1001}, "at most 1000"),
        ({"format": 3}, "format"),
    ],
)
def test_a_recorded_map_is_checked_as_a_whole(change, message):
    with pytest.raises(ValidationError, match=message):
        Map.model_validate(our_map().model_dump(mode="json") | change)


def test_filters_narrow_the_breweries_that_count():
    def counted(**filters):
        return our_map().breweries_for(Need(count="visited", at_least=1, **filters))

    assert counted() == set(range(1, 41))
    assert counted(kind="brussels", colour="brown") == {4, 6}
    assert counted(places=(15, 16, 28), kind="trappist") == {15, 28}


@pytest.mark.parametrize(
    ("needs", "text"),
    [
        ([("tasted", 1, {"kind": "trappist"})], "Taste at 1 Trappist brewery."),
        (
            [("bought", 2, {"colour": "brown", "kind": "cheese"})],
            "Buy at 2 brown breweries with cheese.",
        ),
        ([("visited", 2, {"places": [15, 28]})], "Visit Chimay and Orval."),
        ([("bottles", 1, {"places": [15, 28]})], "Be first to reach Chimay or Orval."),
        ([("visited", 2, {"places": [15, 17, 28]})], "Visit 2 of Chimay, Rochefort and Orval."),
        ([("beers", 3, {"colour": "red"}), ("cheeses", 1, {})], "Carry 3 red beers and 1 cheese."),
        (
            [("trips", 2, {"transport": "bicycle"}), ("toasts", 1, {})],
            "Make 2 trips by bicycle, and propose 1 toast.",
        ),
    ],
)
def test_an_objective_words_itself(needs, text):
    needs = [Need(count=count, at_least=number, **filters) for count, number, filters in needs]
    assert Objective(level=1, name="Card", needs=needs).describe(our_map().by_number) == text
