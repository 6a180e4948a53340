"""Does the review's accuracy tell the levels of a ladder apart?

Each level plays itself, two at a table under the rules that people get, and both seats are
reviewed. The formula is tuned on other seeds than the default.
"""

import argparse
import shelve
from collections.abc import MutableMapping
from contextlib import nullcontext
from itertools import pairwise
from random import Random
from statistics import fmean, quantiles, stdev

from msgspec.structs import replace

import alehouse
from alehouse.coach.accuracy import accuracy
from alehouse.coach.findings import Verdict, examine
from alehouse.coach.review import Review

GAMES = {"buccaneers": 200, "booty": 15, "race": 20}


def verdicts(game: alehouse.Game, level: str, seed: str) -> list[Verdict]:
    """One game's, from a review that passes over the steps at which nobody had a choice."""
    rng = Random(seed)
    players = [alehouse.bot(level, game, rng.getrandbits(32)) for _ in range(game.players)]
    review = Review(alehouse.Record.of(alehouse.Match(game).run(players, rng)), read_in=["en"])
    for batch in review.batches():
        choices = {at: each for at, each in batch.positions.items() if len(each[0].moves()) > 1}
        if choices:
            review.take(examine(replace(batch, positions=choices)))
    return [replace(each.verdict, worded={}) for each in review.findings.values() if each.verdict]


def measure(name: str, games: int, seed: int, kept: MutableMapping[str, list[Verdict]]) -> None:
    game = alehouse.load(name, 2, alehouse.load(name).table_rules)
    figures: dict[str, list[list[float]]] = {level: [] for level in alehouse.ladder(game)}
    for number in range(games):
        for level, by_game in figures.items():
            if (key := f"{name} {level} {seed} {number}") not in kept:
                kept[key] = verdicts(game, level, f"accuracy {seed} {number}")
            found = kept[key]
            seats = (accuracy(each for each in found if each.seat == seat) for seat in (0, 1))
            if rated := [figure for figure in seats if figure is not None]:
                by_game.append(rated)
    print(f"{name}, {games} games a level: mean ± 95%, standard deviation, the middle 80%")
    means = {}
    for level, by_game in figures.items():
        # The two seats of a game are not independent, so the interval goes by games.
        pairs, each = [*map(fmean, by_game)], [figure for pair in by_game for figure in pair]
        means[level], reach = fmean(pairs), 1.96 * stdev(pairs) / len(pairs) ** 0.5
        low, *_, high = quantiles(each, n=10, method="inclusive")
        print(
            f"  {level:7} {means[level]:5.1f} ± {reach:3.1f}   {stdev(each):4.1f}"
            f"   {low:.0f} to {high:.0f}"
        )
    falls = [above for below, above in pairwise(means) if means[above] <= means[below]]
    print(f"  it does not rise at: {', '.join(falls)}" if falls else "  it rises at every level")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help=f"of {', '.join(GAMES)}; all")
    parser.add_argument("--games", type=int, help="for each level, in place of the usual number")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--keep", metavar="FILE", help="store the verdicts, and reuse those that it has"
    )
    options = parser.parse_args()
    if strange := set(options.names) - set(GAMES):
        parser.error(f"unknown game: {', '.join(strange)}")
    if options.games is not None and options.games < 2:
        parser.error("a spread takes at least 2 games")
    with shelve.open(options.keep) if options.keep else nullcontext({}) as kept:
        for name in options.names or GAMES:
            measure(name, options.games or GAMES[name], options.seed, kept)
