import json

import pytest

QUICK = "--rule target=1 --rule green=0,0,0,6 --rule blue=0,0,0,6 --rule red=0,0,0,6"


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ALEHOUSE_CACHE", str(tmp_path / "cache"))


def test_the_default_solution_is_reported(run):
    assert "first_seat_wins 0.5771799" in run("solve buccaneers").words
    found = json.loads(run("solve buccaneers --json").out)
    assert found["first_seat_wins"] == pytest.approx(0.5771799, abs=1e-7)
    assert found["states"] > found["positions"] == 1600
    assert found["residual"] < 1e-12


def test_house_rules_are_solved_with_progress_and_then_stored(run):
    results = [run(f"solve buccaneers --json {QUICK} {flag}") for flag in ("", "", "--fresh")]
    assert ["Sweep 1: residual" in result.err for result in results] == [True, False, True]
    for result, stored in zip(results, (False, True, False), strict=True):
        found = json.loads(result.out)
        # A turn wins if it draws the black die (1 in 3) and that shows its jug (1 in 6).
        assert found["first_seat_wins"] == pytest.approx(1 / (2 - 1 / 18), abs=1e-12)
        assert found["stored"] is stored


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("solve", "name a game to solve: try buccaneers"),
        ("solve booty", "has no solver: try buccaneers"),
        ("solve chess", "unknown game 'chess'"),
        ("solve buccaneers --players 3", "can be solved for 2 players, not for 3"),
        ("solve buccaneers --rule target=31", "target"),
    ],
)
def test_what_cannot_be_solved_is_explained(run, command, complaint):
    result = run(command)
    assert (result.code, result.out) == (1, "")
    assert complaint in result.err
