import pytest

import alehouse
from alehouse.lab.job import read_variants


@pytest.mark.parametrize(
    ("game", "varied", "names", "baseline"),
    [
        ("booty", ["rows=8,9,10"], "rows=8|rows=9|rows=10", 1),
        ("booty", ["Rows = 7, 8, 07"], "rows=7|rows=8", 0),
        ("booty", ["diagonals=yes"], "diagonals=false|diagonals=true", 0),
        ("booty", ["turn-limit=20,none"], "turn_limit=20|turn_limit=none", 1),
        (
            "booty",
            ["rows=8,9", "sword=seven"],
            "rows=8 sword=wild|rows=8 sword=seven|rows=9 sword=wild|rows=9 sword=seven",
            2,
        ),
        ("race", ["days=16,24"], "days=16|days=24", 0),
        ("race", ["days=24/24,32,24"], "days=24|days=24,32,24", 1),
        ("race", ["days=[24,24]"], "days=24,32,24|days=24,24", 0),
        ("race", ["days=[8],[8,8]"], "days=8|days=8,8", 0),
        ("buccaneers", ["green=2,2,1,1"], "green=3,1,1,1|green=2,2,1,1", 0),
    ],
)
def test_ways_to_vary(game, varied, names, baseline):
    variants, found = read_variants(varied, alehouse.load(game))
    assert ("|".join(variant.name for variant in variants), found) == (names, baseline)


@pytest.mark.parametrize(
    ("varied", "complaint"),
    [
        (["rows"], "NAME=VALUE,VALUE"),
        (["rows=,"], "NAME=VALUE,VALUE"),
        (["rose=8,9"], "unknown house rule 'rose'"),
        (["rows=8,99"], "with rows=99: .* 14"),
        (["rows=8", "rows=7"], "varied twice"),
        (["rows=6,7,8,9,10,11,12,13,14", "coins=3,4,5,6,7,8,9,10"], "72 variants"),
    ],
)
def test_bad_variants_are_refused(varied, complaint):
    with pytest.raises(alehouse.InputError, match=complaint):
        read_variants(varied, alehouse.load("booty"))


def test_an_optional_list_is_one_value_unless_slashes_part_it():
    def names(option):
        return [each.name for each in read_variants([option], alehouse.load("buccaneers"))[0]]

    assert names("head_start=0,1") == names("head_start=none/0,1")
    assert names("head_start=0,1") == ["head_start=none", "head_start=0,1"]
