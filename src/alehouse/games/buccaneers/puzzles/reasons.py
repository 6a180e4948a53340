"""Why one move beats another, from what lies on the table."""

from collections.abc import Iterator

from alehouse.core.events import Voice
from alehouse.core.game import Move
from alehouse.games.buccaneers.bots.medium import threat
from alehouse.games.buccaneers.coach import raid_does, stake
from alehouse.games.buccaneers.rules.moves import AGAIN, Lock, Raid
from alehouse.games.buccaneers.rules.state import BuccaneersState
from alehouse.games.buccaneers.rules.turn import repairs
from alehouse.games.buccaneers.text import amounts
from alehouse.games.buccaneers.text.dice import spoken
from alehouse.language import _, ngettext


def repairs_instead(state: BuccaneersState, better: Lock, played: Lock) -> bool:
    """Whether only the better move raises a rampart, or rolls for one that is sorely needed."""
    if not played.again and state.stopping(played).repaired:
        return False
    if not better.again:
        return state.stopping(better).repaired
    shields = state.turn.lock(better.leave).shields
    given_up = not played.again or state.turn.lock(played.leave).shields < shields
    return given_up and state.island.exposed and repairs(shields + 1)


def sentences(state: BuccaneersState, better: Move, played: Move, voice: Voice) -> Iterator[str]:
    if isinstance(better, Raid):
        yield raid_does(state, better.seat, voice)
        if isinstance(played, Raid) and _score(state, played) < _score(state, better):
            yield _(
                "With {points}, {name} is less of a danger.",
                name=voice.name(played.seat),
                points=amounts.points(_score(state, played)),
            )
    elif not (isinstance(better, Lock) and isinstance(played, Lock)):
        yield _("A raid would only bring a rival with little to lose nearer to three new ramparts.")
    elif better.again:
        yield from _rolling(state, better, played, voice)
    else:
        yield from _stopping(state, better, played)


def _score(state: BuccaneersState, raid: Raid) -> int:
    return state.islands[raid.seat].score


def _stopping(state: BuccaneersState, better: Lock, played: Lock) -> Iterator[str]:
    stop = state.stopping(better)
    if stop.won:
        yield _("Stopping wins the game.")
        return
    score = amounts.points(stop.after.score)
    if stop.repaired:
        ramparts = amounts.ramparts(stop.after.ramparts)
        yield _(
            "Three shields raise a rampart, which leaves {points} behind {ramparts}.",
            points=score,
            ramparts=ramparts,
        )
    else:
        yield _("Stopping leaves you on {points}.", points=score)
    if played.again:
        yield _gamble(state, played)


def _rolling(state: BuccaneersState, better: Lock, played: Lock, voice: Voice) -> Iterator[str]:
    if (leader := threat(state)) is not None and not played.again:
        needs = state.game.rules.target - state.islands[leader].score
        yield ngettext(
            "{name} needs only {n} more point, so there may be no next turn.",
            "{name} needs only {n} more points, so there may be no next turn.",
            needs,
            name=voice.name(leader),
        )
    if not played.again:
        stop = state.stopping(played)
        gain = amounts.points(stop.points)
        if stop.points:
            yield _("Stopping would bank only {points}.", points=gain)
        elif not stop.repaired:
            yield _("Stopping would bank nothing.")
    if repairs_instead(state, better, played):
        yield _("One more shield would raise a rampart.")
    if better.leave:
        yield _leaving(state, better)
    elif played.again:
        yield _("Lock everything, rather than roll a good die again.")
    yield _gamble(state, better)


def _leaving(state: BuccaneersState, move: Lock) -> str:
    dice = spoken(move.leave)
    if AGAIN not in state.moves():
        return _("Locking everything would end the turn, so leave {dice}.", dice=dice)
    less, more = state.risk(move), state.risk(AGAIN)
    if round(100 * less) < round(100 * more):
        return _(
            "Leave {dice}: with everything locked, the risk of a bust would be {risk:.0%}.",
            dice=dice,
            risk=min(more, 0.99),
        )
    return _("Leave {dice}, for a better mix of dice in the rolls to come.", dice=dice)


def _gamble(state: BuccaneersState, move: Lock) -> str:
    if not (risk := state.risk(move)):
        return _("The next roll can't be a bust.")
    return _(
        "The risk of a bust on the next roll is {risk:.0%}, and it would cost {stake}.",
        risk=min(max(risk, 0.01), 0.99),
        stake=stake(state),
    )
