"""The judge of a game that brings none: it plays on at random and counts the wins."""

from collections.abc import Callable, Sequence
from random import Random

from alehouse.bots.judge import Advice, Judge
from alehouse.core.game import CHANCE, State, View
from alehouse.core.match import draw, shares

# Effort is counted in moves played, so that long games get fewer playouts and take no longer.
GLANCE = 4_000
QUICK = 8_000
THOROUGH = 100_000
MOST_ROUNDS = 400
LONGEST_PLAYOUT = 2_000


class PlayoutJudge(Judge):
    noise = 0.05  # twice the standard error of a chance from MOST_ROUNDS playouts

    def standing(self, state: State) -> tuple[float, ...]:
        return _compare(lambda _: [state], GLANCE)[0]

    def advise(self, view: View, *, quick: bool = False) -> Advice:
        seat, moves = view.seat, view.moves()
        assert seat is not None

        def outcomes(rng: Random) -> list[State]:
            state = view.sample(rng)
            return [state.play(move) for move in moves]

        chances = _compare(outcomes, QUICK if quick else THOROUGH, seat)
        rated = [(move, chance[seat]) for move, chance in zip(moves, chances, strict=True)]
        return sorted(rated, key=lambda pair: -pair[1])


def _compare(
    deal: Callable[[Random], Sequence[State]], effort: int, seat: int | None = None
) -> list[tuple[float, ...]]:
    """Every seat's chance in each of the states that `deal` gives, round after round."""
    rounds: list[list[tuple[float, ...]]] = []
    while effort > 0 and len(rounds) < MOST_ROUNDS:
        seed = len(rounds)
        played = [_play_out(state, seed, seat) for state in deal(Random(seed))]
        rounds.append([result for result, _ in played])
        effort -= sum(length for _, length in played)
    return [
        tuple(sum(wins) / len(rounds) for wins in zip(*results, strict=True))
        for results in zip(*rounds, strict=True)
    ]


def _play_out(state: State, seed: int, seat: int | None) -> tuple[tuple[float, ...], int]:
    """The shares of the win and the moves played. A game that doesn't end is shared by all.

    Each turn draws on a stream of its own. So two moves meet the same luck in all later turns,
    and the difference between them shows in far fewer playouts.
    """
    players = state.game.players
    rng, turns = Random(-seed - 1), [0] * players
    for length in range(LONGEST_PLAYOUT):
        actor = state.actor
        if actor is None:
            return shares(state), length
        if actor is CHANCE:
            state = state.play(draw(state, rng))
            continue
        if actor != seat:
            seat = actor
            turns[seat] += 1
            rng.seed((seed * LONGEST_PLAYOUT + turns[seat]) * players + seat)
        state = state.play(rng.choice(state.moves()))
    return (1 / players,) * players, LONGEST_PLAYOUT
