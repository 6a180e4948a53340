"""How strong the Beer Buccaneers bots are, and how many decisions a game takes."""

import argparse
import statistics

from duel import duel, matches

import alehouse
from alehouse.games.buccaneers.game import seen
from alehouse.games.buccaneers.moves import AGAIN, STOP


class StopAtTwoSkulls(alehouse.Bot):
    """Locks everything and rolls until it has two skulls or enough to win. Raids the leader."""

    def decide(self, view, moves):
        state = seen(view)
        if state.phase == "raid":
            return max(state.raids(), key=lambda raid: state.islands[raid.seat].score)
        wins = state.stopping(state.turn.lock()).score >= state.game.rules.target
        return STOP if wins or state.turn.skulls >= 2 or AGAIN not in moves else AGAIN


DUELS = {
    "medium against random": ("medium", "random"),
    "easy against random": ("easy", "random"),
    "medium against easy": ("medium", "easy"),
    "medium against stop at two skulls": ("medium", StopAtTwoSkulls),
    "medium against three that stop at two skulls": ("medium", *[StopAtTwoSkulls] * 3),
}


def decisions(match: alehouse.Match) -> int:
    """The moves that players made when they had more than one."""
    state, total = match.game.start(), 0
    for move in match.moves:
        total += len(state.moves()) > 1
        state = state.play(move)
    return total


def length(players: int, games: int) -> str:
    game = alehouse.load("buccaneers", players)
    counts = [decisions(match) / players for match, _ in matches(game, ["medium"] * players, games)]
    reach = 1.96 * statistics.stdev(counts) / games**0.5
    return (
        f"{statistics.fmean(counts):.1f} ± {reach:.1f} decisions a player, "
        f"stated as {game.minutes()} minutes"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000, help="games for each duel")
    games = parser.parse_args().games
    for title, entrants in DUELS.items():
        print(f"{title}: {duel(alehouse.load('buccaneers', len(entrants)), entrants, games)}")
    for players in range(2, 7):
        print(f"{players} medium bots: {length(players, max(games // 10, 2))}")


if __name__ == "__main__":
    main()
