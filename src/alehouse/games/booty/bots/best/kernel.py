"""The compiled inner loops. Each works on many positions at once: a position is a line of rows.

A set of cards or of pairs is a bit for each. Sums are in whole numbers, which the compiler may
add in any order, and so several at a time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alehouse.bots.cache import compiled

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]

CERTAIN = 1 << 24
"""What the weights of all hands add up to."""
PAIRS = 28
MEMORY = 1 << 12
UNITS = 32
ONE = 1 << 10
"""A weight of 1 in the network."""
MARGIN = 8
"""Stakes begin this many coins below an empty booty, and end as many above a full one."""


class Lookups(NamedTuple):
    reach: Ints
    """The cards that slide a coin, by the pirate's row + 1 (0 if elsewhere), start and end."""
    twice: Ints
    """Likewise, the pairs that do it in two slides."""
    both: Ints
    """The pairs with one card from each of two sets."""
    lined: Ints
    """Whether three neighbouring coins are a run, by their rows."""
    threats: Ints
    """The pairs that make them one, with the pirate on each of them, and lastly on none."""
    graves: Ints
    """By column, the row of its Jolly Roger."""
    owners: Ints
    owed: Ints
    """By the first of three neighbouring columns, how many of them are each seat's."""


class HandOdds(NamedTuple):
    """How likely each hand is."""

    weights: Ints
    pairs: Ints
    memory: NDArray[np.int64]
    """Sets of pairs that were asked about, each above the weight of the hands that hold one."""


class Network(NamedTuple):
    """One hidden layer, turned to face the seat that has just moved."""

    neighbours: Ints
    """By column, its coin's row and the next coin's."""
    pirate: Ints
    """By the square of the coin that he stands on."""
    outputs: Ints
    biases: Floats


class Side(NamedTuple):
    """A seat that ends a turn, and what hangs on it."""

    seat: int
    network: Network
    chances: Floats
    """To win, by its booty + MARGIN after the next turn."""
    slopes: Floats
    """What a coin's worth of advantage then adds to that chance."""
    last: bool
    """Whether there is no next turn."""


class Replies(NamedTuple):
    """A turn for each pair of cards."""

    positions: Ints
    guards: Ints
    """The column whose coin the pirate stands on."""
    booties: Ints
    likings: Floats
    """How its player weighs it."""
    truths: Floats
    """How it is weighed with the other hand in sight."""


@compiled
def deal(tallies: Ints, sure: Floats, pool: Floats) -> Ints:
    """Each hand's weight, by the ways to draw it. The pool may hold fractions of cards."""
    ways, total = np.ones(len(tallies)), 0.0
    for hand in range(len(tallies)):
        for card in range(len(sure)):
            wanted = tallies[hand, card] - int(sure[card])
            if wanted < 0:
                ways[hand] = 0
                break
            for drawn in range(wanted):
                ways[hand] *= max(pool[card] - drawn, 0.0) / (drawn + 1)
        total += ways[hand]
    weights = np.empty(len(tallies), np.int32)
    for hand in range(len(tallies)):
        weights[hand] = round(ways[hand] / total * CERTAIN)
    return weights


@compiled
def slides(lookups: Lookups, positions: Ints, cards: Ints, pirate: tuple[int, int]) -> Ints:
    """Every way to play one of each position's cards: (position, card, column, row)."""
    count, columns = positions.shape
    rows = lookups.reach.shape[1]
    found, size = np.empty((count * columns * rows * 5, 4), np.int32), 0
    for at in range(count):
        for column in range(columns):
            block = pirate[1] + 1 if column == pirate[0] else 0
            for end in range(rows):
                able, card = lookups.reach[block, positions[at, column], end] & cards[at], 1
                while able:
                    if able & 1:
                        found[size, 0], found[size, 1] = at, card
                        found[size, 2], found[size, 3] = column, end
                        size += 1
                    able, card = able >> 1, card + 1
    return found[:size]


