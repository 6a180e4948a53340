from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support.clubs import by_lot, game, next_deal, season_of

from alehouse.clubs.pairing import Past, deal, table_sizes

DUELS = range(2, 3)


@settings(max_examples=60)
@given(st.integers(2, 200), st.sampled_from([2, 2, 3, 4, 5, 6]), st.integers(0, 99))
@example(2, 6, 0)
@example(3, 2, 0)
@example(5, 2, 0)
@example(199, 2, 0)
@example(200, 6, 0)
def test_everyone_sits_once_at_even_tables_and_byes_go_round(count, size, seed):
    rng, members, tonight = Random(seed), [f"m{n}" for n in range(count)], []
    byes = Counter(dict.fromkeys(members, 0))
    for _ in range(2 * count + 1 if count < 12 else 3):
        dealt = next_deal(members, tonight, tonight, range(2, size + 1), rng)
        seated = [member for table in dealt.tables for member in table]
        assert sorted(seated + dealt.byes) == sorted(members)
        sizes = {len(table) for table in dealt.tables}
        assert max(sizes) - min(sizes) <= 1
        assert sizes <= set(range(2, size + 1))
        assert len(dealt.byes) == (size == 2 and count % 2)
        byes.update(dealt.byes)
        assert max(byes.values()) - min(byes.values()) <= 1
        tonight += [game(table, by_lot(rng)(table)) for table in dealt.tables]
        tonight += [game([member]) for member in dealt.byes]


@pytest.mark.parametrize(
    ("players", "allowed", "sizes"),
    [(14, (2, 4), [4, 4, 3, 3]), (5, (2, 4), [3, 2]), (5, (2, 2), [2, 2]), (5, (3, 4), [4])],
)
def test_table_sizes(players, allowed, sizes):
    assert table_sizes(players, range(allowed[0], allowed[1] + 1)) == sizes


def test_neighbours_in_the_standings_meet_unless_they_have():
    def tables(*past):
        past = Past(each.fixture for each in past)
        return [set(table) for table in deal("abcdef", DUELS, past, past, Random(1)).tables]

    assert tables() == [set("ab"), set("cd"), set("ef")]
    assert tables(game("ab")) in ([{*"ac"}, {*"bd"}, {*"ef"}], [{*"ad"}, {*"bc"}, {*"ef"}])


@pytest.mark.parametrize(
    ("count", "size", "rounds"), [(4, 2, 3), (7, 2, 3), (14, 2, 6), (60, 4, 4)]
)
def test_nobody_meets_twice_in_an_evening_of_usual_length(count, size, rounds):
    for rng in map(Random, range(8)):
        members = [f"m{n}" for n in range(count)]
        games = season_of(members, range(2, size + 1), 1, rounds, by_lot(rng), rng)
        met = Counter(pair for g in games for pair in combinations(sorted(g.fixture.members), 2))
        assert max(met.values()) == 1


def test_the_first_seat_and_the_bye_go_round_over_a_season():
    rng = Random(1)
    one_table = season_of(list("abcd"), range(2, 5), 4, 3, by_lot(rng), rng)
    assert Counter(each.fixture.members[0] for each in one_table) == dict.fromkeys("abcd", 3)
    odd = season_of(list("abcdefg"), DUELS, 7, 2, lambda table: (1, 2), rng)
    byes = [each.fixture.members[0] for each in odd if each.fixture.is_bye]
    assert sorted(byes[:7]) == sorted(byes[7:]) == list("abcdefg")


def test_a_latecomer_gets_a_game_before_a_bye():
    past = Past(each.fixture for each in (game("ab"), game("cd")))
    assert deal("acbdz", DUELS, past, past, Random(1)).byes == ["d"]
