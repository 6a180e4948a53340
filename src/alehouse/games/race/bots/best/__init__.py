"""`best`: plans the whole rest of the race at every decision, and makes the plan's first move."""

from alehouse.bots import Bot
from alehouse.bots.cache import stamp
from alehouse.core.game import Game, Move, View
from alehouse.games.race.game import Race, state_of

_KERNELS = tuple(f"{__name__}.{module}" for module in ("records", "steps", "beam"))


class Navigator(Bot):
    def decide(self, view: View, moves: tuple[Move, ...]) -> Move:
        from alehouse.games.race.bots.best import scout  # only now, since it imports Numba

        return next(iter(scout.rate(state_of(view))))


def ready(game: Game) -> bool:
    return stamp(*_KERNELS).exists()


def prepare(game: Game) -> None:
    """Compile the search, by running it once."""
    from alehouse.games.race.bots.best import scout, world

    assert isinstance(game, Race)
    start = game.start()
    scout.search(world.World(start, 0), [(start, -1)])
    stamp(*_KERNELS).touch()
