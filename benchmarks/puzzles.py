"""Every shipped puzzle against the rules, `alehouse.advise`, a deeper search and the ladder.

It fails if a puzzle does. The bots' seeds are not those that the miner tried.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean, median

sys.path.insert(0, str(Path(__file__).parents[1]))

import alehouse
from alehouse.core.catalogue import find
from alehouse.learn.puzzles import DIFFICULTIES, shipped
from scripts.puzzles import checking

LEVELS = ("easy", "medium", "best")
SEEDS = range(100, 105)


def measure(name: str, deeper: bool) -> int:
    checks = [checking.on_the_table, checking.by_the_coach]
    checks += [checking.by_deeper_search] if deeper else []
    puzzles, faults, margins, found = shipped(find(name)), 0, [], defaultdict(list)
    for puzzle in puzzles:
        state = alehouse.Record.parse(json.dumps(puzzle.to_json()["record"])).replay().state
        view = checking.view_of(state)
        if fault := next(filter(None, (check(puzzle, state) for check in checks)), ""):
            print(f"{name} {puzzle.id}: {fault}", flush=True)
            faults += 1
        margins.append(checking.margin(dict(alehouse.advise(state.game, view)), puzzle.answers))
        for level in LEVELS:
            for seed in SEEDS[:1] if level == "best" else SEEDS:
                move = alehouse.bot(level, state.game, seed).choose(view)
                found[puzzle.difficulty, level].append(str(move) in puzzle.answers)
    print(f"{name}: {len(puzzles) - faults} of {len(puzzles)} puzzles hold")
    print(f"  the answers lead by {min(margins):.1%} at least; the median is {median(margins):.1%}")
    themes = Counter(puzzle.theme for puzzle in puzzles).most_common()
    print("  themes:", ", ".join(f"{theme} {count}" for theme, count in themes))
    for difficulty, count in sorted(Counter(puzzle.difficulty for puzzle in puzzles).items()):
        shares = ", ".join(f"{level} {fmean(found[difficulty, level]):.0%}" for level in LEVELS)
        print(f"  {count} × {DIFFICULTIES[difficulty].lower()}, found by {shares}", flush=True)
    return faults


if __name__ == "__main__":
    names = [name for name in alehouse.game_names() if shipped(find(name))]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=names)
    parser.add_argument("--quick", action="store_true", help="without the deeper search")
    options = parser.parse_args()
    chosen = [options.game] if options.game else names
    sys.exit(sum(measure(name, not options.quick) for name in chosen) > 0)
