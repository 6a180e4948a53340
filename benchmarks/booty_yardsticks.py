"""Fixed opponents that Booty's bots are measured against."""

import time
from functools import cache
from heapq import nlargest

import alehouse
from alehouse.games.booty.bots.threats import pairs_in, threats_on
from alehouse.games.booty.bots.turns import pick, plans
from alehouse.games.booty.rules.cards import HAND, SWORD
from alehouse.games.booty.rules.grid import moved, squares_of
from alehouse.games.booty.rules.moves import Pirate

GUESSES = 64
SHORTLIST = 12
# Worths are in coins won from the rival.
WIN = 10.0
SWORD_WORTH = 0.25
VARIETY_WORTH = 0.02


class LargestPlunder(alehouse.Bot):
    """Takes the most coins that its two cards can, and is otherwise random."""

    def decide(self, view, moves):
        if isinstance(moves[0], Pirate):
            return self.rng.choice(moves)
        state = view.sample(self.rng)
        return max(moves, key=lambda move: (self.most(view, state, move), self.rng.random()))

    def most(self, view, state, move):
        coins = moved(view.table.coins, move.square)
        if view.plays_left == 1:
            return self.haul(view, coins)
        return max(self.haul(view, moved(coins, then.square)) for then in state.play(move).moves())

    def haul(self, view, coins):
        return len(self.game.grid.runs(coins))


class RichestPlunder(LargestPlunder):
    """Has learnt that only the rival's columns pay, and still doesn't look ahead."""

    def haul(self, view, coins):
        return self.game.grid.owed(self.game.grid.runs(coins))[1 - view.seat]


class Reckoner(alehouse.Bot):
    """Maximises its plunder less the expected reply.

    It tries every turn, counts cards, puts the pirate on his best square, and saves sword arms.
    """

    def decide(self, view, moves):
        (deduction,) = view.deductions()
        sure, table = deduction.sure[1 - view.seat], view.table
        hands = (
            sure + tuple(self.rng.sample(deduction.pool, HAND - len(sure))) for _ in range(GUESSES)
        )
        guesses, threats = [pairs_in(hand) for hand in hands], threats_on(self.game.grid)

        @cache
        def chance(pairs):
            return len([guess for guess in guesses if guess & pairs]) / GUESSES

        def reply(coins, pirate, booty):
            one, two, three = map(chance, threats.against(view.seat, coins, pirate))
            first, second, third = (WIN if owed > booty else owed for owed in (1, 2, 3))
            return one * first + two * (second - first) + three * (third - second)

        def safety(move):
            square = move.square or table.pirate
            on_coin = square is not None and table.coins[square.column] == square.row
            return on_coin / 1000 - reply(table.coins, square, table.booty[view.seat])

        if table.phase == "pirate":
            return pick(moves, safety, self.rng)
        return self.play_cards(view, moves, reply)

    def play_cards(self, view, moves, reply):
        grid, booty, rival = self.game.grid, view.table.booty, 1 - view.seat

        def worth(plan, squares=()):
            plundered = grid.runs(plan.coins)
            won = grid.owed(plundered)[rival] if plundered else 0
            if won > booty[rival]:
                return 2 * WIN
            if view.turns_left == 1:
                return WIN * won
            coins = grid.bury(plan.coins, plundered)
            squares = squares or squares_of(coins)
            lost = min(reply(coins, square, booty[view.seat] + won) for square in squares)
            return won - lost + hand_worth(plan.kept)

        # Of the plans that leave the coins alike, only the one that keeps the best cards matters.
        by_hand = sorted(plans(view, moves), key=lambda plan: hand_worth(plan.kept))
        distinct = list({plan.coins: plan for plan in by_hand}.values())
        self.rng.shuffle(distinct)
        squares = grid.squares()
        return max(nlargest(SHORTLIST, distinct, key=worth), key=lambda p: worth(p, squares)).move


@cache
def hand_worth(kept):
    return SWORD_WORTH * kept.count(SWORD) + VARIETY_WORTH * len(set(kept))


class SpielSearch(alehouse.Bot):
    """OpenSpiel's Python ISMCTS with random playouts, and `allowance()` seconds a turn."""

    def __init__(self, allowance, game, rng):
        import numpy as np
        from open_spiel.python.algorithms import ismcts, mcts

        from alehouse.adapters.open_spiel import register

        super().__init__(game, rng)
        self.allowance, self.spent, self.playouts = allowance, 0.0, 0
        given = game.rules.changed()
        if flags := given.get("jolly_rogers"):
            given["jolly_rogers"] = f"[{' '.join(flags)}]"
        self.spiel = register()["alehouse_booty"](given)
        dice = np.random.RandomState(rng.getrandbits(32))
        playout = mcts.RandomRolloutEvaluator(random_state=dice)
        self.search = ismcts.ISMCTSBot(self.spiel, playout, 2.0, 0, random_state=dice)
        self.search.set_resampler(
            lambda state, seat: state.resample_from_infostate(seat, rng.random)
        )

    def decide(self, view, moves):
        from alehouse.adapters.open_spiel import Memory

        state = self.spiel.new_initial_state()
        state.memory = Memory(view.sample(self.rng), 0, state.memory.seen)
        affordable = self.allowance() / 3 * self.playouts / self.spent if self.spent else 0
        playouts = self.search._max_simulations = 2 + int(affordable)
        began, action = time.process_time(), self.search.step(state)
        self.spent += time.process_time() - began
        self.playouts += playouts
        return self.game.parse(state.action_to_string(view.seat, action))
