"""The race in the browser. See `alehouse.drawing.board` for what these functions are."""

from collections.abc import Iterable
from functools import cache, lru_cache

from markupsafe import Markup

from alehouse.drawing import joined
from alehouse.drawing.board import Picture, Regions, Scene
from alehouse.drawing.icons import icon
from alehouse.games.race import prompts, scoring, ways
from alehouse.games.race.board import dock, kit, news, overlay, panels, tickets, tips
from alehouse.games.race.board.cards import Card, Choice, drawn
from alehouse.games.race.board.chart import Chart, chart_of
from alehouse.games.race.board.odds import luck
from alehouse.games.race.board.panels import tally
from alehouse.games.race.board.scenery import scenery_of
from alehouse.games.race.game import Race, state_of
from alehouse.games.race.map import GRAND_PLACE, TRANSPORTS, Map
from alehouse.games.race.pieces import Stage
from alehouse.games.race.state import RaceState

__all__ = ["cover", "detail", "draw", "luck", "still", "tally"]


def still(game: Race) -> Markup:
    return _still(game.map)


def draw(scene: Scene) -> Picture:
    state = state_of(scene.view)
    chart, seat, banner = _chart(state.game), _seat(state, scene), news.banner(state, scene)
    cards: Iterable[Card] = dock.cards(state, scene) if scene.moves else [_meanwhile(state, scene)]
    hints = tips.for_turn(state) if scene.moves else ()
    parts = {
        **overlay.parts(state, scene, chart, seat),
        **panels.parts(state, scene, seat),
        "race-dock": drawn(cards, scene.marked),
        "race-tip": joined(kit.remembered("dock.tip", *hint) for hint in hints),
        "race-flash": news.flash(scene, banner),
    }
    return Picture(parts, news.hold(state, scene, banner))


def detail(scene: Scene, pick: str) -> Regions:
    """The way to a place, or the places that count for an objective."""
    state = state_of(scene.view)
    game, seat = state.game, _seat(state, scene)
    for there in game.map.by_number:
        if pick == f"place:{there}":
            return _way_to(state, scene, seat, there)
    for card in (*state.cards.row, *state.cards.final):
        if pick == f"tab:goal-{card}":
            return _sought(state, seat, card)
    return {}


@cache
def cover() -> Markup:
    return kit.render("cover.cover")


@lru_cache(maxsize=16)
def _still(board: Map) -> Markup:
    chart = chart_of(board)
    of_dice = {dice.transport: dice.colour for dice in board.numbers.dice}
    colours = {transport: of_dice[transport] for transport in TRANSPORTS}
    return kit.render("still.still", board, chart, scenery_of(board, chart), colours, kit.traits)


@lru_cache(maxsize=64)
def _chart(game: Race) -> Chart:
    """A game is quicker to look up than its map."""
    return chart_of(game.map)


def _seat(state: RaceState, scene: Scene) -> int:
    """Whose progress is shown: one's own, or for a spectator, that of the player who acts."""
    return state.mover if scene.view.seat is None else scene.view.seat


def _way_to(state: RaceState, scene: Scene, seat: int, there: int) -> Regions:
    chart, here = _chart(state.game), state.racers[seat].place
    if scene.moves and state.stage is Stage.ACT and there in state.game.map.exits[here]:
        return {"race-way": kit.render("map.line", "way", chart.path([here, there]))}
    homeward = there == GRAND_PLACE
    journey = ways.way_home(state, seat).journey if homeward else ways.fastest(state, seat, there)
    return {
        "race-way": overlay.way(chart, here, journey, "way"),
        "race-far": drawn([tickets.afar(state, seat, there, journey)]),
    }


def _sought(state: RaceState, seat: int, card: int) -> Regions:
    chart, goal = _chart(state.game), panels.goal(state.game, state.racers[seat], card)
    points = [chart.points[n] for n in sorted(overlay.wanted(state, seat, card))]
    around = chart.around(state.racers[seat].place)
    return {
        "race-wanted": kit.render("map.rings", "wanted", points),
        "race-sought": kit.render("panels.sought", goal, points, around),
    }


def _meanwhile(state: RaceState, scene: Scene) -> Card:
    """The dock's card while there is nothing to choose."""
    game, voice, players = state.game, scene.voice, kit.players(scene)
    if state.actor is None:
        seats = sorted(range(game.players), key=lambda seat: -scoring.score(state, seat))
        ranks = [(n, players[n], scoring.score(state, n), n in state.winners) for n in seats]
        return Card("!place", "The race is run", body=kit.render("dock.podium", ranks))
    if scene.stopped:
        return Card("!place", "The race is off", body=scene.stopped)
    if not any(racer.time for racer in state.racers) and state.stage in news.LAYING_OUT:
        return Card("!place", "Laying out the table", "Prices, dice and objectives.")
    told, seat = [event for event in scene.events if event.text], news.protagonist(state, scene)
    note = f"at {game.place_name(state.racers[seat].place)}"
    body = " ".join(event.text for event in told[:2])
    if trip := state.trip:
        note = f"bound for {game.place_name(trip.goal)}"
    if scene.marked:
        body = f"The coach's choice: {prompts.describe(state, scene.marked, voice)}."
    name, letter = players[seat]
    # Being a pick, it also keeps the keyboard's focus in the dock until the next turn.
    around = _chart(game).around(state.racers[seat].place)
    find = Choice(icon("race-me"), "Find", pick="find:pawn", zoom=around, label="Find the pawn")
    token = kit.remembered("dock.token", seat, letter)
    return Card("!place", name, note, art=token, aside=find, body=body)
