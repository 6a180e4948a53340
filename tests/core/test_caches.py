import weakref

import alehouse
from alehouse.core.caches import sized_cache, weak_cache


def test_long_results_are_not_kept_for_as_long_as_short_ones():
    made = []

    @sized_cache(100, room=50)
    def line(length):
        made.append(length)
        return "-" * length

    assert [len(line(length)) for length in (1, 2, 1, 30, 1, 31, 30)] == [1, 2, 1, 30, 1, 31, 30]
    assert made == [1, 2, 30, 31, 30]


def test_equal_games_share_what_is_cached_and_are_not_kept_alive_by_it():
    @weak_cache(10)
    def token(game, *, seat):
        return [game.rules.target, seat]

    game, equal, other = (alehouse.load("pig", rules={"target": n}) for n in (71, 71, 72))
    assert token(game, seat=0) is token(equal, seat=0)
    assert (token(game, seat=1), token(other, seat=0)) == ([71, 1], [72, 0])
    alive = weakref.ref(game)
    del game
    assert alive() is None
    assert token(equal, seat=0) == [71, 0]
