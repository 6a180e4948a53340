import json

import alehouse


def test_json_gives_records_that_can_be_saved_and_played_on(run, tmp_path):
    puzzles = json.loads(run("puzzles booty --json --lang fr").out)
    assert len(puzzles) >= 100
    assert all({"id", "record", "answers", "theme"} <= set(puzzle) for puzzle in puzzles)
    (file := tmp_path / "puzzle.json").write_text(json.dumps(puzzles[0]["record"]))
    assert run("replay", str(file)).code == 0
    assert alehouse.Record.read(file).replay().play(puzzles[0]["answers"][0]).events


def test_the_listing_has_every_puzzle_under_its_theme_and_no_answer(run):
    listing = run("puzzles race").words
    puzzles = json.loads(run("puzzles race --json").out)
    home = listing[listing.index("Time the run home (home)") :]
    assert all(puzzle["id"] in listing for puzzle in puzzles)
    assert all((puzzle["id"] in home) == (puzzle["theme"] == "home") for puzzle in puzzles)
    assert not any(puzzle["answers"][0] in home for puzzle in puzzles)


def test_a_game_without_puzzles_is_an_error_that_names_those_with(run):
    for command, cause in [("puzzles pig", "Pig has no puzzles: try"), ("puzzles", "name a game")]:
        result = run(command)
        assert (result.code, result.out) == (1, "")
        assert cause in result.err
        assert "booty" in result.err
    assert "chess" in run("puzzles chess --json").err
