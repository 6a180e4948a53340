"""A hint for each kind of decision, the first time that it comes up."""

from collections.abc import Iterator

from alehouse.games.race.expansions.dice_master import SET_POINTS
from alehouse.games.race.map import GRAND_PLACE, Numbers
from alehouse.games.race.rules import day, objectives
from alehouse.games.race.rules.actions import travel
from alehouse.games.race.rules.state import RaceState, Stage
from alehouse.language import N_, _

PAIRS = {
    "value": N_("two of the same number"),
    "colour": N_("two of the same colour"),
    "both": N_("two of the same colour and number"),
}
"""What counts as identical dice, by the house rule."""
_CURES = {
    (True, True): N_("Rest or cheese sobers you."),
    (True, False): N_("Rest sobers you."),
    (False, True): N_("Cheese sobers you."),
}
"""By whether rest would work, and whether cheese would."""


def _of_step(state: RaceState) -> str:
    """Nothing, where the table's rules would make it untrue."""
    game = state.game
    match state.stage:
        case Stage.SPEND:
            pair = _(PAIRS[game.rules.identical])
            return _("One die saves 1 TU, two save 2, and {pair} make it free.", pair=pair)
        case Stage.PAY:
            return _("Rides are paid in beer from your backpack. Keep some for toasts.")
        case Stage.LOWER:
            return _("Lower a colour that you carry, and your next taxi is cheaper.")
        case Stage.DRINK if game.numbers.on_board_points:
            return _("A beer on board is easy points, as long as you can afford the alcohol.")
        case Stage.TAKE:
            return _("Always worth taking. One die of each colour makes {n} points.", n=SET_POINTS)
        case Stage.GAIN if state.market:
            return _("The lower a colour stands on the market, the further it takes a taxi.")
        case Stage.LINGER if not (day.is_last(state) and state.racer.asleep):
            return _("There is no hurry: dice can be exchanged on any of your turns.")
    return ""


def for_turn(state: RaceState) -> Iterator[tuple[str, str]]:
    """Tips by their kind. Of those that fit, the first that is still new is shown."""
    if state.stage is not Stage.ACT:
        if tip := _of_step(state):
            yield state.stage.value, tip
        return
    racer, numbers = state.racer, state.game.numbers
    if not racer.visited:
        home = state.game.map.name_of(GRAND_PLACE)
        tip = _("Tour breweries and be back at {home} in time. Tap a glowing one to go.", home=home)
        yield "go", tip
    if travel.taken_places(state, state.mover) - {GRAND_PLACE}:
        yield "even", _("An even start: in this first round, go where no rival has gone.")
    yield "ticket", _("A TU is half an hour. You play on until you have used the most.")
    if racer.place != GRAND_PLACE:
        tip = _("Taste for points. Buy beer for toasts and rides. Each once at a brewery.")
        yield "brewery", tip
    if racer.alcohol >= numbers.too_drunk_to_cycle - 1:
        yield "alcohol", _of_alcohol(numbers, racer.cheeses)
    if state.held:
        yield "exchange", _("To use dice on a trip, choose the trip first. You will be asked.")
    if 2 <= len(racer.visited) <= 4 and objectives.open_cards(state):
        yield "goals", _("Objectives go to whoever meets them first. Tap one to see its places.")


def _of_alcohol(numbers: Numbers, cheeses: int) -> str:
    limits = _(
        "At alcohol {tipsy} you can't cycle, and at {drunk} your day ends.",
        tipsy=numbers.too_drunk_to_cycle,
        drunk=numbers.max_alcohol,
    )
    cure = _CURES.get((bool(numbers.rest_sobers), bool(numbers.cheese_sobers and cheeses)))
    return f"{limits} {_(cure)}" if cure else limits
