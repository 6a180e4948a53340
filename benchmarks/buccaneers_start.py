"""How fair Beer Buccaneers' starts are: each seat's wins over its share, among equal bots."""

import argparse
from collections import Counter
from itertools import combinations_with_replacement

from duel import matches

import alehouse
from alehouse.bots.judge import Judge
from alehouse.core.rules import spell
from alehouse.games.buccaneers import Buccaneers
from alehouse.lab.intervals import wilson

MEASURING, SEARCHING = 1, 2
"""Seeds, so that a start is never reported on the games that chose it."""


def shortlist(players: int, target: int, length: int) -> list[alehouse.Game]:
    """Of the starts that give later seats up to 3 points, the most even by the coach's estimate."""

    def unfairness(game: alehouse.Game) -> float:
        return max(abs(chance * players - 1) for chance in Judge.of(game).standing(game.start()))

    starts = ((0, *later) for later in combinations_with_replacement(range(4), players - 1))
    rules = ({"head_start": start, "target": target} for start in starts)
    games = (alehouse.load("buccaneers", players, each) for each in rules)
    return sorted(games, key=unfairness)[:length]


def seats(game: alehouse.Game, level: str, games: int, seed: int) -> str:
    played = matches(game, [level] * game.players, games, seed)
    wins = Counter(seat for match, _ in played for seat in match.state.winners)
    figures = (wilson(wins[seat] / games, games) for seat in range(game.players))
    return ", ".join(
        "{:.2f} ({:.2f} to {:.2f})".format(*(part * game.players for part in figure))
        for figure in figures
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="for each start")
    parser.add_argument("--level", default="medium", help="of the bot in every seat")
    parser.add_argument("--players", type=int, nargs="+", default=Buccaneers.player_counts)
    starts = parser.add_mutually_exclusive_group()
    starts.add_argument("--printed", action="store_true", help="the printed start, not the preset")
    starts.add_argument("--search", type=int, metavar="N", help="the N most promising starts")
    parser.add_argument("--target", type=int, default=10, help="for --search")
    options = parser.parse_args()
    for players in options.players:
        if options.search:
            games, seed = shortlist(players, options.target, options.search), SEARCHING
        else:
            rules = {} if options.printed else Buccaneers.presets["even"].rules_for(players)
            games, seed = [alehouse.load("buccaneers", players, rules)], MEASURING
        for game in games:
            start = f"{spell(game.rules.starting_scores(players))} to {game.rules.target}"
            print(f"{start}: {seats(game, options.level, options.games, seed)}", flush=True)


if __name__ == "__main__":
    main()
