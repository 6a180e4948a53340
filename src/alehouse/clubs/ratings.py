"""Members' strength by OpenSkill, worked out afresh from the games that count."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from alehouse.clubs.club import ClubGame
from alehouse.clubs.standings import places

START = 1500
SCALE = 20
"""Rating points to one of OpenSkill's, which makes a gap mean about what it does in chess."""
SETTLED = 10
"""A rating on fewer games is provisional."""

_MODEL = BradleyTerryFull()


class Rating(NamedTuple):
    rating: int = START
    games: int = 0

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED


def ratings(games: Iterable[ClubGame]) -> dict[str, Rating]:
    """By member, best first. Games count in the order of their ends."""
    counted = [
        ((g.result or g.fixture).at, g.fixture.members, p) for g in games if (p := places(g))
    ]
    skills, played = defaultdict[str, BradleyTerryFullRating](_MODEL.rating), Counter[str]()
    for _at, members, placed in sorted(counted, key=lambda game: game[0]):
        teams = _MODEL.rate([[skills[member]] for member in members], ranks=[*map(float, placed)])
        skills.update(zip(members, (team[0] for team in teams), strict=True))
        played.update(members)
    return {
        member: Rating(round(START + SCALE * (skills[member].mu - _MODEL.mu)), played[member])
        for member in sorted(skills, key=lambda member: -skills[member].mu)
    }


def by_game(games: Iterable[ClubGame]) -> dict[str, dict[str, Rating]]:
    """For each game that has any."""
    kinds = defaultdict[str, list[ClubGame]](list)
    for game in games:
        kinds[game.fixture.game].append(game)
    return {kind: rated for kind in sorted(kinds) if (rated := ratings(kinds[kind]))}
