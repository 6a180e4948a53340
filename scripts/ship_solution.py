"""Solve Beer Buccaneers' default rules again, and replace the solution and card in the package."""

from alehouse.games.buccaneers import card, solutions, solver
from alehouse.games.buccaneers.house_rules import BuccaneersRules

if __name__ == "__main__":
    rules = BuccaneersRules()
    solutions.SHIPPED.write_bytes(solutions.packed(rules, solver.solve(rules, print)))
    card.SHIPPED.write_bytes(solutions.packed(rules, card.work_out(rules)))
