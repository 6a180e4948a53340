from collections import Counter
from random import Random

import pytest

import alehouse
from alehouse import InputError, Match
from alehouse.bots.search import SearchBot
from alehouse.core.match import shares


def first_decision(game):
    state = Match(game).run([None, None], Random(1)).state
    return state.view(state.actor)


def test_an_unknown_level_lists_the_levels():
    with pytest.raises(InputError, match="'hard': choose random, easy, medium or best"):
        alehouse.bot("hard", alehouse.load("booty"))


def test_a_bot_refuses_a_view_in_which_it_has_no_move():
    game = alehouse.load("booty")
    with pytest.raises(InputError, match="not to act"):
        alehouse.bot(" Random ", game).choose(game.start().view(0))


def test_a_bot_refuses_a_view_of_another_game():
    with pytest.raises(InputError, match="another game"):
        alehouse.bot("random", alehouse.load("buccaneers")).choose(
            first_decision(alehouse.load("booty"))
        )


def test_the_random_bot_favours_no_move():
    view = first_decision(alehouse.load("booty"))
    bot = alehouse.bot("random", view.game, seed=1)
    chosen = Counter(bot.choose(view) for _ in range(300 * len(view.moves())))
    assert set(chosen) == set(view.moves())
    assert 230 < min(chosen.values()) <= max(chosen.values()) < 370


def test_the_search_takes_a_win_that_is_on_the_table():
    game = alehouse.load("buccaneers", rules={"target": 1})
    found = 0
    for seed in range(10):
        step = list(Match(game).steps([alehouse.bot("random", game, 1)] * 2, Random(seed)))[-1]
        state = step.before
        if len(state.moves()) > 1 and shares(step.after)[state.actor] == 1:
            found += 1
            move = SearchBot(game, Random(1), 3000).choose(state.view(state.actor))
            assert state.play(move).winners == (state.actor,)
    assert found >= 3


def test_the_search_copes_with_hidden_cards_and_repeats_itself():
    view = first_decision(alehouse.load("booty"))
    one, other = (SearchBot(view.game, Random(1), 2000).choose(view) for _ in range(2))
    assert one == other
    assert one in view.moves()


def test_the_usual_mix_ups_are_named():
    game = alehouse.load("booty")
    for mistake, advice in [
        (lambda: alehouse.bot("easy", game).choose(game.start()), "pass state.view"),
        (lambda: alehouse.bot("easy", "booty"), "alehouse.load"),
        (lambda: alehouse.load("booty", players="2"), "for 2 players, not the str '2'"),
        (lambda: game.start().view("0"), "0 to 1, not the str '0'"),
    ]:
        with pytest.raises(alehouse.InputError, match=advice):
            mistake()
