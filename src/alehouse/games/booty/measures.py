"""What the lab counts in Don't Touch My Booty!"""

from alehouse.core.match import shares
from alehouse.core.measure import NOTHING, Measure, Played, Reading
from alehouse.games.booty.cards import NAMES, SWORD
from alehouse.games.booty.state import BootyState

QUICK_BOT = "easy"


def mover(state: BootyState) -> int | None:
    return state.table.mover if state.table.turn else None


def scores(state: BootyState) -> tuple[int, ...]:
    return state.table.booty


class StarterWins(Measure):
    """The cards settle who starts, so the seats themselves are alike."""

    name, title, share = "starter_wins", "Wins for whoever starts", True

    def read(self, played: Played[BootyState]) -> Reading:
        for start in played.events["started"]:
            assert start.seat is not None
            return shares(played.state)[start.seat], 1
        return NOTHING


class Plunders(Measure):
    name, title, share = "plunders", "Turns with a plunder", True

    def read(self, played: Played[BootyState]) -> Reading:
        return played.count("plundered"), played.turns


class Loot(Measure):
    name, title = "loot", "Coins per plunder"

    def read(self, played: Played[BootyState]) -> Reading:
        plunders = played.events["plundered"]
        return sum([len(plunder.facts["squares"]) for plunder in plunders]), len(plunders)


class PirateBlocks(Measure):
    name, title, share = "pirate_blocks", "Pirate moves that pin a coin", True

    def read(self, played: Played[BootyState]) -> Reading:
        moves = played.events["pirate_moved"]
        return sum([move.facts["on_coin"] for move in moves]), len(moves)


class Swords(Measure):
    name, title, share = "swords", "Cards played that are sword arms", True

    def read(self, played: Played[BootyState]) -> Reading:
        cards = [slide.facts["card"] for slide in played.events["slid"]]
        return cards.count(NAMES[SWORD]), len(cards)


class TimedOut(Measure):
    name, title, share = "timed_out", "Games ended by the turn limit", True

    def read(self, played: Played[BootyState]) -> Reading:
        return played.count("timed_out"), 1


MEASURES = (StarterWins, Plunders, Loot, PirateBlocks, Swords, TimedOut)
