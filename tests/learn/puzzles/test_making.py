"""Making a puzzle of a decision, and mining them."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace
from support import booty

import alehouse
from alehouse.core.catalogue import find
from alehouse.learn.puzzles import Puzzle, make, shipped, solve
from scripts.puzzles import checking
from scripts.puzzles.mining import Mine


@pytest.fixture(scope="module")
def two_cards():
    """One whose cards can be played in either order."""
    return next(p for p in shipped(find("booty")) if p.lines[0][::-1] in p.lines[1:])


def test_a_mistake_becomes_a_puzzle_that_can_be_stored(two_cards):
    made = make(two_cards.record, two_cards.tempting)
    assert (made.id, made.theme) == (two_cards.id, two_cards.theme)
    assert set(made.lines) == set(two_cards.lines)
    assert made.cost == pytest.approx(two_cards.cost, abs=0.001)
    assert msgspec.json.decode(msgspec.json.encode(made), type=Puzzle) == made


def test_a_right_move_makes_no_puzzle_and_an_illegal_one_is_refused(two_cards):
    assert make(two_cards.record, two_cards.answers[-1]) is None
    with pytest.raises(alehouse.IllegalMove):
        make(two_cards.record, "pirate a1")


def test_a_solution_is_followed_move_by_move_in_either_order(two_cards):
    for first, second in (two_cards.lines[0], two_cards.lines[0][::-1]):
        assert first in two_cards.answers
        assert not two_cards.solved_by([first])
        assert second in two_cards.next_moves([first])
        assert two_cards.solved_by([first, second])
        assert not two_cards.next_moves([first, second])
    assert not two_cards.next_moves([two_cards.tempting])


def test_hidden_cards_do_not_change_the_solution():
    puzzle = next(p for p in shipped(find("booty")) if p.theme == "guard" and len(p.moves) < 45)
    state = puzzle.state()
    other = booty.twin(state, state.actor, Random(1))
    assert other.hands != state.hands
    assert set(solve(other)) == set(puzzle.lines)


def test_the_checks_catch_a_wrong_answer_and_a_wrong_theme():
    puzzle = shipped(find("race"))[0]
    state = puzzle.state()
    wrong = replace(puzzle, lines=((puzzle.tempting,),))
    assert checking.by_the_coach(wrong, state).startswith("the coach plays")
    assert checking.by_deeper_search(wrong, state).startswith("a deeper search plays")
    assert checking.on_the_table(replace(puzzle, theme="none"), state).startswith("the theme")


def test_mining_repeats_keeps_to_its_room_and_goes_on_from_what_it_has():
    def mined(seeds, found=()):
        mine = Mine(room=2, found=found)
        for seed in seeds:
            mine.dig(alehouse.load("buccaneers"), seed)
        return mine

    whole = mined(range(4))
    assert len(whole.puzzles) >= 5
    assert max(whole.cells.values()) == 2
    assert mined([2, 3], mined([0, 1]).puzzles).puzzles == whole.puzzles
