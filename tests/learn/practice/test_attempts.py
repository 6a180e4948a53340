from datetime import UTC, date, datetime, timedelta

import pytest

from alehouse.core.catalogue import find
from alehouse.learn.practice import daily
from alehouse.learn.practice.attempts import REST, Attempt, Attempts
from alehouse.learn.practice.series import Course, Daily, Retry
from alehouse.learn.puzzles import shipped

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp()
TODAY, DAY = date(2027, 3, 1), timedelta(days=1)


def made(*tries):
    """Each is an outcome, how many seconds ago, and perhaps a series."""
    attempts = (
        Attempt(str(number), "game", "puzzle", (*series, Course())[0], outcome, NOON - ago)
        for number, (outcome, ago, *series) in enumerate(tries)
    )
    return Attempts(attempts, NOON)


@pytest.mark.parametrize(
    ("tries", "solved", "due"),
    [
        ([], False, True),
        ([("open", 5)], False, True),
        ([("missed", 5)], False, True),
        ([("solved", 9 * REST)], True, False),
        ([("found", REST - 1)], False, False),
        ([("shown", REST - 1)], False, False),
        ([("shown", REST)], False, True),
        ([("shown", 2 * REST), ("solved", REST)], True, False),
        ([("shown", REST + 9, Course("theme")), ("solved", REST)], False, True),
        ([("solved", 5, Retry("table", 3))], False, False),
        ([("solved", REST, Retry("table", 3))], False, True),
    ],
)
def test_only_an_unaided_first_try_solves_and_a_seen_answer_rests(tries, solved, due):
    attempts = made(*tries)
    assert (attempts.solved("game", "puzzle"), attempts.due("game", "puzzle")) == (solved, due)


@pytest.mark.parametrize(
    ("outcomes", "streak"),
    [
        (["solved", "found", "solved"], 3),
        (["open", "solved", "solved"], 2),
        (["shown", "solved"], 1),
        (["solved", "shown", "solved"], 1),
        (["open", "missed", "solved"], 0),
    ],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(outcomes, streak):
    tries = ((outcome, 0, Daily(TODAY - ago * DAY)) for ago, outcome in enumerate(outcomes))
    assert made(*tries).streak == streak


def test_the_day_turns_at_midnight_utc():
    midnight = NOON + 12 * 3600
    assert (daily.day_of(midnight - 1), daily.day_of(midnight)) == (TODAY, TODAY + DAY)
    assert daily.seconds_left(midnight - 60) == 60


def test_every_puzzle_has_its_day_whatever_their_order():
    puzzles = shipped(find("buccaneers"))
    days = [TODAY + number * DAY for number in range(len(puzzles))]
    chosen = [daily.puzzle_of(day, puzzles) for day in days]
    assert len({puzzle.id for puzzle in chosen}) == len(puzzles)
    assert daily.puzzle_of(TODAY, puzzles[::-1]) == chosen[0]
