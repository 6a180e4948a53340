"""The review page: its report, which fills in, and the board at any move."""

from typing import Annotated

from fastapi import Depends, Request, Response
from msgspec.structs import replace

from alehouse.coach import words
from alehouse.coach.review import Review
from alehouse.core.errors import Conflict, NotFound
from alehouse.core.game import CHANCE
from alehouse.core.record import HUMAN
from alehouse.drawing.board import Scene
from alehouse.language import _
from alehouse.learn.practice.series import Retry
from alehouse.screen import curve
from alehouse.screen.onlooker import Moment, Onlooker
from alehouse.tables.model import NOBODY, Caller, Company
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import as_json, fragment
from alehouse.web.http.services import CoachDep, PracticeDep, TablesDep
from alehouse.web.table.live import Pick, board_page
from alehouse.workers.coaching import GETTING_READY

router = new_router(prefix="/t/{id}/review")


async def _review(id: str, tables: TablesDep, coach: CoachDep) -> Review:
    if (table := await tables.get(id)).status != "over":
        raise Conflict("not_over", _("the review opens when the game is over"))
    return await coach.review((id, table.company.names), lambda: tables.record(id))


ReviewDep = Annotated[Review, Depends(_review)]


async def _look(
    id: str, at: int, tables: TablesDep, review: ReviewDep, caller: CallerDep, answer: bool = False
) -> tuple[Onlooker, Scene]:
    """The move that followed `at` moves: a decision as its player faced it, chance as it fell.

    The better move is drawn only for whoever asks for the `answer`.
    """
    if not review.first <= at <= review.last:
        raise NotFound("no_move", _("the review has no such move"))
    table = await tables.get(id)
    seat = None if review.veiled else _moment(review, at).turn
    onlooker, moment = Onlooker(table, NOBODY), _moment(review, _shown(review, at))
    scene = replace(onlooker.scene(moment, seat), near=_near(review, table.company, caller))
    if moment.ply != at or not moment.following:
        return onlooker, scene
    played = marked = None
    if verdict := review.verdict(at):
        played = moment.following.move
        if verdict.better:
            marked = verdict.better.move if answer else None
        elif not verdict.doubtful:
            marked = played
    return onlooker, replace(scene, moves=scene.view.moves(), marked=marked, played=played)


def _moment(review: Review, at: int) -> Moment:
    return Moment(at, review.state(at), review.step_from(at - 1), review.step_from(at))


def _shown(review: Review, at: int) -> int:
    """The position that is drawn for a move. There is nothing to see before dice have fallen."""
    step = review.step_from(at)
    return at + 1 if step and step.before.actor is CHANCE else at


def _near(review: Review, company: Company, caller: Caller) -> int:
    """The reader's seat, or else the first that was a person's."""
    if (own := company.own_seat(caller)) is not None:
        return own
    return next((seat for seat in range(review.game.players) if review.owner(seat) == HUMAN), 0)


Look = Annotated[tuple[Onlooker, Scene], Depends(_look)]


@router.get("")
@counts_as("reviews", once_for="id")
async def review_page(id: str, request: Request, tables: TablesDep, review: ReviewDep) -> Response:
    return board_page(request, "coach/review.html", await tables.get(id), review=review)


@router.get("/report")
@counts_as("reviews", once_for="id")
async def report(
    id: str,
    request: Request,
    review: ReviewDep,
    coach: CoachDep,
    tables: TablesDep,
    caller: CallerDep,
) -> Response:
    waits = not review.findings and coach.getting_ready(review.game)
    moments = review.moments((await tables.get(id)).company.seats_of(caller))
    context = {"id": id, "review": review, "words": words, "moments": moments}
    parts = {
        "review-curve": fragment(
            request, "coach/curve.html", bands=curve.bands(review), spots=curve.spots(review)
        ),
        "review-report": fragment(
            request, "coach/report.html", waiting=_(GETTING_READY) if waits else "", **context
        ),
    }
    worst = moments[0].at if moments else None
    return as_json({"parts": parts, "done": review.done, "worst": worst})


async def _note_answer(
    id: str, at: int, review: ReviewDep, look: Look, practice: PracticeDep, caller: CallerDep
) -> None:
    """A player who has just been shown the better move isn't set it as a puzzle straight away."""
    (onlooker, scene), verdict = look, review.verdict(at)
    own = onlooker.table.company.own_seat(caller)
    if verdict and verdict.better and scene.marked and verdict.seat == own:
        await practice.saw_answer(review, Retry(id, at), caller)


@router.get("/frame", dependencies=[Depends(_note_answer)])
@counts_as("reviews", once_for="id")
async def review_frame(
    id: str, at: int, request: Request, review: ReviewDep, look: Look
) -> Response:
    onlooker, scene = look
    following, verdict, shown = review.step_from(at), review.verdict(at), _shown(review, at)
    rated = {
        str(move): _(
            "{move}: {chance}",
            move=review.game.describe(scene.view, move, scene.voice),
            chance=words.percent(chance, review.exact),
        )
        for move, chance in (verdict.rated if verdict and scene.marked else {}).items()
    }
    note = fragment(
        request,
        "coach/note.html",
        id=id,
        at=at,
        review=review,
        words=words,
        verdict=verdict,
        following=following,
        happened=shown != at,
        rated=rated,
        scene=scene,
    )
    finding = review.findings.get(shown)
    chances = [
        f"{review.voice.name(seat)} {words.rated(review, shown, chance)}"
        for seat, chance in enumerate(finding.chances if finding else ())
    ]
    return as_json(
        {
            "parts": onlooker.board.draw(scene).parts,
            "headline": _("Move {number} of {last}", number=at + 1, last=review.last)
            if following
            else _("The last position"),
            "chances": " · ".join(chances),
            "note": note,
            "rated": rated,
        }
    )


@router.get("/detail")
@counts_as("reviews", once_for="id")
async def review_detail(pick: Pick, look: Look) -> Response:
    onlooker, scene = look
    return as_json(onlooker.board.detail(scene, pick))
