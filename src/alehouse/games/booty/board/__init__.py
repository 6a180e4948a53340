"""The table in the browser: a treasure chart, two hands, two booties and the deck.

Little changes from one picture to the next, so each part is remembered by all that it shows.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from markupsafe import Markup

from alehouse.core.game import Move, Step, View
from alehouse.drawing.board import Board, Compared, Luck, Picture, Scene, Score
from alehouse.drawing.icons import sprite
from alehouse.drawing.markup import macro, remembered
from alehouse.games.booty.board.chooser import Draft, fault
from alehouse.games.booty.board.landings import lines_up
from alehouse.games.booty.board.layout import Layout
from alehouse.games.booty.game import Booty
from alehouse.games.booty.rules import events
from alehouse.games.booty.rules.cards import NAMES, PACK, PLAYS_A_TURN, SWORD, Cards, Hands, minus
from alehouse.games.booty.rules.counting import NO_HANDS
from alehouse.games.booty.rules.grid import Square, squares_of
from alehouse.games.booty.rules.moves import STAY, Draw, Pirate, Play, parse_card
from alehouse.games.booty.rules.state import BootyState
from alehouse.games.booty.rules.tabletop import Trail
from alehouse.games.booty.rules.view import BootyView
from alehouse.games.booty.text import prompts
from alehouse.games.booty.text.haul import Haul, hauls
from alehouse.games.booty.text.nouns import brief, spoken
from alehouse.language import N_, _, by_language

HOLDS: dict[type, int] = {
    events.Dealt: 70,
    events.TurnedUp: 600,
    events.Tied: 500,
    events.Started: 700,
    events.Slid: 800,
    events.Plundered: 1100,
    events.Buried: 800,
    events.Broke: 1900,
    events.TimedOut: 1500,
    events.PirateMoved: 650,
    events.PirateStayed: 250,
    events.Drew: 160,
    events.Shuffled: 700,
}
"""Milliseconds for each kind of event. They keep time with the animations in board.css."""

ROUTINE = events.Drew, events.Shuffled, events.Buried, events.PirateMoved, events.PirateStayed
"""All that follows a slide or a plunder in its turn."""
ANNOUNCED = {events.TurnedUp, events.Plundered, events.TimedOut, events.Shuffled}
"""A step with none of these has no banner."""

KINDS_OF_CARD = {
    N_("Sword arms"): (SWORD,),
    N_("Cards of 1 to 3"): (1, 2, 3),
    N_("Cards of 4 to 6"): (4, 5, 6),
}


class HeldCard(NamedTuple):
    """One card in a hand. `key` tells it from others like it."""

    card: int
    key: str
    spoken: str


def _part(template: str, name: str, *arguments: object) -> Markup:
    return macro(__name__, f"{template}.html", name)(*arguments)


_remembered = remembered(_part, 8192)


def _joined(pieces: Iterable[Markup]) -> Markup:
    """`Markup.join` would look at each piece again, to escape it."""
    return Markup("".join(pieces))


class BootyBoard(Board):
    game: Booty
    stylesheet = "board/board.css"
    routine = frozenset(kind.kind() for kind in ROUTINE)
    decisive = frozenset({events.Broke.kind(), events.TimedOut.kind()})

    def still(self) -> Markup:
        return _part("surround", "still", Layout(self.game.grid), NAMES)

    def cover(self) -> Markup:
        return sprite(__name__) + _remembered("cover", "cover")

    @classmethod
    def chooser(cls, typed: Mapping[str, str]) -> Markup:
        return _part("chooser", "chooser", Draft.of(typed), fault(typed))

    def draw(self, scene: Scene) -> Picture:
        view = scene.view
        assert isinstance(view, BootyView)
        edge = (view.seat or 0) if scene.near is None else scene.near
        layout, table = Layout(self.game.grid, edge), view.table
        near, far = layout.near, 1 - layout.near
        happened = [events.EVENTS.read(event) for event in scene.events]
        kinds = set(map(type, happened))
        # A spectator can seldom place a card, and it takes long to find out.
        known = view.known() if scene.counting and view.seat is not None else NO_HANDS
        top = table.trail.slides[-1].card if table.trail else max(table.discards, default=None)
        turns_left = view.turns_left or None  # a game may end before its limit
        plunders = hauls(view, scene.moves) if scene.moves else {}
        parts = {
            "booty-flags": _remembered("grid", "flags", layout),
            "booty-trail": _trail(layout, table.trail) if table.trail else Markup(),
            "booty-pieces": _pieces(scene, view, layout, events.Plundered in kinds),
            "booty-targets": _targets(scene, view, layout, plunders) if scene.moves else Markup(),
            "booty-near": _hand(scene, view, near, known[near]),
            "booty-far": _hand(scene, view, far, known[far]),
            "booty-near-chest": _chest(scene, view, near, happened),
            "booty-far-chest": _chest(scene, view, far, happened),
            "booty-piles": _remembered(
                "surround", "piles", view.deck_size, len(table.discards), top
            ),
            "booty-turns": _remembered("surround", "turns", table.turn, turns_left),
            "booty-unseen": _count(scene, view, known),
            "booty-news": Markup(),
            "booty-tip": _tip(view, bool(plunders), bool(known[far])) if scene.moves else Markup(),
        }
        if kinds & ANNOUNCED or table.turned_up or scene.stopped:
            parts["booty-news"] = _banners(scene, view, happened)
        return Picture(parts, hold=sum(HOLDS[kind] for kind in kinds))

    def tally(self, view: View) -> list[Score]:
        assert isinstance(view, BootyView)
        return [Score(N_("Booty"), view.table.booty)]

    def luck(self, steps: Sequence[Step], seat: int) -> list[Luck]:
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
                got=sum(card in cards for card, _deck in draws),
                expected=sum(sum(map(deck.count, cards)) / len(deck) for _card, deck in draws),
            )
            for label, cards in KINDS_OF_CARD.items()
        ]


def _tip(view: BootyView, plunder: bool, counted: bool) -> Markup:
    trail, seat, grid = view.table.trail, view.table.mover, view.game.grid
    lost = grid.owed(trail.plundered)[seat] if trail and trail.seat != seat else 0
    facts = plunder, lost, counted, grid.diagonals, view.turns_left is not None
    return _remembered("surround", "tip", view.plays_left, *facts)


@by_language(lru_cache(maxsize=1024))
def _trail(layout: Layout, trail: Trail) -> Markup:
    """Each card lies on the way that its coin went, and a cross where a coin was taken."""
    marks = [_remembered("grid", "dug", layout.at(square)) for square in trail.plundered]
    twice = trail.slides[0].end == trail.slides[-1].start and len(trail.slides) > 1
    for second, slide in enumerate(trail.slides):
        start, end = layout.at(slide.start), layout.at(slide.end)
        short = abs(slide.end.row - slide.start.row) not in (0, *layout.grid.numbers(slide.card))
        at_edge = slide.end.row in (0, layout.grid.rows - 1)
        marks.append(
            _part(
                "grid", "track", trail.seat, slide.card, start, end, second, twice, short, at_edge
            )
        )
    return _joined(marks)


def _count(scene: Scene, view: BootyView, known: Hands) -> Markup:
    """The unseen cards are little but the rival's hand as the deck runs out. Discards are open."""
    if not scene.counting:
        return _counted(view.table.discards, "discards")
    unseen = minus(view.table.face_down, *known[0], *known[1])
    return _counted(unseen, "watched" if view.seat is None else "unseen")


