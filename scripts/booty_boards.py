"""Searches for the Booty board that plays best: `python -m scripts.booty_boards`.

It tries each board of six columns that looks the same from both ends, and so favours no seat.
Each round plays the boards that are left with dearer players, and keeps those that miss least.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from random import Random

import alehouse
from alehouse.games.booty.bots.best.evaluation import fitted
from alehouse.games.booty.bots.best.search import Effort, Engine, Search
from benchmarks.booty_character import Character, Story

ROUNDS = (
    # how many boards play, and the games for each pair of players
    (None, {"easy": 8, "glance": 6}),
    (50, {"easy": 24, "glance": 30}),
    (14, {"easy": 80, "medium": 30, "narrow": 40}),
)
EFFORTS = {"glance": Effort(1), "narrow": Effort(12)}
"""Cheap stand-ins for `best`."""


def boards(rows: int) -> Iterator[alehouse.Game]:
    """Of a board and its mirror image, just one."""
    for half in product(range(1, rows + 1), repeat=3):
        flags = (*half, *(rows + 1 - row for row in reversed(half)))
        if flags < flags[::-1]:
            squares = [f"{letter}{row}" for letter, row in zip("abcdef", flags, strict=True)]
            rules = {"rows": rows, "jolly_rogers": squares, "turn_limit": 60}
            with suppress(alehouse.InputError):
                yield alehouse.load("booty", rules=rules)


class Searcher:
    """The engine without a network, so that a board that has been fitted is tried like the rest."""

    def __init__(self, game: alehouse.Game, effort: Effort) -> None:
        weights = fitted(alehouse.load("booty").grid).without_shape(game.grid)
        self.engine, self.effort = Engine(game, weights), effort

    def choose(self, view):
        return view.moves()[Search(self.engine, view).rate(self.effort).argmax()]


def play(game: alehouse.Game, level: str, games: int) -> Character:
    rng = Random(f"search {game.rules.jolly_rogers} {level} {games}")
    if level in EFFORTS:
        player = Searcher(game, EFFORTS[level])
    else:
        player = alehouse.bot(level, game, rng.getrandbits(32))
    return Character.of(
        [Story.of(alehouse.Match(game).steps([player] * 2, rng)) for _ in range(games)]
    )


def miss(level: str, found: Character, games: int) -> float:
    """How far from a good game: one that ends in good time, with plunder all over the board."""
    total = 1 - found.broke + outside(found.median, 22, 40) / 30
    if level != "easy":
        total += 2 * outside(found.gaining, 0.33, 0.72) + 2 * outside(found.busiest, 0, 0.62)
        total += 2 * outside(found.starter_wins, 0, 0.55 + 0.5 / games**0.5)
    return total


def outside(value: float, low: float, high: float) -> float:
    return max(low - value, 0, value - high)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[6, 7])
    left = [game for rows in parser.parse_args().rows for game in boards(rows)]
    for kept, pairs in ROUNDS:
        left, misses = left[:kept], {}
        print(f"{len(left)} boards, after {time.process_time():.0f} CPU seconds")
        print("miss, board, and by pair: broke, median, gaining, busiest rows, starter wins")
        for game in left:
            found = {level: play(game, level, games) for level, games in pairs.items()}
            misses[game] = sum(miss(level, found[level], pairs[level]) for level in pairs)
            figures = "{:10} {:4.0%} {:2.0f} {:4.0%} {:4.0%} {:4.0%}".format
            print(
                f"{misses[game]:.2f} {game.rules.rows} {','.join(game.rules.jolly_rogers)}",
                *(figures(level, *character) for level, character in found.items()),
                sep=" | ",
                flush=True,
            )
        left.sort(key=misses.get)
    print("best first:", *(f"{g.rules.rows} {','.join(g.rules.jolly_rogers)}" for g in left))


if __name__ == "__main__":
    main()
