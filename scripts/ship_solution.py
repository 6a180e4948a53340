"""Solve Beer Buccaneers' default rules again, and replace the solution and card in the package."""

import alehouse
from alehouse.games.buccaneers.bots import card, solutions, solver

if __name__ == "__main__":
    game = alehouse.load("buccaneers")
    solutions.SHIPPED.write_bytes(solutions.packed(game, solver.solve(game, print)))
    card.SHIPPED.write_bytes(solutions.packed(game, card.work_out(game)))
