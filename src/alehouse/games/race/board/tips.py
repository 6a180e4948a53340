"""A hint for each kind of decision, the first time that it comes up."""

from collections.abc import Iterator

from alehouse.core.text import capital
from alehouse.games.race.expansions.dice_master import SET_POINTS
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules import day, objectives
from alehouse.games.race.rules.actions import travel
from alehouse.games.race.rules.state import RaceState, Stage
from alehouse.language import listing

PAIRS = {
    "value": "two of the same number",
    "colour": "two of the same colour",
    "both": "two of the same colour and number",
}
"""What counts as identical dice, by the house rule."""
_OF_STEPS = {
    Stage.PAY: "Rides are paid in beer from your backpack. Keep some for toasts.",
    Stage.LOWER: "Lower a colour that you carry, and your next taxi is cheaper.",
    Stage.TAKE: f"Always worth taking. One die of each colour makes {SET_POINTS} points.",
}


def _of_step(state: RaceState) -> str:
    """Nothing, where the table's rules would make it untrue."""
    game = state.game
    match state.stage:
        case Stage.SPEND:
            return (
                f"One die saves 1 TU, two save 2, and {PAIRS[game.rules.identical]} make it free."
            )
        case Stage.DRINK if game.numbers.on_board_points:
            return "A beer on board is easy points, as long as you can afford the alcohol."
        case Stage.GAIN if state.market:
            return "The lower a colour stands on the market, the further it takes a taxi."
        case Stage.LINGER if not (day.is_last(state) and state.racer.asleep):
            return "There is no hurry: dice can be exchanged on any of your turns."
    return _OF_STEPS.get(state.stage, "")


def for_turn(state: RaceState) -> Iterator[tuple[str, str]]:
    """Tips by their kind. Of those that fit, the first that is still new is shown."""
    if state.stage is not Stage.ACT:
        if tip := _of_step(state):
            yield state.stage.value, tip
        return
    racer, numbers = state.racer, state.game.numbers
    home = state.game.map.name_of(GRAND_PLACE)
    if not racer.visited:
        yield "go", f"Tour breweries and be back at {home} in time. Tap a glowing one to go."
    if travel.taken_places(state, state.mover) - {GRAND_PLACE}:
        yield "even", "An even start: in this first round, go where no rival has gone."
    yield "ticket", "A TU is half an hour. You play on until you have used the most."
    if racer.place != GRAND_PLACE:
        yield "brewery", "Taste for points. Buy beer for toasts and rides. Each once at a brewery."
    if racer.alcohol >= numbers.too_drunk_to_cycle - 1:
        limits = f"{numbers.too_drunk_to_cycle} you can't cycle, and at {numbers.max_alcohol}"
        cures = {"rest": numbers.rest_sobers, "cheese": numbers.cheese_sobers and racer.cheeses}
        working = [cure for cure, sobers in cures.items() if sobers]
        advice = f" {capital(listing(working, 'or'))} sobers you." if working else ""
        yield "alcohol", f"At alcohol {limits} your day ends.{advice}"
    if state.held:
        yield "exchange", "To use dice on a trip, choose the trip first. You will be asked."
    if 2 <= len(racer.visited) <= 4 and objectives.open_cards(state):
        yield "goals", "Objectives go to whoever meets them first. Tap one to see its places."
