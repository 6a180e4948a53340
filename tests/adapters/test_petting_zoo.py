import importlib
import json
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, render_test, seed_test

import alehouse

GAMES = ["buccaneers", "booty", "race"]

# PettingZoo warns of an observation with a mask in every environment but its own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation")


@pytest.mark.parametrize("name", GAMES)
def test_pettingzoos_own_checks(name):
    api_test(alehouse.pettingzoo_env(alehouse.load(name)), num_cycles=100)
    seed_test(lambda: alehouse.pettingzoo_env(alehouse.load(name)), num_cycles=50)
    render_test(partial(alehouse.pettingzoo_env, alehouse.load(name)))


def test_a_human_is_shown_the_board_unasked_and_a_program_is_given_json(capsys):
    game = alehouse.load("buccaneers")
    env = alehouse.pettingzoo_env(game, render_mode="ansi")
    env.reset(seed=1)
    assert json.loads(env.render())["hand"] == env.match.state.view(None).to_json()["hand"]
    assert not capsys.readouterr().out
    alehouse.pettingzoo_env(game, render_mode="human").reset(seed=1)
    assert "Player 2" in capsys.readouterr().out


def play(env, rng):
    rewards = {}
    env.reset(seed=rng.getrandbits(32))
    for agent in env.agent_iter():
        observation, rewards[agent], over, cut_off, _ = env.last()
        assert env.observation_space(agent).contains(observation)
        seen = alehouse.observe(env.match.state.view(env.possible_agents.index(agent)))
        assert (seen.dtype, seen.tolist()) == ("float32", observation["observation"].tolist())
        legal = observation["action_mask"].nonzero()[0]
        if not (over or cut_off):
            assert {env.moves[action] for action in legal} == set(env.match.state.moves())
        env.step(None if over or cut_off else rng.choice(legal))
    return [rewards[agent] for agent in env.possible_agents]


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=12)
@given(data=st.data(), seed=st.integers(0, 999))
def test_masks_and_observations_hold_under_any_house_rules(name, data, seed):
    rules = data.draw(importlib.import_module(f"support.{name}").RULES)
    players = data.draw(st.sampled_from(alehouse.load(name).player_counts))
    env = alehouse.pettingzoo_env(alehouse.load(name, players, rules), max_moves=150)
    assert sum(play(env, Random(seed))) == pytest.approx(0)


def test_the_winner_is_rewarded_and_a_game_that_is_cut_off_rewards_nobody():
    env = alehouse.pettingzoo_env(alehouse.load("buccaneers", 3, {"target": 2}))
    rewards = play(env, Random(1))
    assert sorted(rewards) == [-0.5, -0.5, 1]
    assert env.match.state.winners == (rewards.index(1),)
    assert play(alehouse.pettingzoo_env(alehouse.load("booty"), max_moves=30), Random(1)) == [0, 0]


def test_an_illegal_action_says_why():
    env = alehouse.pettingzoo_env(alehouse.load("booty"))
    env.reset(seed=1)
    with pytest.raises(alehouse.IllegalMove, match="no action -1"):
        env.step(-1)
    with pytest.raises(alehouse.IllegalMove, match="card"):
        env.step(len(env.moves) - 1)


def test_only_a_view_can_be_observed():
    with pytest.raises(alehouse.InputError, match=r"pass state\.view\(seat\)"):
        alehouse.observe(alehouse.load("booty").start())
