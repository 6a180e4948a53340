"""Are the coach's chances true? Of the positions that it rates near 70%, about 70% should be won.

`best` plays itself, and at each real choice `alehouse.advise` rates the move that it makes.
Positions of one game share its result, so the intervals come from resampling whole games.
"""

import argparse
import time
from pathlib import Path
from random import Random

import numpy as np
from matplotlib.figure import Figure

import alehouse
from alehouse.coach import judge_of
from alehouse.core.match import shares
from alehouse.games.booty.game import Booty

CASES = {
    # name: (players, house rules, games, the share of choices that are rated)
    "buccaneers": (2, {}, 5000, 1.0),
    "booty": (2, Booty.table_rules, 400, 0.02),
    "race": (2, {}, 200, 0.1),
}
CENTRES = np.arange(11) / 10
"""A position goes to the nearest, so `near 70%` is from 65% to 75%."""
RESAMPLES = 2000
FEWEST_GAMES = 10
PICTURE = Path(__file__).parents[1] / "docs" / "img" / "calibration.png"


def tally(game: alehouse.Game, number: int, share: float) -> np.ndarray | None:
    """One game's positions, their ratings and their wins, summed by bin. None if it didn't end."""
    rng, picker = Random(f"calibration {number}"), Random(number)
    players = [alehouse.bot("best", game, rng.getrandbits(32)) for _ in range(game.players)]
    match, rated = alehouse.Match(game), []
    for step in match.steps(players, rng):
        if len(step.before.moves()) > 1 and picker.random() < share:
            seat = step.before.actor
            rated.append((seat, dict(alehouse.advise(game, step.before.view(seat)))[step.move]))
    if not match.over:
        return None
    sums, won = np.zeros((3, len(CENTRES))), shares(match.state)
    for seat, chance in rated:
        sums[:, np.abs(CENTRES - chance).argmin()] += 1, chance, won[seat]
    return sums


def calibration(tallies: np.ndarray) -> dict[int, tuple[int, int, float, float, float, float]]:
    """By bin in percent: positions, games, mean rating, share won, and that share's interval."""
    count = len(tallies)
    weights = np.random.default_rng(1).multinomial(count, np.full(count, 1 / count), RESAMPLES)
    rows = {}
    for centre, (positions, ratings, wins) in zip(CENTRES, tallies.transpose(2, 1, 0), strict=True):
        if (games := np.count_nonzero(positions)) >= FEWEST_GAMES:
            total, drawn = positions.sum(), weights @ positions
            low, high = np.percentile((weights @ wins)[drawn > 0] / drawn[drawn > 0], [2.5, 97.5])
            means = ratings.sum() / total, wins.sum() / total
            rows[round(100 * centre)] = (int(total), games, *means, low, high)
    return rows


def plot(results: dict[str, dict[int, tuple]], path: Path) -> None:
    figure = Figure((3.6 * len(results), 4), dpi=130, layout="constrained")
    panels = figure.subplots(1, len(results), squeeze=False, sharey=True)[0]
    for axes, (title, rows) in zip(panels, results.items(), strict=True):
        _, _, rated, won, low, high = 100 * np.array([*rows.values()]).reshape(-1, 6).T
        axes.plot([0, 100], [0, 100], "--", color="grey", linewidth=1, label="a true rating")
        axes.vlines(rated, low, high, color="#a96b14", label="95% interval")
        axes.plot(rated, won, "o", color="#2a1c12", markersize=4)
        axes.set(xlabel="rated (%)", xlim=(-3, 103), ylim=(-3, 103), aspect="equal")
        axes.set_title(title, fontsize=10)
        axes.grid(alpha=0.25)
    panels[0].set_ylabel("won (%)")
    panels[0].legend(loc="upper left", frameon=False, fontsize=9)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, bbox_inches="tight")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help=f"of {', '.join(CASES)}; all")
    parser.add_argument("--games", type=int, help="how many of each, in place of its usual number")
    parser.add_argument(
        "--seconds", type=float, help="start no game after so many CPU seconds each"
    )
    parser.add_argument("--picture", type=Path, default=PICTURE)
    options = parser.parse_args()
    if strange := set(options.names) - set(CASES):
        parser.error(f"unknown game: {', '.join(strange)}")
    results = {}
    for name in options.names or CASES:
        players, rules, usual, share = CASES[name]
        game, began, played = alehouse.load(name, players, rules), time.process_time(), []
        for number in range(options.games or usual):
            played.append(tally(game, number, share))
            if options.seconds and time.process_time() - began > options.seconds:
                break
        finished = [sums for sums in played if sums is not None]
        rows = calibration(np.array(finished))
        kind = "exact" if judge_of(game).exact else "estimated"
        results[f"{game.title}\n{kind}, {len(finished):,} games"] = rows
        spent, unfinished = time.process_time() - began, len(played) - len(finished)
        print(f"{name}: {len(finished):,} games, {unfinished} unfinished, {spent:.0f} CPU seconds")
        for centre, (positions, games, rated, won, low, high) in rows.items():
            print(
                f"  near {centre:3}%: rated {rated:6.1%}, won {won:6.1%} ({low:.1%} to {high:.1%}),"
                f" {positions:,} positions of {games:,} games"
            )
    plot(results, options.picture)


if __name__ == "__main__":
    main()
