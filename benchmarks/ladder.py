"""Each level of a ladder against the one below it, two at a table, under the rules that people get.

Name levels to play only their matches. Shares are tuned on other seeds than the default.
"""

import argparse
from itertools import pairwise

from duel import duel

import alehouse

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=alehouse.game_names())
    parser.add_argument("levels", nargs="*")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first-game", action="store_true", help="under the rules of Play now")
    options = parser.parse_args()
    kind = alehouse.load(options.game)
    rules = {**kind.table_rules, **(kind.first_game_rules if options.first_game else {})}
    game = alehouse.load(options.game, rules=rules)
    for below, level in pairwise(alehouse.ladder(game)):
        if level in options.levels or not options.levels:
            wins = duel(game, [level, below], options.games, options.seed)
            print(f"{level} against {below}: {wins}", flush=True)
