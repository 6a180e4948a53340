"""A person at the keyboard gets the rules that play best, and a script those that it always had."""

import io
from pathlib import Path

import pytest

import alehouse
from alehouse import Record

NEW = alehouse.load("booty").table_rules


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def rules_played(run, options, typed):
    run(f"play {options} --seed 1 --fast --save g.json", typed=typed("quit\n"))
    return Record.read("g.json").load_game().rules.changed()


@pytest.mark.parametrize(
    ("options", "typed", "rules"),
    [
        ("booty", Keyboard, NEW),
        ("booty --rule coins=6", Keyboard, {**NEW, "coins": 6}),
        ("booty", str, {"turn_limit": 60}),
        ("booty --rule columns=8", Keyboard, {"columns": 8, "turn_limit": 60}),
        ("booty --rule jolly_rogers=none", Keyboard, {"turn_limit": 60}),
        ("booty --preset quick", Keyboard, {"coins": 5, "turn_limit": 20}),
        ("booty --preset lively", Keyboard, {"diagonals": True, "turn_limit": 60}),
        ("booty --seats easy,random", Keyboard, {}),
        ("race", Keyboard, {"even_start": True}),
        ("race", str, {}),
    ],
)
def test_what_is_preselected_depends_on_who_plays_and_what_they_name(run, options, typed, rules):
    assert rules_played(run, options, typed) == rules


def test_print_makes_the_new_board_unless_one_is_named(run):
    def kit(options):
        run(f"print booty --out kit.pdf {options}")
        return Path("kit.pdf").read_bytes()

    named = f"--rule rows={NEW['rows']} --rule jolly_rogers={','.join(NEW['jolly_rogers'])}"
    assert kit("") == kit(named) != kit("--rule rows=9")
