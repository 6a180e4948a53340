"""A player's place among a game's bots, from their results alone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from alehouse.bots import SUBSTITUTE
from alehouse.learn.progress.summary import Reviewed


class Place(NamedTuple):
    levels: Sequence[str]
    """The ladder, weakest first."""
    beaten: int
    """The number, from 1, of the highest level that they have beaten unaided. 0 if none."""
    beaten_with_hints: int
    """The same, had hints not mattered."""

    @property
    def next(self) -> int:
        """The number of the level to play. At the top, that is the top."""
        return min(self.beaten + 1, len(self.levels))


def place(games: Iterable[Reviewed], levels: Sequence[str]) -> Place:
    wins = [(_level_beaten(game, levels), game.result.hints) for game in games]
    unaided = max((level for level, hints in wins if not hints), default=0)
    return Place(levels, unaided, max((level for level, _hints in wins), default=0))


def _level_beaten(game: Reviewed, levels: Sequence[str]) -> int:
    """The strongest at a table of bots, if the player won outright and made every move."""
    mine = game.result.seats[game.seat]
    rivals = [seat for number, seat in enumerate(game.result.seats) if number != game.seat]
    if mine.place != 1 or mine.taken_over or game.result.played_on:
        return 0
    if any(rival.place == 1 or not rival.bot for rival in rivals):
        return 0
    met = (SUBSTITUTE if rival.stood_in else rival.bot for rival in rivals)
    return max((levels.index(level) + 1 for level in met if level in levels), default=0)
