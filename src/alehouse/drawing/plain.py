"""The board of a game that brings none: what is on the table, and a button for each move."""

from markupsafe import Markup

from alehouse.core.game import Game
from alehouse.drawing.board import Picture, Scene
from alehouse.drawing.markup import macro


def _macro(name: str, *arguments: object) -> Markup:
    return macro("alehouse.drawing", "plain.html", name)(*arguments)


def still(game: Game) -> Markup:
    return _macro("still")


def cover() -> Markup:
    return _macro("cover")


def draw(scene: Scene) -> Picture:
    game, facts = scene.view.game, scene.view.to_json()
    by_seat = {
        name: value
        for name, value in facts.items()
        if isinstance(value, list) and len(value) == game.players
    }
    others = {name: value for name, value in facts.items() if name not in by_seat}
    labels = {move: game.describe(scene.view, move, scene.voice) for move in scene.moves}
    parts = {
        "plain-table": _macro("table", scene, by_seat, others),
        "plain-moves": _macro("moves", labels, scene.marked),
    }
    return Picture(parts, hold=800 if scene.events else 100)
