"""How the coach puts its figures, alike in the terminal and on the page."""

from alehouse.coach.findings import GRADES
from alehouse.coach.review import Account, Review
from alehouse.language import N_, _, ngettext, number

MARKS = dict(zip(GRADES, ("??", "?", "?!"), strict=True))
"""As chess writes them."""
VISIBLE = 0.0005

_VERDICTS = {
    "unknown": (N_("{name} won."), N_("{name} leads.")),
    "luck": (N_("{name} won by luck."), N_("{name} leads by luck.")),
    "luck and play": (
        N_("{name} won by luck and by better play."),
        N_("{name} leads by luck and by better play."),
    ),
    "luck against play": (
        N_("{name} won by luck, in spite of weaker play."),
        N_("{name} leads by luck, in spite of weaker play."),
    ),
    "play": (N_("{name} won by better play."), N_("{name} leads by better play.")),
    "play and luck": (
        N_("{name} won by better play and by luck."),
        N_("{name} leads by better play and by luck."),
    ),
    "play against luck": (
        N_("{name} won by better play, in spite of bad luck."),
        N_("{name} leads by better play, in spite of bad luck."),
    ),
}
"""Of a game that is over and of one that isn't, by what counted most."""


def percent(chance: float, exact: bool = True) -> str:
    """Only a certainty that is exact reads as 0% or 100%."""
    if exact and not 1e-9 < chance < 1 - 1e-9:
        return number(abs(chance), ".0%")
    if VISIBLE <= chance < 1 - VISIBLE:
        return number(chance, ".1%")
    return f"<{number(0.001, '.1%')}" if chance < 0.5 else f">{number(0.999, '.1%')}"


def signed(change: float) -> str:
    return "0" if abs(change) < VISIBLE else number(change, "+.1%").replace("-", "−")


def accuracy(exact: bool) -> str:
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
    """What decided the game, in a sentence."""
    accounts = review.accounts()
    if not review.done or not accounts or not review.steps:
        return ""
    top = max(accounts, key=lambda each: each.result)
    name = review.voice.name(top.seat)
    if review.winners_by_resignation == ():
        return _("Everyone resigned.")
    if sum(each.result == top.result for each in accounts) > 1:
        return _("It is level.") if review.ending == "unfinished" else _("The win was shared.")
    won, leads = _VERDICTS[_causes(top)]
    if review.ending == "unfinished":
        return f"{_('The game is unfinished.')} {_(leads, name=name)}"
    if review.ending == "resigned":
        return _(
            "{name} resigned with a chance of {chance}.",
            name=review.voice.name(1 - top.seat),
            chance=percent(1 - top.result + top.resignation, review.exact),
        )
    if review.winners_by_resignation:
        return _("{name} won, as the best placed of those who stayed.", name=name)
    return _(won, name=name)


def _causes(account: Account) -> str:
    """A key of `_VERDICTS`."""
    luck, skill = account.luck, account.others_error - account.error
    if abs(account.remainder) > max(luck, skill):
        return "unknown"
    if luck >= skill:
        if skill < -GRADES["mistake"]:
            return "luck against play"
        return "luck and play" if skill > luck / 3 else "luck"
    if luck < -GRADES["mistake"]:
        return "play against luck"
    return "play and luck" if luck > skill / 3 else "play"


def notes(review: Review) -> list[str]:
    """What must be said of the figures."""
    said = [accuracy(review.exact)] if review.findings else []
    if review.veiled:
        said.append(
            _(
                "The game is unfinished and has hidden cards, so these go by what a spectator saw. "
                "Luck and errors would give the hands away, and wait until it is over."
            )
        )
    elif review.findings and not review.exact:
        said.append(_("What the estimates can't put down to luck or error is left as unexplained."))
    if review.first:
        said.append(
            ngettext(
                "The game is long, so only its last {n:,} move is reviewed.",
                "The game is long, so only its last {n:,} moves are reviewed.",
                len(review.steps),
            )
        )
    return said
