"""Cards and coins, as sentences and labels have them. A card is given by its notation."""

from alehouse.games.booty.rules.cards import NAMES, SWORD
from alehouse.language import _, ngettext, pgettext


def a_card(name: str) -> str:
    """`a 4` or `a sword arm`."""
    if name == NAMES[SWORD]:
        return _("a sword arm")
    return pgettext("card", "a {number}", number=name)


def spoken(name: str) -> str:
    """`4` or `sword arm`."""
    return _("sword arm") if name == NAMES[SWORD] else name


def brief(name: str) -> str:
    """`4` or `sword`, for lists and tight places."""
    return pgettext("card", "sword") if name == NAMES[SWORD] else name


def coins(count: int) -> str:
    return ngettext("{n} coin", "{n} coins", count)
