"""Every board draws a review's played move beside the better one."""

import re
from random import Random

import pytest
from msgspec.structs import replace

import alehouse
from alehouse.drawing.board import Board, Scene

VOICE = alehouse.Voice(("Anna", "Ben"))


def decisions(game):
    """One of each kind, by the words that its moves begin with."""
    found, rng = {}, Random(1)
    for seed in range(3):
        players = [alehouse.bot("easy", game, seed + seat) for seat in range(game.players)]
        for step in alehouse.Match(game).steps(players, rng, 200):
            if isinstance(seat := step.before.actor, int) and len(step.before.moves()) > 1:
                kinds = frozenset(str(move).split()[0] for move in step.before.moves())
                found.setdefault(kinds, step.before.view(seat))
    return found.values()


def drawn(scene):
    return "".join(Board.of(scene.view.game).draw(scene).parts.values())


@pytest.mark.parametrize("name", alehouse.game_names())
def test_the_better_move_is_drawn_only_when_it_is_given(name):
    for view in decisions(alehouse.load(name)):
        moves = view.moves()
        for played, better in ((moves[0], moves[-1]), (moves[-1], moves[len(moves) // 2 - 1])):
            scene = Scene(view, VOICE, moves=moves, played=played)
            looks = [
                set(re.findall(r"compared (played|better)", drawn(replace(scene, marked=marked))))
                for marked in (None, better, played)
            ]
            assert looks == [{"played"}, {"played", "better"}, {"better"}], (played, better)


def test_bootys_chart_stays_the_way_up_that_its_reader_has_it():
    game = alehouse.load("booty")
    state = alehouse.Match(game).run([None, None], Random(1)).state

    def parts(seat, near):
        return Board.of(game).draw(Scene(state.view(seat), VOICE, near=near)).parts

    own, rivals, turned = parts(0, None), parts(1, 0), parts(1, None)
    assert own["booty-pieces"] == rivals["booty-pieces"] != turned["booty-pieces"]
    assert "Ben's hand" in rivals["booty-far"]
