import io
import json
import re
import sys

import pytest
from support.coach import THROWN_AWAY, pig, played

from alehouse import bots


def test_a_hint_ranks_the_moves_with_reasons_and_costs_no_turn(run):
    result = run("play buccaneers --seed 1 --save game.json", typed="hint\nquit\n")
    assert "Hints are on" in result.words
    hint = result.out.split("> hint")[1]
    assert "Exact chances" in hint
    assert "bust" in hint
    chances = [float(found) for found in re.findall(r"(?m)^[★ ] +\d+\) +([\d.]+)%", hint)]
    assert len(chances) == 3
    assert "Stop and bank" in hint  # though four ways to roll again rate higher
    assert ":shield" not in hint
    assert chances == sorted(chances, reverse=True)
    run("play buccaneers --seed 1 --save plain.json", typed="quit\n")
    assert run("replay game.json --json").out == run("replay plain.json --json").out


def test_the_number_in_a_hint_plays_its_move(run):
    pig("roll", "die 6", "roll", "die 6").write("game.json")
    result = run("play --resume game.json", typed="hint\n2\n")
    assert "Estimated chances" in result.words
    assert "Type 2 to play the best." in result.words
    assert "You won!" in result.words


def test_hints_can_be_turned_off(run):
    result = run("play buccaneers --seed 1 --no-hints", typed="hint\nhelp\nquit\n")
    assert "Hints are off." in result.words
    assert "No: hints are off at this table." in result.words
    assert "coach" not in result.words


@pytest.mark.parametrize(
    ("command", "who"),
    [
        ("play pig --seats you,best:Max", "Max"),
        ("play --resume game.json", "The coach"),
        ("review game.json --json", "The coach"),
    ],
)
def test_a_wait_for_an_engine_is_announced(run, monkeypatch, command, who):
    prepared = []
    monkeypatch.setattr(bots, "ready", lambda level, game: level != "best" or bool(prepared))
    monkeypatch.setattr(bots, "prepare", lambda level, game: prepared.append(level))
    pig("roll", "die 6").write("game.json")
    result = run(command, "--rule=target=6") if who == "Max" else run(command, typed="hint\n")
    assert result.err.startswith(f"{who} is getting ready")
    assert prepared == ["best"]


def test_a_review_charts_the_game_and_shows_its_worst_decision(run):
    played("buccaneers", ["random", "best"], names=["[red]Anna", "Ben"]).write("game.json")
    result = run("review game.json")
    report = json.loads(run("review game.json --json").out)
    worst = report["decisions"][0]
    assert "[red]Anna's chance to win" in result.out
    assert "█" in result.out.split("50% ┤")[1].split("└")[0]
    assert f"1. [red]Anna at move {worst['move']}: −{worst['cost']:.1%}" in result.out
    assert f"Better {worst['better']['chance']:.1%} {worst['better']['label']}" in result.words
    assert "Ramparts" in result.out
    anna = report["players"][0]["accuracy"]
    assert re.search(rf"Accuracy .red.Anna {anna:.0f} \S+ Ben 100 ", result.words)
    assert result.out.count("Better ") == 3
    assert "Own errors" not in result.out
    assert "Own errors" in run("review game.json --full").out
    assert max(map(len, result.out.splitlines())) <= 100
    assert (report["exact"], report["ending"], report["skipped"]) == (True, "finished", 0)
    for each in report["players"]:
        parts = each["start"] + each["luck"] - each["error"] + each["others_error"]
        assert parts == pytest.approx(each["result"], abs=1e-9)


@pytest.mark.parametrize("record", [pig(), THROWN_AWAY], ids=["empty", "whole"])
def test_at_a_terminal_it_fills_in(run, monkeypatch, record):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    record.write("game.json")
    out = run("review game.json").out
    assert out.index("Reviewing: 0%") < out.index("Accuracy")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("flag", "typed", "moment", "answer"),
    [("", "q\n", 0, 0), ("", "\n", 1, 0), ("", "\n\nq\n", 1, 1), ("--full", "", 1, 1)],
)
def test_at_a_keyboard_the_better_move_waits_until_asked(
    run, monkeypatch, flag, typed, moment, answer
):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "dumb")
    THROWN_AWAY.write("game.json")
    result = run(f"review game.json {flag}", typed=Terminal(typed))
    assert result.code == 0
    assert ("Anna at move 5" in result.out, "Better" in result.out) == (moment, answer)


def test_a_person_is_offered_the_review_when_the_game_ends(run):
    for answer in "yn":
        pig("roll", "die 6", "roll", "die 6").write("game.json")
        out = run("play --resume game.json", typed=Terminal(f"hold\n{answer}\n")).out
        assert "Review the game" in out
        assert ("Accuracy" in out) == (answer == "y")


def test_a_record_that_cannot_be_read(run):
    pig("hold").write("game.json")
    result = run("review game.json")
    assert (result.code, result.out) == (1, "")
    assert "move 1, 'hold'" in result.err
