"""The race in the browser."""

from collections.abc import Sequence

from markupsafe import Markup
from msgspec.structs import replace

from alehouse.core.caches import weak_cache
from alehouse.core.game import Step, View
from alehouse.drawing import joined
from alehouse.drawing.board import Board, Luck, Picture, Regions, Scene, Score
from alehouse.drawing.icons import icon, sprite
from alehouse.drawing.phrases import named
from alehouse.games.race.board import banners, dock, panels, pictures, sheet, tickets, tips
from alehouse.games.race.board.cards import DockCard, Tile, drawn
from alehouse.games.race.board.map import overlay
from alehouse.games.race.board.map.chart import chart_of
from alehouse.games.race.board.map.overlay import Overlay
from alehouse.games.race.bots import ways
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules import scoring
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.events import EVENTS
from alehouse.games.race.rules.state import RaceState, Stage, state_of
from alehouse.games.race.text import prompts
from alehouse.language import N_, _, by_language, pgettext

_LUCK = {
    m.ON_TIME: N_("Trains on time"),
    m.LATE: N_("Trains late"),
    m.LIFT: N_("Cars that stopped"),
}


class RaceBoard(Board):
    game: RaceBase
    stylesheet = "board/board.css"

    def still(self) -> Markup:
        return chart_of(self.game).still()

    def preview(self) -> Markup:
        return chart_of(self.game).preview()

    def draw(self, scene: Scene) -> Picture:
        state = state_of(scene.view)
        seat, happened = _seat(state, scene), [EVENTS.read(event) for event in scene.events]
        banner = banners.banner(state.game, happened, scene.voice)
        cards = dock.cards(state, scene) if scene.moves else [_meanwhile(state, scene)]
        hints = tips.for_turn(state) if scene.moves else ()
        parts = {
            **Overlay(state, scene, chart_of(state.game), seat).parts(banners.gain(happened)),
            **panels.parts(state, scene, seat),
            "race-dock": drawn(cards, scene.marked),
            "race-tip": joined(pictures.remembered("dock.tip", *hint) for hint in hints),
            "race-flash": pictures.render("dock.flash", scene.ply, *banner) if banner else Markup(),
        }
        return Picture(parts, banners.hold(state, scene, happened, banner))

    def detail(self, scene: Scene, pick: str) -> Regions:
        """The score sheet, the way to a place, or the places that count for an objective."""
        state = state_of(scene.view)
        game, seat = state.game, _seat(state, scene)
        if pick == "tab:score":
            return {"race-score": panels.score(state, scene)}
        for there in game.map.by_number:
            if pick == f"place:{there}":
                return _way_to(state, scene, seat, there)
        for card in (*state.cards.row, *state.cards.final):
            if pick == f"tab:goal-{card}":
                return _sought(state, seat, card)
        return {}

    def cover(self) -> Markup:
        return sprite(__name__) + pictures.remembered("cover.cover")

    def tally(self, view: View) -> Sequence[Score]:
        state = state_of(view)
        return [Score(N_("Points"), sheet.totals(state)), *sheet.lines(state)]

    def tie_break(self, view: View) -> str:
        totals = sheet.totals(state_of(view))
        if 0 < len(view.winners) < totals.count(max(totals)):
            return _("It was level on points, so whoever visited more breweries wins.")
        return ""

    def luck(self, steps: Sequence[Step], seat: int) -> list[Luck]:
        got, expected = dict.fromkeys(_LUCK, 0), dict.fromkeys(_LUCK, 0.0)
        for step in steps:
            before = step.before
            assert isinstance(before, RaceState)
            for move, chance in before.chances() if before.mover == seat and before.trip else ():
                if isinstance(move, m.Plain) and move in _LUCK:
                    got[move] += move == step.move
                    expected[move] += chance
        return [Luck(_LUCK[move], got[move], expected[move]) for move in _LUCK if expected[move]]


def _seat(state: RaceState, scene: Scene) -> int:
    """Whose progress is shown: one's own, or for a spectator, that of the player who acts."""
    return state.mover if scene.view.seat is None else scene.view.seat


def _way_to(state: RaceState, scene: Scene, seat: int, there: int) -> Regions:
    layer, here = Overlay(state, scene, chart_of(state.game), seat), state.racers[seat].place
    if scene.moves and state.stage is Stage.ACT and there in state.game.map.exits[here]:
        return {"race-way": layer.line("way", here, there)}
    homeward = there == GRAND_PLACE
    journey = ways.way_home(state, seat).journey if homeward else ways.fastest(state, seat, there)
    card = tickets.afar(state, seat, there, journey)
    return {"race-way": layer.way(journey, "way"), "race-far": drawn([card])}


def _sought(state: RaceState, seat: int, card: int) -> Regions:
    chart, goal = chart_of(state.game), panels.goal(state.game, state.racers[seat], card)
    points = [chart.points[n] for n in sorted(overlay.wanted(state, seat, card))]
    around = chart.around(state.racers[seat].place)
    return {
        "race-wanted": pictures.render("map.rings", "wanted", points),
        "race-sought": pictures.render("panels.sought", goal, points, around),
    }


def _meanwhile(state: RaceState, scene: Scene) -> DockCard:
    """The dock's card while there is nothing to choose."""
    game, voice, players = state.game, scene.voice, pictures.players(scene)
    if state.actor is None:
        seats = sorted(range(game.players), key=lambda seat: -scoring.score(state, seat))
        winners = state.winners_without(scene.resigned)
        ranks = [(n, players[n], scoring.score(state, n), n in winners) for n in seats]
        return DockCard("!place", _("The race is run"), body=pictures.render("dock.podium", ranks))
    if scene.stopped:
        return DockCard("!place", _("The race is off"), body=scene.stopped)
    if not any(racer.time for racer in state.racers) and state.stage in banners.LAYING_OUT:
        return DockCard("!place", _("Laying out the table"), _("Prices, dice and objectives."))
    told, seat = [event for event in scene.events if event.text], banners.protagonist(state, scene)
    here, body = state.racers[seat].place, " ".join(event.text for event in told[:2])
    if scene.marked:
        body = _("The coach's choice: {move}.", move=prompts.describe(state, scene.marked, voice))
    goal = state.trip.goal if state.trip else None
    return replace(_whereabouts(game, seat, players[seat], here, goal), body=body)


@by_language(weak_cache(4096))
def _whereabouts(
    game: RaceBase, seat: int, player: tuple[str, str], here: int, goal: int | None
) -> DockCard:
    if goal is None:
        note = _("at {place}", place=game.map.name_of(here))
    else:
        note = _("bound for {place}", place=game.map.name_of(goal))
    # Being a pick, it also keeps the keyboard's focus in the dock until the next turn.
    title, label, around = pgettext("tile", "Find"), _("Find the pawn"), chart_of(game).around(here)
    find = Tile(icon("race-me"), title, pick="find:pawn", zoom=around, label=label)
    name, letter = player
    token = pictures.remembered("dock.token", seat, letter)
    return DockCard("!place", named(name), note, art=token, aside=find)
