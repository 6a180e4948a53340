"""The search behind `best` and the coach. Its modules import NumPy and Numba; this one doesn't."""

KERNEL = f"{__name__}.kernel"