@by_language(lru_cache(maxsize=4096))
def _counted(pile: Cards, kind: str) -> Markup:
    lines = [_count_line(card, pile.count(card)) for card in NAMES]
    return _part("surround", "count", _joined(lines), kind)


@by_language(cache)
def _count_line(card: int, number: int) -> Markup:
    return _part("surround", "count_line", card, brief(NAMES[card]), number, PACK.count(card))


def _pieces(scene: Scene, view: BootyView, layout: Layout, plundering: bool) -> Markup:
    """The coins and the pirate. A plunder shows the old coins leave, and the new ones come."""
    table, coins = view.table, squares_of(view.table.coins)
    taken = table.trail.plundered if plundering and table.trail else ()
    buried = tuple(view.buried()) if taken else ()
    # In the picture after a plunder, a buried coin mustn't glide from where the old one lay.
    gliding = table.phase != "draw"
    lying = _joined(_coin(layout, coin, gliding) for coin in coins if coin not in buried)
    flying = (taken, buried, table.mover, scene.ply) if taken else ()
    return _remembered("grid", "pieces", layout, table.pirate, coins, lying, *flying)


@lru_cache(maxsize=1024)
def _coin(layout: Layout, square: Square, gliding: bool) -> Markup:
    return _part("grid", "lying_coin", layout, square, gliding)


def _targets(scene: Scene, view: BootyView, layout: Layout, plunders: dict[Play, Haul]) -> Markup:
    """The squares that can be tapped: the pirate's, or each card's landings."""
    table, first = view.table, view.plays_left == PLAYS_A_TURN
    targets: list[Markup] = []
    by_card: dict[int, list[Markup]] = {}
    for move in scene.moves:
        marked = move == _hint(scene)
        if isinstance(move, Play):
            start, haul = table.coin(move.square.column), plunders.get(move)
            landing = _landing(layout, move, start, haul, first and lines_up(view, move), marked)
            by_card.setdefault(move.card, []).append(landing)
        elif isinstance(move, Pirate) and (square := move.square or table.pirate):
            targets.append(_pirate_target(layout, move, square, table.has_coin(square), marked))
    for card, landings in by_card.items():
        others = [held.key for held in _held(view.hand) if held.card != card]
        targets.append(_part("grid", "choice", others, _joined(landings)))
    return _joined([*targets, _comparison(scene, view, layout)])


