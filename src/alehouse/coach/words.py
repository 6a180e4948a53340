"""How the coach puts its figures, alike in the terminal and on the page."""

from alehouse.coach.review import Account, Lapse, Review
from alehouse.language import _, ngettext, number

VISIBLE = 0.0005

EVEN_LUCK = 0.1
"""A player who gained less than this by luck in a whole game wasn't lucky."""


def percent(chance: float, exact: bool = True) -> str:
    """Only a certainty that is exact reads as 0% or 100%."""
    if exact and not 1e-9 < chance < 1 - 1e-9:
        return number(abs(chance), ".0%")
    if VISIBLE <= chance < 1 - VISIBLE:
        return number(chance, ".1%")
    return f"<{number(0.001, '.1%')}" if chance < 0.5 else f">{number(0.999, '.1%')}"


def signed(change: float) -> str:
    return "0" if abs(change) < VISIBLE else number(change, "+.1%").replace("-", "−")


def exactness(exact: bool) -> str:
    if exact:
        return _("Exact chances to win against perfect play.")
    return _("Estimated chances to win.")


def grade(name: str | None) -> str:
    """One of `GRADES` as a label, or nothing for a lapse that has none."""
    labels = {"blunder": _("blunder"), "mistake": _("mistake"), "slip": _("slip")}
    return labels[name] if name else ""


def a_grade(name: str) -> str:
    """One of `GRADES` with its article, to follow a figure: `−9.0%, a blunder`."""
    return {"blunder": _("a blunder"), "mistake": _("a mistake"), "slip": _("a slip")}[name]


def rated(review: Review, at: int, chance: float) -> str:
    """A seat's chance in a position. At the end of a finished game it is no estimate."""
    return percent(chance, review.exact or (at == review.last and review.ending == "finished"))


def ledger(review: Review) -> dict[str, list[str]]:
    """The lines of the sum that explains the result, each with a figure for every seat."""
    accounts = review.accounts()
    if not accounts:
        return {}
    start = _("After move {number:,}", number=review.first) if review.first else _("At the start")
    lines = {
        start: [percent(each.start, review.exact) for each in accounts],
        _("Luck"): [signed(each.luck) for each in accounts],
        _("Own errors"): [signed(-each.error) for each in accounts],
        _("Others' errors"): [signed(each.others_error) for each in accounts],
    }
    if review.winners_by_resignation is not None:
        lines[_("Resignation")] = [signed(each.resignation) for each in accounts]
    if not review.exact or any(abs(each.remainder) >= VISIBLE for each in accounts):
        lines[_("Unexplained")] = [signed(each.remainder) for each in accounts]
    settled = review.ending != "unfinished" and review.last in review.findings
    lines[_("Result") if settled else _("So far")] = [
        percent(each.result, review.exact or settled) for each in accounts
    ]
    return lines


def summary(review: Review) -> str:
    """How the game came out, in a sentence."""
    accounts = review.accounts()
    if not review.done or not accounts or not review.steps:
        return ""
    top = _ahead(accounts)
    if review.winners_by_resignation == ():
        return _("Everyone resigned.")
    if top is None:
        return _("It is level.") if review.ending == "unfinished" else _("The win was shared.")
    name = review.voice.name(top.seat)
    if review.ending == "unfinished":
        return f"{_('The game is unfinished.')} {_('{name} leads.', name=name)}"
    if review.ending == "resigned":
        return _(
            "{name} resigned with a chance of {chance}.",
            name=review.voice.name(1 - top.seat),
            chance=percent(1 - top.result + top.resignation, review.exact),
        )
    if review.winners_by_resignation:
        return _("{name} won, as the best placed of those who stayed.", name=name)
    return _("{name} won.", name=name)


def _ahead(accounts: list[Account]) -> Account | None:
    """Whoever won or leads alone."""
    top = max(accounts, key=lambda each: each.result)
    return top if sum(each.result == top.result for each in accounts) == 1 else None


def luck(review: Review) -> str:
    """What luck did, in a sentence.

    It names a cause only if that would hold whichever way the unexplained part fell.
    """
    accounts = review.accounts()
    if not review.done or not accounts or not review.steps:
        return ""
    lucky = max(accounts, key=lambda each: each.luck)
    name, winner = review.voice.name(lucky.seat), _ahead(accounts)
    if lucky.luck < EVEN_LUCK:
        return _("Luck was about even.")
    if lucky.luck <= abs(lucky.remainder):
        return _(
            "Luck seems to have favoured {name}, but the estimates are too rough to be sure.",
            name=name,
        )
    played_out = review.ending == "finished" and review.winners_by_resignation is None
    if winner and played_out and not review.first:
        if winner is lucky and winner.luck - abs(winner.remainder) > abs(winner.play):
            return _("Luck favoured {name}, and outweighed any difference in play.", name=name)
        if winner is not lucky and _outplayed(review, winner, lucky):
            return _(
                "Luck favoured {name}, but {winner} made up for it by better play.",
                name=name,
                winner=review.voice.name(winner.seat),
            )
    return _("Luck favoured {name}.", name=name)


def _outplayed(review: Review, winner: Account, other: Account) -> bool:
    """The accuracies that the reader sees must say so too, and be the whole story of both seats."""
    if winner.accuracy is None or other.accuracy is None:
        return False
    return (
        winner.play - abs(winner.remainder) > abs(winner.luck)
        and _whole(winner.accuracy) > _whole(other.accuracy)
        and not any(review.shared(each.seat) for each in (winner, other))
    )


def accuracy(figure: float | None) -> str:
    """A dash for a player who had no real choice."""
    return "–" if figure is None else number(_whole(figure), "d")


def _whole(accuracy: float) -> int:
    """Only play without any error reads as 100."""
    return 100 if accuracy == 100 else min(round(accuracy), 99)


def about_accuracy(review: Review) -> list[str]:
    """What the figure means, and whose doesn't cover all of their seat's play."""
    said = [_("100 is play as good as the coach's, and 0 is no better than moving at random.")]
    for account in review.accounts():
        name = review.voice.name(account.seat)
        if review.shared(account.seat):
            said.append(_("The moves that a bot made for {name} don't count.", name=name))
        elif account.accuracy is None:
            said.append(_("{name} had no real choice.", name=name))
    return said


def cost(lapse: Lapse, exact: bool) -> str:
    """What a lapse did, without a word on the better move."""
    return _(
        "The chance to win fell from {before} to {after}.",
        before=percent(lapse.better.chance, exact),
        after=percent(lapse.played.chance, exact),
    )


def moments_title(count: int) -> str:
    if not count:
        return _("No decision cost anything much.")
    return ngettext("{n} moment to learn from", "{n} moments to learn from", count)


def about_ledger(review: Review) -> str:
    said = _("These are added up over the whole game, so they can pass 100%.")
    if review.exact:
        return said
    rest = _("What the estimates can't put down to luck or error is left as unexplained.")
    return f"{said} {rest}"


def notes(review: Review) -> list[str]:
    """What must be said of the figures."""
    said = [exactness(review.exact)] if review.findings else []
    if review.veiled:
        said.append(
            _(
                "The game is unfinished and has hidden cards, so these go by what a spectator saw. "
                "Luck and errors would give the hands away, and wait until it is over."
            )
        )
    elif review.game.secrets and review.findings:
        said.append(
            _("The chart knows every hand, but a move is judged on what its player could see.")
        )
    if review.first:
        said.append(
            ngettext(
                "The game is long, so only its last {n:,} move is reviewed.",
                "The game is long, so only its last {n:,} moves are reviewed.",
                len(review.steps),
            )
        )
    return said
