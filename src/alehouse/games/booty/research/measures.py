"""What the lab counts in Don't Touch My Booty!"""

from alehouse.core.match import shares
from alehouse.core.parts.measures import NOTHING, Measure, Measures, Played, Reading
from alehouse.games.booty.rules import events
from alehouse.games.booty.rules.cards import NAMES, SWORD
from alehouse.games.booty.rules.state import BootyState
from alehouse.language import N_


class StarterWins(Measure):
    """The cards settle who starts, so the seats themselves are alike."""

    name, title, share = "starter_wins", N_("Wins for whoever starts"), True

    def read(self, played: Played[BootyState]) -> Reading:
        for start in played.every(events.Started):
            return shares(played.state)[start.seat], 1
        return NOTHING


class Plunders(Measure):
    name, title, share = "plunders", N_("Turns with a plunder"), True

    def read(self, played: Played[BootyState]) -> Reading:
        return played.count(events.Plundered), played.turns


class Gains(Measure):
    """A plunder from one's own columns alone wins nothing."""

    name, title, share = "gains", N_("Turns that gain a coin"), True

    def read(self, played: Played[BootyState]) -> Reading:
        rivals = played.every(events.Buried)[1::2]  # the plunderer buries first
        paid = sum([bool(burying.squares) for burying in rivals])
        return paid + played.count(events.Broke), played.turns


class Loot(Measure):
    name, title = "loot", N_("Coins per plunder")

    def read(self, played: Played[BootyState]) -> Reading:
        plunders = played.every(events.Plundered)
        return sum([len(plunder.squares) for plunder in plunders]), len(plunders)


class PirateBlocks(Measure):
    name, title, share = "pirate_blocks", N_("Pirate moves that pin a coin"), True

    def read(self, played: Played[BootyState]) -> Reading:
        moves = played.every(events.PirateMoved)
        return sum([move.on_coin for move in moves]), len(moves)


class Swords(Measure):
    name, title, share = "swords", N_("Cards played that are sword arms"), True

    def read(self, played: Played[BootyState]) -> Reading:
        cards = [slide.card for slide in played.every(events.Slid)]
        return cards.count(NAMES[SWORD]), len(cards)


class TimeOuts(Measure):
    name, title, share = "timed_out", N_("Games ended by the turn limit"), True

    def read(self, played: Played[BootyState]) -> Reading:
        return played.count(events.TimedOut), 1


class BootyMeasures(Measures[BootyState]):
    own = (StarterWins, Plunders, Gains, Loot, PirateBlocks, Swords, TimeOuts)
    quick_bot = "easy"

    def mover(self, state: BootyState) -> int | None:
        return state.table.mover if state.table.turn else None

    def scores(self, state: BootyState) -> tuple[int, ...]:
        return state.table.booty
