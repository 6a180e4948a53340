"""A view's knowledge, held to a brute force that follows every pair of hands through a game."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from support.booty import CARDS, conserved, random_steps, twin

import alehouse
from alehouse import IllegalMove
from alehouse.games.booty.rules.cards import PACK, minus
from alehouse.games.booty.rules.counting import Shuffle, deduce_as_spectator


def packed(cards, seat=0):
    """A hand as an integer with three bits to count each card, since a spectator keeps 50,000."""
    return sum(8**card for card in cards) << 24 * seat


def count(world, seat, card):
    return world >> 24 * seat + 3 * card & 7


class Watcher:
    """Keeps every pair of hands that fits the events told to a seat."""

    def __init__(self):
        self.worlds, self.face_down = {0}, Counter(PACK)

    def hear(self, event):
        seen, seat = CARDS.get(event.facts.get("card")), event.seat
        if event.kind in ("dealt", "drew"):
            drawn = {card: packed([card], seat) for card in ([seen] if seen else set(PACK))}
            self.worlds = {w + one for card, one in drawn.items() for w in self.with_in_deck(card)}
        elif event.kind == "turned_up":
            self.worlds = set(self.with_in_deck(seen))
            self.face_down[seen] -= 1
        elif event.kind == "slid":
            one = packed([seen], seat)
            self.worlds = {world - one for world in self.worlds if count(world, seat, seen)}
            self.face_down[seen] -= 1
        elif event.kind == "shuffled":
            self.face_down = Counter(PACK)

    def with_in_deck(self, card):
        copies, shift = self.face_down[card], 3 * card
        return [world for world in self.worlds if (world + (world >> 24)) >> shift & 7 < copies]


def allowed_by(view):
    worlds = set()
    for deduction in view.deductions():
        (first, second), sizes = deduction.sure, view.hand_sizes
        for some in set(combinations(deduction.pool, sizes[0] - len(first))):
            base = packed(first + some) + packed(second, 1)
            rest = combinations(minus(deduction.pool, *some), sizes[1] - len(second))
            worlds |= {base + packed(more, 1) for more in set(rest)}
    return worlds


def check(view, worlds):
    assert allowed_by(view) == worlds
    for seat, known in enumerate(view.known()):
        hands = {world >> 24 * seat & 8**8 - 1 for world in worlds}
        for card in set(PACK):
            assert known.count(card) == min(count(hand, 0, card) for hand in hands)


@pytest.mark.parametrize("seed", range(6))
def test_a_player_knows_all_that_could_be_worked_out_and_no_more(seed):
    seat, watcher = seed % 2, Watcher()
    steps = random_steps(seed, turn_limit=30, coins=30)
    for step in steps:
        for event in step.told(seat):
            watcher.hear(event)
        check(step.after.view(seat), watcher.worlds)
    assert len(steps[-1].after.table.shuffles) == 3


@pytest.mark.parametrize("seed", range(2))
def test_so_does_a_spectator(seed):
    watcher = Watcher()
    for step in random_steps(seed, turn_limit=27, coins=30):
        for event in step.told(None):
            watcher.hear(event)
        # Counting tells most, and is quickest to check, when few pairs fit.
        if len(watcher.worlds) < 3000:
            check(step.after.view(None), watcher.worlds)


def test_a_spectator_remembers_through_a_shuffle():
    first = Shuffle(((), ()), (1, 1, 1, 1, 6, 6, 6, 6, 7), (4, 5))
    # The deck had no 1, so seat 1 held all four, and had room for only one of the 6s.
    played = ((2, 6, 2, 3), (1, 1, 1, 1))
    second = Shuffle(played, (2, 3, 3, 4, 5, 6, 6, 6, 7), (5, 4))
    deductions = deduce_as_spectator((first, second), ((), ()), PACK)
    assert min(deduction.sure[0].count(6) for deduction in deductions) == 2


@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_sample_gives_its_view_back_and_plays_on(seat):
    rng = Random(4)
    for step in random_steps(7, turn_limit=22, coins=30)[::5]:
        view = step.after.view(seat)
        match = alehouse.Match(view.game)
        match.state = view.sample(rng)
        assert match.state.view(seat) == view
        for later in match.steps([alehouse.bot("random", view.game, 1)] * 2, rng, limit=50):
            conserved(later.after)
        for watcher in (0, 1, None):
            for hand, known in zip(
                match.state.hands, match.state.view(watcher).known(), strict=True
            ):
                assert not minus(known, *hand)


def outcome(state, move):
    try:
        return state.step(move).told(state.actor)
    except IllegalMove as refusal:
        return str(refusal)


def test_nothing_that_a_seat_is_shown_depends_on_the_other_hand():
    rng, differed = Random(2), 0
    for step in random_steps(3, turn_limit=20, coins=30):
        state = step.before
        if isinstance(seat := state.actor, int):
            other = twin(state, seat, rng)
            differed += other != state
            assert other.view(seat) == state.view(seat)
            assert other.moves() == state.moves()
            for move in [step.move, *(f"card {name}" for name in CARDS)]:
                assert outcome(other, move) == outcome(state, move)
            for name in CARDS:
                assert outcome(other, f"play {name} c5") == outcome(state, f"play {name} c5")
    assert differed > 30
