"""The table in the browser: a treasure chart, two hands, two booties and the deck."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from alehouse.core.events import Event
from alehouse.core.game import Game, Step, View
from alehouse.drawing import joined, macro, remembered
from alehouse.drawing.board import Luck, Picture, Scene, Score
from alehouse.games.booty import words
from alehouse.games.booty.cards import NAMES, PACK, SWORD, Cards, minus, spoken
from alehouse.games.booty.chart import Chart
from alehouse.games.booty.game import Booty
from alehouse.games.booty.grid import EMPTY, Square, owner
from alehouse.games.booty.landings import Landing, landings
from alehouse.games.booty.moves import STAY, Draw, Pirate, Play
from alehouse.games.booty.state import BootyState
from alehouse.games.booty.table import Slide
from alehouse.games.booty.view import BootyView

PACKAGE = "alehouse.games.booty"

HOLDS = {
    "dealt": 70,
    "turned_up": 600,
    "tied": 500,
    "started": 700,
    "slid": 800,
    "plundered": 1100,
    "buried": 800,
    "broke": 1900,
    "timed_out": 1500,
    "pirate_moved": 650,
    "pirate_stayed": 250,
    "drew": 160,
    "shuffled": 700,
}
"""Milliseconds for each kind of event. They keep time with the animations in board.css."""

ROUTINE = frozenset({"drew", "shuffled", "buried", "pirate_moved", "pirate_stayed"})
"""All that follows a slide or a plunder in its turn."""
DECISIVE = frozenset({"broke", "timed_out"})

KINDS_OF_CARD = {"Sword arms": (SWORD,), "Cards of 1 to 3": (1, 2, 3), "Cards of 4 to 6": (4, 5, 6)}


class Held(NamedTuple):
    """One card in a hand. `key` tells it from others like it."""

    card: int
    key: str
    spoken: str


def _part(template: str, name: str, *arguments: object) -> Markup:
    return macro(PACKAGE, f"{template}.html", name)(*arguments)


_remembered = remembered(_part, 8192)
"""For the parts that depend on little, and so come round again."""


def still(game: Game) -> Markup:
    assert isinstance(game, Booty)
    return _part("table", "still", Chart(game.board), NAMES)


def cover() -> Markup:
    return _remembered("cover", "cover")


def tally(view: View) -> list[Score]:
    assert isinstance(view, BootyView)
    return [Score("Booty", view.table.booty)]


def draw(scene: Scene) -> Picture:
    view = scene.view
    assert isinstance(view, BootyView)
    chart = Chart(view.game.board, view.seat or 0)
    near, far = chart.near, 1 - chart.near
    happened = {event.kind: event for event in scene.events}
    # A spectator can seldom place a card, and it takes long to find out.
    known = ((), ()) if view.seat is None else view.known()
    unseen = minus(view.face_down, *known[0], *known[1])
    discards, trail = view.table.discards, view.table.trail
    last_card = trail.slides[-1].card if trail else max(discards, default=None)
    stops = tuple(_stopped_by(chart, slide) for slide in trail.slides) if trail else ()
    turns_left = view.turns_left or None  # a game may end before its limit
    parts = {
        "booty-flags": _remembered("chart", "flags", chart),
        "booty-trail": _remembered("chart", "trail", chart, trail, stops),
        "booty-pieces": _pieces(scene, view, chart, happened.get("plundered")),
        "booty-targets": _targets(scene, view, chart),
        "booty-near": _hand(scene, view, near, known[near]),
        "booty-far": _hand(scene, view, far, known[far]),
        "booty-near-chest": _chest(scene, view, near),
        "booty-far-chest": _chest(scene, view, far),
        "booty-piles": _remembered("table", "piles", view.deck_size, len(discards), last_card),
        "booty-turns": _remembered("table", "turns", view.table.turn, turns_left),
        "booty-unseen": _count(unseen, view.seat is None),
        "booty-news": _part("table", "news", scene, happened, _turned_up(view, happened)),
        "booty-tip": _tip(view, bool(known[far])) if scene.moves else Markup(),
    }
    return Picture(parts, hold=sum(HOLDS[kind] for kind in happened))


def _tip(view: BootyView, counted: bool) -> Markup:
    trail, phase, diagonals = view.table.trail, view.table.phase, view.game.board.diagonals
    lost = len(trail.plundered) if trail and trail.seat != view.seat else 0
    return _remembered("table", "tip", phase, view.plays_left, lost, counted, diagonals)


def _stopped_by(chart: Chart, slide: Slide) -> str:
    """What kept a coin from going as far as its card, if anything did."""
    board, wild = chart.board, slide.card == SWORD and chart.board.wild_sword
    if wild or abs(slide.end.row - slide.start.row) in (0, slide.card):
        return ""
    return "edge" if slide.end.row in (0, board.rows - 1) else "pirate"


@lru_cache(maxsize=4096)
def _count(unseen: Cards, watching: bool) -> Markup:
    counts = [(card, name, unseen.count(card), PACK.count(card)) for card, name in NAMES.items()]
    return _part("table", "count", counts, watching)


def _pieces(scene: Scene, view: BootyView, chart: Chart, plunder: Event | None) -> Markup:
    """The coins and the pirate. A plunder shows the old coins leave, and the new ones come."""
    table = view.table
    taken = table.trail.plundered if plunder and table.trail else ()
    coins = tuple(Square(column, row) for column, row in enumerate(table.coins) if row != EMPTY)
    buried = view.buried() if taken else []
    lying = tuple(coin for coin in coins if coin not in buried)
    # In the picture after a plunder, a buried coin mustn't glide from where the old one lay.
    gliding = table.phase != "draw"
    graves = tuple((square, owner(square.column)) for square in buried)
    flying = (taken, graves, table.mover, scene.ply) if taken else ()
    return _remembered("chart", "pieces", chart, table.pirate, coins, lying, gliding, *flying)


def _targets(scene: Scene, view: BootyView, chart: Chart) -> Markup:
    """The squares that can be tapped: the pirate's, or each card's landings."""
    targets = [
        _berth(view, chart, move, move == scene.marked)
        for move in scene.moves
        if isinstance(move, Pirate)
    ]
    hand, coins = _held(view.hand), view.table.coins
    for card, found in landings(view, scene.moves).items():
        marks = (
            _landing(
                chart, coins[landing.move.square.column], landing, landing.move == scene.marked
            )
            for landing in found
        )
        others = [held.key for held in hand if held.card != card]
        targets.append(_part("chart", "choice", others, joined(marks)))
    return joined(targets)


def _berth(view: BootyView, chart: Chart, move: Pirate, marked: bool) -> Markup:
    """A square for the pirate. Tapping his own leaves him there."""
    if (square := move.square or view.table.pirate) is None:
        return Markup()
    on_coin = view.table.coins[square.column] == square.row
    label = words.berthing(square, on_coin) if move.square else words.describe(view, move)
    return _remembered("chart", "berth", chart.at(square), move, label, on_coin, marked)


@lru_cache(maxsize=8192)
def _landing(chart: Chart, from_row: int, landing: Landing, marked: bool) -> Markup:
    end = landing.move.square
    start = Square(end.column, from_row)
    label = words.sliding(landing.move, start, landing.plunder)
    return _part("chart", "landing", chart.at(start), chart.at(end), landing, label, marked)


@lru_cache(maxsize=1024)
def _held(cards: Cards) -> tuple[Held, ...]:
    return tuple(
        Held(card, f"{NAMES[card]}-{cards[:at].count(card)}", spoken(NAMES[card]))
        for at, card in enumerate(cards)
    )


def _hand(scene: Scene, view: BootyView, seat: int, known: Cards) -> Markup:
    if seat != view.seat:
        name, size = scene.voice.name(seat), view.hand_sizes[seat]
        acting = view.actor == seat and not scene.stopped
        return _remembered("table", "hidden_hand", seat, name, size, _held(known), acting)
    playable = frozenset(move.card for move in scene.moves if isinstance(move, Play))
    marked = scene.marked.card if isinstance(scene.marked, Play) else None
    stay = words.describe(view, STAY) if STAY in scene.moves else None
    hand, staying = _held(view.hand), scene.marked == STAY
    return _remembered("table", "own_hand", seat, hand, playable, marked, stay, staying)


def _chest(scene: Scene, view: BootyView, seat: int) -> Markup:
    """A booty, with what this step's plunder put into it and its burying took out."""
    moved = {
        event.kind: len(event.facts["squares"])
        for event in scene.events
        if event.seat == seat and event.kind in ("plundered", "buried")
    }
    won, lost = moved.get("plundered", 0), moved.get("buried", 0)
    who, coins = scene.voice.who(seat), view.table.booty[seat]
    ply = scene.ply if moved else 0
    return _remembered("table", "booty", seat, who, coins, won, lost, seat in view.winners, ply)


def _turned_up(view: BootyView, happened: dict[str, Event]) -> Cards:
    """The cards that settle who starts, by seat, while they are on show."""
    if "turned_up" not in happened or view.table.turned_up:
        return view.table.turned_up
    (second,) = (card for card in NAMES if NAMES[card] == happened["turned_up"].facts["card"])
    # Earlier ties were discarded in pairs, so the first card is the odd one out.
    rest = minus(view.table.discards, second)
    odd = (card for card in rest if rest.count(card) % 2)
    return (second if "tied" in happened else next(odd, second), second)


def luck(steps: Sequence[Step], seat: int) -> list[Luck]:
    """The cards that came to a seat's hand, beside their share of the deck at each draw."""
    draws = [
        (step.move.card, step.before.deck)
        for step in steps
        if isinstance(step.move, Draw) and isinstance(step.before, BootyState)
        if step.before.table.mover == seat and step.before.table.phase != "turn_up"
    ]
    return [
        Luck(
            label,
            got=sum(card in cards for card, _ in draws),
            expected=sum(sum(map(deck.count, cards)) / len(deck) for _, deck in draws),
        )
        for label, cards in KINDS_OF_CARD.items()
    ]
