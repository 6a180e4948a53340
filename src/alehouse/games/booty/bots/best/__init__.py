"""The search behind `best` and the coach. Its modules import NumPy and Numba; this one doesn't."""

from pathlib import Path

from alehouse.bots.cache import stamp


def compiled_stamp() -> Path:
    return stamp(f"{__name__}.kernel")
