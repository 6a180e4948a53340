"""What the coach says of one decision, from only what the player can see."""

from functools import lru_cache

from msgspec import Struct

from alehouse import bots
from alehouse.bots.judge import Advice, Judge
from alehouse.coach.playouts import PlayoutJudge
from alehouse.core.errors import InputError
from alehouse.core.events import Voice
from alehouse.core.game import Game, Move, View
from alehouse.language import speaking


class Option(Struct, frozen=True):
    """A move as the coach puts it to a player."""

    move: Move
    chance: float
    label: str
    reason: str

    @classmethod
    def of(cls, view: View, move: Move, chance: float, voice: Voice) -> "Option":
        """In the voice's language, whichever is in force."""
        game, voice = view.game, view.game.spoken_in(voice)
        with speaking(voice.language):
            label = game.describe(view, move, voice)
            reason = judge_of(game).reason(view, move, voice)
        return cls(move, chance, label, reason)

    def to_json(self) -> dict[str, object]:
        return {
            "move": str(self.move),
            "chance": self.chance,
            "label": self.label,
            "reason": self.reason,
        }


class Hint(Struct, frozen=True):
    options: tuple[Option, ...]
    """Every legal move, best first."""
    exact: bool


def ready(game: Game) -> bool:
    """Whether the coach can answer without first waiting for a compile or a solve."""
    return bots.ready("best", game)


def prepare(game: Game) -> None:
    bots.prepare("best", game)


@lru_cache(maxsize=8)
def judge_of(game: Game) -> Judge:
    """The game's own judge, or one that suits any game."""
    return Judge.of(game) if game.parts.coach else PlayoutJudge(game)


def advise(game: Game, view: View) -> Advice:
    """Each legal move with the seat's chance to win against `best` after it, best first.

    A shared win counts as its share. It is empty unless the view's seat acts.
    """
    if not isinstance(view, View):
        raise InputError("advice is given on what a seat can see: pass state.view(seat)")
    if view.game != game:
        raise InputError("this view is of another game, or of other house rules")
    return list(judge_of(game).advise(view)) if view.moves() else []


def hint(view: View, voice: Voice) -> Hint:
    options = (Option.of(view, move, chance, voice) for move, chance in advise(view.game, view))
    return Hint(tuple(options), judge_of(view.game).exact)
