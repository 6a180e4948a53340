"""What the contract suite can't know about the race, and a quick way to set a scene."""

from collections import Counter
from functools import cache
from random import Random

from hypothesis import strategies as st
from msgspec.structs import replace

import alehouse
from alehouse.core.match import draw
from alehouse.games.race.companion.rules import events as companion_events
from alehouse.games.race.expansions.dice_master import DicePool, Die
from alehouse.games.race.expansions.market import Market
from alehouse.games.race.map import our_map
from alehouse.games.race.rules import beers, events
from alehouse.games.race.rules.state import Stage

EVENTS, COMPANION_EVENTS = events.EVENTS, companion_events.EVENTS


def village(objectives=(), **numbers):
    """An owner's small map, as data, with the specification's numbers unless others are given.

    7 - 0 - 1 - 2 - 15 - 28, and 1 - 15, which can only be cycled.
    """

    def place(number, name, colour=None, **kinds):
        at = {"latitude": 50 + number / 50, "longitude": 4 + number % 3 / 5}
        return {"number": number, "name": name, "colour": colour, **at, **kinds}

    def route(here, there, *times):
        transports = ("bicycle", "public_transport", "hitchhiking")
        return {"ends": [here, there], **dict(zip(transports, times, strict=True))}

    return {
        "name": "Village",
        "places": [
            place(0, "Grand-Place"),
            place(1, "Mill", "yellow"),
            place(2, "Farm", "brown", cheese=True),
            place(7, "Forge", "black"),
            place(15, "Abbey", "red", trappist=True, special=True),
            place(28, "Priory", "red", trappist=True, special=True),
        ],
        "routes": [
            route(0, 1, 1, 1, 1),
            route(0, 7, 2, 2, 1),
            route(1, 2, 3, 2, 2),
            route(1, 15, 6, None, None),
            route(2, 15, 4, 3, 3),
            route(15, 28, 9, 7, 3),
        ],
        "numbers": our_map().numbers.model_dump(mode="json") | numbers,
        "objectives": list(objectives),
    }


def card(level, name, count, at_least, **filters):
    return {
        "level": level,
        "name": name,
        "needs": [{"count": count, "at_least": at_least, **filters}],
    }


ODD_MAP = village(
    [
        card(1, "Sip", "tasted", 1),
        card(1, "Crate", "beers", 4),
        card(2, "Wheels", "trips", 2, transport="bicycle"),
        card(3, "Monks", "visited", 2, kind="trappist"),
    ],
    taste_time=0,
    toast_time=0,
    cheese_time=1,
    buy_beers=8,
    backpack=24,
    bribe_beers=3,
    max_alcohol=4,
    too_drunk_to_cycle=2,
    night_sobers=0,
    hangover_time=3,
    late_odds=[1, 1],
    failed_hitchhike_time=3,
    open_objectives=1,
    next_objectives=0,
    black_route=[],
)


def as_measured(board, brown="bicycle"):
    """A map's data with its places in centimetres on a printed board, and one set of brown dice."""
    places = [dict(place) for place in board["places"]]
    for place in places:
        place["x"] = round((place.pop("longitude") - 2.4) * 14, 1)
        place["y"] = round((51.6 - place.pop("latitude")) * 22, 1)
    dice = board["numbers"]["dice"]
    dice = [each | {"colour": "brown"} if each["transport"] == brown else each for each in dice]
    return board | {"places": places, "numbers": board["numbers"] | {"dice": dice}}


@st.composite
def _rules(draw):
    rules = {"days": draw(st.lists(st.integers(8, 16), min_size=1, max_size=3))}
    rules["even_start"] = draw(st.booleans())
    if draw(st.integers(0, 3)) == 3:
        rules["market"] = False
    else:
        rules |= {option: draw(st.booleans()) for option in ("taxi_only", "three_beers")}
    if draw(st.integers(0, 3)) == 3:
        rules["dice_master"] = False
    else:
        rules["rolled_black"] = not rules.get("taxi_only") and draw(st.booleans())
        rules["identical"] = draw(st.sampled_from(["value", "colour", "both"]))
        rules["black_route"] = draw(st.sampled_from(["named", "any"]))
    measured = {"map": as_measured(village())}
    return rules | draw(st.sampled_from([{}, {}, {"map": village()}, {"map": ODD_MAP}, measured]))


RULES = _rules()


def conserved(state):
    numbers, racers = state.game.numbers, state.racers
    if pool := state.dice:
        lying = [*pool.board, *pool.aside, *(die for hand in pool.held for die in hand)]
        colours = Counter([*(die.colour for die in lying), *pool.unrolled])
        assert colours == {dice.colour: dice.count for dice in numbers.dice}
        assert not (pool.unrolled and isinstance(state.actor, int))
    if state.market:
        assert sum(state.market.levels) == 10
    bottles = [place for racer in racers for place in racer.bottles]
    assert sorted(bottles) == sorted({place for racer in racers for place in racer.visited})
    cards = [*state.cards.row, *state.cards.deck, *state.cards.final]
    cards += [card for racer in racers for card in racer.cards]
    assert len(cards) == len(set(cards))
    assert set(state.game.decks[min(state.day, 1) + 1]) <= set(cards)
    assert sum(racer.toasts for racer in racers) == len(state.toasts)
    for racer in racers:
        assert min(racer.backpack) >= 0
        assert sum(racer.backpack) <= numbers.backpack
        assert 0 <= racer.alcohol <= numbers.max_alcohol
        assert racer.coasters == len(racer.bottles & state.game.specials)
        assert racer.tasted | racer.bought <= racer.visited


def dice(text):
    return tuple(sorted(map(Die.parse, text.split())))


@cache
def _village_map():
    return alehouse.load("race", 2, {"map": village()}).map


def scene(rules=None, *, players=2, held="", board="", aside="", levels=(2, 3, 2, 3), **racer):
    """Seat 0 to act in the village, far behind the others, who wait at the Grand-Place.

    Keywords set seat 0's racer; `backpack` is a dict. `levels` are black, yellow, red and brown.
    """
    game = alehouse.load("race", players, {"map": _village_map()} | (rules or {}))
    state, rng = game.start(), Random(1)
    while state.actor is alehouse.CHANCE:
        state = state.play("first 1" if state.stage is Stage.LOT else draw(state, rng))
    backpack = racer.pop("backpack", {})
    first = replace(
        state.racers[0],
        backpack=beers.gathered(Counter(backpack).elements()),
        visited=frozenset({racer.get("place", 0)} - {0}),
        **racer,
    )
    ahead = replace(state.racers[1], time=game.days[0] - 1)
    hands = (dice(held), *[()] * (players - 1))
    return replace(
        state,
        racers=(first, *[ahead] * (players - 1)),
        market=state.market and Market(levels),
        dice=state.dice and DicePool(dice(board), dice(aside), hands, ()),
    )


def play(state, *moves):
    for move in moves:
        state = state.play(move)
    return state


def listed(state, verb=""):
    return [str(move) for move in state.moves() if str(move).startswith(verb)]
