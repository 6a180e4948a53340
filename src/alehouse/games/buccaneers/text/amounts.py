"""So many of a thing, as a phrase that a message can hold."""

from alehouse.language import ngettext, pgettext


def points(n: int) -> str:
    return ngettext("{n} point", "{n} points", n)


def banked_points(n: int) -> str:
    return ngettext("{n} banked point", "{n} banked points", n)


def jugs(n: int) -> str:
    return ngettext("{n} jug", "{n} jugs", n)


def ramparts(n: int) -> str:
    return ngettext("{n} rampart", "{n} ramparts", n)


def in_words(n: int) -> str:
    """From one to five. To spell out a message's `{n}`: `ngettext(..., n, n=in_words(n))`."""
    match n:
        case 1:
            return pgettext("ramparts", "one")
        case 2:
            return pgettext("number", "two")
        case 3:
            return pgettext("number", "three")
        case 4:
            return pgettext("number", "four")
        case 5:
            return pgettext("number", "five")
    return str(n)
