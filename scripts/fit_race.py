"""Fits the race's judge, and writes the result into the package.

Games of `best` against itself give the weights and the spread of the forecast. Games against
`medium` show how much of the points that the search finds a player to give up are really lost.
"""

import argparse
from pathlib import Path
from random import Random

import msgspec
import numpy as np

import alehouse
from alehouse.games.race.coach import forecast
from alehouse.games.race.coach.forecast import Evidence, Fit
from alehouse.games.race.rules import scoring

SAMPLED = 0.15
"""The share of a game's steps that are used."""


def play(levels: list[str], number: int) -> tuple[list[alehouse.Step], np.ndarray]:
    """A game's steps and its final scores."""
    game, rng = alehouse.load("race", len(levels)), Random(f"fit {levels} {number}")
    bots = [alehouse.bot(level, game, rng.getrandbits(32)) for level in levels]
    steps = list(alehouse.Match(game).steps(bots, rng))
    return steps, np.array([scoring.score(steps[-1].after, seat) for seat in range(len(levels))])


def centred(by_seat: object) -> np.ndarray:
    """Only leads matter. They are scaled so that an error's size doesn't depend on the seats."""
    array = np.array(by_seat, float)
    return (array - array.mean(axis=0)) / np.sqrt(1 - 1 / len(array))


def fit_weights(samples: list[tuple[Evidence, np.ndarray]]) -> tuple[float, ...]:
    traits, gains = [], []
    for seen, scores in samples:
        if seen.left > forecast.SEARCH_ONLY:
            traits.append(centred(seen.traits) / np.sqrt(seen.left))
            gains.append(centred(scores - seen.sure) / np.sqrt(seen.left))
    return tuple(np.linalg.lstsq(np.vstack(traits), np.hstack(gains))[0].round(3).tolist())


def fit_spread(
    samples: list[tuple[Evidence, np.ndarray]], weights: tuple[float, ...]
) -> tuple[float, float]:
    """The likeliest spread and growth for the forecasts' errors."""
    errors, lefts = [], []
    for seen, scores in samples:
        errors += list(centred(scores - seen.forecast(Fit(weights, 1, 0, 1)).scores) / seen.tu)
        lefts += [seen.left + 0.5] * len(scores)
    squares, left = np.square(errors), np.array(lefts)

    def spread(growth: float) -> float:
        return np.sqrt(np.mean(squares / left ** (2 * growth)))

    growth = min(np.arange(101) / 100, key=lambda g: np.log(spread(g) * left**g).mean())
    return round(float(spread(growth)), 3), float(growth)


def fit_trust(games: int) -> float:
    """The points by which `medium` loses, over those that the search says it gives up."""
    lost = blamed = 0.0
    for number in range(games):
        seat = number % 2
        steps, scores = play(["best", "medium"] if seat else ["medium", "best"], number)
        lost += scores[1 - seat] - scores[seat]
        choices = [step for step in steps if step.before.actor == seat]
        blamed += sum(forecast.losses(step.before)[step.move] for step in choices)
    print(f"medium gives up {blamed / games:.0f} points a game, and loses by {lost / games:.0f}")
    return round(float(lost / blamed), 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, nargs=3, default=[120, 20, 12], help="for two, three and four players"
    )
    parser.add_argument("--duels", type=int, default=16, help="games against medium")
    options, picker, samples = parser.parse_args(), Random(1), []
    for players, games in enumerate(options.games, 2):
        for number in range(games):
            steps, scores = play(["best"] * players, number)
            picked = [step.before for step in steps if picker.random() < SAMPLED]
            samples += [(Evidence.of(state), scores) for state in picked]
    weights = fit_weights(samples)
    fit = Fit(weights, *fit_spread(samples, weights), fit_trust(options.duels))
    Path(forecast.__file__).with_name("fitted.json").write_bytes(msgspec.json.encode(fit) + b"\n")
    print(f"{len(samples):,} positions: {fit}")


if __name__ == "__main__":
    main()