@compiled
def turns(lookups: Lookups, coins: Ints, pirate: tuple[int, int]) -> tuple[Ints, Ints]:
    """Every position that two cards can make, and the pairs that make it."""
    reach, twice, both = lookups.reach, lookups.twice, lookups.both
    columns, rows = len(coins), reach.shape[1]
    most = columns * rows + columns * (columns - 1) // 2 * rows * rows
    positions, pairs, size = np.empty((most, columns), np.int32), np.empty(most, np.int32), 0
    for left in range(columns):
        block = pirate[1] + 1 if left == pirate[0] else 0
        for right in range(left, columns):
            other_block = pirate[1] + 1 if right == pirate[0] else 0
            for end in range(rows):
                cards = reach[block, coins[left], end]
                for other_end in range(1 if left == right else rows):
                    if left == right:
                        able = twice[block, coins[left], end]
                    else:
                        able = both[cards, reach[other_block, coins[right], other_end]]
                    if able:
                        for column in range(columns):
                            positions[size, column] = coins[column]
                        positions[size, right] = other_end
                        positions[size, left] = end
                        pairs[size] = able
                        size += 1
    return positions[:size], pairs[:size]


@compiled
def plunder(lookups: Lookups, positions: Ints, seat: int, booty: int) -> Ints:
    """Take the runs and bury, in place. Returns the seat's booty after each."""
    lined, graves, owners = lookups.lined, lookups.graves, lookups.owners
    count, columns = positions.shape
    booties = np.empty(count, np.int32)
    for at in range(count):
        taken, won = 0, 0
        for first in range(columns - 2):
            if lined[positions[at, first], positions[at, first + 1], positions[at, first + 2]]:
                taken |= 7 << first
        for column in range(columns if taken else 0):
            if taken >> column & 1:
                positions[at, column] = graves[column]
                won += owners[column] != seat
        booties[at] = booty + won
    return booties


@compiled
def dangers(lookups: Lookups, positions: Ints, seat: int, rival: HandOdds) -> Floats:
    """By position and the coin under the pirate: the chances of losing at least 1, 2 and 3 coins.

    Like `Threats`, it looks at three columns at a time.
    """
    threats, weights, held, memory = lookups.threats, rival.weights, rival.pairs, rival.memory
    owed, (count, columns) = lookups.owed, positions.shape
    found, wanted = np.empty((count, columns, 3)), np.empty((columns, 3), np.int32)
    for at in range(count):
        for column in range(columns):
            wanted[column, 0] = wanted[column, 1] = wanted[column, 2] = 0
        for first in range(columns - 2):
            a, b, c = positions[at, first], positions[at, first + 1], positions[at, first + 2]
            cost = owed[first, seat]
            for column in range(columns):
                pairs = threats[a, b, c, column - first if 0 <= column - first < 3 else 3]
                for loss in range(3):
                    wanted[column, loss] |= pairs * (cost > loss)
        for column in range(columns):
            for loss in range(3):
                pairs = wanted[column, loss]
                slot = (pairs * 0x9E3779B1 >> 24) & (MEMORY - 1)
                if memory[slot] >> 32 != pairs:
                    weight = np.int32(0)
                    for hand in range(len(weights)):
                        weight = np.int32(weight + weights[hand] * (held[hand] & pairs != 0))
                    memory[slot] = np.int64(pairs) << 32 | weight
                found[at, column, loss] = (memory[slot] & 0xFFFFFFFF) / CERTAIN
    return found


