"""Club games from nothing, and whole seasons without a server."""

from alehouse.clubs.club import ClubGame, Fixture
from alehouse.clubs.pairing import Past, deal
from alehouse.clubs.standings import standings
from alehouse.tables.model.results import Placing, Result


def game(members, places=None, at=0, name="pig", **fixture):
    """`game("ab", (1, 2))` is a win for a, and `game("a")` a bye."""
    kind = fixture.pop("kind", "table" if len(members) > 1 else "bye")
    dealt = Fixture("id", kind, name, tuple(members), 1, 1, at, **fixture)
    if places is None:
        return ClubGame(dealt)
    seats = (Placing("", place) for place in places)
    return ClubGame(dealt, Result("id", name, at, tuple(seats)))


def next_deal(members, tonight, season, allowed, rng):
    here = set(members)
    lines = standings(tonight, rng.sample(members, len(members)))
    pasts = (Past(each.fixture for each in games) for games in (tonight, season))
    return deal([line.member for line in lines if line.member in here], allowed, *pasts, rng)


def season_of(members, allowed, evenings, rounds, play, rng):
    """`play` gives the places of a table's members."""
    season = []
    for _ in range(evenings):
        tonight = []
        for _ in range(rounds):
            dealt = next_deal(members, tonight, season + tonight, allowed, rng)
            at = len(season) + len(tonight)
            tonight += [game(table, play(table), at) for table in dealt.tables]
            tonight += [game([member], at=at) for member in dealt.byes]
        season += tonight
    return season


def by_lot(rng):
    return lambda table: rng.sample(range(1, len(table) + 1), len(table))
