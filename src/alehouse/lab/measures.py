"""What the lab counts in any game."""

from itertools import pairwise
from typing import Any

from alehouse.core.game import Game
from alehouse.core.match import shares
from alehouse.core.parts.measures import NOTHING, Measure, Measures, Played, Reading
from alehouse.language import N_


class SeatWins(Measure):
    name, title, share = "seat_wins", N_("Wins by seat"), True

    def read(self, played: Played[Any]) -> dict[str, Reading]:
        return {f"Seat {seat}": (won, 1) for seat, won in enumerate(shares(played.state), 1)}

    @staticmethod
    def number_of(part: str) -> int:
        """The seat that a key of `read` stands for, from 1."""
        return int(part.removeprefix("Seat "))


class BotWins(Measure):
    """A bot that fills several seats gets the mean of them."""

    name, title, share = "bot_wins", N_("Wins by bot"), True

    def read(self, played: Played[Any]) -> dict[str, Reading]:
        won = dict.fromkeys(sorted(played.bots), 0.0)
        for bot, share in zip(played.bots, shares(played.state), strict=True):
            won[bot] += share / played.bots.count(bot)
        return {bot: (share, 1) for bot, share in won.items()} if len(won) > 1 else {}


class SharedWins(Measure):
    name, title, share = "shared_wins", N_("Shared wins"), True

    def read(self, played: Played[Any]) -> Reading:
        return len(played.state.winners) > 1, 1


class UnfinishedGames(Measure):
    name, title, share = "unfinished", N_("Unfinished games"), True

    def read(self, played: Played[Any]) -> Reading:
        return played.state.actor is not None, 1


class Turns(Measure):
    name, title = "turns", N_("Turns per game")

    def read(self, played: Played[Any]) -> Reading:
        return played.turns, 1


class Decisions(Measure):
    name, title = "decisions", N_("Decisions per turn")

    def read(self, played: Played[Any]) -> Reading:
        return played.decisions, played.turns


class Choices(Measure):
    name, title = "choices", N_("Choices per decision")

    def read(self, played: Played[Any]) -> Reading:
        return played.options, played.decisions


class LeadChanges(Measure):
    """Drawing level is no change. The result counts as a last round."""

    name, title = "lead_changes", N_("Lead changes per game")

    def read(self, played: Played[Any]) -> Reading:
        winners = played.state.winners
        leaders = [seat for seat in played.leaders if seat is not None]
        leaders += winners if len(winners) == 1 else ()
        return sum([old != new for old, new in pairwise(leaders)]), 1


class Comebacks(Measure):
    name, title, share = "comebacks", N_("Games that the halfway leader loses"), True

    def read(self, played: Played[Any]) -> Reading:
        rounds, winners = played.leaders, played.state.winners
        leader = rounds[(len(rounds) - 1) // 2] if rounds else None
        return (leader not in winners, 1) if winners and leader is not None else NOTHING


class Skill(Measure):
    """Read from games of its own, in which one bot meets rivals of the level below."""

    name, title, share = "skill", "Wins for the better bot", True

    def read(self, played: Played[Any]) -> Reading:
        return shares(played.state)[played.bots.index(BETTER)], 1


BETTER = "better"
"""The name under which that bot plays."""


def measures_of(game: Game) -> list[Measure]:
    """Those that are read from every game, in the order in which they are reported."""
    part = Measures[Any].of(game)
    kinds: list[type[Measure]] = [SeatWins, BotWins, SharedWins, UnfinishedGames]
    kinds += [Turns, Decisions, Choices]
    kinds += [LeadChanges, Comebacks] if part.scores(game.start()) else []
    return [kind() for kind in (*kinds, *part.own)]