def _hint(scene: Scene) -> Move | None:
    """A review draws its better move in its own way."""
    return None if scene.played else scene.marked


def _comparison(scene: Scene, view: BootyView, layout: Layout) -> Markup:
    """An arrow for each slide, or the pirate where he is sent. Two in a column lie side by side."""
    table = view.table
    marks: list[tuple[Compared, Square, Square, int | None]] = []
    for each in scene.compared():
        if isinstance(move := each.move, Play):
            marks.append((each, table.coin(move.square.column), move.square, move.card))
        elif isinstance(move, Pirate) and (square := move.square or table.pirate):
            marks.append((each, square, square, None))
    crowded = len(marks) > len({end.column for _each, _start, end, _card in marks})
    return _joined(
        _part("grid", layer, layout, each, *map(layout.at, way), card, side * crowded)
        for layer in ("compared", "compared_word")
        for side, (each, *way, card) in zip((-1, 1), marks, strict=False)
    )


@by_language(lru_cache(maxsize=1024))
def _pirate_target(layout: Layout, move: Pirate, at: Square, on_coin: bool, marked: bool) -> Markup:
    """Tapping his own square leaves him there."""
    label = prompts.pirate_label(at, on_coin) if move.square else prompts.stay_label(at)
    label = _hinted(label) if marked else label
    return _part("grid", "pirate_target", layout.at(at), move, label, on_coin, marked)


@by_language(lru_cache(maxsize=8192))
def _landing(
    layout: Layout, move: Play, start: Square, haul: Haul | None, star: bool, marked: bool
) -> Markup:
    way, label = (layout.at(start), layout.at(move.square)), prompts.slide_label(move, start, haul)
    label = _("{slide}, lining up a gain", slide=label) if star else label
    label = _hinted(label) if marked else label
    return _part("grid", "landing", *way, move, haul, star, label, marked)


def _hinted(label: str) -> str:
    return _("{label} (the hint)", label=label)


@by_language(lru_cache(maxsize=1024))
def _held(cards: Cards) -> tuple[HeldCard, ...]:
    return tuple(
        HeldCard(card, f"{NAMES[card]}-{cards[:at].count(card)}", spoken(NAMES[card]))
        for at, card in enumerate(cards)
    )


def _hand(scene: Scene, view: BootyView, seat: int, known: Cards) -> Markup:
    if seat != view.seat:
        name, size = scene.voice.name(seat), view.hand_sizes[seat]
        acting = view.actor == seat and not scene.stopped
        return _remembered("surround", "hidden_hand", seat, name, size, _held(known), acting)
    playable = {move.card for move in scene.moves if isinstance(move, Play)}
    hand, hint = _held(view.hand), _hint(scene)
    marked = hint.card if isinstance(hint, Play) else None
    advised = next((held for held in hand if held.card == marked), None)
    cards = _joined(
        _remembered("surround", "own_card", seat, held, held.card in playable, held is advised)
        for held in hand
    )
    stay = prompts.stay_label(view.table.pirate) if STAY in scene.moves else None
    # The chart has no square on which to show him staying off it.
    stayed = next((each for each in scene.compared() if each.move == STAY), None)
    whose = "" if scene.near in (None, seat) else scene.voice.name(seat)
    return _remembered("surround", "own_hand", seat, cards, stay, hint == STAY, whose, stayed)


def _chest(scene: Scene, view: BootyView, seat: int, happened: list[events.Happened]) -> Markup:
    """A booty, with what this step's plunder put into it and its burying took out."""
    won = lost = ply = 0
    for event in happened:
        if isinstance(event, events.Plundered) and event.seat == seat:
            won, ply = len(event.squares), scene.ply
        elif isinstance(event, events.Buried) and event.seat == seat:
            lost, ply = len(event.squares), scene.ply
    who, coins = scene.voice.who(seat), view.table.booty[seat]
    return _remembered("surround", "booty", seat, who, coins, won, lost, seat in view.winners, ply)


def _banners(scene: Scene, view: BootyView, happened: list[events.Happened]) -> Markup:
    """What is called out, and the cards that settle who starts while they are on show."""
    by_kind, cards = {type(event): event for event in happened}, view.table.turned_up
    if isinstance(turned_up := by_kind.get(events.TurnedUp), events.TurnedUp) and not cards:
        second = parse_card(turned_up.card)
        # Earlier ties were discarded in pairs, so the first card is the odd one out.
        rest = minus(view.table.discards, second)
        odd = (card for card in rest if rest.count(card) % 2)
        cards = second if events.Tied in by_kind else next(odd, second), second
    return _part("surround", "banners", scene, by_kind, events, () if scene.set_up else cards)
