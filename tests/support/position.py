"""Positions for the coach, as an address spells them."""

from random import Random
from urllib.parse import parse_qsl

import alehouse
from alehouse.drawing.position import PositionForm


def entered(name, query, players=2, **rules):
    """The view that a query describes, or its InputError."""
    game = alehouse.load(name, players, rules)
    part = PositionForm.of(game)
    return part.view(part.blank().edited(dict(parse_qsl(query))))


def reread(game, **fields):
    """A position after it has been written into an address and read back."""
    blank = PositionForm.of(game).blank()
    return blank.edited(blank.edited(fields).spelled())


def decisions(game, level, games, limit=400):
    """Each step that a player takes in some seeded games."""
    for seed in range(games):
        players = [alehouse.bot(level, game, seed + seat) for seat in range(game.players)]
        for step in alehouse.Match(game).steps(players, Random(seed), limit):
            if isinstance(step.before.actor, int):
                yield step
