"""What the strength benchmarks share: seeded games with the seats rotated, and their intervals."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from random import Random

import alehouse
from alehouse.core.match import Player, shares
from alehouse.lab.intervals import wilson

Entrant = str | Callable[[alehouse.Game, Random], Player]
"""A bot's level, or a class such as a yardstick."""


def matches(
    game: alehouse.Game, entrants: Sequence[Entrant], count: int, seed: int = 1
) -> Iterator[tuple[alehouse.Match, int]]:
    """Played matches, each with the seat that the first entrant had."""
    for number in range(count):
        seat, rng = number % game.players, Random(f"{seed} {number}")
        seated = [entrants[(place - seat) % game.players] for place in range(game.players)]
        players = [_player(entrant, game, rng.getrandbits(32)) for entrant in seated]
        yield alehouse.Match(game).run(players, rng), seat


def _player(entrant: Entrant, game: alehouse.Game, seed: int) -> Player:
    if isinstance(entrant, str):
        return alehouse.bot(entrant, game, seed)
    return entrant(game, Random(seed))


def rate(results: Sequence[float]) -> str:
    """The mean of results between 0 and 1, with Wilson's 95% interval."""
    mean, low, high = wilson(statistics.fmean(results), len(results))
    return f"{mean:.1%} ({low:.1%} to {high:.1%}) of {len(results):,}"


def duel(game: alehouse.Game, entrants: Sequence[Entrant], count: int, seed: int = 1) -> str:
    """The first entrant's share of the wins. An unfinished game counts as a loss, and is said."""
    results, unfinished = [], 0
    for match, seat in matches(game, entrants, count, seed):
        results.append(shares(match.state)[seat])
        unfinished += not match.over
    return rate(results) + (f", {unfinished} unfinished" if unfinished else "")
