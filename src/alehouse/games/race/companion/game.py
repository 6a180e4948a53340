"""The companion as a game, so that a table can store it and keep phones in step."""

from alehouse.core.events import Event, Voice
from alehouse.core.game import Game, Move, Parts, View
from alehouse.games.race.companion import text
from alehouse.games.race.companion.house_rules import CompanionRules
from alehouse.games.race.companion.rules import entries, pieces
from alehouse.games.race.companion.rules.events import EVENTS
from alehouse.games.race.companion.rules.state import CompanionState, settled, state_of
from alehouse.language import N_, _


class Companion(Game):
    name = "race-companion"
    title = N_("Beers Race companion")
    blurb = N_(
        "You race on your own board. Your phone runs Beers Market and Dice Master: "
        "fares, dice, exchanges and their points."
    )
    credit = N_("For The Belgian Beers Race, by Michaël Boutriaux (BYR Games).")
    player_counts = range(2, 5)
    Rules = CompanionRules
    parts = Parts(board="board:CompanionBoard")
    rules: CompanionRules

    def start(self) -> CompanionState:
        return settled(self, pieces.set_up(self.rules, self.players))

    def parse(self, notation: str) -> Move:
        return entries.parse(notation)

    def word(self, event: Event, voice: Voice) -> str:
        happened = EVENTS.read(event)
        return "" if happened.silent else text.sentence(happened, voice)

    def prompt(self, view: View) -> str:
        lying = state_of(view).pieces
        if lying.result:
            return _("The result is under Score.")
        if lying.scoring:
            return _("Enter the other scores under Score.")
        if pieces.UNSET in lying.levels:
            return _("Set up the market.")
        if lying.pool.unrolled:
            return _("Roll, and tap what the dice show.")
        if not self.rules.dice_master:
            return _("Tap a cube to correct it.")
        if not self.rules.market:
            return _("Tap a die to correct it.")
        return _("Tap a cube or die to correct it.")
