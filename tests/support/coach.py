"""Games for the coach to go over."""

from random import Random

import alehouse
from alehouse.core.record import Sitting

NAMES = ("Anna", "Ben", "Cleo", "Dirk")


def played(name, levels, seed=1, *, limit=100_000, names=NAMES, ended=None, **rules):
    """The record of a game among bots, in which the first seat passes for a person."""
    game = alehouse.load(name, len(levels), rules)
    players = [alehouse.bot(level, game, seed + seat) for seat, level in enumerate(levels)]
    match = alehouse.Match(game).run(players, Random(seed), limit)
    sittings = [Sitting(seat=s, player=level if s else "human") for s, level in enumerate(levels)]
    return alehouse.Record.of(match, names[: len(levels)], sittings, ended)


def pig(*moves, target=10, **more):
    return alehouse.Record(game="pig", players=2, rules={"target": target}, moves=moves, **more)


THROWN_AWAY = pig(
    *("roll", "die 6", "roll", "die 6", "roll", "die 1"),
    *("roll", "die 5", "roll", "die 5", "hold"),
    names=("Anna", "Ben"),
)
"""Anna could win by holding at move 5, and rolls instead."""
