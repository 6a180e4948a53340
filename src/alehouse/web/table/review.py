"""The review page: its report, which fills in, and the board at any move."""

from typing import Annotated

from fastapi import Depends, Request, Response

from alehouse.coach import words
from alehouse.coach.review import Review
from alehouse.core.errors import Conflict, NotFound
from alehouse.drawing.board import Scene
from alehouse.language import _
from alehouse.screen import curve
from alehouse.screen.onlooker import Moment, Onlooker
from alehouse.tables.model import NOBODY
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import as_json, fragment
from alehouse.web.http.services import CoachDep, TablesDep
from alehouse.web.table.live import Pick, board_page
from alehouse.workers.coaching import GETTING_READY

router = new_router(prefix="/t/{id}/review")


async def _review(id: str, tables: TablesDep, coach: CoachDep) -> Review:
    if (table := await tables.get(id)).status != "over":
        raise Conflict("not_over", _("the review opens when the game is over"))
    return await coach.review((id, table.company.names), lambda: tables.record(id))


ReviewDep = Annotated[Review, Depends(_review)]


async def _look(id: str, at: int, tables: TablesDep, review: ReviewDep) -> tuple[Onlooker, Scene]:
    """The game after `at` moves, as the player to move saw it, with any better move marked."""
    if not review.first <= at <= review.last:
        raise NotFound("no_move", _("the review has no such move"))
    moment = Moment(at, review.state(at), review.step_from(at - 1), review.step_from(at))
    seat = None if review.veiled else moment.turn
    onlooker = Onlooker(await tables.get(id), NOBODY)
    seen, verdict = onlooker.scene(moment, seat), review.verdict(at)
    better = verdict.better.move if verdict and verdict.better else None
    moves = seen.view.moves() if moment.following else ()
    return onlooker, Scene(seen.view, seen.voice, seen.events, moves, better, at)


Look = Annotated[tuple[Onlooker, Scene], Depends(_look)]


@router.get("")
@counts_as("reviews", once_for="id")
async def review_page(id: str, request: Request, tables: TablesDep, review: ReviewDep) -> Response:
    return board_page(request, "coach/review.html", await tables.get(id), review=review)


@router.get("/report")
@counts_as("reviews", once_for="id")
async def report(request: Request, review: ReviewDep, coach: CoachDep) -> Response:
    waits = not review.findings and coach.getting_ready(review.game)
    context = {"review": review, "words": words}
    parts = {
        "review-curve": fragment(
            request, "coach/curve.html", bands=curve.bands(review), spots=curve.spots(review)
        ),
        "review-report": fragment(
            request, "coach/report.html", waiting=_(GETTING_READY) if waits else "", **context
        ),
    }
    worst = next((lapse.at for lapse in review.costliest()), None)
    return as_json({"parts": parts, "done": review.done, "worst": worst})


@router.get("/frame")
@counts_as("reviews", once_for="id")
async def review_frame(at: int, request: Request, review: ReviewDep, look: Look) -> Response:
    onlooker, scene = look
    step, following, verdict = review.step_from(at - 1), review.step_from(at), review.verdict(at)
    rated = {
        str(move): _(
            "{move}: {chance}",
            move=review.game.describe(scene.view, move, scene.voice),
            chance=words.percent(chance, review.exact),
        )
        for move, chance in (verdict.rated if verdict else {}).items()
    }
    note = fragment(
        request,
        "coach/note.html",
        review=review,
        words=words,
        verdict=verdict,
        following=following,
        played=rated.get(str(following.move)) if following else None,
    )
    finding = review.findings.get(at)
    chances = [
        f"{review.voice.name(seat)} {words.rated(review, at, chance)}"
        for seat, chance in enumerate(finding.chances if finding else ())
    ]
    return as_json(
        {
            "parts": onlooker.board.draw(scene).parts,
            "headline": _("Move {number} of {last}", number=at + 1, last=review.last)
            if following
            else _("The last position"),
            "chances": " · ".join(chances) or (review.told(step) if step else ""),
            "note": note,
            "rated": rated,
        }
    )


@router.get("/detail")
@counts_as("reviews", once_for="id")
async def review_detail(pick: Pick, look: Look) -> Response:
    onlooker, scene = look
    return as_json(onlooker.board.detail(scene, pick))
