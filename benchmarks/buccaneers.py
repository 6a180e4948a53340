"""How strong the Beer Buccaneers bots are, and how many decisions a game takes."""

import argparse
import statistics
import time
from collections import Counter
from functools import partial

from duel import duel, matches, rate

import alehouse
from alehouse.games.buccaneers.rules.moves import AGAIN, STOP
from alehouse.games.buccaneers.rules.state import seen


class StopAtTwoSkulls(alehouse.Bot):
    """Locks everything and rolls until it has two skulls or enough to win. Raids the leader."""

    def decide(self, view, moves):
        state = seen(view)
        if state.phase == "raid":
            return max(state.raids(), key=lambda raid: state.islands[raid.seat].score)
        wins = state.stopping().won
        return STOP if wins or state.turn.skulls >= 2 or AGAIN not in moves else AGAIN


class Newcomer(alehouse.Bot):
    """Has only read the rules: locks everything, and stops with three jugs or two skulls."""

    def decide(self, view, moves):
        state = seen(view)
        if state.phase == "raid":
            return self.rng.choice(state.raids())
        wins = state.stopping().won
        content = state.at_stake >= 3 or state.turn.skulls >= 2
        return STOP if wins or content or AGAIN not in moves else AGAIN


DUELS = {
    "medium against random": ("medium", "random"),
    "easy against random": ("easy", "random"),
    "medium against easy": ("medium", "easy"),
    "medium against stop at two skulls": ("medium", StopAtTwoSkulls),
    "medium against three that stop at two skulls": ("medium", *[StopAtTwoSkulls] * 3),
    "a newcomer against easy": (Newcomer, "easy"),
    "best against easy": ("best", "easy"),
    "best against a newcomer": ("best", Newcomer),
    "best against stop at two skulls": ("best", StopAtTwoSkulls),
    "best against medium": ("best", "medium"),
    "best against three medium": ("best", *["medium"] * 3),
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


def first_seat(games: int) -> str:
    played = matches(alehouse.load("buccaneers"), ["best", "best"], games)
    return rate([float(match.state.winners == (0,)) for match, _ in played])


def waiting(players: int, games: int) -> str:
    """The CPU time that `best` takes over whole turns. A process charts the dice in its first."""
    game, seconds = alehouse.load("buccaneers", players), Counter()
    bot = alehouse.bot("best", game)
    for number, (match, _) in enumerate(matches(game, ["medium"] * players, games)):
        state, turn = game.start(), 0
        for move in match.moves:
            if len(state.moves()) > 1:
                start = time.process_time()
                bot.choose(state.view(state.actor))
                seconds[number, turn] += time.process_time() - start
            before, state = state, state.play(move)
            turn += state.seat != before.seat
    first, *rest = seconds.values()
    mean = statistics.fmean(rest)
    return f"first turn {first:.2f} s, then {mean:.3f} s a turn and at most {max(rest):.3f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000, help="games for each duel")
    parser.add_argument("--only", default="", help="only the lines whose title has this text")
    options = parser.parse_args()
    games, lines = options.games, {}
    for players in (2, 6):
        lines[f"waiting for best, {players} players"] = partial(waiting, players, 10)
    for title, entrants in DUELS.items():
        lines[title] = partial(duel, alehouse.load("buccaneers", len(entrants)), entrants, games)
    lines["the first seat, best against best"] = partial(first_seat, games)
    for players in range(2, 7):
        lines[f"{players} medium bots"] = partial(length, players, max(games // 10, 2))
    for title, measure in lines.items():
        if options.only in title:
            print(f"{title}: {measure()}", flush=True)


if __name__ == "__main__":
    main()
