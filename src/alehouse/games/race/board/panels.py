"""What lies round the map: the time track, the players, the objectives and the two expansions."""

from functools import lru_cache

from markupsafe import Markup
from msgspec import Struct

from alehouse.drawing import joined
from alehouse.drawing.board import Scene, Score
from alehouse.games.race.board import pictures
from alehouse.games.race.expansions.market import COLOURS
from alehouse.games.race.map import TRANSPORTS
from alehouse.games.race.rules import objectives, scoring
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.state import Racer, RaceState
from alehouse.games.race.text import words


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
    total, *lines = sheet(state)
    totals = total.points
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
        "race-score": pictures.remembered(
            "panels.score", names, tuple(lines), totals, state.actor is None
        ),
        "race-racers": joined(_racer(state, n, names[n], totals[n]) for n in range(game.players)),
        "race-goals": pictures.remembered("panels.goals", *goals),
        "race-market": pictures.remembered("panels.market", _levels(levels))
        if game.rules.market
        else Markup(),
        "race-dice": _dice_board(state),
    }


@lru_cache(maxsize=16)  # all who watch a table are shown the same
def sheet(state: RaceState) -> tuple[Score, ...]:
    """The totals, and then each source that has any points."""
    sheets = [_sheet(state, seat) for seat in range(state.game.players)]
    lines = (Score(label, tuple([s[key] for s in sheets])) for key, label in words.SOURCES.items())
    total = Score("Points", tuple(sum(each.values()) for each in sheets))
    return total, *(line for line in lines if any(line.points))


@lru_cache(maxsize=4096)
def _goals(game: RaceBase, racer: Racer, *rows: tuple[int, ...]) -> tuple[tuple[Goal, ...], ...]:
    return tuple(tuple(goal(game, racer, card) for card in row) for row in rows)


def goal(game: RaceBase, racer: Racer, card: int) -> Goal:
    return _goal(game, card, *objectives.progress(game, racer, card))


@lru_cache(maxsize=1024)
def _goal(game: RaceBase, card: int, has: int, needs: int) -> Goal:
    objective = game.map.objectives[card]
    text, points = objectives.text(game, card), objectives.points(game, card)
    far_flung = any(need.places or need.kind == "trappist" for need in objective.needs)
    return Goal(card, objective.name, text, points, has, needs, far_flung)


def _sheet(state: RaceState, seat: int) -> dict[str, int]:
    """A player's score, if the race ended now with them at home."""
    if state.actor is None:
        return scoring.breakdown(state, seat)
    sheet = scoring.earned(state, seat) | scoring.at_the_end(state, seat) | {"late": 0}
    sheet["souvenirs"] += scoring.nightly(state.racers[seat], state.game.numbers)
    return sheet


@lru_cache(maxsize=1024)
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
    return pictures.remembered("panels.dice", rows, len(pool.aside))
