"""How a table's game came out, as its page and a list of games both say it."""

from collections.abc import Collection

from alehouse.core.events import Voice
from alehouse.language import _, listing, pgettext
from alehouse.tables.model import Company


def outcome(company: Company, voice: Voice, cheered: Collection[int] = ()) -> str:
    """Who won a game that is over. A lone winner among `cheered` gets an exclamation mark."""
    if not company.winners:
        return pgettext("outcome", "Unfinished") if company.ended else _("Nobody won")
    first, *others = sorted(company.winners, key=lambda seat: seat != voice.you)
    if others:
        return _("{names} shared the win", names=listing(map(voice.who, [first, *others])))
    if first in cheered:
        return voice.say(first, "You won!", "{name} won!")
    return voice.say(first, "You won", "{name} won")
