"""The line that a route takes on the drawn map: clear of every place but its own two ends."""

import cmath
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec import Struct

Berths = Mapping[complex, float]
"""The radius of a circle round each place, for roads to stay out of. No two circles overlap."""

WIDEST_BERTH = 64
SLACK = 3
"""How far into a berth a straight stretch may cut, and a rounded corner as far again."""
_BOWS = (0.07, -0.07, 0.2, -0.2, 0.36, -0.36)


def xy(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"


class Curve(NamedTuple):
    start: complex
    bend: complex
    end: complex

    def at(self, share: float) -> complex:
        rest = 1 - share
        return rest**2 * self.start + 2 * rest * share * self.bend + share**2 * self.end


class Road(Struct, frozen=True):
    curves: Sequence[Curve]
    reached: Sequence[float]
    """About how far along the road each curve ends."""
    path: str

    def at(self, share: float) -> complex:
        far = share * self.reached[-1]
        curve, end = next(c for c in zip(self.curves, self.reached, strict=True) if c[1] >= far)
        return curve.at(1 - (end - far) / abs(curve.end - curve.start))

    def points(self, step: float) -> Iterator[complex]:
        """Along it, about a step apart."""
        for curve in self.curves:
            count = math.ceil(abs(curve.end - curve.start) / step)
            yield from (curve.at(n / count) for n in range(count))


def berths_of(points: Sequence[complex]) -> Berths:
    return {
        point: min(WIDEST_BERTH, *(abs(point - other) / 2 for other in points if other != point))
        for point in points
    }


def road(start: complex, end: complex, berths: Berths) -> Road:
    """One gentle bow if any is clear, or else a road that winds between the places."""
    middle, reach = (start + end) / 2, abs(end - start) / 2 + WIDEST_BERTH
    near = {p: berths[p] for p in berths if abs(p - middle) < reach and p not in (start, end)}
    bow = _bow(start, end, near)
    curves = [bow] if bow else [*_rounded([start, *_detour(start, end, near), end])]
    path = f"M{xy(start)}" + "".join(f"Q{xy(curve.bend)} {xy(curve.end)}" for curve in curves)
    return Road(curves, [*accumulate(abs(curve.end - curve.start) for curve in curves)], path)


def _bow(start: complex, end: complex, berths: Berths) -> Curve | None:
    way = end - start
    # Seen from the road, which runs from 0 to 1, a bow is a parabola.
    seen = [((point - start) / way, berth / abs(way)) for point, berth in berths.items()]
    beside = [(min(1, max(0, p.real)), p.imag, r) for p, r in seen if -r < p.real < 1 + r]
    for bow in _BOWS:
        slant = math.hypot(1, 2 * bow)
        if all(abs(y - 2 * bow * x * (1 - x)) >= berth * slant for x, y, berth in beside):
            return Curve(start, start + way * complex(0.5, bow), end)
    return None


def _detour(start: complex, end: complex, berths: Berths) -> list[complex]:
    """The corners between two points. Each lies on a berth that the straight line would cut."""
    length, ahead = abs(end - start), cmath.rect(1, cmath.phase(end - start))
    depth, corner = float(SLACK), None
    for point, berth in berths.items():
        seen = (point - start) / ahead
        if 0 < seen.real < length and berth - abs(seen.imag) > depth:
            depth = berth - abs(seen.imag)
            corner = point - ahead * 1j * math.copysign(berth, seen.imag)
    if corner is None:
        return []
    return [*_detour(start, corner, berths), corner, *_detour(corner, end, berths)]


def _rounded(corners: Sequence[complex]) -> Iterator[Curve]:
    """Straight stretches, with a curve in place of each corner."""
    here, legs = corners[0], [end - start for start, end in pairwise(corners)]
    for corner, (into, out) in zip(corners[1:-1], pairwise(legs), strict=True):
        turn = abs(out / abs(out) - into / abs(into))
        cut = min(0.49 * abs(into), 0.49 * abs(out), 4 * SLACK / max(turn, 0.01))
        curve = Curve(corner - into * cut / abs(into), corner, corner + out * cut / abs(out))
        yield from (Curve(here, (here + curve.start) / 2, curve.start), curve)
        here = curve.end
    yield Curve(here, (here + corners[-1]) / 2, corners[-1])
