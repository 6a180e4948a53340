"""Advice for a real table: a position is tapped in, kept in the address, and put to the coach.

Nothing is stored. `alehouse.drawing.position` says what a game gives this page.
"""

import asyncio
from random import Random
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from alehouse.core.errors import InputError
from alehouse.core.events import Voice
from alehouse.core.game import Game, View
from alehouse.core.text import capital
from alehouse.drawing.board import Board, Scene
from alehouse.drawing.position import Entered, PositionForm, Unfinished
from alehouse.language import _
from alehouse.screen import rule_fields
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import as_json, page, root
from alehouse.web.http.services import CoachDep
from alehouse.web.pages import rule_form
from alehouse.web.pages.menu import KindDep
from alehouse.web.table.hints import answer

router = new_router(prefix="/games/{name}")


class Question:
    """What an address says. One part that can't be read doesn't cost the others."""

    def __init__(self, request: Request, kind: type[Game]) -> None:
        if not kind.parts.position:
            raise HTTPException(404, PositionForm.missing_from(kind))
        self.given = FormData(list(dict(request.query_params).items()))
        self.bad_game: InputError | None = None
        self._bad_field: InputError | None = None
        self.ending: Scene | None = None
        """After a move that ends the game. No address can say that, so it keeps the position."""
        self.game = self._read_game(kind)
        self.part = PositionForm[Entered].of(self.game)
        self.position = self.part.blank()
        for name in type(self.position).model_fields:
            try:
                if self.given.get(name):
                    self.position = self.position.edited({name: self.given[name]})
            except InputError as error:
                self._bad_field = self._bad_field or error

    def _read_game(self, kind: type[Game]) -> Game:
        players = kind.player_counts[0]
        try:
            players = rule_form.players(kind, self.given)
            return rule_form.game(kind, self.given, players)
        except InputError as error:
            self.bad_game = error
        return kind(players, kind.Rules())

    @property
    def query(self) -> str:
        """The question as an address has it. House rules that were refused stay as typed."""
        rules = rule_fields.fields(self.game.rules)
        if self.bad_game:
            kept = {
                key: self.given[key] for key in self.given if key.startswith(rule_fields.PREFIX)
            }
        else:
            kept = {rule_fields.PREFIX + rule.name: rule.value for rule in rules if rule.changed}
        players = {"players": self.game.players} if self.game.player_counts[1:] else {}
        return urlencode({**players, **kept, **self.position.spelled()}, safe=",:")

    def view(self) -> View:
        if fault := self.bad_game or self._bad_field:
            raise fault
        return self.part.view(self.position)

    def scene(self) -> Scene:
        view = self.view()
        return Scene(view, self.game.spoken_in(Voice.here(you=view.seat)), moves=view.moves())

    def verdict(self) -> tuple[str, str]:
        """`ready`, `unfinished` or `refused`, and what to say of it."""
        if self.ending:
            return "ready", _result(self.ending.view)
        try:
            return "ready", self.game.prompt(self.view())
        except InputError as error:
            state = "unfinished" if isinstance(error, Unfinished) else "refused"
            return state, f"{capital(str(error))}."

    def tap(self, words: str) -> None:
        self.position = self.position.edited(self.part.tap(self.position, words.split()))
        self._bad_field = None

    def play(self, notation: str) -> str:
        """Make a move, and say what it did."""
        scene = self.scene()
        # Only what the asker can see is kept of the result, so any deal will do.
        step = scene.view.sample(Random(0)).step(notation)
        told = step.told(scene.view.seat, scene.voice)
        if step.after.actor is None:
            self.ending = Scene(step.after.view(scene.view.seat), scene.voice, told)
        else:
            self.position = self.position.edited(self.part.after(self.position, step.after))
        return " ".join(filter(None, (event.text for event in told)))


def _result(view: View) -> str:
    if view.winners == (view.seat,):
        return _("That wins the game.")
    return _("That ties the game.") if view.seat in view.winners else _("That loses the game.")


async def _question(request: Request, kind: KindDep) -> Question:
    return await asyncio.to_thread(Question, request, kind)


QuestionDep = Annotated[Question, Depends(_question)]


@router.get("/position")
async def position_page(request: Request, question: QuestionDep) -> Response:
    game, (state, verdict) = question.game, question.verdict()
    if not question.given and game.peoples_board():  # a saved address spells out its own board
        fresh = urlencode(rule_form.for_people(type(game), FormData()).multi_items(), safe=",")
        return RedirectResponse(f"{root(request)}/games/{game.name}/position?{fresh}", 303)
    usual = type(game.rules).read(game.peoples_board())
    return page(
        request,
        "position.html",
        game=game,
        still=Board.of(game).still(),
        state=state,
        verdict=verdict,
        fields=rule_fields.fields(game.rules, question.given),
        usual=rule_fields.usual(usual),
        error=question.bad_game,
    )


@router.get("/position.css")
async def position_stylesheet(kind: KindDep) -> Response:
    form = PositionForm[Entered].declared(kind)
    return Response(kind.text(form.stylesheet) if form else "", media_type="text/css")


@router.get("/position/frame")
async def position_frame(question: QuestionDep, tap: str = "", play: str = "") -> Response:
    """The form and the board, after a tap on the one or a move on the other."""
    if tap:
        question.tap(tap)
    told = question.play(play) if play else ""
    game, (state, verdict) = question.game, question.verdict()
    scene = (question.ending or question.scene()) if state == "ready" else None
    return as_json(
        {
            "query": question.query,
            "state": state,
            "over": question.ending is not None,
            "verdict": verdict,
            "told": told,
            "form": question.part.draw(question.position),
            "parts": Board.of(game).draw(scene).parts if scene else {},
        }
    )


@router.get("/position/hint")
@counts_as("hints")
async def position_hint(request: Request, question: QuestionDep, coach: CoachDep) -> Response:
    scene = question.scene()
    return await answer(request, coach.hint(scene.view, scene.voice, scene.view), scene)
