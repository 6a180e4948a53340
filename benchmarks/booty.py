"""Don't Touch My Booty!: how strong the bots are, how long they think, and how long a game is."""

import argparse
import statistics
import time

from duel import Entrant, duel, matches

import alehouse
from alehouse.games.booty.grid import moved
from alehouse.games.booty.moves import Pirate, Play


class LargestPlunder(alehouse.Bot):
    """The yardstick: takes the most coins that its two cards can, and is otherwise random."""

    def decide(self, view, moves):
        if isinstance(moves[0], Pirate):
            return self.rng.choice(moves)
        state = view.sample(self.rng)
        return max(moves, key=lambda move: (self.most(view, state, move), self.rng.random()))

    def most(self, view, state, move):
        runs, coins = self.game.board.runs, moved(view.table.coins, move.square)
        if view.plays_left == 1:
            return len(runs(coins))
        return max(len(runs(moved(coins, then.square))) for then in state.play(move).moves())


PAIRINGS: dict[str, tuple[Entrant, Entrant]] = {
    "medium against random": ("medium", "random"),
    "easy against random": ("easy", "random"),
    "medium against easy": ("medium", "easy"),
    "medium against 'take the largest plunder'": ("medium", LargestPlunder),
}


def strength(game: alehouse.Game, games: int) -> None:
    for title, entrants in PAIRINGS.items():
        print(f"{title}: {duel(game, entrants, games)}", flush=True)


def length(game: alehouse.Game, games: int, levels: list[str]) -> None:
    for level in levels:
        began, turns, decisions = time.process_time(), [], []
        for match, _ in matches(game, (level, level), games):
            turns.append(match.state.table.turn)
            decisions.append(sum(isinstance(move, Play | Pirate) for move in match.moves) / 2)
        thinking = 1000 * (time.process_time() - began) / sum(turns)
        print(
            f"two {level} bots: a median of {statistics.median(turns):.0f} turns, "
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
    options = parser.parse_args()
    game = alehouse.load("booty", rules={"turn_limit": options.turn_limit, "coins": options.coins})
    if options.only != "length":
        strength(game, options.games)
    if options.only != "strength":
        length(game, options.games, options.levels)


if __name__ == "__main__":
    main()
