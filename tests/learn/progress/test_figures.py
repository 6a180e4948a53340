import pytest
from msgspec.structs import replace
from support.progress import showing

from alehouse.learn.progress.chart import MOST_POINTS, chart
from alehouse.learn.progress.ladder import place
from alehouse.learn.progress.summary import Reviewed
from alehouse.learn.progress.weakness import evidence, weakness
from alehouse.tables.model.results import Placing, Result

LEVELS = ("easy", "level2", "medium", "best")
ME, BEST = Placing("Anna", 1, "anna"), Placing("Best bot", 2, bot="best")


def game(*seats, shown=None, **more):
    return Reviewed(Result("id", "pig", 0, seats or (ME, BEST), **more), 0, shown)


@pytest.mark.parametrize(
    ("played", "beaten"),
    [
        (game(), 4),
        (game(ME, replace(BEST, bot="easy"), replace(BEST, bot="level2")), 2),
        (game(ME, replace(BEST, stood_in=True)), 3),
        (game(ME, replace(BEST, bot="random")), 0),
        (game(hints=True), 0),
        (game(played_on=True), 0),
        (game(replace(ME, taken_over=True), BEST), 0),
        (game(replace(ME, place=2), replace(BEST, place=1)), 0),
        (game(ME, replace(BEST, place=1)), 0),
        (game(ME, BEST, Placing("Friend", 3, "anna", borrowed=True)), 0),
    ],
)
def test_only_an_unaided_win_over_bots_raises_the_ladder(played, beaten):
    assert place([played], LEVELS).beaten == beaten


def test_the_next_level_follows_the_highest_win():
    found = place([game(hints=True), game(ME, replace(BEST, bot="level2"))], LEVELS)
    assert (found.beaten, found.beaten_with_hints, found.next) == (2, 4, 3)
    assert (place([], LEVELS).next, place([game()], LEVELS).next) == (1, 4)


def test_a_weakness_is_claimed_only_if_the_games_bear_it_out():
    habit, clean = showing(bank=0.15, raid=0.05), showing()
    assert weakness([habit] * 3 + [clean] * 2) == ("bank", pytest.approx(0.75), 3)
    assert weakness([habit] * 4) is None
    assert weakness([habit] * 2 + [clean] * 9) is None
    assert weakness([clean] * 9) is None
    assert weakness([habit] * 4 + [showing(raid=0.9)]) is None  # it leads by one game alone


def test_games_that_were_cut_short_or_are_too_old_are_no_evidence():
    brief = showing(decisions=2)
    cut_short = game(ME, replace(BEST, resigned=True), shown=brief)
    latest = [cut_short, game(), *[game(shown=brief)] * 20]
    assert evidence([*latest, game(shown=showing(10))]) == [brief] * 20


def test_the_chart_runs_from_old_to_new_and_stays_inside_its_scale():
    games = [game(shown=showing(accuracy)) for accuracy in range(100, 20, -2)]
    drawn = chart(
        [game(), game(shown=showing(None)), game(shown=showing(0, 1), played_on=True), *games]
    )
    assert [point.accuracy for point in drawn.points] == list(range(42, 101, 2))
    assert len(drawn.points) == MOST_POINTS
    assert (drawn.lately, drawn.at_first) == (96, 26)
    assert all(0 <= point.y <= point.average_y <= 100 for point in drawn.points)
    assert drawn.points[-1].y == drawn.marks[100]
    assert (chart(games[:9]).at_first, chart([game()])) == (None, None)
