"""The two expansions beside the real box: the printed rules, and nothing of the reconstruction."""

from alehouse.games.race.companion.game import Companion

__all__ = ["Companion"]
