"""The companion as a game, so that a table can store it and keep phones in step."""

from alehouse.core.events import Event, Voice
from alehouse.core.game import Game, Move, OpenView, Parts, View
from alehouse.games.race.companion import entries, pieces, words
from alehouse.games.race.companion.house_rules import CompanionRules
from alehouse.games.race.companion.state import CompanionState, settled


class Companion(Game):
    name = "race-companion"
    title = "Beers Race companion"
    blurb = (
        "You race on your own board. Your phone runs Beers Market and Dice Master: "
        "fares, dice, exchanges and their points."
    )
    credit = "For The Belgian Beers Race, by Michaël Boutriaux (BYR Games)."
    player_counts = range(2, 5)
    Rules = CompanionRules
    parts = Parts(board="adapted:board")
    communal = True
    rules: CompanionRules

    def start(self) -> CompanionState:
        return settled(self, pieces.set_up(self.rules, self.players))

    def parse(self, notation: str) -> Move:
        return entries.parse(notation)

    def word(self, event: Event, voice: Voice) -> str:
        return words.word(event, voice)

    def prompt(self, view: View) -> str:
        lying = state_of(view).pieces
        if pieces.UNSET in lying.levels:
            return "Set up the market."
        if lying.pool.unrolled:
            return "Roll, and tap what the dice show."
        shown = ["cube"] * self.rules.market + ["die"] * self.rules.dice_master
        return f"Tap a {' or '.join(shown)} to correct it."


def state_of(view: View) -> CompanionState:
    assert isinstance(view, OpenView)
    assert isinstance(view.state, CompanionState)
    return view.state
