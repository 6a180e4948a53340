"""Don't Touch My Booty!: how strong the bots are, how long they think, and how long a game is."""

import argparse
import statistics
import time
from functools import partial

from booty_yardsticks import LargestPlunder, Reckoner, RichestPlunder, SpielSearch
from duel import Entrant, duel, matches

import alehouse
from alehouse.games.booty.rules.moves import Pirate, Play

YARDSTICKS: dict[str, Entrant] = {
    "largest": LargestPlunder,
    "richest": RichestPlunder,
    "reckoner": Reckoner,
}
PAIRINGS = (
    "easy:random",
    "medium:random",
    "largest:easy",
    "medium:easy",
    "medium:largest",
    "medium:richest",
    "reckoner:medium",
    "best:medium",
    "best:reckoner",
    "best:ismcts",
)


class Clock:
    """Makes an entrant's players, and keeps the CPU time of each of their turns."""

    def __init__(self, entrant: Entrant) -> None:
        self.entrant, self.turns = entrant, []

    def __call__(self, game, rng):
        if isinstance(self.entrant, str):
            self.player = alehouse.bot(self.entrant, game, rng.getrandbits(32))
        else:
            self.player = self.entrant(game, rng)
        return self

    def choose(self, view):
        if view.plays_left == 2:
            self.turns.append(0.0)
        began, move = time.process_time(), self.player.choose(view)
        self.turns[-1] += time.process_time() - began
        return move

    def mean(self) -> float:
        return statistics.fmean(self.turns or [0])

    def __str__(self) -> str:
        return f"{1000 * self.mean():.0f} ms a turn, at most {1000 * max(self.turns):.0f}"


def strength(game: alehouse.Game, games: int, pairings: list[str], seed: int) -> None:
    for pairing in pairings:
        name, rival = pairing.split(":")
        first = Clock(YARDSTICKS.get(name, name))
        second = Clock(
            (YARDSTICKS | {"ismcts": partial(SpielSearch, first.mean)}).get(rival, rival)
        )
        result = duel(game, (first, second), games, seed)
        print(f"{name} ({first}) against {rival} ({second}): {result}", flush=True)


def length(game: alehouse.Game, games: int, levels: list[str]) -> None:
    for level in levels:
        began, turns, decisions = time.process_time(), [], []
        for match, _ in matches(game, (level, level), games):
            turns.append(match.state.table.turn)
            decisions.append(sum(isinstance(move, Play | Pirate) for move in match.moves) / 2)
        thinking = 1000 * (time.process_time() - began) / sum(turns)
        print(
            f"two {level} bots: a median of {statistics.median(turns):.0f} turns "
            f"and at most {max(turns)}, "
            f"a mean of {statistics.fmean(decisions):.0f} decisions a player, "
            f"{thinking:.0f} ms of CPU a turn",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games for each figure")
    parser.add_argument("--turn-limit", type=int, default=60, help="0 for the printed ending")
    parser.add_argument("--only", choices=("strength", "length"))
    parser.add_argument("--coins", type=int, default=10, help="each player's coins")
    parser.add_argument("--levels", nargs="+", default=["easy", "medium"], help="for the length")
    parser.add_argument("--pairings", nargs="+", default=PAIRINGS, help="for the strength")
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rules = {"turn_limit": options.turn_limit, "coins": options.coins}
    game = alehouse.load("booty", rules=rules | dict(rule.split("=") for rule in options.rule))
    if "best" in " ".join([*options.pairings, *options.levels]):
        # Compiling and loading the engine is no part of a turn.
        next(matches(alehouse.load("booty", rules={"turn_limit": 2}), ("best", "best"), 1))
    if options.only != "length":
        strength(game, options.games, options.pairings, options.seed)
    if options.only != "strength":
        length(game, options.games, options.levels)


if __name__ == "__main__":
    main()
