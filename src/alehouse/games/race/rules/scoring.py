"""Points: where each came from, and who wins."""

from msgspec.structs import replace

from alehouse.games.race.expansions.dice_master import SET_POINTS
from alehouse.games.race.map import GRAND_PLACE, Numbers
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import objectives
from alehouse.games.race.rules.base import RaceBase
from alehouse.games.race.rules.state import Racer, RaceState


def earned(state: RaceState, seat: int) -> dict[str, int]:
    """The points that a player has scored along the way."""
    game, numbers, racer = state.game, state.game.numbers, state.racers[seat]
    return {
        "tastings": len(racer.tasted) * numbers.taste_points,
        "toasts": racer.toasts * numbers.toast_points + racer.toasted * numbers.toasted_points,
        "drinks": racer.drinks * numbers.on_board_points,
        "objectives": sum(objectives.points(game, card) for card in racer.cards),
        "dice_sets": racer.dice_sets * SET_POINTS,
        "souvenirs": racer.souvenirs,
    }


def at_the_end(state: RaceState, seat: int) -> dict[str, int]:
    """What the final count would add as things stand, for a player who gets home in time."""
    game, numbers, racer = state.game, state.game.numbers, state.racers[seat]
    met = [card for card in state.cards.final if objectives.meets(game, racer, card)]
    return {
        "breweries": len(racer.visited) * numbers.brewery_points,
        "specials": len(racer.visited & game.specials) * numbers.special_points,
        "colour_sets": colour_sets(game, racer.visited) * numbers.colour_set_points,
        "final_objectives": sum(objectives.points(game, card) for card in met),
        "cheeses": racer.cheeses * numbers.cheese_points,
        "beers": sum(racer.backpack) // numbers.beers_per_point,
        "dice": state.dice.points(seat) if state.dice else 0,
    }


def colour_sets(game: RaceBase, visited: frozenset[int]) -> int:
    return min(len(visited & breweries) for breweries in game.by_colour)


def as_it_stands(state: RaceState, seat: int) -> int:
    """A player's points with the final count, which the track leaves out until the end."""
    return sum(earned(state, seat).values()) + sum(at_the_end(state, seat).values())


def for_a_visit(game: RaceBase, place: int) -> int:
    return game.numbers.brewery_points + (place in game.specials) * game.numbers.special_points


def for_a_bottle(game: RaceBase, place: int) -> int:
    """What being first at a brewery scores every night."""
    return game.numbers.bottle_points + (place in game.specials) * game.numbers.coaster_points


def got_home(state: RaceState, seat: int) -> bool:
    """At the end: at the Grand-Place, and not past the last day's end."""
    racer = state.racers[seat]
    return racer.place == GRAND_PLACE and racer.time <= state.game.days[-1]


def breakdown(state: RaceState, seat: int) -> dict[str, int]:
    """A player's score by its sources. The final count joins it when the game is over."""
    if state.actor is not None:
        return earned(state, seat)
    late = 0 if got_home(state, seat) else -state.game.numbers.late_penalty
    return earned(state, seat) | at_the_end(state, seat) | {"late": late}


def score(state: RaceState, seat: int) -> int:
    return sum(breakdown(state, seat).values())


def standings(state: RaceState) -> list[tuple[int, int]]:
    return [(score(state, seat), len(racer.visited)) for seat, racer in enumerate(state.racers)]


def winners(state: RaceState) -> tuple[int, ...]:
    """Most points wins, then most breweries; then the win is shared."""
    ranks = standings(state)
    return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))


def nightly(racer: Racer, numbers: Numbers) -> int:
    """What a player's bottles and coasters score at the end of every day."""
    return len(racer.bottles) * numbers.bottle_points + racer.coasters * numbers.coaster_points


def score_souvenirs(state: RaceState, events: e.Log) -> RaceState:
    for seat, racer in enumerate(state.racers):
        points = nightly(racer, state.game.numbers)
        events.append(e.Tallied(seat, len(racer.bottles), racer.coasters, points))
        state = state.with_racer(replace(racer, souvenirs=racer.souvenirs + points), seat)
    return state


def announce(state: RaceState, events: e.Log) -> None:
    for seat in range(len(state.racers)):
        points = breakdown(state, seat)
        events.append(e.Finished(seat, sum(points.values()), got_home(state, seat), points))
