"""The ideas of Don't Touch My Booty!, and the puzzles that teach them."""

from alehouse.core.events import Voice
from alehouse.core.game import Move, View
from alehouse.core.parts.themes import Theme, Themes
from alehouse.games.booty.puzzles import reasons
from alehouse.games.booty.puzzles.prospects import prospects_of
from alehouse.games.booty.rules.cards import PLAYS_A_TURN
from alehouse.games.booty.rules.moves import Play
from alehouse.games.booty.rules.view import BootyView
from alehouse.games.booty.text.prompts import slide_label
from alehouse.language import N_, _

SAFER = 0.25
"""A smaller difference in the rival's chance to gain a coin is hard to see."""
SAFE = 0.4
"""A greater chance than this is no safety to look for."""

PLUNDER = Theme(
    "plunder",
    N_("Spot the plunder"),
    N_("Try every three neighbouring columns: can your two cards bring their coins into one row?"),
)
STOP_SHORT = Theme(
    "stop-short",
    N_("Stop a coin short"),
    N_("The edge and the pirate stop a coin early, so a high card can make a short slide."),
)
RICHER = Theme(
    "richer",
    N_("Make your rival pay"),
    N_("Only your rival's columns pay, so count those before you choose a plunder."),
)
REPLY = Theme(
    "reply",
    N_("Leave nothing behind"),
    N_("Picture the board after your turn, and keep the coins out of your rival's reach."),
)
GUARD = Theme(
    "guard",
    N_("Place the pirate"),
    N_("Find the rows that your rival could make, and stand the pirate on the coin they need."),
)


class BootyThemes(Themes):
    themes = (PLUNDER, STOP_SHORT, RICHER, REPLY, GUARD)

    def theme_of(self, view: View, better: Move, played: Move) -> Theme:
        assert isinstance(view, BootyView)
        if not isinstance(better, Play):
            return GUARD
        prospects = prospects_of(view)
        good, bad = prospects.after(better), prospects.after(played)
        if good.gain <= bad.gain:
            return REPLY
        if prospects.needs_a_stop(better):
            return STOP_SHORT
        return RICHER if bad.taken else PLUNDER

    def evident(self, view: View, line: tuple[Move, ...], played: Move) -> bool:
        assert isinstance(view, BootyView)
        prospects = prospects_of(view)
        good, bad = prospects.along(line), prospects.after(played)
        if self.theme_of(view, line[0], played) not in (REPLY, GUARD):
            return good.gain == prospects.after(line[0]).gain
        return good.risk <= min(SAFE, bad.risk - SAFER) and view.turns_left != 1

    def explain(self, view: View, line: tuple[Move, ...], played: Move, voice: Voice) -> str:
        assert isinstance(view, BootyView)
        return " ".join(reasons.sentences(prospects_of(view), line, played, voice))

    def goes_on(self, view: View) -> bool:
        assert isinstance(view, BootyView)
        return view.plays_left == 1

    def label(self, view: View, move: Move, voice: Voice) -> str:
        assert isinstance(view, BootyView)
        if isinstance(move, Play):
            return slide_label(move, view.table.coin(move.square.column), None)
        return super().label(view, move, voice)

    def briefing(self, view: View) -> str:
        assert isinstance(view, BootyView)
        if view.plays_left == PLAYS_A_TURN:
            return _("Your turn is two cards, and each is judged as you play it.")
        return _("The first of your two cards has been played.") if view.plays_left else ""

    def refusal(self, view: View, move: str) -> str:
        assert isinstance(view, BootyView)
        if view.plays_left == PLAYS_A_TURN:
            return _("After “{move}”, no second card makes the best turn. Try another.", move=move)
        return super().refusal(view, move)
