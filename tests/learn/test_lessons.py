"""Lessons at their tables, with no server."""

import pytest
from support.tables import ANNA, BEN

from alehouse.core.catalogue import find, game_names
from alehouse.core.errors import Conflict, Forbidden, IllegalMove
from alehouse.learn.lessons import laid_out, lessons_of
from alehouse.tables.model import mode_of

LESSONS = [(name, lesson) for name in game_names() for lesson in lessons_of(find(name))]


class Sitting:
    def __init__(self, name, lesson=None):
        game, company, moves = laid_out(find(name), lesson or lessons_of(find(name))[0], ANNA)
        self.mode = mode_of(name, company)
        self.table = self.mode.open(game, company, moves).after

    def after(self, move):
        return self.table.after(self.mode.move(self.table, ANNA, self.table.ply, str(move)), 0)

    def next(self, choice):
        if change := self.mode.choose(self.table, ANNA, self.table.ply, choice):
            self.table = self.table.after(change, 0)
        return change


@pytest.mark.parametrize(("name", "lesson"), LESSONS, ids=[f"{n} {each.id}" for n, each in LESSONS])
def test_only_the_script_goes_on_and_all_else_is_explained(name, lesson):
    sitting, read = Sitting(name, lesson), {}
    mode = sitting.mode
    while not (at := mode.bookmark(table := sitting.table)).last:
        said = mode.speech(table, ANNA)
        read[at.task.id] = said.lines
        if not mode.may_move(table, ANNA):
            change = sitting.next(said.buttons[0].choice)
            assert all(step.before.actor != 0 for step in change.steps)
            continue
        right, legal = at.to_come[0], list(map(str, table.state.moves()))
        assert set(right) < set(legal), "a move that is forced would be made unread"
        for move in legal:
            after = sitting.after(move)
            answer = mode.speech(after, ANNA)
            if move in right:
                assert [each.step.before.actor for each in after.since(table.ply)].count(0) == 1
                assert answer.tone == "plain"
            else:
                assert (after.state, answer.tone) == (table.state, "wrong")
                assert answer.lines[0] in {at.task.wrong, *at.task.slips.values()} - {""}
        sitting.table = sitting.after(right[0])
    assert list(read.values()) == [(task.text,) for task in lesson.tasks[:-1]]
    assert not at.task.moves
    assert "play" in [button.choice for button in mode.speech(table, ANNA).buttons]
    if lesson is lessons_of(find(name))[0]:
        assert table.state.winners == (0,), "a game's first lesson shows how it ends"


def test_a_slip_has_its_own_words():
    sitting = Sitting("buccaneers")
    sitting.next("0")
    sitting.table = sitting.after("again")
    said = [sitting.mode.speech(sitting.after(m), ANNA) for m in ("again", "stop leave blue:jug")]
    assert "until you stop" in said[0].lines[0]
    assert "Only locked jugs" in said[1].lines[0]


def test_nothing_is_passed_unread_or_by_a_spectator():
    sitting = Sitting("booty")
    with pytest.raises(Conflict, match="doesn't ask for a move"):
        sitting.after("play 3 b5")
    with pytest.raises(Forbidden):
        sitting.mode.choose(sitting.table, BEN, sitting.table.ply, "0")
    assert not sitting.mode.speech(sitting.table, BEN).buttons
    assert sitting.next("0")
    assert not sitting.next("0")
    assert sitting.next("1")
    assert not sitting.next("2"), "this task wants a move"
    with pytest.raises(IllegalMove):
        sitting.after("play 1 b3")
    for move in ("play 3 b5", "play 2 c5"):
        sitting.table = sitting.after(move)
    assert sitting.next("4")
    assert not sitting.next("4")
    assert sitting.mode.bookmark(sitting.table).task.id == "bury"
