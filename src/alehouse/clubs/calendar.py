"""When evenings and seasons begin and end. Each function only proposes a club, or refuses."""

from msgspec.structs import replace

from alehouse.clubs.club import Club, Sheet
from alehouse.core.errors import Conflict
from alehouse.language import _
from alehouse.tables.model.modes import EVENING

MOST_GAMES = 20_000
"""In a season, byes included. So it is also the most rounds."""
MOST_SEASONS = 100


def as_of(club: Club, now: float) -> Club:
    """An evening that nobody ends is over once it has been quiet for long enough."""
    return closed(club) if not club.closed and now - club.active > EVENING else club


def just_ended(club: Club, now: float) -> bool:
    """Whoever scans the code now wants to see the standings, and not to begin the next evening."""
    return club.closed and now - club.active <= EVENING


def closed(club: Club) -> Club:
    """Games in play go on, and count for the evening that dealt them."""
    return replace(club.with_members([m.id for m in club.present], present=False), closed=True)


def opened(sheet: Sheet, now: float) -> Club:
    """With an evening under way. One that had no game is not counted."""
    club = replace(sheet.club, active=now)
    if not club.closed:
        return club
    return replace(club, closed=False, evening=club.evening + bool(sheet.games), round=0)


def next_season(sheet: Sheet) -> Club:
    if not (club := sheet.club).games:
        return club
    if sheet.awaited:
        raise Conflict("round_in_play", _("let the round in play finish first, or end its tables"))
    if club.season >= MOST_SEASONS:
        raise Conflict("too_many", _("a club can have at most {n} seasons", n=MOST_SEASONS))
    return replace(club, season=club.season + 1, evening=1, round=0, games=0)


def with_games(club: Club, count: int) -> Club:
    if club.games + count > MOST_GAMES:
        cause = _("a season can have at most {n:,} games: start a new one", n=MOST_GAMES)
        raise Conflict("season_full", cause)
    return replace(club, games=club.games + count)
