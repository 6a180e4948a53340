import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

import alehouse

SHORT = [
    "alehouse_buccaneers(players=3,target=4,green=[4 1 0 1])",
    "alehouse_booty(rows=7,turn_limit=14,sword=seven)",
    "alehouse_race(days=[8])",
]


@pytest.fixture(autouse=True)
def registered():
    return alehouse.register_openspiel()


def test_each_game_is_registered(registered):
    assert set(registered) == {"alehouse_buccaneers", "alehouse_booty", "alehouse_race"}
    assert set(registered) <= set(pyspiel.registered_names())


@pytest.mark.parametrize(
    "name", [*SHORT, "alehouse_buccaneers", "alehouse_booty(max_moves=120)", "alehouse_race"]
)
def test_random_sim(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


def test_parameters_are_house_rules():
    game = pickle.loads(pickle.dumps(pyspiel.load_game(SHORT[0]))).game
    assert game == alehouse.load("buccaneers", 3, {"target": 4, "green": [4, 1, 0, 1]})


def searcher(game):
    rng = np.random.RandomState(1)
    rollouts = mcts.RandomRolloutEvaluator(1, rng)
    if not game.game.secrets:
        return mcts.MCTSBot(game, 2, 4, rollouts, solve=False, random_state=rng)
    bot = ismcts.ISMCTSBot(game, rollouts, 2, 4, random_state=rng)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.uniform))
    return bot


@pytest.mark.parametrize("name", SHORT)
def test_openspiels_own_search_plays_to_the_end(name):
    game, rng = pyspiel.load_game(name), Random(1)
    state, bot, match = game.new_initial_state(), searcher(game), alehouse.Match(game.game)
    while not state.is_terminal():
        if state.is_chance_node():
            (action,) = rng.choices(*zip(*state.chance_outcomes(), strict=True))
        else:
            action = bot.step(state)
        match.play(state.action_to_string(action))
        state.apply_action(action)
    assert match.state == state.state
    best = max(state.returns())
    assert match.state.winners == tuple(s for s, got in enumerate(state.returns()) if got == best)


def dealt(other_hand):
    state = pyspiel.load_game("alehouse_booty").new_initial_state()
    for card in [1, 2, 3, 4, 5, *other_hand, 6, 1]:
        state.apply_action(state.action_of(f"card {card}"))
    return state


@pytest.mark.parametrize(
    "told", ["information_state_string", "observation_string", "observation_tensor"]
)
def test_a_seat_is_told_its_own_cards_and_not_the_others(told):
    one, other = getattr(dealt([2, 2, 3, 3, 4]), told), getattr(dealt([6, 6, 5, 5, "sword"]), told)
    assert one(0) == other(0)
    assert one(1) != other(1)


def test_resampling_keeps_what_a_seat_knows_and_deals_the_rest_anew():
    state, rng = dealt([2, 2, 3, 3, 4]), Random(1)
    twins = [state.resample_from_infostate(0, rng.random) for _ in range(5)]
    assert {twin.information_state_string(0) for twin in twins} == {
        state.information_state_string(0)
    }
    assert len({twin.information_state_string(1) for twin in twins}) > 1
