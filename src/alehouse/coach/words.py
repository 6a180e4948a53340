"""How the coach puts its figures, alike in the terminal and on the page."""

from alehouse.coach.findings import GRADES
from alehouse.coach.review import Account, Review

MARKS = dict(zip(GRADES, ("??", "?", "?!"), strict=True))
"""As chess writes them."""
VISIBLE = 0.0005


def percent(chance: float, exact: bool = True) -> str:
    """Only a certainty that is exact reads as 0% or 100%."""
    if exact and not 1e-9 < chance < 1 - 1e-9:
        return f"{abs(chance):.0%}"
    if VISIBLE <= chance < 1 - VISIBLE:
        return f"{chance:.1%}"
    return "<0.1%" if chance < 0.5 else ">99.9%"


def signed(change: float) -> str:
    return "0" if abs(change) < VISIBLE else f"{change:+.1%}".replace("-", "−")


def accuracy(exact: bool) -> str:
    return "Exact chances to win against perfect play." if exact else "Estimated chances to win."


def rated(review: Review, at: int, chance: float) -> str:
    """A seat's chance in a position. At the end of a finished game it is no estimate."""
    return percent(chance, review.exact or (at == review.last and review.ending == "finished"))


def ledger(review: Review) -> dict[str, list[str]]:
    """The lines of the sum that explains the result, each with a figure for every seat."""
    accounts = review.accounts()
    if not accounts:
        return {}
    lines = {
        f"After move {review.first:,}" if review.first else "At the start": [
            percent(each.start, review.exact) for each in accounts
        ],
        "Luck": [signed(each.luck) for each in accounts],
        "Own errors": [signed(-each.error) for each in accounts],
        "Others' errors": [signed(each.others_error) for each in accounts],
    }
    if review.winners_by_resignation is not None:
        lines["Resignation"] = [signed(each.resignation) for each in accounts]
    if not review.exact or any(abs(each.remainder) >= VISIBLE for each in accounts):
        lines["Unexplained"] = [signed(each.remainder) for each in accounts]
    settled = review.ending != "unfinished" and review.last in review.findings
    lines["Result" if settled else "So far"] = [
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
        return "Everyone resigned."
    if sum(each.result == top.result for each in accounts) > 1:
        return "It is level." if review.ending == "unfinished" else "The win was shared."
    if review.ending == "unfinished":
        return f"The game is unfinished. {name} leads{_because(top)}."
    if review.ending == "resigned":
        before = percent(1 - top.result + top.resignation, review.exact)
        return f"{review.voice.name(1 - top.seat)} resigned with a chance of {before}."
    if review.winners_by_resignation:
        return f"{name} won, as the best placed of those who stayed."
    return f"{name} won{_because(top)}."


def _because(account: Account) -> str:
    luck, skill = account.luck, account.others_error - account.error
    if abs(account.remainder) > max(luck, skill):
        return ""
    if luck >= skill:
        if skill < -GRADES["mistake"]:
            return " by luck, in spite of weaker play"
        return " by luck and by better play" if skill > luck / 3 else " by luck"
    if luck < -GRADES["mistake"]:
        return " by better play, in spite of bad luck"
    return " by better play and by luck" if luck > skill / 3 else " by better play"


def notes(review: Review) -> list[str]:
    """What must be said of the figures."""
    said = [accuracy(review.exact)] if review.findings else []
    if review.veiled:
        said.append(
            "The game is unfinished and has hidden cards, so these go by what a spectator saw. "
            "Luck and errors would give the hands away, and wait until it is over."
        )
    elif review.findings and not review.exact:
        said.append("What the estimates can't put down to luck or error is left as unexplained.")
    if review.first:
        said.append(f"The game is long, so only its last {len(review.steps):,} moves are reviewed.")
    return said
