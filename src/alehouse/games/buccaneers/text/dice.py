"""Dice and small numbers, as one would say them."""

from collections import Counter
from functools import lru_cache

from alehouse.games.buccaneers.rules.dice import Dice, Die
from alehouse.language import listing

NUMBERS = ("no", "one", "two", "three", "four", "five")


def named(die: Die) -> str:
    return f"{die.colour} {die.face}"


@lru_cache(maxsize=1024)
def spoken(dice: Dice) -> str:
    """`two green jugs and a red skull`."""
    return listing(
        f"a {named(die)}" if number == 1 else f"{NUMBERS[number]} {named(die)}s"
        for die, number in Counter(dice).items()
    )
