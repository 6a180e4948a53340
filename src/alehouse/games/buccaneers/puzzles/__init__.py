"""The ideas of Beer Buccaneers, and the puzzles that teach them."""

from alehouse.core.events import Voice
from alehouse.core.game import Move, View
from alehouse.core.parts.themes import Theme, Themes
from alehouse.games.buccaneers.bots.medium import threat
from alehouse.games.buccaneers.puzzles import reasons
from alehouse.games.buccaneers.rules.moves import Lock, Raid
from alehouse.games.buccaneers.rules.state import seen
from alehouse.language import N_

BANK = Theme(
    "bank",
    N_("Bank in time"),
    N_("Before you roll again, count your skulls and see which dice are left in the jug."),
)
ROLL_ON = Theme(
    "roll-on",
    N_("Dare to roll"),
    N_("Roll again while a bust is unlikely, or would cost you little."),
)
LAST_RAMPART = Theme(
    "last-rampart",
    N_("The last rampart"),
    N_("On your last rampart, weigh a roll against your whole score, not just this turn's jugs."),
)
CHASE = Theme(
    "chase",
    N_("Now or never"),
    N_("When a rival is about to win, safe points are worth little: play to get there first."),
)
REPAIR = Theme(
    "repair",
    N_("Raise a rampart"),
    N_("With a rampart down, count your shields as well as your jugs."),
)
LEAVE = Theme(
    "leave",
    N_("Choose what to lock"),
    N_("You needn't lock every jug and shield: ask which dice you would like to roll again."),
)
RAID = Theme(
    "raid",
    N_("Pick your raid"),
    N_("Raid the rival who has most to lose, and fewest ramparts to guard it."),
)


class BuccaneersThemes(Themes):
    themes = (BANK, ROLL_ON, LAST_RAMPART, CHASE, REPAIR, LEAVE, RAID)

    def theme_of(self, view: View, better: Move, played: Move) -> Theme:
        state = seen(view)
        if not (isinstance(better, Lock) and isinstance(played, Lock)):
            return RAID
        if reasons.repairs_instead(state, better, played):
            return REPAIR
        if better.again == played.again or (better.again and better.leave):
            return LEAVE
        if better.again:
            return ROLL_ON if threat(state) is None else CHASE
        staked = state.island.exposed and state.island.score and not state.stopping(better).won
        return LAST_RAMPART if staked else BANK

    def evident(self, view: View, line: tuple[Move, ...], played: Move) -> bool:
        state, better = seen(view), line[0]
        if isinstance(better, Lock) and isinstance(played, Lock):
            # Nobody needs a puzzle to take a win, or to bank all their jugs.
            return not state.stopping().won and (better.again or played.again)
        if not (isinstance(better, Raid) and isinstance(played, Raid)):
            return False
        victim, other = state.islands[better.seat], state.islands[played.seat]
        return victim.score > other.score

    def explain(self, view: View, line: tuple[Move, ...], played: Move, voice: Voice) -> str:
        return " ".join(reasons.sentences(seen(view), line[0], played, voice))
