"""Deals a round: who sits out, who sits with whom, and who starts.

Neighbours in the standings share a table, and then swap with nearby tables to avoid a second
meeting. No step looks further than that, so the work grows in step with the players.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations, pairwise
from random import Random
from typing import NamedTuple

from alehouse.clubs.club import Fixture

REACH = 4
"""How many tables up or down a player may be moved by one swap."""
PASSES = 3
EFFORT = 600
"""Few players leave swaps little room, so a round starts afresh up to EFFORT / players times."""

Tables = list[list[str]]


class Past:
    """What earlier rounds have dealt."""

    def __init__(self, fixtures: Iterable[Fixture] = ()) -> None:
        self.byes, self.games, self.starts = Counter[str](), Counter[str](), Counter[str]()
        self.met = defaultdict[str, Counter[str]](Counter)
        for fixture in fixtures:
            if fixture.is_bye:
                self.byes.update(fixture.members)
            elif fixture.kind == "table":
                self.games.update(fixture.members)
                self.starts[fixture.members[0]] += 1
                for one, other in combinations(fixture.members, 2):
                    self.met[one][other] += 1
                    self.met[other][one] += 1

    def repeats(self, player: str, table: Sequence[str], but: str) -> int:
        met = self.met[player]
        return sum(met.get(other, 0) for other in table if other != but)


class Deal(NamedTuple):
    tables: Tables
    """The leaders' first, each in seat order."""
    byes: list[str]


def table_sizes(players: int, allowed: range) -> list[int]:
    """As few tables as will do, as even as can be. They may leave someone over."""
    count = min(-(-players // allowed[-1]), players // allowed[0])
    seated = min(players, count * allowed[-1])
    return [(seated + number) // count for number in reversed(range(count))]


def deal(ranked: Sequence[str], allowed: range, tonight: Past, season: Past, rng: Random) -> Deal:
    """`ranked` are those present, best first, and `allowed` is how many a table may have."""
    sizes = table_sizes(len(ranked), allowed)

    def spared(player: str) -> tuple[int, bool, int]:
        """Someone who has only just come should first get a game."""
        return tonight.byes[player], not tonight.games[player], season.byes[player]

    lowest_first = ranked[::-1]
    byes = sorted(lowest_first, key=spared)[: len(ranked) - sum(sizes)]
    tables = _grouped([player for player in ranked if player not in byes], sizes, tonight, rng)
    for table in tables:
        rng.shuffle(table)
        table.sort(key=lambda p: (tonight.starts[p], season.starts[p] / (1 + season.games[p])))
    return Deal(tables, byes)


def _grouped(ranked: list[str], sizes: list[int], past: Past, rng: Random) -> Tables:
    rank = {player: number for number, player in enumerate(ranked)}

    def attempt(blur: float) -> tuple[int, int, Tables]:
        order = sorted(ranked, key=lambda player: rank[player] + blur * rng.random())
        tables = [order[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
        for _pass in range(PASSES):
            if not sum(_mend(tables, number, past) for number in range(len(tables))):
                break
        ranks = [[rank[player] for player in table] for table in tables]
        repeats = sum(past.repeats(player, table, player) for table in tables for player in table)
        return repeats, sum(max(each) - min(each) for each in ranks), tables

    best = attempt(0)
    for number in range(1, EFFORT // max(1, len(ranked))):
        if not best[0]:
            break
        best = min(best, attempt(2 + number / 2))
    return sorted(best[2], key=lambda table: sum(map(rank.__getitem__, table)) / len(table))


def _mend(tables: Tables, number: int, past: Past) -> int:
    """Make each swap that leaves fewer repeats, with the nearest table that can, and count them."""
    table, swaps = tables[number], 0
    steps = (step for far in range(1, REACH + 1) for step in (far, -far))
    nearby = [tables[number + step] for step in steps if 0 <= number + step < len(tables)]
    for seat in reversed(range(len(table))):
        player = table[seat]
        if not (here := past.repeats(player, table, player)):
            continue
        for other, place in ((near, n) for near in nearby for n in range(len(near))):
            rival = other[place]
            after = past.repeats(rival, table, player) + past.repeats(player, other, rival)
            if after < here + past.repeats(rival, other, rival):
                table[seat], other[place], swaps = rival, player, swaps + 1
                break
    return swaps
