"""Whether the chances of Beer Buccaneers' judge come true in games among `best` bots."""

import argparse
import math
import statistics
from collections import defaultdict
from random import Random

import alehouse
from alehouse.bots.judge import Judge
from alehouse.games.buccaneers.bots.engine import Engine, in_order

CROWDS = (0.0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8)


def games(game, count):
    """For each game its winner, and each decision's state with every seat's chance."""
    rater, bots = Judge.of(game), [alehouse.bot("best", game)] * game.players
    for number in range(count):
        match = alehouse.Match(game)
        steps = match.steps(bots, Random(number))
        rated = [
            (step.before, rater.standing(step.before)) for step in steps if step.before.moves()
        ]
        yield match.state.seat, rated


def calibration(played):
    """A game's positions share one result, so the intervals count games, not positions."""
    bands = defaultdict(lambda: defaultdict(list))
    for number, (winner, rated) in enumerate(played):
        for _, chances in rated:
            for seat, chance in enumerate(chances):
                bands[round(chance, 1)][number].append((chance, seat == winner))
    for _, by_game in sorted(bands.items()):
        pairs = [pair for pairs in by_game.values() for pair in pairs]
        said, won = map(statistics.fmean, zip(*pairs, strict=True))
        spread = math.hypot(*(sum(win - won for _, win in each) for each in by_game.values()))
        yield f"rated {said:5.1%}, won {won:5.1%} ± {1.96 * spread / len(pairs):.1%}"


def surprise(game, crowd, played):
    """The log loss of the estimate from duels, as each turn starts."""
    engine, losses = Engine(game, crowd), []
    for winner, rated in played:
        for state in {(state.seat, state.islands): state for state, _ in rated}.values():
            weights = engine.weights(in_order(state))
            losses.append(-math.log(weights[winner - state.seat] / sum(weights)))
    return statistics.fmean(losses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 6])
    options = parser.parse_args()
    for players in options.players:
        game = alehouse.load("buccaneers", players)
        played = list(games(game, options.games))
        print(f"{players} players, {options.games} games", *calibration(played), sep="\n  ")
        if players > 2:
            losses = (f"{crowd}: {surprise(game, crowd, played):.4f}" for crowd in CROWDS)
            print("  log loss by CROWD:", ", ".join(losses), flush=True)


if __name__ == "__main__":
    main()
