"""The ideas of the race, and the puzzles that teach them."""

from alehouse.core.events import Voice
from alehouse.core.game import Move, View
from alehouse.core.parts.themes import Theme, Themes
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.puzzles import reasons
from alehouse.games.race.puzzles.outcomes import contender, outcome
from alehouse.games.race.rules import alcohol
from alehouse.games.race.rules import moves as m
from alehouse.games.race.rules.state import Stage, state_of
from alehouse.language import N_

RICHER, ROOMIER = 4, 3
"""A lead in points, and in new breweries close by, that shows one stop to be the better."""

HOME = Theme(
    "home",
    N_("Time the run home"),
    N_("Count the TU back to the finish, and use every one that you can spare."),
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
        good, bad = outcome(state, better), outcome(state, played)
        if good.late + reasons.SAFER <= bad.late or reasons.too_soon(state, better, played):
            return HOME
        if good.cards > bad.cards:
            return OBJECTIVE
        if isinstance(better, m.Go) and isinstance(played, m.Go):
            if better.place == played.place:
                return TRANSPORT
            return BOTTLE if good.bottles > bad.bottles else TOUR
        if contender(state, better) is not None and not bad.drunk:
            return BOTTLE
        return _of_kind(better, played)

    def evident(self, view: View, line: tuple[Move, ...], played: Move) -> bool:
        state, better = state_of(view), line[0]
        if state.stage is not Stage.ACT:
            return isinstance(better, m.Spend | m.Pay | m.Lower | m.Drink)
        theme = self.theme_of(view, better, played)
        good, bad = outcome(state, better), outcome(state, played)
        if theme is TRANSPORT:
            return good.time + 1 <= bad.time or (good.die > bad.die and good.time < bad.time + 1)
        if theme is TOUR:
            richer = good.points >= bad.points + RICHER
            roomier = good.points >= bad.points and good.nearby >= bad.nearby + ROOMIER
            goes = isinstance(better, m.Go) and better.place != GRAND_PLACE
            return goes and isinstance(played, m.Go) and (richer or roomier)
        if theme is DRINK:
            sobering = better in (m.EAT, m.REST) and not alcohol.can_cycle(state, state.mover)
            return sobering or better == m.TASTE or isinstance(better, m.Toast) or bad.drunk
        if theme is DICE:
            master = state.game.dice_master
            return isinstance(better, m.Exchange) and master.benefit(better.dice).points > 0
        if theme is BEER:
            stocked = isinstance(better, m.Go) and sum(state.racer.backpack) >= reasons.PLENTY
            return stocked or better == m.BUY
        return good.points > bad.points or good.late + reasons.SAFER <= bad.late

    def explain(self, view: View, line: tuple[Move, ...], played: Move, voice: Voice) -> str:
        return " ".join(reasons.sentences(state_of(view), line, played, voice))

    def goes_on(self, view: View) -> bool:
        """A trip may be best only with the right dice spent on it."""
        return state_of(view).stage is Stage.SPEND

    @classmethod
    def needs_expansion(cls, theme: str, line: tuple[str, ...]) -> bool:
        """A line has a second move only to spend or keep dice, and taxis are the market's."""
        return theme == DICE.id or len(line) > 1 or line[0].startswith(("taxi", "pay", "lower"))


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
