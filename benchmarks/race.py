"""The Belgian Beers Race: the bots' strength, and whether it is a game worth playing.

python benchmarks/race.py [--games N] [--players 2 3 4] [--rule NAME=VALUE] [--only PART]
python benchmarks/race.py --seats LEVEL ...    only how the seats fare among bots of one level
"""

import argparse
import time
from collections import Counter
from statistics import fmean, pstdev

from duel import duel, matches, rate

import alehouse
from alehouse.bots import Bot, prepare
from alehouse.core.match import shares
from alehouse.core.rules import parse_rules
from alehouse.games.race.bots import RaceOpponents, ways
from alehouse.games.race.bots.best import BestBot
from alehouse.games.race.expansions.dice_master import BLACK, Die
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import alcohol, moves, scoring
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules.state import RaceState, Stage, state_of
from alehouse.games.race.text import words
from alehouse.lab.intervals import wilson


class Beginner(Bot):
    """A yardstick: someone who has read the guide's tips, and looks one trip ahead.

    It tastes, toasts, keeps some beer, prefers a brewery that still has its bottle, and leaves for
    home in good time. It never reads an objective, and pays and spends dice at random.
    """

    def decide(self, view, legal):
        state = state_of(view)
        if state.stage is Stage.ACT:
            return self.act(state, legal)
        if state.stage is Stage.LINGER:
            return moves.PASS
        return legal[0] if state.stage is Stage.TAKE else self.rng.choice(legal)

    def act(self, state, legal):
        game, racer = state.game, state.racer
        home = ways.way_home(state, state.mover)
        goals = game.map.by_number.keys() - racer.visited - {GRAND_PLACE}
        if not goals or not home.journey or home.time_left <= home.journey.time + 3:
            goals = {GRAND_PLACE}
        else:
            wishes = [moves.EAT, moves.REST] if not alcohol.can_cycle(state, state.mover) else []
            wishes += [moves.TASTE, *(move for move in legal if isinstance(move, moves.Toast))]
            wishes += [moves.BUY] if sum(racer.backpack) < game.purchase else []
            if possible := [wish for wish in wishes if wish in legal]:
                return possible[0]
        taken = state.bottles_taken

        def distance(place):
            return min(ways.towards(game, goal)[place].time for goal in goals)

        def cost(go):
            listed = game.departures[racer.place][go]
            time = min(listed + 1, ways.leg_time(game, go.way, listed, "likely"))
            return time + distance(go.place) + (go.place in taken) + self.rng.random()

        trips = [move for move in legal if isinstance(move, moves.Go)]
        nearer = [go for go in trips if distance(go.place) < distance(racer.place)]
        return min(nearer, key=cost, default=moves.END)


def tally(match: alehouse.Match) -> Counter[str]:
    """What happened in one game, all players together."""
    counts, state = Counter[str](), match.game.start()
    for move in match.moves:
        if len(state.moves()) > 1:
            counts["decisions"] += 1
            too_drunk = state.stage is Stage.ACT and not alcohol.can_cycle(state, state.mover)
            counts["too drunk to cycle"] += too_drunk and isinstance(move, moves.Go)
        step = state.step(move)
        for event in step.events:
            counts[event.kind] += 1
            match e.EVENTS.read(event):
                case e.Travelled(way=way):
                    counts[way] += 1
                case e.Took(die=die):
                    counts["black dice"] += Die.parse(die).colour == BLACK
                case e.Returned(dice=dice):
                    counts["dice spent"] += len(dice)
                case e.Woke(hangover=hangover):
                    counts["hangovers"] += hangover > 0
                case e.Finished(_, score, home, breakdown):
                    counts.update(home=int(home), score=score)
                    counts.update({f"from {key}": n for key, n in breakdown.items()})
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
    sources = ", ".join(f"{key} {each(f'from {key}'):.0f}" for key in words.SOURCES)
    print(f"  score: {each('score'):.0f} ({sources})")
    per_tu = each("decisions") / sum(game.days)
    print(f"  decisions: {each('decisions'):.0f} a player, {per_tu:.2f} a TU")
    by_seat([match.state for match in played])


