"""A player's progress: for each game their accuracy, their level, and what to practise."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import Request, Response

from alehouse.bots import ladder
from alehouse.coach import words
from alehouse.core.catalogue import find
from alehouse.core.parts.themes import Theme, Themes
from alehouse.learn.progress import chart, weakness
from alehouse.learn.progress.ladder import Place, place
from alehouse.learn.progress.service import Progress
from alehouse.learn.progress.summary import Reviewed
from alehouse.players.history import Played
from alehouse.screen.visitor import ago
from alehouse.web.http.limits import new_router
from alehouse.web.http.render import is_current, live_page
from alehouse.web.http.services import kept
from alehouse.web.pages.menu import Offer, offer, offers
from alehouse.web.players.fresh import FreshCallerDep

ProgressDep = Annotated[Progress, kept("progress")]

router = new_router()


@dataclass(frozen=True)
class Card:
    """All that is shown for one game."""

    offer: Offer
    played: int
    awaited: int
    """How many reviews are still to come."""
    chart: chart.Chart | None
    place: Place
    evidence: int
    """How many games the weakness goes by."""
    weakness: weakness.Weakness | None
    theme: Theme | None


def _card(name: str, games: Sequence[Reviewed]) -> Card:
    offered = offer(find(name))
    game, showings = offered.game, weakness.evidence(games)
    found = weakness.weakness(showings)
    themes = Themes.of(game).themes if game.parts.themes else ()
    return Card(
        offered,
        len(games),
        sum(each.awaited for each in games),
        chart.chart(games),
        place(games, ladder(game)),
        len(showings),
        found,
        next((theme for theme in themes if found and theme.id == found.theme), None),
    )


@router.get("/me/progress")
async def progress_page(
    request: Request, progress: ProgressDep, caller: FreshCallerDep
) -> Response:
    career = await progress.career(caller)
    cards = [_card(name, games) for name, games in career.games.items()]
    counts = [(card.played, card.awaited) for card in cards]
    state = counts if any(card.awaited for card in cards) else None  # or the page stops asking
    if state and is_current(request, state):
        return Response(status_code=204)
    return live_page(
        request,
        "learn/progress/page.html",
        state,
        cards=cards,
        unplayed=[each for each in offers() if each.game.name not in career.games],
        kept=career.kept,
        as_played=lambda game: Played(game.result, caller),
        since=lambda game: ago(time.time() - game.result.at),
        written=words.accuracy,
        span=chart.SPAN,
        fewest=weakness.FEWEST_GAMES,
    )
