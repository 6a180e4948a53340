"""Random play through the public API, in steps a second, beside a game of OpenSpiel's in Python.

A step is one move, by a player or by chance: ask who acts, list the moves, pick one and make it.
Both sides pick with the same code. They run in short turns, timed in CPU seconds, so that a busy
machine slows both alike. Needs `open_spiel`.
"""

import argparse
import statistics
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import pyspiel
from open_spiel.python.games import block_dominoes  # noqa: F401  (registers the game)

import alehouse

PEER = "python_block_dominoes"


def by_odds(outcomes: Sequence[tuple[object, float]], rng: Random) -> object:
    left = rng.random()
    for outcome, probability in outcomes:  # noqa: B007
        left -= probability
        if left < 0:
            break
    return outcome


def our_steps(name: str, rng: Random) -> Iterator[None]:
    game, chance = alehouse.load(name), alehouse.CHANCE
    while True:
        state = game.start()
        while (actor := state.actor) is not None:
            move = by_odds(state.chances(), rng) if actor is chance else rng.choice(state.moves())
            state = state.play(move)
            yield


def peer_steps(rng: Random) -> Iterator[None]:
    game = pyspiel.load_game(PEER)
    while True:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(by_odds(state.chance_outcomes(), rng))
            else:
                state.apply_action(rng.choice(state.legal_actions()))
            yield


def speed(steps: Iterator[None], count: int) -> float:
    start = time.process_time()
    for _ in islice(steps, count):
        pass
    return count / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=alehouse.game_names())
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--steps", type=int, default=20_000, help="for each game in each round")
    options = parser.parse_args()

    plays = {name: our_steps(name, Random(1)) for name in options.games}
    plays[PEER] = peer_steps(Random(1))
    speeds: dict[str, list[float]] = {name: [] for name in plays}
    for _ in range(options.rounds):
        for name, steps in plays.items():
            speeds[name].append(speed(steps, options.steps))

    print(f"{'game':24}{'steps a second':>15}   times the peer: median (slowest to fastest round)")
    for name, rounds in speeds.items():
        ratios = [ours / peer for ours, peer in zip(rounds, speeds[PEER], strict=True)]
        spread = f"{statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})"
        print(f"{name:24}{statistics.median(rounds):15,.0f}   {'' if name == PEER else spread}")


if __name__ == "__main__":
    main()
