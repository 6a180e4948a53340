"""What a player keeps from turn to turn, and the three things that can happen to it."""

from msgspec import Struct

RAMPARTS = 3


class Island(Struct, frozen=True, gc=False):
    """`Island()` is the printed start, and all that is left after a collapse."""

    score: int = 0
    ramparts: int = RAMPARTS
    """Those standing."""

    @property
    def exposed(self) -> bool:
        """Whether a bust would cost the whole score."""
        return self.ramparts <= 1

    def wins(self, target: int) -> bool:
        return self.score >= target

    def after_bust(self) -> "Island":
        """A rampart falls. With one or none, the score goes and all three stand again."""
        return Island() if self.exposed else Island(self.score, self.ramparts - 1)

    def after_raid(self, raid_collapses: bool) -> "Island":
        """A standing rampart falls, even the last."""
        return self.after_bust() if raid_collapses else Island(self.score, self.ramparts - 1)

    def after_stop(self, jugs: int, shielded: bool, shields_score: bool) -> "Island":
        """Each locked jug scores a point, and three locked shields raise a fallen rampart."""
        if not shielded:
            return Island(self.score + jugs, self.ramparts)
        return Island(self.score + (jugs if shields_score else 0), min(self.ramparts + 1, RAMPARTS))
