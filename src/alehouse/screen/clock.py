"""A slow game's time, in words."""

import math
import time

from markupsafe import Markup

from alehouse.drawing.phrases import named
from alehouse.language import _, ngettext
from alehouse.screen.onlooker import Onlooker

_HOUR = 60


def minutes_left(deadline: float) -> int:
    """Rounded down to what `time_left` tells apart, but 0 only once the time is up."""
    if (seconds := deadline - time.time()) <= 0:
        return 0
    minutes = max(1, int(seconds // 60))
    return minutes if minutes < _HOUR else minutes - minutes % _HOUR


def time_left(deadline: float) -> str:
    minutes = minutes_left(deadline)
    return _("{time} left", time=_span(minutes)) if minutes else _("Time is up")


def span(seconds: float) -> str:
    """A wait, rounded up to a minute, or to the nearest hour if it is longer than one."""
    minutes = math.ceil(seconds / 60)
    return _span(minutes if minutes < _HOUR else minutes + _HOUR // 2)


def clock(onlooker: Onlooker) -> Markup:
    """The line above a slow game's board."""
    table = onlooker.table
    if (deadline := onlooker.mode.slow_deadline(table)) is None or table.actor is None:
        days = table.company.turn_days
        return Markup.escape(ngettext("A day for each turn", "{n} days for each turn", days))
    if table.actor == onlooker.you:
        return Markup("<b>{}</b>").format(time_left(deadline))
    name = named(onlooker.voice.name(table.actor))
    return Markup("{} <b>{}</b>").format(name, time_left(deadline))


def _span(minutes: int) -> str:
    if minutes < _HOUR:
        return ngettext("{n} minute", "{n} minutes", minutes)
    days, hours = divmod(minutes // _HOUR, 24)
    in_days = ngettext("{n} day", "{n} days", days)
    in_hours = ngettext("{n} hour", "{n} hours", hours)
    if days and hours:
        return _("{days} {hours}", days=in_days, hours=in_hours)
    return in_days if days else in_hours
