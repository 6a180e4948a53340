import pickle
from typing import Literal

import pytest
from pydantic import Field

import alehouse
from alehouse import HouseRules, InputError
from alehouse.core.rules import parse_rules, spell, where_given


class Rules(HouseRules):
    path_rules = frozenset({"board"})

    turn_limit: int | None = Field(None, ge=1, le=9)
    wild: bool = False
    days: tuple[int, ...] = Field((1, 2), min_length=2)
    mood: Literal["calm", "rough"] = "calm"
    board: str = "ours"


@pytest.mark.parametrize(
    ("typed", "changed"),
    [
        ("Turn-Limit = 3", {"turn_limit": 3}),
        ("turn limit=None", {}),
        ("wild=ON", {"wild": True}),
        ("wild=no", {}),
        ("days=8;9, 10", {"days": [8, 9, 10]}),
        ("days=[8 9]", {"days": [8, 9]}),
        ("MOOD= Rough ", {"mood": "rough"}),
        ("board=My=Map", {"board": "My=Map"}),
    ],
)
def test_rules_are_read_as_people_type_them(typed, changed):
    rules = Rules.read(parse_rules([typed]))
    assert rules.changed() == changed
    assert Rules.read({name: spell(value) for name, value in rules}) == rules


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"wlid": 1}, "unknown house rule 'wlid': choose turn_limit, wild, days, mood or board"),
        ({"turn_limit": 10}, r"turn_limit: should be less than or equal to 9 \(got '10'\)"),
        ({"turn_limit": True}, "not one to turn on or off"),
        ({"turn_limit": 2.5}, "turn_limit"),
        ({"mood": "cross"}, "'calm' or 'rough'"),
        ({"days": "1,x"}, r"days, item 2[^;]*$"),
        ({"days": 1}, "at least 2 items"),
        ({"wild": 1, "WILD": 0}, "given twice"),
    ],
)
def test_a_wrong_rule_gets_its_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        Rules.read(given)


def test_a_rule_needs_a_value():
    with pytest.raises(InputError, match="NAME=VALUE"):
        parse_rules(["wild"])


def test_rules_from_someone_else_cannot_name_a_file():
    with pytest.raises(InputError, match="spelled out"):
        Rules.read({"board": "somewhere"}, paths=False)


@pytest.mark.parametrize("header", ["", "[Rules]"])
def test_a_path_in_a_rule_file_counts_from_its_folder(tmp_path, header):
    path = tmp_path / "house.toml"
    path.write_text(f'{header}\r\nTurn-Limit = 3\r\n\r\n  board = "Mine"\r\n', "utf-16", newline="")
    assert Rules.from_file(path) == {"turn_limit": 3, "board": str(tmp_path / "Mine")}
    assert where_given(path, "board") == f"{path}, line 4"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("chess",), "unknown game 'chess': choose .*buccaneers"),
        (("buccaneers", 7), "for 2 to 6 players"),
        (("buccaneers", "2"), "for 2 to 6 players"),
        (("buccaneers", 2, ["target"]), "mapping"),
    ],
)
def test_load_refuses_what_it_cannot_use(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        alehouse.load(*arguments)


@pytest.mark.parametrize(
    ("game", "rules", "field"),
    [
        ("booty", {"Rows": "99"}, "rows"),
        ("booty", {"rows": True}, "rows"),
        ("booty", {"rowz": 9}, "rowz"),
        ("race", {"days": "24,1"}, "days"),
        ("race", {"map": "."}, "map"),
    ],
)
def test_an_error_says_which_rule_is_at_fault(game, rules, field):
    with pytest.raises(InputError) as error:
        alehouse.load(game, rules=rules, paths=False)
    assert pickle.loads(pickle.dumps(error.value)).field == field
