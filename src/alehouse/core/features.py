"""The numbers that a game's optional `encoding` module turns a view into, all from 0 to 1.

That module has `actions(game)` and `outcomes(game)`, every move that a player and chance could
ever make, in a stable order; and `observe(view)`, a list whose length depends only on the game.
"""

from collections.abc import Collection, Iterable


def one_hot(value: object, among: Iterable[object]) -> list[float]:
    return [float(value == each) for each in among]


def tally(pile: Collection[object], among: Iterable[object], most: int = 1) -> list[float]:
    """How many of each kind a pile holds, as parts of `most`."""
    items = list(pile)
    return [part(items.count(each), most) for each in among]


def part(value: float, most: float) -> float:
    return min(max(value / most, 0.0), 1.0) if most else 0.0
