"""Names are told apart by how they look."""

import json

import pytest

from alehouse import InputError, Record
from alehouse.core import names

ENGLAND = "🏴\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
FAMILY = "👨\u200d👩\u200d👧\u200d👦"
REAL = [
    *(
        FAMILY,
        ENGLAND,
        WALES,
        "🇧🇪",
        "👍🏽",
        "❤\ufe0f",
        "1\ufe0f\u20e3",
        "🏳\ufe0f\u200d🌈",
        "\U0001fae8",
    ),
    *("علی\u200cرضا", "ശ്രീനിവാസന്\u200d", "ශ්\u200dරී", "ᠨᠠᠷ\u180eᠠ", "葛\U000e0100城", "민준", "Вера"),
    *("Zoë", "Zoe", "Ali", "All", "Ian", "Lan", "Young", "You 2", "?"),
]


def record_with(*given):
    return Record.parse(json.dumps({"game": "booty", "players": 2, "names": given, "moves": []}))


@pytest.mark.parametrize("name", REAL)
def test_a_real_name_is_kept_whole_and_passes_for_no_other(name):
    assert names.clean(f" {name}\n") == name
    assert record_with(name, "Ben").names[0] == name
    assert [other for other in REAL if names.alike(name, other)] == [name]


@pytest.mark.parametrize(
    "blank",
    ["", " ", "\u3164", "\u200d", "\u2800 \uffa0", "\u115f\u1160", "\ufe0f", "\u034f", "\u0301"],
)
def test_a_name_that_shows_nothing_is_refused(blank):
    with pytest.raises(InputError, match="empty or invisible") as refusal:
        names.clean(blank)
    assert refusal.value.field == "name"


@pytest.mark.parametrize("you", ["You", " you ", "YOU", "Y\u200dou", "Yоu", "Ｙｏｕ", "You\u3164"])
def test_nobody_is_called_what_the_reader_is(you):
    with pytest.raises(InputError, match="choose another name"):
        names.clean(you)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        *(("Sam", twin) for twin in ("sam", "Sam\u200d", "S\ufe0fam", "Ѕаm", "Ｓａｍ", "𝐒𝐚𝐦")),
        ("Zoë", "Zoe\u0308"),
        ("Zoë", "Zoё"),
        ("Bill", "BiII"),
        ("Jo Ann", "Jo\u3164Ann"),
        ("O'Neil", "O’Neil"),
        ("Вера", "вера\u200d"),
        ("❤", "❤\ufe0f"),
    ],
)
def test_a_name_that_passes_for_another_gets_a_number(first, second):
    name = names.clean(second)
    assert names.distinct(name, [first]) == f"{name} 2"
    assert names.distinct(name, [first, f"{first} 2"]) == f"{name} 3"


@pytest.mark.parametrize("last", [FAMILY, ENGLAND, "🇧🇪", "👍🏽", "कि"])
def test_making_room_for_the_number_splits_nothing(last):
    stem = "x" * (38 - len(last))
    assert names.distinct(stem + last, [stem + last]) == f"{stem} 2"


def test_stored_names_still_open_and_are_mended_to_play_on():
    record = record_with("\u3164", "You")
    assert record.names == ("\u3164", "You")
    assert names.mended(record.names) == ("Player 1", "Player 2")
    assert names.mended(["Sam", "Sam\u200d", FAMILY]) == ("Sam", "Sam 2", FAMILY)
