"""House rules as people type them, and what they are told when it is wrong."""

import pytest

import alehouse


@pytest.mark.parametrize("faces", ["4,0,1,1", "[4, 0, 1, 1]", [4, 0, 1, 1]])
def test_faces_are_given_as_text_or_as_a_list(faces):
    assert alehouse.load("buccaneers", rules={"green": faces}).rules.green == (4, 0, 1, 1)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"target": 0}, "target"),
        ({"target": 31}, "target"),
        ({"green": "3,1,1"}, "green: give four numbers"),
        ({"green": [True, 3, 1, 1]}, "green: give four numbers"),
        ({"red": "3,1,1,2"}, "red: .* add up to 6"),
        ({"red": "7,-1,0,0"}, "negative"),
        (dict.fromkeys(["green", "blue", "red", "black"], "0,2,2,2"), "no die has a jug"),
    ],
)
def test_impossible_house_rules_are_refused(rules, reason):
    with pytest.raises(alehouse.InputError, match=reason):
        alehouse.load("buccaneers", rules=rules)


@pytest.mark.parametrize(
    ("rules", "field"),
    [
        ({"target": 0}, "target"),
        ({"red": "3,1,1,2"}, "red"),
        (dict.fromkeys(["green", "blue", "red", "black"], "0,2,2,2"), None),
    ],
)
def test_a_refusal_blames_a_rule_only_if_one_is_at_fault(rules, field):
    with pytest.raises(alehouse.InputError) as refusal:
        alehouse.load("buccaneers", rules=rules)
    assert refusal.value.field == field
