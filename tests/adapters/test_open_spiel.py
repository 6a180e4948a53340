import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.observation import make_observation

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


def test_a_pickled_state_plays_on_in_a_fresh_process():
    states = [pyspiel.load_game(name).new_initial_state() for name in SHORT]
    for state in states * 4:
        state.apply_action(state.legal_actions()[0])
    program = (
        "import pickle, sys\n"
        "states = pickle.load(sys.stdin.buffer)\n"
        "children = [state.child(state.legal_actions()[0]) for state in states]\n"
        "pickle.dump((children, [s.get_game().game for s in states]), sys.stdout.buffer)"
    )
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, input=pickle.dumps(states), stdout=subprocess.PIPE, check=True)
    for state, child, game in zip(states, *pickle.loads(done.stdout), strict=True):
        state.apply_action(state.legal_actions()[0])
        assert (child.state, child.history(), game) == (
            state.state,
            state.history(),
            state.state.game,
        )
        assert child.information_state_string(0) == state.information_state_string(0)


def observing(whose="SINGLE_PLAYER", *, public=True, recall=False):
    private = getattr(pyspiel.PrivateInfoType, whose)
    return pyspiel.IIGObservationType(public, recall, private)


@pytest.mark.parametrize(
    ("kind", "parameters", "cause"),
    [
        (observing("ALL_PLAYERS"), {}, "secrets of all players"),
        (observing(public=False), {}, "what is public"),
        (observing("NONE", recall=True), {}, "perfect recall"),
        (observing(), {"planes": 3}, "no parameters"),
        (None, {"planes": 3}, "no parameters"),
    ],
)
def test_an_observer_that_there_is_not_is_refused(kind, parameters, cause):
    game = pyspiel.load_game("alehouse_booty")
    with pytest.raises(ValueError, match=cause):
        make_observation(game, kind, parameters)
    with pytest.raises(ValueError, match=cause):
        pyspiel.Game.make_observer(game, *filter(None, [kind]), parameters)


def test_a_spectator_can_observe_and_so_can_everyone_where_there_are_no_secrets():
    state = dealt([2, 2, 3, 3, 4])
    observer = make_observation(state.get_game(), observing("NONE"))
    observer.set_from(state, 0)
    assert observer.tensor.tolist() == alehouse.observe(state.state.view(None)).tolist()
    state = pyspiel.load_game("alehouse_buccaneers").new_initial_state()
    observer = make_observation(state.get_game(), observing("ALL_PLAYERS"))
    assert observer.string_from(state, 0) == state.observation_string(0)
