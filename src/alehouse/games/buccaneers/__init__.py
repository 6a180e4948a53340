"""Beer Buccaneers: push your luck with nine dice, and keep your ramparts standing."""

from importlib import import_module

from alehouse.games.buccaneers.game import Buccaneers

__all__ = ["Buccaneers"]


def __getattr__(name: str) -> object:
    """Until tests/support/pdf.py imports `card` from `bots`."""
    if name != "card":
        raise AttributeError(name)
    return import_module(f"{__name__}.bots.card")
