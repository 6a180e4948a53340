"""Add to a game's shipped puzzles: python -m scripts.puzzles GAME --seeds 0 100

It writes the game's puzzles/shipped.json as it goes, so it can be stopped, and go on from the last
seed that it printed. Delete that file to start afresh, as you must after a change to an engine.
"""

import argparse
import sys
import time
from pathlib import Path

import alehouse
from alehouse.core.catalogue import find
from alehouse.core.files import write_text
from alehouse.core.parts.themes import SHIPPED, Themes
from alehouse.learn.puzzles import DIFFICULTIES, shipped, themes_of
from alehouse.learn.puzzles.shipped import pack
from scripts.puzzles.mining import Mine


def main() -> None:
    able = [name for name in alehouse.game_names() if themes_of(find(name))]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=able)
    parser.add_argument("--seeds", type=int, nargs=2, default=(0, 100), metavar=("FROM", "TO"))
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--room", type=int, default=8, help="for each theme and difficulty")
    parser.add_argument("--themes", nargs="+", default=[], help="look for no others")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="of CPU, at most")
    options = parser.parse_args()

    kind = find(options.game)
    try:
        game = alehouse.load(options.game, options.players, kind.table_rules)
    except alehouse.InputError as error:
        parser.error(str(error))
    if not set(options.themes) <= set(themes_of(kind)):
        parser.error(f"the themes are {', '.join(themes_of(kind))}")
    path = Path(sys.modules[Themes.class_for(kind).__module__].__file__).with_name(SHIPPED)
    mine, written = Mine(options.room, shipped(kind), options.themes), None
    for seed in range(*options.seeds):
        if time.process_time() > options.seconds:
            break
        mine.dig(game, seed)
        if written != (written := len(mine.puzzles)):
            write_text(path, pack(mine.puzzles).decode())
            print(f"seed {seed}: {written} puzzles, {time.process_time():.0f} s", flush=True)
    for theme in themes_of(kind):
        print(f"{theme:14}", *(f"{mine.cells[theme, level]:3}" for level in DIFFICULTIES))
    print(dict(mine.tally.most_common()))


if __name__ == "__main__":
    main()
