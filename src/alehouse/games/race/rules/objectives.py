"""The objective cards: how they are dealt, met and taken."""

from functools import lru_cache

from msgspec.structs import replace

from alehouse.core.caches import weak_cache
from alehouse.core.game import Odds
from alehouse.games.race.rules import events as e
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.base import FINAL, RaceBase
from alehouse.games.race.rules.state import Cards, Racer, RaceState
from alehouse.language import ENGLISH, speaking


def meets(game: RaceBase, racer: Racer, card: int) -> bool:
    for count, at_least in game.needs[card]:  # noqa: SIM110 (run after every action; all() is slower)
        if count(racer) < at_least:
            return False
    return True


def progress(game: RaceBase, racer: Racer, card: int) -> tuple[int, int]:
    """How many of the things that a card asks for a player has, and how many it asks for."""
    needs = game.needs[card]
    return sum(min(count(racer), most) for count, most in needs), sum(most for _, most in needs)


def points(game: RaceBase, card: int) -> int:
    return game.numbers.objective_points[game.map.objectives[card].level - 1]


@weak_cache(1024)
def text(game: RaceBase, card: int) -> str:
    """For a view's JSON, which is in English whoever reads it."""
    with speaking(ENGLISH):
        return game.map.objectives[card].describe(game.map.by_number)


def open_cards(state: RaceState) -> tuple[int, ...]:
    return state.cards.row[: state.game.numbers.open_objectives]


def next_cards(state: RaceState) -> tuple[int, ...]:
    return state.cards.row[state.game.numbers.open_objectives :]


def unmet(state: RaceState, seat: int) -> list[int]:
    """The objectives in play that a player has yet to meet."""
    cards = (*open_cards(state), *state.cards.final)
    return [card for card in cards if not meets(state.game, state.racers[seat], card)]


@lru_cache(maxsize=16)  # a board asks for each neighbour's card
def named_places(state: RaceState, seat: int) -> frozenset[int]:
    """The places that those objectives name."""
    cards = (state.game.map.objectives[card] for card in unmet(state, seat))
    return frozenset(place for card in cards for need in card.needs for place in need.places)


def for_day(game: RaceBase, day: int, cards: Cards) -> Cards:
    """Level 1 is for the first day. Level 2 replaces it on the second, and stays."""
    return cards if day > 1 else Cards(final=cards.final, deck=game.decks[day + 1])


def to_deal(state: RaceState) -> tuple[int, ...]:
    """The cards of which one must be turned up now, if any must."""
    game, cards = state.game, state.cards
    if len(cards.final) < game.final_cards:
        return tuple([card for card in game.decks[FINAL] if card not in cards.final])
    return cards.deck if len(cards.row) < game.row_cards else ()


def deals(state: RaceState) -> Odds:
    return _evenly(to_deal(state))


@lru_cache(maxsize=4096)
def _evenly(cards: tuple[int, ...]) -> Odds:
    chance = 1 / len(cards)
    return tuple([(m.Deal(card), chance) for card in cards])


def deal(state: RaceState, card: int, events: e.Log) -> RaceState:
    cards = state.cards
    if card in cards.deck:
        where = "open" if len(cards.row) < state.game.numbers.open_objectives else "next"
        deck = tuple([other for other in cards.deck if other != card])
        cards = replace(cards, row=(*cards.row, card), deck=deck)
    else:
        where, cards = "final", replace(cards, final=(*cards.final, card))
    events.append(e.Dealt(None, card + 1, where))
    return replace(state, cards=cards)


def claim(state: RaceState, events: e.Log) -> RaceState:
    """The mover takes every open card that they meet. The next ones count from the next action."""
    game, racer, were_open = state.game, state.racer, open_cards(state)
    met = [card for card in were_open if meets(game, racer, card)]
    if not met:
        return state
    row = tuple(card for card in state.cards.row if card not in met)
    state = replace(state, cards=replace(state.cards, row=row))
    for card in met:
        events.append(e.Claimed(state.mover, card + 1, points(game, card)))
    events += [e.Opened(None, card + 1) for card in open_cards(state) if card not in were_open]
    return state.with_racer(replace(racer, cards=(*racer.cards, *met)))
