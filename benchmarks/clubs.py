"""How pairing and ranking grow with a club, and how well a season's ratings find the ladder."""

import argparse
import sys
import time
from itertools import combinations
from pathlib import Path
from random import Random

import alehouse
from alehouse.clubs.ratings import by_game, ratings
from alehouse.clubs.standings import standings

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.clubs import by_lot, next_deal, season_of

EVENINGS, ROUNDS = 10, 4


def growth(size):
    """Clubs of 50 and 500, each with a season behind it, before an evening's fifth round."""

    def work_for(count):
        rng, members, allowed = Random(1), [f"m{n}" for n in range(count)], range(2, size + 1)
        season = season_of(members, allowed, EVENINGS, ROUNDS, by_lot(rng), rng)
        tonight = season[-len(season) // EVENINGS :]
        return {
            "pair": lambda: next_deal(members, tonight, season, allowed, rng),
            "rank": lambda: (standings(season), by_game(season)),
        }

    small, large = work_for(50), work_for(500)
    best = {}
    for _ in range(15):
        for job in small:
            for scale, work, times in ((1, small[job], 10), (10, large[job], 1)):
                start = time.process_time()
                for _ in range(times):
                    work()
                taken = (time.process_time() - start) / times
                best[job, scale] = min(taken, best.get((job, scale), taken))
    for scale in (1, 10):
        best["both", scale] = best["pair", scale] + best["rank", scale]
    for job in (*small, "both"):
        one, ten = best[job, 1], best[job, 10]
        print(f"tables of {size}, {job}: {one * 1e3:.1f} and {ten * 1e3:.1f} ms, ×{ten / one:.1f}")


def ladder_season(name, evenings):
    """Two members of each level."""
    game, rng = alehouse.load(name, rules=alehouse.load(name).table_rules), Random(1)
    ladder = alehouse.ladder(game)
    bots = {
        (step, n): alehouse.bot(level, game, n) for step, level in enumerate(ladder) for n in (0, 1)
    }

    def play(table):
        return alehouse.Match(game).run([bots[each] for each in table], rng).state.places()

    rated = ratings(season_of(list(bots), range(2, 3), evenings, ROUNDS, play, rng))
    for step, level in enumerate(ladder):
        print(level, *(rated[step, n].rating for n in (0, 1)))
    pairs = [(a, b) for a, b in combinations(bots, 2) if a[0] < b[0]]
    right = sum(rated[a].rating < rated[b].rating for a, b in pairs)
    print(f"{right} of {len(pairs)} pairs are in order after {evenings * ROUNDS} games each")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ladder", choices=alehouse.game_names(), help="play a season of its bots")
    parser.add_argument("--evenings", type=int, default=EVENINGS)
    options = parser.parse_args()
    if options.ladder:
        ladder_season(options.ladder, options.evenings)
    else:
        growth(2)
        growth(4)
