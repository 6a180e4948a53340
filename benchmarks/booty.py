"""Don't Touch My Booty!: how strong the bots are, how long they think, and how its boards play."""

import argparse
import statistics
import time
from functools import partial

from booty_character import Story, report
from booty_yardsticks import LargestPlunder, Reckoner, RichestPlunder, SpielSearch
from duel import Entrant, duel, matches

import alehouse
from alehouse.core.rules import parse_rules
from alehouse.games.booty.game import Booty

YARDSTICKS: dict[str, Entrant] = {
    "largest": LargestPlunder,
    "richest": RichestPlunder,
    "reckoner": Reckoner,
}
LEVELS = ("easy", "medium", "best")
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


def strength(game: alehouse.Game, games: int, pairings: list[str], seed: str) -> None:
    for pairing in pairings:
        name, rival = pairing.split(":")
        first = Clock(YARDSTICKS.get(name, name))
        second = Clock(
            (YARDSTICKS | {"ismcts": partial(SpielSearch, first.mean)}).get(rival, rival)
        )
        result = duel(game, (first, second), games, seed)
        print(f"{name} ({first}) against {rival} ({second}): {result}", flush=True)


def character(game: alehouse.Game, games: int, levels: list[str], seed: str) -> None:
    for level in levels:
        stories = []
        for match, _ in matches(game, (level, level), games, seed):
            stories.append(Story.of(map(alehouse.Match(game).play, match.moves)))
        mean = statistics.fmean(story.turns for story in stories)
        print(f"two {level} bots, {games} games, of {mean:.1f} turns on average:")
        print(report(stories), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games for each figure")
    parser.add_argument("--only", choices=("strength", "character"))
    parser.add_argument("--levels", nargs="+", default=LEVELS, help="for the character")
    parser.add_argument("--pairings", nargs="+", default=PAIRINGS, help="for the strength")
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="over the rules that people get; rows=9 is the library's board",
    )
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    rules = Booty.preselect(Booty.table_rules, parse_rules(options.rule))
    game = alehouse.load("booty", rules=rules)
    if options.only != "character":
        # Compiling and loading the engine is no part of a turn.
        next(matches(alehouse.load("booty", rules=rules | {"turn_limit": 2}), ("best", "best"), 1))
        strength(game, options.games, options.pairings, options.seed)
    if options.only != "strength":
        character(game, options.games, options.levels, options.seed)


if __name__ == "__main__":
    main()
