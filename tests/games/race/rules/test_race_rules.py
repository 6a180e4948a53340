"""House rules, an owner's map, the way home, and the bots."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.race import RULES, conserved, play, scene, village

import alehouse
from alehouse import InputError, Match, Record
from alehouse.core.parts.owner import OwnersFiles
from alehouse.games.race.bots import ways
from alehouse.games.race.rules import scoring


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ({"market": "off", "taxi_only": "on"}, "taxi_only is an option of market"),
        ({"market": False, "three_beers": True}, "three_beers is an option of market"),
        ({"dice_master": False, "identical": "both"}, "identical is an option of dice_master"),
        ({"dice_master": False, "black_route": "any"}, "black_route is an option"),
        ({"dice_master": False, "rolled_black": True}, "rolled_black is an option"),
        ({"taxi_only": True, "rolled_black": True}, "a hitchhike that can fail"),
        ({"days": "24,7"}, "each day's length in TU, from 8 to 99.*'24,7'"),
        ({"days": 1}, "24 is one day"),
        ({"days": []}, "days"),
        ({"map": ""}, "give the folder"),
        ({"map": "no/such/folder"}, "no/such/folder"),
    ],
)
def test_refused_house_rules(rules, why):
    with pytest.raises(InputError, match=why):
        alehouse.load("race", 2, rules)


def test_an_exported_map_comes_back_by_folder_by_upload_and_in_a_record(tmp_path):
    game = alehouse.load("race", 2, {"map": village(), "market": False, "dice_master": False})
    owner, expansions = OwnersFiles.of(game), {"market": False, "dice_master": False}
    files = {path.name: path.read_bytes() for path in owner.export(tmp_path / "Mine")}
    assert alehouse.load("race", 2, expansions | {"map": str(tmp_path / "Mine")}) == game
    assert alehouse.load("race", 2, expansions | owner.upload(files), paths=False) == game
    match = Match(game).run([alehouse.bot("easy", game, 1)] * 2, Random(1))
    assert Record.parse(Record.of(match).dumps()).replay().state == match.state


def test_the_stated_length():
    first = alehouse.load("race", 2, alehouse.load("race").first_game_rules)
    assert (len(first.days), first.minutes()) == (1, 15)


def test_the_fastest_way_depends_on_the_outlook_and_on_being_sober():
    def way(outlook, **racer):
        journey = ways.fastest(scene(place=15, **racer), 0, 0, outlook)
        return [str(leg.go) for leg in journey.legs], journey.time, journey.sure

    assert way("sure") == (["bike 1", "bike 0"], 7, True)
    assert way("lucky") == (["train 2", "train 1", "bike 0"], 6, False)
    assert way("sure", alcohol=5) == (["train 2", "train 1", "train 0"], 12, False)


@pytest.mark.parametrize(
    ("days", "place", "time", "verdict"),
    [
        ([24], 0, 23, "home"),
        ([24], 15, 17, "safe"),
        ([24], 15, 18, "risky"),
        ([24], 15, 19, "too far"),
        ([24, 8], 15, 23, "safe"),
        ([24, 8], 28, 16, "risky"),
    ],
)
def test_the_way_home(days, place, time, verdict):
    assert ways.way_home(scene({"days": days}, place=place, time=time), 0).verdict == verdict


@settings(max_examples=15, derandomize=True, deadline=None)
@given(rules=RULES, players=st.integers(2, 4))
def test_bots_finish_under_any_house_rules(rules, players):
    game = alehouse.load("race", players, rules)
    bots = [alehouse.bot(("medium", "easy")[seat % 2], game, seat) for seat in range(players)]
    match = Match(game)
    for step in match.steps(bots, Random(1), limit=3000):
        conserved(step.after)
        assert len(step.after.moves()) <= 100
    assert match.over


def test_medium_gets_home_and_beats_the_tourist():
    game = alehouse.load("race")
    bots = [alehouse.bot(level, game, 1) for level in ("easy", "medium")]
    state = Match(game).run(bots, Random(1)).state
    assert (state.winners, scoring.got_home(state, 1)) == ((1,), True)


@pytest.mark.parametrize(
    ("setting", "before", "choice"),
    [
        ({"place": 1, "time": 23}, [], "bike 0"),
        ({"held": "black:3 red:1 yellow:1"}, [], "exchange black:3 red:1 yellow:1"),
        ({"place": 1, "board": "red:3"}, ["bike 2"], "take red:3"),
        ({"alcohol": 7, "backpack": {"red": 1}}, ["train 1", "on time"], "pass"),
    ],
)
def test_medium_makes_the_plain_choice(setting, before, choice):
    state = play(scene({"days": [24]}, **setting), *before)
    assert str(alehouse.bot("medium", state.game, 1).choose(state.view(0))) == choice


def test_an_edited_map_does_not_pass_for_ours(tmp_path):
    ours = alehouse.load("race")
    OwnersFiles.of(ours).export(tmp_path)
    assert alehouse.load("race", 2, {"map": str(tmp_path)}).rules.changed() == {}
    places = tmp_path / "places.csv"
    places.write_bytes(places.read_bytes().replace(b"Kerkom", b"Our Shed"))
    edited = alehouse.load("race", 2, {"map": str(tmp_path)})
    assert edited.rules.map.name == "Belgium (edited)"
    assert alehouse.load("race", 2, edited.rules.changed()) == edited
