"""What lies round the map: the time track, the players, the objectives and the two expansions."""

from functools import lru_cache

from markupsafe import Markup
from msgspec import Struct

from alehouse.core.caches import weak_cache
from alehouse.drawing import joined
from alehouse.drawing.board import Scene
from alehouse.games.race.board import pictures, sheet, tips
from alehouse.games.race.expansions.dice_master import BLACK_THREE, SET_POINTS, DicePool
from alehouse.games.race.expansions.market import COLOURS
from alehouse.games.race.map import GRAND_PLACE, TRANSPORTS
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules import objectives
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.state import Racer, RaceState
from alehouse.games.race.text import cards, words
from alehouse.language import _, by_language


class Goal(Struct, frozen=True):
    """An objective, as one player stands towards it."""

    card: int
    name: str
    text: str
    points: int
    has: int
    needs: int
    far_flung: bool


def parts(state: RaceState, scene: Scene, seat: int) -> dict[str, Markup]:
    game, racer = state.game, state.racers[seat]
    names = pictures.players(scene)
    totals = sheet.totals(state)
    clocks = tuple((other.time, other.asleep) for other in state.racers)
    levels = state.market.levels if state.market else ()
    held = pictures.dice(state.dice.held[seat]) if state.dice else None
    rows = objectives.open_cards(state), state.cards.final, objectives.next_cards(state)
    goals = _goals(game, racer, *map(tuple, rows))
    limits = game.numbers.too_drunk_to_cycle, game.numbers.max_alcohol
    own = names, totals, seat, racer.alcohol, limits, _pack(racer.backpack), racer.cheeses
    return {
        "race-track": pictures.remembered(
            "panels.track", state.day, game.days, clocks, names, seat
        ),
        "race-tabs": pictures.remembered("panels.tabs", *own, goals[0], _levels(levels), held),
        "race-racers": joined(_racer(state, n, names[n], totals[n]) for n in range(game.players)),
        "race-goals": pictures.remembered("panels.goals", *goals),
        "race-market": pictures.remembered("panels.market", _levels(levels), words.colour)
        if game.rules.market
        else Markup(),
        "race-dice": _dice_board(state),
    }


def score(state: RaceState, scene: Scene) -> Markup:
    names, over = pictures.players(scene), state.actor is None
    return pictures.render("panels.score", names, sheet.lines(state), sheet.totals(state), over)


@by_language(weak_cache(4096))
def _goals(game: RaceBase, racer: Racer, *rows: tuple[int, ...]) -> tuple[tuple[Goal, ...], ...]:
    return tuple(tuple(goal(game, racer, card) for card in row) for row in rows)


def goal(game: RaceBase, racer: Racer, card: int) -> Goal:
    return _goal(game, card, *objectives.progress(game, racer, card))


@by_language(weak_cache(1024))
def _goal(game: RaceBase, card: int, has: int, needs: int) -> Goal:
    objective = game.map.objectives[card]
    name, text = cards.name(game, card), cards.text(game, card)
    far_flung = any(need.places or need.kind == "trappist" for need in objective.needs)
    return Goal(card, name, text, objectives.points(game, card), has, needs, far_flung)


@by_language(lru_cache(1024))
def _pack(backpack: tuple[int, ...]) -> tuple[tuple[Markup, int], ...]:
    return tuple(zip(map(pictures.cube, COLOURS), backpack, strict=True))


def _levels(levels: tuple[int, ...]) -> tuple[tuple[str, int], ...]:
    return tuple(zip(COLOURS, levels, strict=False))


def _racer(state: RaceState, seat: int, player: tuple[str, str], total: int) -> Markup:
    racer, numbers = state.racers[seat], state.game.numbers
    return pictures.remembered(
        "panels.racer",
        seat,
        *player,
        total,
        state.actor is not None and seat == state.mover,
        (racer.alcohol, (numbers.too_drunk_to_cycle, numbers.max_alcohol)),
        _pack(racer.backpack),
        (racer.cheeses, len(racer.bottles), racer.coasters),
        pictures.dice(state.dice.held[seat] if state.dice else ()),
    )


def _dice_board(state: RaceState) -> Markup:
    if not (pool := state.dice):
        return Markup()
    signs = dict(zip(TRANSPORTS, ("bike", "train", "hitch"), strict=True))
    if state.game.rules.taxi_only:
        signs["hitchhiking"] = "taxi"
    rows = tuple(
        (
            signs[kind.transport],
            kind.colour,
            kind.count,
            tuple(die.face for die in pool.board if die.colour == kind.colour),
        )
        for kind in reversed(state.game.numbers.dice)
    )
    return pictures.remembered(
        "panels.dice", rows, len(pool.aside), *_dice_rules(state.game), words.colour
    )


@by_language(weak_cache(64))
def _dice_rules(game: RaceBase) -> tuple[str, str]:
    """Where a black die is earned at this table, and what dice are good for."""
    black = _black_dice(game)
    if game.rules.rolled_black:
        black += " " + _("A failed hitchhike earns an X, while any lies aside.")
    return black, _(
        "A trip between breweries earns the die of its transport and time. One die buys 1 TU or "
        "1 beer, two buy 2, {pair} a free trip or 4 beers, and one of each colour {points} points.",
        pair=_(tips.PAIRS[game.dice_master.identical]),
        points=SET_POINTS,
    )


def _black_dice(game: RaceBase) -> str:
    master, pool = game.dice_master, DicePool((BLACK_THREE,), (), (), ())
    routes = {
        frozenset((here, go.place))
        for here, trips in game.departures.items()
        for go, time in trips.items()
        if master.earned(pool, m.FOR_DICE[go.way], time, time, {here, go.place} - {GRAND_PLACE})
    }
    if not routes:
        return _("No route on this map earns a black die.")
    by_taxi, time = game.rules.taxi_only, BLACK_THREE.face
    if len(routes) > 1 and by_taxi:
        return _("Black dice: any taxi ride of {time} TU between breweries.", time=time)
    if len(routes) > 1:
        return _("Black dice: any hitchhike of {time} TU between breweries.", time=time)
    one, other = map(game.map.name_of, sorted(*routes))
    if by_taxi:
        return _("Black dice: the taxi ride between {one} and {other}.", one=one, other=other)
    return _("Black dice: the hitchhike between {one} and {other}.", one=one, other=other)
