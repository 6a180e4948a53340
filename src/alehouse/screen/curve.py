"""The shapes of the review's curve, in a box of 100 by 100 that is stretched to fit."""

from itertools import accumulate

from msgspec import Struct

from alehouse.coach.review import Review


class Spot(Struct, frozen=True):
    """A graded lapse, on the edge of its player's band."""

    x: float
    y: float
    seat: int
    grade: str


def _edges(review: Review) -> list[list[tuple[float, float]]]:
    """The top edge of each seat's band. The bands are stacked, the first seat's lowest."""
    stride = 100 / max(len(review.steps), 1)
    stacks = zip(*map(accumulate, review.chances()), strict=True)
    return [
        [(round(number * stride, 2), round(100 - 100 * top, 1)) for number, top in enumerate(stack)]
        for stack in stacks
    ]


def bands(review: Review) -> dict[int, str]:
    """Each seat's polygon down to the floor, in the order in which they are painted."""
    return {
        seat: " ".join(f"{x:g},{y:g}" for x, y in [(0, 100), *edge, (edge[-1][0], 100)])
        for seat, edge in reversed(list(enumerate(_edges(review))))
    }


def spots(review: Review) -> list[Spot]:
    edges, top = _edges(review), review.game.players - 1
    return [
        Spot(*edges[min(lapse.seat, top - 1)][lapse.at - review.first], lapse.seat, lapse.grade)
        for lapse in review.costliest()
        if lapse.grade
    ]
