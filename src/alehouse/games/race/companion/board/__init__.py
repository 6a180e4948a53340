"""The companion in the browser."""

from markupsafe import Markup
from msgspec.structs import replace

from alehouse.drawing import templates
from alehouse.drawing.board import Board, Picture, Regions, Scene
from alehouse.drawing.icons import sprite
from alehouse.games.race.companion import text
from alehouse.games.race.companion.board import offers
from alehouse.games.race.companion.house_rules import LONGEST
from alehouse.games.race.companion.rules import entries, events
from alehouse.games.race.companion.rules.pieces import MOST_SCORE, MOST_SETS, UNSET, Pieces
from alehouse.games.race.companion.rules.state import state_of
from alehouse.games.race.expansions import dice_master, market, wording
from alehouse.games.race.expansions.dice_master import Die

ART = "alehouse.games.race.board"
"""Only the drawings of the pieces are taken from the game's own board."""
PARTS = (
    *("market", "dice", "players", "chore", "rolls", "tabs"),
    *("form", "exchanges", "fares", "result", "score", "points"),
)


class CompanionBoard(Board):
    stylesheet = "board/board.css"
    routine = (events.Rolled.kind(),)
    """A phone's one line stays on the exchange, since real beers must change hands."""

    def still(self) -> Markup:
        return sprite(ART) + _render("still", rules=self.game.rules)

    def draw(self, scene: Scene) -> Picture:
        # No pause: a tap is not taken while the page is catching up.
        return Picture({f"cp-{name}": _part(name, scene) for name in PARTS}, hold=0)

    def detail(self, scene: Scene, pick: str) -> Regions:
        pieces = state_of(scene.view).pieces
        if pick in (times := {f"time:{time}": time for time in range(1, LONGEST + 1)}):
            return {"cp-outcome": _part("outcome", scene, trips=offers.trips(pieces, times[pick]))}
        if pieces.levels and (colour := pick.removeprefix("fix:")) in market.COLOURS:
            return {"cp-fix": _part("fix", scene, pick=pick, cube=colour)}
        for place, dice in _places(pieces).items():
            for die, own in dice:
                if pick == own:
                    return {"cp-fix": _part("fix", scene, pick=pick, cube="", place=place, die=die)}
        return {}


def _places(pieces: Pieces) -> dict[entries.Place, list[tuple[Die, str]]]:
    """The dice in each place, each with the pick that corrects it."""
    pool = pieces.pool
    places = [(None, pool.board + pool.aside), *enumerate(pool.held)]
    return {
        place: [(die, f"fix:{place}-{die}-{dice[:n].count(die)}") for n, die in enumerate(dice)]
        for place, dice in places
    }


def _part(name: str, scene: Scene, **more: object) -> Markup:
    state = state_of(scene.view)
    return _render(
        name,
        rules=state.pieces.rules,
        pieces=state.pieces,
        places=_places(state.pieces),
        voice=scene.voice,
        entered=len(state.past),
        names=[scene.voice.name(seat) for seat in range(state.game.players)],
        **more,
    )


def _render(name: str, **context: object) -> Markup:
    words = {"words": text, "wording": wording}
    modules = {"e": entries, "offers": offers, "market": market, "dm": dice_master, **words}
    limits = {"LONGEST": LONGEST, "MOST_SCORE": MOST_SCORE, "MOST_SETS": MOST_SETS, "UNSET": UNSET}
    art = templates(ART).get_template("art.html").module
    template = templates(__name__).get_template(f"{name}.html")
    return Markup(template.render(modules | limits | context, art=art, replace=replace))
