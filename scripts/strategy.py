"""Work out the tables of docs/strategy.md from the solution, and write them into that page."""

import argparse
import re
import statistics
from collections import defaultdict
from itertools import product
from pathlib import Path
from random import Random

import alehouse
from alehouse.games.buccaneers.bots.card import COLUMNS, card, met
from alehouse.games.buccaneers.bots.engine import engine
from alehouse.games.buccaneers.bots.solutions import islands
from alehouse.games.buccaneers.rules.dice import DIE, JUG, SHIELD, Colour
from alehouse.games.buccaneers.rules.island import RAMPARTS, Island
from alehouse.games.buccaneers.rules.moves import AGAIN, STOP
from alehouse.games.buccaneers.rules.state import seen

PAGE = Path(__file__).parents[1] / "docs" / "strategy.md"
GAME = alehouse.load("buccaneers")
ENGINE = engine(GAME)
SCORES = (0, 2, 4, 6, 8, 9)
FEWEST = 30
"""A share of fewer decisions than this is not shown."""

chance = ENGINE.solution.chance


def table(head, *rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in (head, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(head), *lines[1:]])


def share(flags):
    return f"{statistics.fmean(flags):.0%}" if len(flags) >= FEWEST else ""


def edge():
    starts = range(4)
    return table(
        ["Second player's head start", *starts],
        ["First player wins", *(f"{chance(Island(), Island(start)):.2%}" for start in starts)],
    )


def scores():
    rows = (
        [f"You have {mine}", *(f"{chance(Island(mine), Island(theirs)):.0%}" for theirs in SCORES)]
        for mine in SCORES
    )
    return table(["Rival has", *SCORES], *rows)


def ramparts():
    def worth(score, better, worse):
        return f"{100 * (chance(better, Island(score)) - chance(worse, Island(score))):+.1f}"

    level = SCORES[:-1]
    rows = [
        [f"{n} standing, not {n - 1}", *(worth(s, Island(s, n), Island(s, n - 1)) for s in level)]
        for n in range(RAMPARTS, 0, -1)
    ]
    point = ["One more point", *(worth(s, Island(s + 1), Island(s)) for s in level)]
    return table(["Both players have", *level], *rows, point)


def raids():
    gains = [
        chance(mine, theirs.after_raid(False)) - chance(mine, theirs)
        for mine, theirs in product(islands(GAME.rules.target), repeat=2)
        if theirs.ramparts
    ]
    return (
        f"Felling one of the rival's ramparts helps in {sum(gain > 0 for gain in gains):,} of the "
        f"{len(gains):,} positions that allow it, by up to {100 * max(gains):.1f}."
    )


def stopping(played):
    stops, jugs = defaultdict(list), range(7)
    for state, move in played:
        if AGAIN in state.moves() and not wins(state):
            stops[state.turn.skulls, state.island.exposed, state.at_stake].append(not move.again)
    rows = (
        [
            f"{name}, {'1 rampart or none' if exposed else '2 or 3 ramparts'}",
            *(share(stops[skulls, exposed, at_stake]) for at_stake in jugs),
        ]
        for (skulls, name), exposed in product(enumerate(COLUMNS), (False, True))
    )
    return table(["Jugs at stake", *jugs], *rows)


def leaving(played):
    free = [(state, move) for state, move in played if move.again and AGAIN in state.moves()]

    def left(die):
        return share([die in move.leave for state, move in free if die in state.turn.showing])

    rows = (
        [f"A {face} is left", *(left(DIE[colour, face]) for colour in Colour)]
        for face in (SHIELD, JUG)
    )
    return table(["", *(str(colour).capitalize() for colour in Colour)], *rows)


def third_shield(played):
    goes_on, standing = defaultdict(list), range(RAMPARTS, 0, -1)
    for state, move in played:
        may = any(choice.again for choice in state.moves())
        if may and state.turn.lock().shielded and not wins(state):
            goes_on[state.turn.skulls, state.island.ramparts].append(move.again)
    rows = (
        [name, *(share(goes_on[skulls, number]) for number in standing)]
        for skulls, name in enumerate(COLUMNS)
    )
    return table(["Ramparts standing", *standing], *rows)


def wins(state):
    return state.stopping().won


def coaster():
    rule = card(GAME)
    lines = (f"{number}. {line}" for number, line in enumerate(rule.lines, 1))
    return "\n".join([*lines, "", table(*rule.table)])


class ByTheCard(alehouse.Bot):
    def decide(self, view, moves):
        return card(GAME).move(seen(view))


class TwoSkulls(alehouse.Bot):
    def decide(self, view, moves):
        state = seen(view)
        if state.phase == "raid":
            return moves[0]
        return STOP if wins(state) or state.turn.skulls == 2 or AGAIN not in moves else AGAIN


def cost(games):
    """Against perfect play, luck cancels out: a player wins half, less the errors that it makes."""
    players = {
        "The coaster": ByTheCard(GAME, Random(1)),
        "Lock everything, stop at two skulls": TwoSkulls(GAME, Random(1)),
        "The `medium` bot": alehouse.bot("medium", GAME, 1),
        "The `easy` bot": alehouse.bot("easy", GAME, 1),
    }
    rows = []
    for name, player in players.items():
        errors = [error(player, number) for number in range(games)]
        mean, reach = statistics.fmean(errors), 1.96 * statistics.stdev(errors) / games**0.5
        rows.append([name, f"{0.5 - mean:.1%}", f"{100 * mean:.1f} ± {100 * reach:.1f}"])
    return table(["Player", "Wins against perfect play", "Gives up"], *rows)


def error(player, number):
    seats = [alehouse.bot("best", GAME)]
    seats.insert(number % 2, player)
    return sum(
        ENGINE.chance(step.before) - ENGINE.after(step.before, step.move)
        for step in alehouse.Match(GAME).steps(seats, Random(number))
        if step.before.actor == number % 2
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=20_000, help="of perfect play to count")
    parser.add_argument("--games", type=int, default=600, help="for each player's cost")
    options = parser.parse_args()
    played = [(state, ENGINE.ranked(state)[0][0]) for state in met(GAME, options.decisions)]
    figures = {make.__name__: make() for make in (edge, scores, ramparts, raids, coaster)}
    figures |= {make.__name__: make(played) for make in (stopping, leaving, third_shield)}
    figures["cost"] = cost(options.games)
    page = re.sub(
        r"(?s)(<!-- (\w+) -->).*?(<!-- end -->)",
        lambda block: f"{block[1]}\n\n{figures[block[2]]}\n\n{block[3]}",
        PAGE.read_text(encoding="utf-8"),
    )
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