def seats(game: alehouse.Game, count: int, level: str) -> None:
    prepare(level, game)
    print(f"\n{game.players} {level} bots, by seat")
    by_seat([match.state for match, _ in matches(game, [level] * game.players, count)])


def by_seat(ends: list[RaceState]) -> None:
    """Wins as a multiple of a fair share, and the points that lie behind them."""
    game = ends[0].game
    for seat in range(game.players):
        fortunes(f"seat {seat}", [(end, seat) for end in ends])
    for place in range(game.players * game.rules.even_start):
        fortunes(f"number {place + 1} to set off", [(end, end.order[place]) for end in ends])


def fortunes(who: str, seated: list[tuple[RaceState, int]]) -> None:
    players, wins = seated[0][0].game.players, [shares(end)[seat] for end, seat in seated]
    share = "{:.2f} ({:.2f} to {:.2f})".format(
        *(players * part for part in wilson(fmean(wins), len(wins)))
    )
    print(f"  {who} wins {rate(wins)}, {share} of its share")
    leads = [lead(end, seat) for end, seat in seated]
    totals = [sum(each.values()) for each in leads]
    sources = {source: fmean(each[source] for each in leads) for source in leads[0]}
    most = ", ".join(f"{source} {by:+.1f}" for source, by in sources.items() if abs(by) >= 1)
    reach = 1.96 * pstdev(totals) / len(leads) ** 0.5
    print(f"    {fmean(totals):+.1f} ± {reach:.1f} points on the average seat; {most}")


def lead(end: RaceState, seat: int) -> dict[str, float]:
    counts = [scoring.breakdown(end, each) for each in range(end.game.players)]
    return {key: own - fmean(count[key] for count in counts) for key, own in counts[seat].items()}


def strength(game: alehouse.Game, count: int) -> None:
    print(f"\n{game.players} players, one against the rest")
    for one, rest in (("medium", "random"), ("easy", "random"), ("medium", "easy")):
        print(f"  {one} beats {rest}: {duel(game, [one] + [rest] * (game.players - 1), count)}")


def beginner(game: alehouse.Game, count: int) -> None:
    print(f"\n{game.players} players, a beginner against the rest")
    for rest in ("easy", "medium"):
        print(f"  beats {rest}: {duel(game, [Beginner] + [rest] * (game.players - 1), count)}")


def best(game: alehouse.Game, count: int) -> None:
    turns, wins, late, leads = [], [], [], []

    class Timed(BestBot):
        """Adds up the CPU seconds of each turn: all the decisions until a rival acts."""

        rivals = None

        def decide(self, view, legal):
            racers = state_of(view).racers
            rivals = [
                (each.time, each.place) for seat, each in enumerate(racers) if seat != view.seat
            ]
            if rivals != self.rivals:
                self.rivals = rivals
                turns.append(0.0)
            started = time.process_time()
            move = super().decide(view, legal)
            turns[-1] += time.process_time() - started
            return move

    RaceOpponents(game).prepare()
    for match, seat in matches(game, [Timed] + ["medium"] * (game.players - 1), count):
        scores = [scoring.score(match.state, each) for each in range(game.players)]
        wins.append(shares(match.state)[seat])
        late.append(not scoring.got_home(match.state, seat))
        leads.append(scores.pop(seat) - max(scores))
    reach = 1.96 * pstdev(leads) / count**0.5
    print(f"\n{game.players} players, best against medium")
    print(f"  wins {rate(wins)}, ahead of the next by {fmean(leads):.0f} ± {reach:.0f} points")
    print(f"  is late in {rate(late)}")
    print(f"  CPU seconds a turn: {fmean(turns):.3f} on average, {max(turns):.2f} at most")


def main() -> None:
    parts = {"balance": balance, "strength": strength, "beginner": beginner, "best": best}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--seats", metavar="LEVEL")
    options = parser.parse_args()
    for players in options.players:
        game = alehouse.load("race", players, parse_rules(options.rule))
        if options.seats:
            seats(game, options.games, options.seats)
            continue
        for name in [options.only] if options.only else parts:
            parts[name](game, options.games)


if __name__ == "__main__":
    main()
