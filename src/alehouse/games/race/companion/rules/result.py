"""Who has won. The expansions print no way to break a tie, so by our ruling it is shared."""

from msgspec import Struct


class Result(Struct, frozen=True):
    totals: tuple[int, ...]
    """For each seat, its base-game score plus its expansion points."""

    @property
    def places(self) -> tuple[int, ...]:
        """By seat and from 1. After two who share the first comes the third."""
        return tuple(1 + sum(other > total for other in self.totals) for total in self.totals)

    @property
    def ranking(self) -> list[int]:
        """The seats, best first."""
        return sorted(range(len(self.totals)), key=self.places.__getitem__)

    @property
    def winners(self) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place == 1]
