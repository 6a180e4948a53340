from random import Random

import pytest
from support import booty
from support.coach import THROWN_AWAY, played

import alehouse
from alehouse import coach
from alehouse.coach import words


def first_choice(game):
    match, rng = alehouse.Match(game), Random(1)
    while len(match.run([None] * game.players, rng).state.moves()) == 1:
        match.play(match.state.moves()[0])
    return match.state


@pytest.mark.parametrize("name", alehouse.game_names())
def test_every_legal_move_is_ranked_the_same_way_each_time(name):
    game = alehouse.load(name)
    state = first_choice(game)
    advice = alehouse.advise(game, state.view(state.actor))
    moves, chances = zip(*advice, strict=True)
    assert sorted(map(str, moves)) == sorted(map(str, state.moves()))
    assert 1 >= chances[0] >= chances[-1] >= 0
    assert list(chances) == sorted(chances, reverse=True)
    coach.judge_of.cache_clear()
    assert alehouse.advise(game, state.view(state.actor)) == advice
    assert alehouse.advise(game, state.view(1 - state.actor)) == []
    assert alehouse.advise(game, state.view(None)) == []


def test_advice_needs_a_view_of_the_same_game():
    game = alehouse.load("pig")
    with pytest.raises(alehouse.InputError, match=r"state\.view"):
        alehouse.advise(game, game.start())
    with pytest.raises(alehouse.InputError, match="other house rules"):
        alehouse.advise(alehouse.load("pig", rules={"target": 5}), game.start().view(0))


def test_playouts_see_a_sure_win_and_a_timid_hold():
    state = list(THROWN_AWAY.steps())[4].before
    (best, sure), (_, risky) = alehouse.advise(state.game, state.view(0))
    assert (str(best), sure) == ("hold", 1)
    assert 0.6 < risky < 0.95
    state = alehouse.load("pig").start().play("roll").play("die 2")
    assert str(alehouse.advise(state.game, state.view(0))[0][0]) == "roll"


def test_a_hint_is_the_same_whatever_the_other_seat_holds():
    steps = played("booty", ["random"] * 2, limit=40).steps()
    state = [step.before for step in steps if len(step.before.moves()) > 1][-1]
    twins = (booty.twin(state, state.actor, Random(seed)) for seed in range(20))
    twin = next(twin for twin in twins if twin != state)
    hints = [coach.hint(each.view(state.actor), alehouse.Voice()) for each in (state, twin)]
    assert hints[0] == hints[1]


def test_only_an_exact_certainty_reads_as_one():
    assert [words.percent(chance) for chance in (0, 1e-5, 0.5772, 0.99999, 1)] == [
        *("0%", "<0.1%", "57.7%", ">99.9%", "100%")
    ]
    assert [words.percent(chance, exact=False) for chance in (0, 1)] == ["<0.1%", ">99.9%"]
    assert [words.signed(change) for change in (-0.031, -1e-9, 0.2)] == ["−3.1%", "0", "+20.0%"]
