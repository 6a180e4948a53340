"""What a game gives the browser.

A board has no script and no inline style. It says what can be done with attributes, and the page's
script does it:

    data-move="roll"      a tap plays this move
    data-then="a; b"      with data-move: and then these moves of the same seat, with no prompt or
                          pause, until one is refused or the turn has passed. Chance's steps
                          between them are shown. A forced move is made, whether listed or not
    data-pick="card:4"    a tap picks `4` in the group `card`, or lets go of it; see aria-pressed
    data-default          with data-pick: picked while nothing else in its group is. One that is
                          alone in its group can be let go of
    data-keep             with data-pick: stays picked after a move, as a tab does. With data-move:
                          all that is picked stays
    data-ask              with data-pick: also fetches `detail(scene, "card:4")`
    data-when="card:4 !b" shown only while all hold: `g:v` is picked, `g` any in g, `!g` none in g
    data-entry="score"    on a <form> of whole numbers: sending it plays `score p1 87 p2 none`, with
                          the name and number of each field that was changed. See js/numbers.js
    data-reveal           a tap lets play go on after a picture that `waits`
    data-slide            with an id: glides to its new place when a picture moves it
    data-zoom             on an <svg>: pans and zooms by touch, wheel and keys; the script keeps
                          its CSS variable --zoom at the drawing's units per screen pixel. With a
                          number, a small one opens at no more than that, centred on data-follow
    data-zoom-to="x y w h"  a tap shows this box of the map; `in` and `out` zoom by a step, `all`
                          shows all, and "x y" shows a point at the number of data-zoom
    data-follow           inside a data-zoom: brought into view on the seat's turn, and at every
                          step for a spectator and in a replay
    data-tip="kind"       a hint that is shown until it has once been dismissed or acted on

In a lesson the board's root has data-without, with words from `Lesson.hidden`, for its stylesheet.
Whatever can be tapped is a <button>, or has role="button", a tabindex and an aria-label. The arrow
keys reach those that tabindex="-1" keeps out of the tab order.
An element with a new id is inserted afresh, so its CSS animation plays.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple

from markupsafe import Markup
from msgspec import Struct

from alehouse.core.events import Event, Voice
from alehouse.core.game import Move, Step, View
from alehouse.core.parts import Part
from alehouse.drawing.markup import macro
from alehouse.language import _, pgettext

Regions = Mapping[str, Markup]
"""The inside of each of the still layer's elements, by its id."""


class Scene(Struct, frozen=True):
    """One moment, as one seat or a spectator sees it."""

    view: View
    voice: Voice
    events: tuple[Event, ...] = ()
    """What the last step did, as told to this seat."""
    moves: tuple[Move, ...] = ()
    """What can be played from this picture: nothing in a replay, or while it is catching up."""
    marked: Move | None = None
    """A move to point out: the coach's choice."""
    ply: int = 0
    """Differs from step to step, for the ids of things that animate."""
    counting: bool = True
    """Whether to show what the seat could work out about hidden things by counting."""
    stopped: str = ""
    """Why play has ended although the view has an actor, such as `Anna resigned.`"""
    resigned: tuple[int, ...] = ()
    """The seats that can't be crowned: see `State.winners_without`."""
    played: Move | None = None
    """In a review, the move that was made from here. It is drawn beside `marked`."""
    near: int | None = None
    """The seat at whose edge the reader sits, where that stays while the view changes seats."""
    set_up: bool = False
    """Whether the reader was put into this game midway, as in a puzzle, and never saw it begin."""
    halted: bool = False
    """Whether play stands still here although the game isn't over, as after a puzzle."""

    def compared(self) -> list["Compared"]:
        """A review's move that was made, and then the better one if that is being shown."""
        if self.played is None:
            return []
        played = Compared(self.played, "played", pgettext("move", "Played"))
        if self.played == self.marked:
            return [played._replace(look="better")]
        if self.marked is None:
            return [played]
        return [played, Compared(self.marked, "better", _("Better"))]


class Compared(NamedTuple):
    move: Move
    look: Literal["played", "better"]
    """A move that was played and was as good as any looks like a better one."""
    word: str


class Picture(Struct, frozen=True):
    parts: Regions
    hold: int = 600
    """How many milliseconds a person needs to take it in, before the next is shown."""
    waits: bool = False
    """Whether the next is held back until this seat taps the element with data-reveal."""
    suspense: int = 0
    """Milliseconds until its animation shows the outcome, which the log doesn't tell before."""


class Score(Struct, frozen=True):
    """A line of the result, with a number for each seat."""

    label: str
    points: tuple[int, ...]
    workings: tuple[str, ...] = ()
    """For each seat, the sum that gives its points, such as 7 breweries times 2."""


class Luck(Struct, frozen=True):
    """How often something fell to a player, and how often the odds said that it would."""

    label: str
    got: float
    expected: float


class Board(Part):
    """As it stands here it suits any game: what is on the table, and a button for each move."""

    kind = "board"

    stylesheet: ClassVar[str] = "board.css"
    """Its path in the game's folder."""
    routine: ClassVar[Collection[str]] = ()
    """The kinds of event that don't displace the log's line on a phone."""
    decisive: ClassVar[Collection[str]] = ()
    """The kinds of event that the result repeats, to say how it ended."""

    def still(self) -> Markup:
        """All that never changes, with an empty element for each of a picture's parts."""
        return _plain("still")

    def draw(self, scene: Scene) -> Picture:
        game, facts = self.game, scene.view.to_json()
        by_seat = {
            name: value
            for name, value in facts.items()
            if isinstance(value, list) and len(value) == game.players
        }
        others = {name: value for name, value in facts.items() if name not in by_seat}
        labels = {move: game.describe(scene.view, move, scene.voice) for move in scene.moves}
        parts = {
            "plain-table": _plain("table", scene, by_seat, others),
            "plain-moves": _plain("moves", labels, scene.marked, scene.compared()),
        }
        return Picture(parts, hold=800 if scene.events else 100)

    def detail(self, scene: Scene, pick: str) -> Regions:
        """What is drawn only when someone asks for it."""
        return {}

    def cover(self) -> Markup:
        """For the home page: an <svg viewBox="0 0 320 200">, after any icons that it uses."""
        return _plain("cover")

    @classmethod
    def chooser(cls, typed: Mapping[str, str]) -> Markup:
        """For the set-up page: the board that some house rules give, as typed and perhaps wrong.

        A tap on `<button type="button" data-rules='{"rows": "7"}'>` types those into the form.
        """
        return Markup()

    def preview(self) -> Markup:
        """For the set-up page: what an owner's files give, such as a map, as a whole picture."""
        return Markup()

    def tally(self, view: View) -> Sequence[Score]:
        """The scores for the result, and then what they are made of."""
        return ()

    def tie_break(self, view: View) -> str:
        """What decided a game that ended level on the tally, in a sentence."""
        return ""

    def luck(self, steps: Sequence[Step], seat: int) -> Sequence[Luck]:
        """A seat's rolls or cards in a finished game, beside the odds."""
        return ()


def _plain(name: str, *arguments: object) -> Markup:
    return macro("alehouse.drawing", "plain.html", name)(*arguments)