@compiled
def weigh(lookups: Lookups, positions: Ints, booties: Ints, side: Side, rival: HandOdds) -> Floats:
    """By position and the coin under the pirate: the chance to win, and a coin's worth in it."""
    neighbours, pirate, outputs, biases = side.network
    chances, slopes = side.chances, side.slopes
    count, columns = positions.shape
    risks = dangers(lookups, positions, side.seat, rival)
    found, sums = np.empty((count, columns, 2)), np.empty(UNITS, np.int32)
    for at in range(count):
        booty = booties[at] + MARGIN
        if side.last or booty >= len(chances) - MARGIN:
            for column in range(columns):
                found[at, column, 0], found[at, column, 1] = chances[booty], 0.0
            continue
        for unit in range(UNITS):
            sums[unit] = 0
        for column in range(columns - 1):
            row, next_row = positions[at, column], positions[at, column + 1]
            for unit in range(UNITS):
                sums[unit] += neighbours[column, row, next_row, unit]
        for column in range(columns):
            row, spared, robbed = positions[at, column], np.int32(0), np.int32(0)
            for unit in range(UNITS):
                active = max(np.int32(sums[unit] + pirate[column, row, unit]), np.int32(0))
                spared = np.int32(spared + active * outputs[0, unit])
                robbed = np.int32(robbed + active * outputs[1, unit])
            some, two, three = risks[at, column, 0], risks[at, column, 1], risks[at, column, 2]
            chance, slope = 0.0, 0.0
            for lost, share in enumerate((1 - some, some - two, two - three, three)):
                left = booty - lost
                if share > 0 and slopes[left] > 0:
                    ahead = robbed / ONE**2 + biases[1] if lost else spared / ONE**2 + biases[0]
                    # A position counts as so many coins, but never as a game already decided.
                    coins = min(max(left + ahead, MARGIN - 0.75), len(chances) - MARGIN - 0.25)
                    whole = int(coins)
                    rise = chances[whole + 1] - chances[whole]
                    chance += share * (chances[whole] + rise * (coins - whole))
                    slope += share * slopes[left]
                else:
                    chance += share * chances[left]
            found[at, column, 0], found[at, column, 1] = chance, slope
    return found


@compiled
def replies(
    lookups: Lookups,
    coins: Ints,
    pirate: tuple[int, int],
    booty: int,
    side: Side,
    seen: HandOdds,
    real: HandOdds,
) -> Replies:
    """The turn that `side` would choose with each pair of cards.

    It chooses by the odds of the other hand as it has `seen` them. A trap is a turn that looks
    safe by those, and isn't by the `real` ones.
    """
    positions, pairs = turns(lookups, coins, pirate)
    booties = plunder(lookups, positions, side.seat, booty)
    worths, columns = weigh(lookups, positions, booties, side, seen), len(coins)
    likings, truths = np.full((PAIRS, 2), -1.0), np.empty((PAIRS, 2))
    chosen = np.zeros((PAIRS, columns), np.int32)
    guards, gains = np.zeros(PAIRS, np.int32), np.zeros(PAIRS, np.int32)
    floor = -1.0
    for at in range(len(positions)):
        guard = 0
        for column in range(1, columns):
            if worths[at, column, 0] > worths[at, guard, 0]:
                guard = column
        if worths[at, guard, 0] <= floor:
            continue
        floor = np.inf
        for pair in range(PAIRS):
            if pairs[at] >> pair & 1 and worths[at, guard, 0] > likings[pair, 0]:
                likings[pair, 0], likings[pair, 1] = worths[at, guard, 0], worths[at, guard, 1]
                guards[pair], gains[pair] = guard, booties[at]
                for column in range(columns):
                    chosen[pair, column] = positions[at, column]
            floor = min(floor, likings[pair, 0])
    truly = weigh(lookups, chosen, gains, side, real)
    for pair in range(PAIRS):
        truths[pair, 0] = truly[pair, guards[pair], 0]
        truths[pair, 1] = truly[pair, guards[pair], 1]
    return Replies(chosen, guards, gains, likings, truths)


@compiled
def expect(
    answers: Replies, odds: HandOdds, choices: Ints, keeping: Floats, against: float
) -> tuple[Floats, Floats]:
    """Each hand plays the pair that it likes best. By pair: how often, and the wins that brings."""
    weights, likings, truths = odds.weights, answers.likings, answers.truths
    shares, wins = np.zeros(PAIRS), np.zeros(PAIRS)
    for hand in range(len(weights)):
        if weights[hand]:
            liked, played, worth = -np.inf, 0, 0.0
            for choice in range(choices.shape[1]):
                pair, kept = choices[hand, choice, 0], keeping[choices[hand, choice, 1]] - against
                liking = likings[pair, 0] + likings[pair, 1] * kept
                if liking > liked:
                    liked, played, worth = liking, pair, truths[pair, 0] + truths[pair, 1] * kept
            shares[played] += weights[hand] / CERTAIN
            wins[played] += weights[hand] / CERTAIN * worth
    return shares, wins
