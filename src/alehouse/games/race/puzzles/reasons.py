"""Why one move beats another: what each does, side by side."""

from collections.abc import Iterator

from alehouse.core.events import Voice
from alehouse.core.game import Move
from alehouse.games.race.coach.reasons import merits
from alehouse.games.race.puzzles.outcomes import NEAR, Outcome
from alehouse.games.race.rules.state import RaceState, Stage
from alehouse.games.race.text import prompts
from alehouse.language import _


def sentences(
    state: RaceState, line: tuple[Move, ...], played: Move, voice: Voice, touring: bool
) -> Iterator[str]:
    now = state
    for move in line:
        yield merits(now, move, voice)
        now = now._apply(move, [])
    if touring and state.stage is Stage.ACT:
        good, bad = Outcome.of(state, line[0]), Outcome.of(state, played)
        if good.nearby > bad.nearby:
            yield _(
                "New breweries within {time} TU of there: {more}, against {fewer}.",
                time=NEAR,
                more=good.nearby,
                fewer=bad.nearby,
            )
    yield _("Compare “{move}”.", move=prompts.describe(state, played, voice))
    yield merits(state, played, voice)
