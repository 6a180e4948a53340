"""What a player keeps from turn to turn, and the three things that can happen to it."""

from msgspec import Struct

RAMPARTS = 3


class Island(Struct, frozen=True):
    """`Island()` is how a player starts, and all that is left after a collapse."""

    score: int = 0
    ramparts: int = RAMPARTS
    """Those standing."""

    @property
    def exposed(self) -> bool:
        """Whether a bust would cost the whole score."""
        return self.ramparts <= 1

    def after_bust(self) -> "Island":
        """A rampart falls. With one or none, the score goes and all three stand again."""
        return Island() if self.exposed else Island(self.score, self.ramparts - 1)

    def after_raid(self, raid_collapses: bool) -> "Island":
        """A standing rampart falls, even the last."""
        return self.after_bust() if raid_collapses else Island(self.score, self.ramparts - 1)

    def after_stop(self, points: int, shielded: bool) -> "Island":
        """The points are banked, and three shields raise a fallen rampart."""
        return Island(self.score + points, min(self.ramparts + shielded, RAMPARTS))
