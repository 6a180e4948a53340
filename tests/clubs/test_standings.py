from random import Random
from statistics import mean

import pytest
from support.clubs import game, season_of

import alehouse
from alehouse.clubs.ratings import Rating, by_game, ratings
from alehouse.clubs.standings import places, points, ranked, standings


@pytest.mark.parametrize(
    ("placed", "gains"),
    [
        ((1, 2), (3, 0)),
        ((1, 1), (1.5, 1.5)),
        ((2, 1, 3), (1.5, 3, 0)),
        ((1, 2, 3, 4), (3, 2, 1, 0)),
        ((1, 1, 3, 3), (2.5, 2.5, 0.5, 0.5)),
    ],
)
def test_points(placed, gains):
    assert points(placed) == gains


def test_a_hosts_places_come_before_the_results_and_a_draw_is_no_win():
    assert places(game("abc", (None,) * 3, corrected=ranked([2, 2, 5]))) == (1, 1, 3)
    assert [(ln.won, ln.points) for ln in standings([game("ab", (1, 1))])] == [(0, 1.5)] * 2


def test_only_finished_games_between_people_count():
    others = [
        game("ab"),
        game("ab", (None, None)),
        game("ab", (1, 2), void=True),
        game("a", void=True),
        game("a", (1, 2), kind="bot"),
    ]
    (line,) = standings(others)
    assert (line.member, line.played, line.won, line.byes, line.points) == ("a", 0, 0, 1, 1.5)
    assert ratings(others) == {}


def test_ties_are_broken_by_wins_and_then_by_opponents():
    games = [game("ab", (1, 2)), game("cd", (1, 2)), game("e"), game("e"), game("b")]
    table = [(line.rank, line.member) for line in standings(games, "zy")]
    assert table == [(1, "a"), (2, "c"), (3, "e"), (4, "b"), (5, "d"), (6, "z"), (6, "y")]


def test_ratings_are_by_game_in_the_order_played_and_settle_after_ten():
    first, second = game("ab", (1, 2), at=1), game("ab", (2, 1), at=2)
    assert ratings([second, first]) == ratings([first, second])
    assert list(ratings([first, second])) == ["b", "a"]
    rated = by_game([first, game("ab", (1, 1), name="other")])
    assert rated["pig"] == {"a": Rating(1553, 1), "b": Rating(1447, 1)}
    assert rated["other"] == dict.fromkeys("ab", Rating(1500, 1))
    assert [ratings([first] * n)["a"].provisional for n in (9, 10)] == [True, False]


def test_a_season_of_the_ladders_bots_rates_them_in_their_order():
    duel, rng = alehouse.load("buccaneers"), Random(1)
    ladder = alehouse.ladder(duel)
    bots = {f"{level} {n}": alehouse.bot(level, duel, n) for level in ladder for n in range(4)}

    def play(table):
        return alehouse.Match(duel).run([bots[each] for each in table], rng).state.places()

    rated = ratings(season_of(list(bots), range(2, 3), 8, 4, play, rng))
    means = [mean(rated[f"{level} {n}"].rating for n in range(4)) for level in ladder]
    *lower, medium, best = means  # best wins only 54% against medium, which no season can show
    assert lower == sorted(lower)
    assert lower[-1] < min(medium, best)
