"""The review page: its report, which fills in, and the board at any move."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from alehouse.coach import words
from alehouse.coach.review import Review
from alehouse.drawing.board import Scene
from alehouse.tables import NOBODY, NotFound
from alehouse.web.auth import TablesDep
from alehouse.web.coach import chart
from alehouse.web.coach.desk import GETTING_READY, DeskDep
from alehouse.web.render import fragment
from alehouse.web.table.live import Pick, as_json
from alehouse.web.table.onlooker import Moment, Onlooker
from alehouse.web.table.panels import board_page

router = APIRouter(prefix="/review")


async def _review(id: str, tables: TablesDep, desk: DeskDep) -> Review:
    return await desk.review(await tables.get(id))


ReviewDep = Annotated[Review, Depends(_review)]


async def _look(id: str, at: int, tables: TablesDep, review: ReviewDep) -> tuple[Onlooker, Scene]:
    """The game after `at` moves, as the player to move saw it, with any better move marked."""
    if not review.first <= at <= review.last:
        raise NotFound("no_move", "the review has no such move")
    moment = Moment(at, review.state(at), review.step_from(at - 1), review.step_from(at))
    seat = None if review.veiled else moment.turn
    onlooker = Onlooker(await tables.get(id), NOBODY)
    seen, verdict = onlooker.scene(moment, seat), review.verdict(at)
    better = verdict.better.move if verdict and verdict.better else None
    moves = seen.view.moves() if moment.following else ()
    return onlooker, Scene(seen.view, seen.voice, seen.events, moves, better, at)


Look = Annotated[tuple[Onlooker, Scene], Depends(_look)]


@router.get("")
async def review_page(id: str, request: Request, tables: TablesDep, review: ReviewDep) -> Response:
    return board_page(request, "coach/review.html", await tables.get(id), review=review)


@router.get("/report")
async def report(request: Request, review: ReviewDep, desk: DeskDep) -> Response:
    waits = not review.findings and desk.getting_ready(review.game)
    context = {"review": review, "words": words}
    parts = {
        "review-curve": fragment(
            request, "coach/chart.html", bands=chart.bands(review), spots=chart.spots(review)
        ),
        "review-report": fragment(
            request, "coach/report.html", waiting=GETTING_READY if waits else "", **context
        ),
    }
    worst = next((lapse.at for lapse in review.costliest()), None)
    return as_json({"parts": parts, "done": review.done, "worst": worst})


@router.get("/frame")
async def review_frame(at: int, request: Request, review: ReviewDep, look: Look) -> Response:
    onlooker, scene = look
    step, following, verdict = review.step_from(at - 1), review.step_from(at), review.verdict(at)
    rated = {
        str(move): f"{review.game.describe(scene.view, move, scene.voice)}: "
        f"{words.percent(chance, review.exact)}"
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
            "parts": onlooker.draw(scene).parts,
            "headline": f"Move {at + 1} of {review.last}" if following else "The last position",
            "chances": " · ".join(chances) or (review.told(step) if step else ""),
            "note": note,
            "rated": rated,
        }
    )


@router.get("/detail")
async def review_detail(pick: Pick, look: Look) -> Response:
    onlooker, scene = look
    return as_json(onlooker.detail(scene, pick))
