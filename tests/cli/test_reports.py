"""`replay` and `rules`."""

import json
from pathlib import Path

import pytest

import alehouse
from alehouse import Record


def test_replay_reports_a_finished_game(run):
    run("play booty --seats random:Anna,random:Ben --rule turn_limit=20 --seed 1 --save g.json")
    match = Record.read("g.json").replay()
    report = json.loads(run("replay g.json --json").out)
    assert (report["over"], report["actor"]) == (True, None)
    assert report["winners"] == list(match.state.winners)
    assert report["view"] == match.state.view(None).to_json()
    assert report["moves"] == [str(move) for move in match.moves]
    assert set(report["events"][0]) == {"move", "kind", "seat", "facts", "text"}
    assert f"{report['names'][report['winners'][0]]} won." in run("replay g.json").words


@pytest.mark.parametrize(
    ("ended", "words"),
    [
        (None, "The game is unfinished, with chance to move."),
        ({"how": "resigned", "seat": 1}, "Player 2 resigned."),
        ({"how": "abandoned"}, "The game was abandoned."),
    ],
)
def test_replay_says_how_a_game_stopped(run, ended, words):
    record = {"game": "booty", "players": 2, "moves": [], "ended": ended}
    Path("g.json").write_text(json.dumps(record))
    assert run("replay g.json").words.endswith(words)
    assert json.loads(run("replay g.json --json").out)["over"] is False


def test_replay_shows_nothing_of_a_wrong_record(run):
    Path("g.json").write_text('{"game": "booty", "players": 2, "moves": ["card 4", "card 99"]}')
    result = run("replay g.json")
    assert (result.code, result.out) == (1, "")
    assert "g.json: move 2, 'card 99'" in result.err


def test_rules_lists_the_games(run):
    games = json.loads(run("rules --json").out)["games"]
    assert tuple(game["name"] for game in games) == alehouse.game_names()
    assert all(game["title"] in run("rules").words for game in games)


@pytest.mark.parametrize("name", ["buccaneers", "booty", "race"])
def test_rules_teaches_a_game_and_marks_its_sources(run, name):
    game, words = alehouse.load(name), run(f"rules {name}").words
    assert "Printed" in words
    assert "Ruling" in words
    assert game.caveat in words
    assert all(f"{rule}=" in words for rule in game.Rules.model_fields)


def test_a_typed_rule_overrides_a_file(run):
    Path("house.toml").write_text("target = 99\nraid_collapses = True\n")
    report = json.loads(run("rules buccaneers --json --rules house.toml --rule target=5").out)
    rules = {rule["name"]: rule for rule in report["house_rules"]}
    assert (rules["target"]["value"], rules["target"]["default"]) == (5, 10)
    assert rules["target"]["accepts"] == "1 to 30"
    assert rules["raid_collapses"]["value"] is True


@pytest.mark.parametrize(
    ("line", "typed", "start"),
    [
        ("Target = 99", "", "house.toml, line 3: house rules: target"),
        ("tagret = 5", "", "house.toml, line 3: unknown house rule 'tagret'"),
        ("target = ", "", "house.toml: not valid TOML"),
        ("target = 5", "--rule red=1", "house rules: red"),
    ],
)
def test_a_wrong_rule_is_blamed_on_where_it_came_from(run, line, typed, start):
    Path("house.toml").write_text(f"shields_score = false\n\n{line}\n")
    assert run(f"rules buccaneers --rules house.toml {typed}").err.startswith(f"alehouse: {start}")


def test_an_exported_map_can_be_played(run):
    assert "--rule map=mine" in run("rules race --export mine").out
    assert run("play race --rule map=mine --seats random,random --save g.json").code == 0
    assert Record.read("g.json").load_game() == alehouse.load("race")


def test_a_game_without_data_has_nothing_to_export(run):
    assert "nothing to export" in run("rules booty --export mine").err
    assert not Path("mine").exists()
