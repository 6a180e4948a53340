"""The shipped puzzles. benchmarks/puzzles.py puts every one of them to the engines."""

import json
import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from support.languages import english_in

import alehouse
from alehouse.core.catalogue import find
from alehouse.core.parts.themes import Themes
from alehouse.games.race.map import our_map
from alehouse.language import PSEUDO
from alehouse.learn.puzzles import DIFFICULTIES, shipped, themes_of
from alehouse.learn.puzzles.shipped import pack
from scripts.puzzles import checking

NAMES = ["Anna", "Ben", "Cas"]


@pytest.fixture(params=["buccaneers", "booty", "race"])
def kind(request):
    return find(request.param)


def one_of_each_theme(kind):
    shuffled = Random(1).sample(shipped(kind), len(shipped(kind)))
    return list({puzzle.theme: puzzle for puzzle in shuffled}.values())


def test_there_are_enough_of_every_theme_and_difficulty(kind):
    puzzles = shipped(kind)
    assert len({puzzle.id for puzzle in puzzles}) == len(puzzles) >= 100
    themes = Counter(puzzle.theme for puzzle in puzzles)
    assert set(themes) == set(themes_of(kind))
    assert min(themes.values()) >= 8
    difficulties = [puzzle.difficulty for puzzle in puzzles]
    assert difficulties == sorted(difficulties)
    assert min(map(difficulties.count, DIFFICULTIES)) >= 15


def test_the_race_begins_without_dice():
    for puzzle in shipped(find("race"))[:6]:
        assert not any(move.startswith(("spend", "pass", "exchange")) for move in puzzle.lines[0])


def test_every_record_replays_to_a_decision_under_the_rules_that_people_get(kind):
    for puzzle in shipped(kind):
        document = puzzle.to_json()
        state = alehouse.Record(**document["record"]).replay().state
        assert state.game == alehouse.load(kind.name, puzzle.players, kind.table_rules)
        legal = set(map(str, state.moves()))
        assert document["answers"]
        assert puzzle.tempting in legal
        assert set(document["answers"]) <= legal - {puzzle.tempting}


def test_the_coach_agrees_with_a_sample(kind):
    for puzzle in one_of_each_theme(kind):
        state = puzzle.state()
        assert not checking.on_the_table(puzzle, state)
        assert not checking.by_the_coach(puzzle, state)


def test_a_deeper_search_agrees_with_one(kind):
    puzzle = Random(1).choice(shipped(kind))
    assert not checking.by_deeper_search(puzzle, puzzle.state())


def test_a_reason_is_in_the_readers_language(kind):
    places = [place.name for place in our_map().places]
    for puzzle in one_of_each_theme(kind):
        reason = puzzle.reason(alehouse.Voice(NAMES, puzzle.state().actor, PSEUDO))
        assert reason
        assert not english_in([reason], [*NAMES, *places])


def test_packing_gives_the_shipped_file_back(kind):
    assert pack(shipped(kind)) == Themes.class_for(kind).shipped()


def test_they_are_judged_and_explained_without_an_engine():
    program = """
import json, sys
sys.modules.update(dict.fromkeys(["numba", "numpy", "sqlalchemy", "starlette"]))
import alehouse
from alehouse.core.catalogue import find
from alehouse.learn.puzzles import shipped
said = {}
for name in alehouse.game_names():
    for theme, puzzle in {each.theme: each for each in shipped(find(name))}.items():
        assert puzzle.solved_by(puzzle.lines[0])
        said[puzzle.id] = puzzle.reason(alehouse.Voice())
print(json.dumps(said))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert len(set(json.loads(done.stdout).values())) >= 18


def test_a_game_without_themes_has_no_puzzles():
    assert shipped(find("pig")) == ()
    assert themes_of(find("pig")) == {}
