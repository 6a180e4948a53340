"""A small run for someone who is waiting: one set of rules against another, by our own bots."""

from dataclasses import replace
from operator import add

from alehouse.core.game import Game
from alehouse.core.parts.measures import Measures
from alehouse.lab.entrants import level
from alehouse.lab.job import Job, Variant
from alehouse.lab.play import play
from alehouse.lab.results import Results, results
from alehouse.lab.sums import Tally
from alehouse.language import N_

MOVES = 40_000
"""No new game starts after so many. Work is counted in moves, so the answer is always the same."""
MOVE_LIMIT = 4_000
BATCH = 2


def glance(usual: Game, chosen: Game) -> Results:
    """With a single variant if the two games are the same."""
    variants = [Variant(N_("the usual rules"), usual)]
    variants += [Variant(N_("these rules"), chosen)] * (chosen != usual)
    bot = level(Measures.of(usual).quick_bot, usual)
    job = Job(tuple(variants), (bot,) * usual.players, 0, 1, move_limit=MOVE_LIMIT, skill=False)
    total = tuple(Tally() for _ in variants)
    while sum(tally.moves for tally in total) < MOVES:
        total = tuple(map(add, total, play(job, range(total[0].games, total[0].games + BATCH))))
    return results(replace(job, games=total[0].games), total)
