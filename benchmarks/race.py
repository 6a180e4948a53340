"""The Belgian Beers Race: the bots' strength, and whether it is a game worth playing.

python benchmarks/race.py [--games N] [--players 2 3 4] [--rule NAME=VALUE] [--only PART]
"""

import argparse
import time
from collections import Counter
from statistics import fmean

from duel import duel, matches, rate

import alehouse
from alehouse.core.match import shares
from alehouse.core.rules import parse_rules
from alehouse.games.race import moves, scoring, travel
from alehouse.games.race.pieces import Stage


def tally(match: alehouse.Match) -> Counter[str]:
    """What happened in one game, all players together."""
    counts, state = Counter[str](), match.game.start()
    for move in match.moves:
        if len(state.moves()) > 1:
            counts["decisions"] += 1
            too_drunk = state.stage is Stage.ACT and not travel.can_cycle(state, state.mover)
            counts["too drunk to cycle"] += too_drunk and isinstance(move, moves.Go)
        step = state.step(move)
        for event in step.events:
            counts[event.kind] += 1
            if event.kind == "travelled":
                counts[event.facts["way"]] += 1
            elif event.kind == "took":
                counts["black dice"] += event.facts["die"].startswith("black")
            elif event.kind == "returned":
                counts["dice spent"] += len(event.facts["dice"])
            elif event.kind == "woke":
                counts["hangovers"] += event.facts["hangover"] > 0
            elif event.kind == "finished":
                counts["home"] += event.facts["home"]
                counts["score"] += event.facts["score"]
                counts.update({f"from {key}": n for key, n in event.facts["breakdown"].items()})
        state = step.after
    counts["sobering up"] = counts["rested"] + counts["ate"]
    return counts


def balance(game: alehouse.Game, count: int) -> None:
    started = time.process_time()
    played = [match for match, _ in matches(game, ["medium"] * game.players, count)]
    seconds = (time.process_time() - started) / count
    games = [tally(match) for match in played]

    def each(key: str) -> float:
        return fmean(counts[key] for counts in games) / game.players

    print(f"\n{game.players} medium bots, {count} games, {seconds:.2f} CPU seconds a game")
    trips = ", ".join(f"{way} {each(way) / each('travelled'):.0%}" for way in game.ways)
    print(f"  trips: {each('travelled'):.1f} a player; {trips}")
    for label, key in {
        "rides paid in beer": "paid",
        "dice taken": "took",
        "black dice taken": "black dice",
        "dice spent": "dice spent",
        "trips too drunk to cycle": "too drunk to cycle",
        "rests and cheeses": "sobering up",
        "hangovers": "hangovers",
    }.items():
        share = fmean(counts[key] > 0 for counts in games)
        print(f"  {label}: {each(key):.1f} a player, in {share:.0%} of games")
    print(f"  home in time: {each('home'):.1%}")
    sources = ", ".join(f"{key} {each(f'from {key}'):.0f}" for key in scoring.LABELS)
    print(f"  score: {each('score'):.0f} ({sources})")
    per_tu = each("decisions") / sum(game.days)
    print(f"  decisions: {each('decisions'):.0f} a player, {per_tu:.2f} a TU")
    for seat in range(game.players):
        wins = [shares(match.state)[seat] for match in played]
        points = fmean(scoring.score(match.state, seat) for match in played)
        share = f"{fmean(wins) * game.players:.2f} of its share"
        print(f"  seat {seat} scores {points:.0f} and wins {rate(wins)}, {share}")


def strength(game: alehouse.Game, count: int) -> None:
    print(f"\n{game.players} players, one against the rest")
    for one, rest in (("medium", "random"), ("easy", "random"), ("medium", "easy")):
        print(f"  {one} beats {rest}: {duel(game, [one] + [rest] * (game.players - 1), count)}")


def main() -> None:
    parts = {"balance": balance, "strength": strength}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--only", choices=parts)
    options = parser.parse_args()
    for players in options.players:
        game = alehouse.load("race", players, parse_rules(options.rule))
        for name in [options.only] if options.only else parts:
            parts[name](game, options.games)


if __name__ == "__main__":
    main()
