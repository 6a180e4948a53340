"""The ideas of the race, and the puzzles that teach them."""

from alehouse.core.events import Voice
from alehouse.core.game import Move, View
from alehouse.core.parts.themes import Theme, Themes
from alehouse.games.race.puzzles import reasons
from alehouse.games.race.puzzles.outcomes import Outcome
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.state import Stage, state_of
from alehouse.language import N_

SAFER = 0.25
"""A smaller difference in the risk of being late is not what decides."""

HOME = Theme(
    "home",
    N_("Get home in time"),
    N_("On the last day, count the TU back to the finish before every move."),
)
OBJECTIVE = Theme(
    "objective",
    N_("Meet an objective"),
    N_("Read the cards before you move: one may be a single step away."),
)
BOTTLE = Theme(
    "bottle",
    N_("First to the bottle"),
    N_("A bottle scores every night, so look for the breweries that nobody has reached."),
)
TRANSPORT = Theme(
    "transport",
    N_("Choose your transport"),
    N_("Compare every way to a place: its time, its risk, its fare and the die that it earns."),
)
DRINK = Theme(
    "drink",
    N_("Know when to drink"),
    N_("Weigh a drink's points against its time, and against losing the bicycle."),
)
DICE = Theme(
    "dice",
    N_("Make the dice count"),
    N_("Weigh each die three ways: as a shorter trip, as part of a set, and kept for points."),
)
BEER = Theme(
    "beer",
    N_("Mind the backpack"),
    N_("Beer pays for rides and toasts, so buy it and spend it with the next trips in mind."),
)
TOUR = Theme(
    "tour",
    N_("Plan the tour"),
    N_("Look past the next stop, and head where several new breweries lie close together."),
)


class RaceThemes(Themes):
    themes = (BOTTLE, OBJECTIVE, TRANSPORT, DRINK, DICE, BEER, TOUR, HOME)

    def theme_of(self, view: View, better: Move, played: Move) -> Theme:
        state = state_of(view)
        if state.stage is not Stage.ACT:
            return _of_kind(better, played)
        good, bad = Outcome.of(state, better), Outcome.of(state, played)
        if good.late + SAFER <= bad.late:
            return HOME
        if good.cards > bad.cards:
            return OBJECTIVE
        if isinstance(better, m.Go) and isinstance(played, m.Go):
            if better.place == played.place:
                return TRANSPORT
            return BOTTLE if good.bottles > bad.bottles else TOUR
        return _of_kind(better, played)

    def evident(self, view: View, line: tuple[Move, ...], played: Move) -> bool:
        state, better = state_of(view), line[0]
        theme = self.theme_of(view, better, played)
        if state.stage is not Stage.ACT:
            return state.stage is Stage.SPEND and isinstance(better, m.Spend)
        good, bad = Outcome.of(state, better), Outcome.of(state, played)
        if theme is TRANSPORT:
            return good.time + 1 <= bad.time
        if theme is TOUR:
            return good.visits > bad.visits or good.nearby >= bad.nearby + 2
        if theme is DRINK:
            return better in (m.TASTE, m.EAT, m.REST) or isinstance(better, m.Toast) or bad.drunk
        if theme is DICE:
            return isinstance(better, m.Exchange)
        return theme is not BEER or better == m.BUY

    def explain(self, view: View, line: tuple[Move, ...], played: Move, voice: Voice) -> str:
        theme = self.theme_of(view, line[0], played)
        return " ".join(reasons.sentences(state_of(view), line, played, voice, theme is TOUR))

    def goes_on(self, view: View) -> bool:
        """A trip may be best only with the right dice spent on it."""
        return state_of(view).stage is Stage.SPEND


def _of_kind(*moves: Move) -> Theme:
    """By what the first move that is no trip has to do with."""
    for move in moves:
        match move:
            case m.Spend() | m.Take() | m.Exchange():
                return DICE
            case m.BUY | m.Pay() | m.Lower() | m.Gain():
                return BEER
            case m.TASTE | m.EAT | m.REST | m.Toast() | m.Drink():
                return DRINK
    return TOUR
