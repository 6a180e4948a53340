"""A hint for each kind of decision, the first time that it comes up."""

from collections.abc import Iterator

from alehouse.games.race.expansions.dice_master import SET_POINTS
from alehouse.games.race.map import GRAND_PLACE
from alehouse.games.race.rules.state import RaceState, Stage

_OF_STEPS = {
    Stage.SPEND: "One die saves 1 TU and two save 2. A matching pair makes the trip free.",
    Stage.PAY: "Rides are paid in beer from your backpack. Keep some for toasts.",
    Stage.LOWER: "Lower a colour that you carry, and your next taxi is cheaper.",
    Stage.DRINK: "A beer on board is easy points, as long as you can afford the alcohol.",
    Stage.TAKE: f"Always worth taking. One die of each colour makes {SET_POINTS} points.",
    Stage.GAIN: "The lower a colour stands on the market, the further it takes a taxi.",
    Stage.LINGER: "There is no hurry: dice can be exchanged on any of your turns.",
}


def for_turn(state: RaceState) -> Iterator[tuple[str, str]]:
    """Tips by their kind. Of those that fit, the first that is still new is shown."""
    if state.stage is not Stage.ACT:
        if state.market or state.stage is not Stage.GAIN:
            yield state.stage.value, _OF_STEPS[state.stage]
        return
    racer, numbers = state.racer, state.game.numbers
    home = state.game.map.name_of(GRAND_PLACE)
    if not racer.visited:
        yield "go", f"Tour breweries and be back at {home} in time. Tap a glowing one to go."
    yield "ticket", "A TU is half an hour. Whoever has used the least time plays next."
    if racer.place != GRAND_PLACE:
        yield "brewery", "Taste for points. Buy beer for toasts and rides. Each once at a brewery."
    if racer.alcohol >= numbers.too_drunk_to_cycle - 1:
        limits = f"{numbers.too_drunk_to_cycle} you can't cycle, and at {numbers.max_alcohol}"
        yield "alcohol", f"At alcohol {limits} your day ends. Rest or cheese sobers you."
    if state.held:
        yield "exchange", "To use dice on a trip, choose the trip first. You will be asked."
    if 2 <= len(racer.visited) <= 4:
        yield "goals", "Objectives go to whoever meets them first. Tap one to see its places."
