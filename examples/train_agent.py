"""Trains a small agent at Beer Buccaneers through PettingZoo, and enters it in the lab.

The policy is one matrix from observation to action, learnt by REINFORCE against random play. It is
saved as agent.npz in the current folder. Training needs the extra `research`, and takes a few
seconds: python examples/train_agent.py

It ends with a match against `easy`. For another:

    alehouse lab buccaneers --seats examples/train_agent.py:Agent,medium
"""

import argparse
import subprocess
import sys

import numpy as np

import alehouse

LEARNING_RATE = 0.03
SAVED = "agent.npz"


class Agent(alehouse.Bot):
    """The saved policy as a bot, which plays the legal move that it scores highest."""

    def __init__(self, game, rng):
        super().__init__(game, rng)
        with np.load(SAVED) as saved:
            self.weights = dict(zip(saved["moves"], saved["weights"], strict=True))

    def decide(self, view, moves):
        seen = alehouse.observe(view)
        return max(moves, key=lambda move: self.weights[str(move)] @ seen)


def play(env, weights, seat, rng):
    """One game. Gives the agent's reward, and how to make its choices more likely."""
    env.reset(seed=rng.integers(2**32))
    gradient, reward = np.zeros_like(weights), 0.0
    for agent in env.agent_iter():
        seen, got, over, cut_off, _ = env.last()
        mine = agent == env.possible_agents[seat]
        reward += got * mine
        if over or cut_off:
            env.step(None)
            continue
        legal = seen["action_mask"].nonzero()[0]
        scores = weights[legal] @ seen["observation"] if mine else np.zeros(len(legal))
        odds = np.exp(scores - scores.max())
        odds /= odds.sum()
        action = rng.choice(legal, p=odds)
        if mine:
            gradient[legal] += np.outer((legal == action) - odds, seen["observation"])
        env.step(action)
    return reward, gradient


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1500, help="games to learn from")
    parser.add_argument("--trials", type=int, default=400, help="games to be judged on")
    options = parser.parse_args()

    env, rng = alehouse.pettingzoo_env(alehouse.load("buccaneers")), np.random.default_rng(1)
    inputs = env.observation_space("player_0")["observation"].shape[0]
    weights, baseline = np.zeros((len(env.moves), inputs)), 0.0
    for number in range(options.games):
        reward, gradient = play(env, weights, number % 2, rng)
        weights += LEARNING_RATE * (reward - baseline) * gradient
        baseline += 0.02 * (reward - baseline)

    wins = sum(play(env, weights, number % 2, rng)[0] > 0 for number in range(options.trials))
    print(f"The agent won {wins} of {options.trials} games against random play.", flush=True)

    np.savez(SAVED, moves=[str(move) for move in env.moves], weights=weights)
    seats = f"{sys.argv[0]}:Agent,easy"
    lab = ["lab", "buccaneers", "--seats", seats, "--games", str(options.trials), "--seed", "1"]
    sys.exit(subprocess.call([sys.executable, "-m", "alehouse", *lab]))


if __name__ == "__main__":
    main()
